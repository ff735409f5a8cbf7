//! What the teacher sees of the scores: the note in each row, and a chart for the whole class.

use super::page;
use crate::console::{Output, Result};
use crate::judge::games::exam::{ExamResult, Skill};
use crate::judge::teacher::Row;

/// The points for each skill, or `None` if the submission has no score.
pub fn points(row: &Row<Vec<u32>>) -> Option<&Vec<u32>> {
    row.mark.and(row.details.as_ref())
}

/// The note in the table: why a review is needed, or else a crash that cost a skill, or else the
/// first lost skill.
pub fn note(skills: &[Skill], result: &ExamResult) -> String {
    if let Some(review) = &result.review {
        return format!("needs a look: {}", review.reason);
    }
    if let Some((skill, loss)) = result.losses().find(|(_, loss)| loss.is_crash()) {
        return format!("a crash cost {}: {}", skill.name, loss.run.outcome);
    }
    let mut losses =
        skills.iter().filter_map(|&skill| Some((skill, result.of(skill)?.as_ref().err()?)));
    let Some((skill, loss)) = losses.next() else { return String::new() };
    let cause = match &loss.likely {
        _ if loss.run.was_stopped() && page::ending_matters(loss) => &loss.run.outcome.to_string(),
        Some(mistake) => mistake,
        None => &loss.expected,
    };
    format!("{}: {cause}", skill.name)
}

/// Shows how many of the submissions that have a score passed each skill, and how many submissions
/// need a manual review.
pub fn chart(skills: &[Skill], rows: &[Row<Vec<u32>>], out: &mut Output) -> Result<()> {
    const WIDTH: usize = 40;
    let scored: Vec<&Vec<u32>> = rows.iter().filter_map(points).collect();
    out.remark(format_args!("Passed, of {} with a score:", scored.len()))?;
    for (index, skill) in skills.iter().enumerate() {
        let count = scored.iter().filter(|points| points[index] > 0).count();
        let bar = "#".repeat((WIDTH * count).div_ceil(scored.len().max(1)));
        out.remark(format_args!("{:>16} |{bar:WIDTH$} {count}", skill.name))?;
    }
    match rows.iter().filter(|row| row.needs_a_look()).count() {
        0 => Ok(()),
        review_count => {
            out.remark(format_args!("In need of a look, and so without a score: {review_count}"))
        }
    }
}
