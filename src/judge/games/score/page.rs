//! The page that a student gets back. It is laid out in the same way for every game.

use super::kept_runs;
use crate::console::Plural;
use crate::judge::games::exam::{self, ExamResult, ExamRun, Loss, ManualReview, Skill};
use crate::judge::process::Ending;
use crate::judge::text::excerpt::{Excerpt, Piece};
use crate::judge::text::page::{self, paragraph};

/// The most lines of output that are shown for a lost skill, and for a manual review.
const OUTPUT_LINES: usize = 16;
const OUTPUT_LINES_FOR_REVIEW: usize = 24;

/// All of the page but its heading. `runs_folder` is the name of the folder with the kept runs.
pub fn body(skills: &[Skill], result: &ExamResult, runs_folder: Option<&str>) -> String {
    let page = Page { skills, result, runs_folder };
    let is_flawless = result.review.is_none() && result.losses().next().is_none();
    let legend = if is_flawless { String::new() } else { page.legend() };
    match &result.review {
        Some(review) => legend + &page.review(review) + &page.losses("Found wrong before that"),
        None => legend + &page.losses("Lost") + &page.other_skills(),
    }
}

struct Page<'a> {
    skills: &'a [Skill],
    result: &'a ExamResult,
    runs_folder: Option<&'a str>,
}

impl Page<'_> {
    fn review(&self, ManualReview { reason, evidence }: &ManualReview) -> String {
        let heading = paragraph(&format!(
            "Needs a look: {reason}. The grader cannot follow this program, so it gives no score \
            and leaves the marking to the teacher."
        ));
        format!("\n{heading}{}", self.evidence(evidence, OUTPUT_LINES_FOR_REVIEW))
    }

    /// The lost skills, with one entry for each cause, in the order of the handout. If several
    /// losses share a cause, the entry shows the one that was marked first.
    fn losses(&self, heading: &str) -> String {
        let mut entries: Vec<(&Loss, Vec<Skill>)> = Vec::new();
        for (skill, loss) in self.result.losses() {
            match entries.iter_mut().find(|(first, _)| have_same_cause(first, loss)) {
                Some((_, skills)) => skills.push(skill),
                None => entries.push((loss, vec![skill])),
            }
        }
        entries.sort_by_key(|(_, lost)| self.skills.iter().position(|skill| lost.contains(skill)));
        let mut text = String::new();
        for (loss, skills) in entries {
            let points = Plural(skills.iter().map(|skill| u64::from(skill.points)).sum(), "point");
            let cause = if skills.len() > 1 { ", all for one cause" } else { "" };
            text += &format!("\n{heading}: {} ({points}{cause})\n", skill_names(&skills));
            text += &self.evidence(loss, OUTPUT_LINES);
        }
        text
    }

    /// The skills that were not charged again, those that were not tested, and those that passed.
    fn other_skills(&self) -> String {
        let (mut excused, mut untested, mut passed) = (String::new(), Vec::new(), Vec::new());
        for &skill in self.skills {
            let excuse = self.result.excused.iter().find(|(excused, _)| *excused == skill);
            match (self.result.of(skill), excuse) {
                (None, _) => untested.push(skill),
                (Some(Ok(())), None) => passed.push(skill),
                (Some(Ok(())), Some((_, how))) => {
                    excused += &page::item(&format!("{}: {how}", skill.name));
                }
                (Some(Err(_)), _) => {}
            }
        }
        let mut text = String::new();
        if !excused.is_empty() {
            text += "\nNot charged again for the same fault, so these skills keep their points:\n";
            text += &excused;
        }
        // If an exam ended early, its last loss is what kept the other skills from being tested.
        let blocking_skill = self.result.losses().last().map_or("", |(skill, _)| skill.name);
        let not_tested = format!("Not tested until {blocking_skill:?} is mended");
        for (heading, skills) in [(&*not_tested, untested), ("Passed", passed)] {
            if !skills.is_empty() {
                text +=
                    &format!("\n{}", paragraph(&format!("{heading}: {}.", skill_names(&skills))));
            }
        }
        text
    }

    /// How to read the entries.
    fn legend(&self) -> String {
        let mut text = String::from("\n");
        text += &paragraph(
            "In an input, \"|\" stands for Enter. \"...\" stands for lines that are left out.",
        );
        text.extend(self.result.runs.iter().find_map(|run| run.given.legend).map(paragraph));
        if let Some(folder) = self.runs_folder {
            text += &paragraph(&format!(
                "To repeat a run exactly, you need the folder \"{folder}\". If you have only this \
                page, ask your teacher for it."
            ));
            text += &paragraph(
                "Open a shell in that folder, and type the commands after \"Repeat\". For PROGRAM, \
                put the command that starts your program, with the full path of its file, such as \
                \"python3 /home/ada/main.py\".",
            );
        }
        text
    }

    fn evidence(&self, loss: &Loss, output_lines: usize) -> String {
        let Loss { run, expected, problem, likely, excerpts, .. } = loss;
        let mut text = page::prose("Expected:", expected);
        if let Some((_, contents)) = &run.given.file {
            let mut rows = excerpts.file.pieces(contents, OUTPUT_LINES);
            rows.retain(|piece| *piece != Piece::Gap);
            text += &page::excerpt("File:", &rows);
        }
        text += &page::input("Input:", &excerpts.input, &run.given.input);
        let output = exam::text(&run.output);
        let nothing = [Piece::Line { text: "(nothing)", remark: None }];
        let pieces = excerpts.output.pieces(&output, output_lines);
        text += &page::excerpt("Output:", if pieces.is_empty() { &nothing } else { &pieces });
        text += &page::prose("Problem:", problem);
        if ending_matters(loss) {
            text += &ending_fields(run);
        } else if loss.is_output_missing && !run.outcome.errors.is_empty() {
            let note =
                "The program printed this on standard error, where nothing counts as output.";
            text += &(page::prose("Note:", note) + &error_field(run));
        }
        if let Some(mistake) = likely.as_ref().filter(|_| !loss.is_crash()) {
            text += &page::prose("Likely:", mistake);
        }
        if self.runs_folder.is_some() {
            text += &page::lines("Repeat:", kept_runs::commands(&self.result.runs, run));
        }
        text
    }
}

