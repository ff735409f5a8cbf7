//! The `--columns` flags that a refusal offers. Each comes with the answer that it would give to a
//! question, so that the user can tell which flag is right.

use crate::millionaire::bank::read::{Frame, Layout, excerpt, locate};
use crate::millionaire::question::Question;
use crate::millionaire::sheet::{Row, Table};

/// Words such as `--columns X if the answer to "Who?" is "Al", or --columns Y if it is "Bo"`.
///
/// The question is the first that the layouts answer differently, or else the first of all. A
/// layout that has no good row is not offered.
pub fn describe(tables: &[Table], layouts: &[Layout]) -> Option<String> {
    let frames: Vec<Frame> =
        layouts.iter().filter_map(|layout| locate(tables, None, layout)).collect();
    let differ =
        |readings: &[Question]| readings.iter().any(|one| answer(one) != answer(&readings[0]));
    let telling: Option<Row> =
        (frames.len() > 1).then(|| first_question(&frames, differ)).flatten();
    let mut previous = String::new();
    let offers = frames.iter().filter_map(|frame| {
        let row: Row = telling.clone().or_else(|| first_question(&[*frame], |_| true))?;
        let question: Question = frame.question(&row).ok()?;
        let asked: String = format!("the answer to {}", excerpt(question.text));
        let subject: &str = if asked == previous { "it" } else { &asked };
        let offer =
            format!("--columns {} if {subject} is {}", frame.layout, excerpt(answer(&question)));
        previous = asked;
        Some(offer)
    });
    offers.reduce(|earlier, last| format!("{earlier}, or {last}"))
}

fn answer<'a>(question: &Question<'a>) -> &'a str {
    question.option(question.key)
}

/// The first row under the titles that is good in every frame, and whose readings pass the test.
fn first_question<'a>(frames: &[Frame<'a>], test: impl Fn(&[Question]) -> bool) -> Option<Row<'a>> {
    let (mut table, may_join) = (frames.first()?.table, frames[0].may_join());
    let is_title = |row: &Row| frames.iter().any(|frame| frame.is_title(row, &Row::default()));
    table.rows(&may_join).skip_while(is_title).find(|row| {
        let readings: Result<Vec<Question>, String> =
            frames.iter().map(|frame| frame.question(row)).collect();
        readings.is_ok_and(|readings| test(&readings))
    })
}
