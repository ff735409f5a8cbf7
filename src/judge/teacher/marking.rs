//! Marking each submission of a class, whatever the task is.

use std::io;
use std::path::Path;

use super::report::{self, KeptFile};
use super::roster::Roster;
use super::task::{Assessment, Row, Task};
use crate::console::{Output, Plural, Result, Stop};
use crate::judge::process::{self, RunOptions, Workspace};
use crate::judge::program::{self, Choice, Program, Search, SubmissionError, SubmissionResult};
use crate::judge::text::cell::printable;

/// Marks each submission, and writes the table and the report.
pub fn mark_all<T: Task>(
    task: &T,
    roster: &Roster,
    run_options: &RunOptions,
    out: &mut Output,
) -> Result<()> {
    task.write_header(out);
    let work = |index: usize, workspace: &mut Workspace| {
        // The judge may have failed only because a classmate's program had filled the disk. So
        // after a failure, the submission is marked again while the other jobs wait.
        process::retry_alone(
            || mark_one(task, roster, index, workspace),
            |row| row.failure().is_some(),
        )
    };
    let mut rows = Vec::new();
    process::in_order(roster.submissions.len(), run_options, out, work, |index, row, out| {
        if row.mark != Some(task.full_marks()) {
            out.set_negative_status();
        }
        task.write_row(&roster.submissions[index].name, &row, out);
        rows.push(row);
        Ok(())
    })?;
    task.summarise(&rows, out)?;
    let failures: Vec<&io::Error> = rows.iter().filter_map(Row::failure).collect();
    failures.first().map_or(Ok(()), |cause| {
        let count = Plural(failures.len() as u64, "submission");
        Err(Stop::at(format_args!("the work on {count} could not be finished"), cause))
    })
}

fn mark_one<T: Task>(
    task: &T,
    roster: &Roster,
    index: usize,
    workspace: &mut Workspace,
) -> Row<T::Details> {
    let submission = &roster.submissions[index];
    let entry = submission.report_entry.as_ref();
    let probe = |program: &Program, workspace: &mut Workspace| task.probe(program, workspace);
    let search = Search {
        game: task.game(),
        probe: &probe,
        left_out: &roster.own_folders,
        is_users_own: false,
    };
    let examined = program::prepare(&submission.path, &search, workspace).and_then(|choice| {
        let assessment = examine(task, &choice, entry.map(report::Entry::runs_folder), workspace)?;
        Ok(marked(task, &choice, assessment))
    });
    let (mut row, mut kept_files) = examined.unwrap_or_else(|error| (unmarked(error), Vec::new()));
    row.page = format!("{}: {}", shown(&submission.name), row.page);
    kept_files.push(report::mark_file(&submission.name, row.mark, task.full_marks()));
    if let Some(Err(error)) = entry.map(|entry| entry.write(&row.page, &kept_files)) {
        row.error = Some(error.into());
    }
    row
}

/// Examines the chosen program, and makes sure that it was fair to choose it.
///
/// A rival is another program in the submission that does the task. The judge cannot know which
/// program the student meant. So if a rival gets a different mark, the submission gets no mark. The
/// exception is a rival that looks like a draft, because it has both a less likely name and a lower
/// mark.
fn examine<T: Task>(
    task: &T,
    choice: &Choice,
    runs_folder: Option<&str>,
    workspace: &mut Workspace,
) -> SubmissionResult<Assessment<T::Details>> {
    if let Some(cause) = &choice.hidden_code {
        return Err(SubmissionError::unbuilt(cause));
    }
    let assessment = task.examine(&choice.program, runs_folder, workspace)?;
    let could_be_better = assessment.mark < Some(task.full_marks());
    if let Some(source) = choice.untried_source.as_ref().filter(|_| could_be_better) {
        let (source, tried) = (source.display(), choice.program.name());
        let cause = format!("{source} was not tried, and may do better than {tried}; keep one");
        return Err(SubmissionError::unbuilt(cause));
    }
    let mut mark_of =
        |rival| task.examine(rival, None, workspace).map(|assessment| assessment.mark);
    for rival in &choice.equally_likely {
        if mark_of(rival)? != assessment.mark {
            return Err(choice.ambiguity());
        }
    }
    for rival in choice.less_likely.iter().filter(|_| could_be_better) {
        if mark_of(rival)? > assessment.mark {
            return Err(choice.ambiguity());
        }
    }
    Ok(assessment)
}

fn marked<T: Task>(
    task: &T,
    choice: &Choice,
    assessment: Assessment<T::Details>,
) -> (Row<T::Details>, Vec<KeptFile>) {
    let Assessment { mark, mut note, findings, kept_files, details } = assessment;
    let total = match (mark, task.game()) {
        (Some(mark), Some(game)) => format!("{mark} of {} for {game}", task.full_marks()),
        (Some(mark), None) => format!("{mark} of {} cases passed", task.full_marks()),
        (None, game) => format!("no score for {}", game.unwrap_or("now")),
    };
    let name = printable(choice.program.name().as_bytes());
    let mut page = format!("{total}\nStarted from {name}.\n");
    // The note counts the programs, since a whole class may have been given as one submission.
    if let rivals @ [_, ..] = &choice.rivals()[..] {
        page += &format!("These run too: {}.\n", printable(rivals.join(", ").as_bytes()));
        note += if note.is_empty() { "" } else { "; " };
        note += &format!("there are {} programs, and this row is for {name}", rivals.len() + 1);
    }
    (Row { mark, note, page: page + &findings, details: Some(details), error: None }, kept_files)
}

fn unmarked<Details>(error: SubmissionError) -> Row<Details> {
    let (note, version) = match &error {
        SubmissionError::Unbuilt(reason) => (reason.note.clone(), reason.version.as_ref()),
        SubmissionError::Failed(error) => (format!("the judge failed: {error}"), None),
    };
    let mut page = format!("no score, since {}\n", printable(note.as_bytes()));
    page.extend(version.map(|line| printable(line.as_bytes()) + "\n"));
    Row { mark: None, note, page, details: None, error: Some(error) }
}

fn shown(name: &Path) -> String {
    printable(name.as_os_str().as_encoded_bytes())
}