fn skill_names(skills: &[Skill]) -> String {
    skills.iter().map(|skill| skill.name).collect::<Vec<_>>().join(", ")
}

/// Two losses have the same cause if they come from the same run and expected the same thing. Two
/// crashes also do if their error messages are the same. Two losses that are not crashes also do if
/// they name the same mistake.
fn have_same_cause(a: &Loss, b: &Loss) -> bool {
    let is_same_finding = a.run.number == b.run.number && a.expected == b.expected;
    let errors = &a.run.outcome.errors;
    is_same_finding
        || match (a.is_crash(), b.is_crash()) {
            (true, true) => !errors.is_empty() && *errors == b.run.outcome.errors,
            (false, false) => a.likely.is_some() && a.likely == b.likely,
            _ => false,
        }
}

/// Whether the way in which the run ended may be the cause of `loss`.
pub fn ending_matters(loss: &Loss) -> bool {
    match loss.run.outcome.ending {
        Ending::Status(0) | Ending::OutputComplete => false,
        Ending::FileLimit(_) | Ending::UnmeasurableFiles => true,
        _ => loss.is_output_missing,
    }
}

/// How the run ended and what the program wrote on standard error.
fn ending_fields(run: &ExamRun) -> String {
    let outcome = &run.outcome;
    // The sandbox reports a signal as a status, which is 128 more than the signal's number.
    let meaning = match (outcome.ending, outcome.ending.shell_status()) {
        (Ending::OutOfTime(_), _) => " It may pause, or be stuck in a loop.",
        (Ending::OutputLimit(_), _) => " It seems to be stuck in a loop.",
        (_, Some(136)) => " That usually comes from / or % with a divisor of 0.",
        (_, Some(139)) => " That usually comes from an index outside an array, or a null pointer.",
        _ => "",
    };
    let subject = if run.crashed() { "The program crashed: it" } else { "The program" };
    page::prose("Ending:", &format!("{subject} {}.{meaning}", outcome.ending)) + &error_field(run)
}

fn error_field(run: &ExamRun) -> String {
    const ERROR_LINES: usize = 10;
    let errors = exam::text(&run.outcome.errors);
    page::excerpt("Error:", &Excerpt::all().pieces(&errors, ERROR_LINES))
}
