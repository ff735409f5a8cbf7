//! The report that `--stats` ends with.

use super::komal::{Komal, Situation};
use super::luck::chance_of_at_least;
use super::score::Score;
use super::side::Side;
use crate::console::{Colour, Grouped, Output, Plural};

/// `27 of 40 moves (67.5%)`. There must have been a round.
pub fn hit_rate(score: &Score) -> String {
    let (hits, rounds) = (score.hits, score.rounds());
    let percent = 100.0 * hits as f64 / rounds as f64;
    format!("{} of {} ({percent:.1}%)", Grouped(hits), Plural(rounds, "move"))
}

pub fn write_score(score: &Score, out: &mut Output) {
    const WIDTH: u64 = 40;
    let (hits, rounds) = (score.hits, score.rounds());
    if rounds == 0 {
        return out.text("No moves were played.\n");
    }
    out.text("\n");
    out.painted_line(Colour::Bold, format_args!("Guessed {}", hit_rate(score)));
    for (label, count, colour) in
        [("right", hits, Colour::Good), ("wrong", score.misses, Colour::Bad)]
    {
        write!(out, "  {label} |");
        out.paint(colour, |out| out.text(&bar(count, rounds, WIDTH)));
        writeln!(out, " {}", Grouped(count));
    }
    let chance = percentage(chance_of_at_least(hits, rounds), hits == 0);
    writeln!(out, "Chance of guessing a fair coin at least that well: {chance}");
}

/// The counts of each situation, with bars to the left for H and to the right for T.
pub fn write_situations(komal: &Komal, out: &mut Output) {
    const WIDTH: usize = 16;
    let most = Situation::all().flat_map(|situation| komal.counts(situation).0).max().unwrap_or(0);
    let digits = Grouped(most).to_string().len().max("then H".len());
    out.text("\n");
    out.painted_line(
        Colour::Bold,
        format_args!(
            "Moves  Guesses  {:>digits$}  {:>digits$}  {:>WIDTH$}|{:WIDTH$}  Next guess",
            "then H",
            "then T",
            Side::Heads,
            Side::Tails
        ),
    );
    for situation in Situation::all() {
        let (moves, guesses) = situation.letters();
        let counts = komal.counts(situation);
        let [heads, tails] = counts.0.map(Grouped);
        let [left, right] = counts.0.map(|count| bar(count, most, WIDTH as u64));
        write!(out, "{moves}     {guesses}       {heads:>digits$}  {tails:>digits$}  ");
        out.paint(Colour::Prompt, |out| write!(out, "{left:>WIDTH$}|{right:WIDTH$}"));
        match counts.leader() {
            Some(side) => writeln!(out, "  {side}"),
            None => writeln!(out, "  coin"),
        }
    }
}

/// The length is rounded up, so that only a count of 0 gives an empty bar.
fn bar(count: u64, whole: u64, width: u64) -> String {
    "#".repeat((count * width).div_ceil(whole.max(1)) as usize)
}

/// A chance to three digits. Near the ends it is a bound, since 0% and 100% would be untrue.
fn percentage(chance: f64, certain: bool) -> String {
    let percent = 100.0 * chance;
    let decimals = match percent {
        _ if certain => return "100%".into(),
        ..0.0001 => return "less than 0.0001% (one in a million)".into(),
        ..0.001 => 6,
        ..0.01 => 5,
        ..0.1 => 4,
        ..1.0 => 3,
        ..10.0 => 2,
        ..=99.9 => 1,
        _ => return "more than 99.9%".into(),
    };
    format!("{percent:.decimals$}%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_have_three_digits_or_are_bounds() {
        for (chance, text) in [
            (0.0, "less than 0.0001% (one in a million)"),
            (0.000_000_99, "less than 0.0001% (one in a million)"),
            (0.000_001_234, "0.000123%"),
            (0.000_012_34, "0.00123%"),
            (0.000_123_4, "0.0123%"),
            (0.001_234, "0.123%"),
            (0.012_34, "1.23%"),
            (0.5, "50.0%"),
            (0.999_5, "more than 99.9%"),
            (1.0, "more than 99.9%"),
        ] {
            assert_eq!(percentage(chance, false), text);
        }
        assert_eq!(percentage(1.0, true), "100%");
    }
}
