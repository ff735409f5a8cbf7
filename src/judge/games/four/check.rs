//! `judge check` for `four`. It works out the dialog that the input should lead to, and looks for
//! each phrase of that dialog in the output.

use std::io::Read;

use super::mistakes;
use super::token_stream::TokenStream;
use crate::console::{Grouped, as_echoed};
use crate::four::length::{PERFECT, chain};
use crate::four::number::{self, Flaw};
use crate::four::prompt::{BadAnswer, Prompt, Step};
use crate::judge::games::check::error::CheckResult;
use crate::judge::games::check::input::GameInput;

const OUT_OF_RANGE: BadAnswer = BadAnswer::Number(Flaw::OutOfRange);
const WORDING: &str = "the words and punctuation must be those of the statement";

pub fn check(input: &mut GameInput, output: Box<dyn Read>) -> CheckResult {
    let output = &mut TokenStream::new(output);
    let mut prompt = Prompt::Number;
    skip_greeting(output)?;
    loop {
        expect_prompt(prompt, output)?;
        // The handout does not say what is printed at the end of the input.
        let Some(item) = input.next_item()? else { return Ok(()) };
        let (step, typed) = (prompt.step(item), as_echoed(item).into_owned());
        if is_beyond_handout(prompt, step) {
            input.mark_beyond_handout();
        }
        match step {
            Step::Count(number) => expect_chain(number.value, &typed, output)?,
            // The handout does not say what follows this message either.
            Step::Refuse(OUT_OF_RANGE) => return expect_refusal(OUT_OF_RANGE, &typed, output),
            Step::Refuse(refusal) => expect_refusal(refusal, &typed, output)?,
            Step::Again => _ = output.accept(&typed),
            Step::End => {}
        }
        let Some(next) = step.next_prompt() else { return skip_farewell(output) };
        prompt = next;
    }
}

/// Whether a line of input is outside the handout's rules. Such a line is either malformed, or a
/// number where y or n is due.
fn is_beyond_handout(prompt: Prompt, step: Step) -> bool {
    match step {
        Step::Count(_) | Step::Refuse(OUT_OF_RANGE) => prompt == Prompt::Again,
        Step::Refuse(_) => true,
        Step::Again | Step::End => false,
    }
}

fn skip_greeting(output: &mut TokenStream) -> CheckResult {
    let prompt = Prompt::Number.text();
    if output.is_at(prompt) {
        return Ok(());
    }
    // The verdict quotes the start of the output, so it is made before the search moves past that.
    let if_not_found =
        output.mismatch_with(prompt, format!("this prompt never comes, and {WORDING}"));
    if output.seek(&[prompt]) {
        return Ok(());
    }
    output.check_ended("the first prompt").and(Err(if_not_found))
}

fn skip_farewell(output: &mut TokenStream) -> CheckResult {
    const EXPECTED: &str = "a farewell at most";
    if output.seek(&[Prompt::Number.text(), Prompt::Again.text()]) {
        return Err(output.mismatch_at(0, EXPECTED.into(), "the game must end after n".into()));
    }
    output.check_ended(EXPECTED)
}

fn expect_prompt(prompt: Prompt, output: &mut TokenStream) -> CheckResult {
    if output.accept(prompt.text()) {
        return Ok(());
    }
    let why = match prompt {
        Prompt::Again if output.is_at("4 is 4") => "a chain ends with 4 is 4, once",
        _ => WORDING,
    };
    Err(output.mismatch_with(prompt.text(), why.into()))
}

fn expect_refusal(refusal: BadAnswer, typed: &str, output: &mut TokenStream) -> CheckResult {
    if !output.is_at(refusal.reply()) {
        skip_echo(typed, output);
    }
    if output.accept(refusal.reply()) {
        return Ok(());
    }
    let why = match refusal {
        _ if output.is_at("Please") => WORDING,
        OUT_OF_RANGE => "this number is out of range, and must be refused",
        _ => "this line must be refused",
    };
    Err(output.mismatch_with(refusal.reply(), why.into()))
}

/// Moves past the `typed` line, if the program has echoed it.
fn skip_echo(typed: &str, output: &mut TokenStream) {
    // A number that is followed by "is" starts a chain, and is not an echo of the input.
    if output.compare(0, typed).is_ok_and(|end| output.compare(end, "is").is_err()) {
        output.accept(typed);
    }
}

fn expect_chain(number: i64, typed: &str, output: &mut TokenStream) -> CheckResult {
    skip_echo(typed, output);
    let mut typed = Some(typed);
    for (n, length) in chain(number) {
        let typed = typed.take();
        let is_minus_zero = |typed: &str| n == 0 && typed.starts_with(['-', '\u{2212}']);
        let line = format!("{} is {length}", Grouped(n));
        let is_right = output.accept(&line)
            || typed.filter(|typed| !is_minus_zero(typed)).is_some_and(|typed| {
                // Many programs print the number back just as it was typed.
                output.accept(&format!("{typed} is {length}"))
                    || !typed.contains(',') && output.accept(&format!("{n} is {length}"))
            });
        if !is_right {
            let why = explain(n, typed.unwrap_or_default(), output);
            return Err(output.mismatch_with(&line, why));
        }
    }
    Ok(())
}

/// Says what is wrong with the next output, which should have been the line `n is LENGTH`.
fn explain(n: i64, typed: &str, output: &mut TokenStream) -> String {
    if let Some((shown, length)) = read_link(output) {
        mistakes::explain(n, typed, shown, length)
    } else if output.is_at(Prompt::Again.text()) {
        format!("the chain must go on until the line {PERFECT} is {PERFECT}")
    } else if output.is_at("Please enter a number between") {
        "this number is within the range, which includes its ends".into()
    } else {
        WORDING.into()
    }
}

/// The two numbers, if `N is LENGTH` comes next.
fn read_link(output: &mut TokenStream) -> Option<(i64, i64)> {
    let (sign, start) = output.compare(0, "-").map_or((1, 0), |end| (-1, end));
    let end = output.compare(start + 1, "is").ok()?;
    let mut value = |place| Some(number::parse(output.peek(place)?.text()).ok()?.value);
    Some((sign * value(start)?, value(end)?))
}
