use std::io::{self, Read};

use super::cases::{inputs, solve};
use super::check;
use crate::chance::Chance;
use crate::judge::games::check::testing::judge;
use crate::mindreader::game::Guesser;
use crate::mindreader::komal::{Komal, Situation};
use crate::mindreader::side::Side;
use crate::testing::{in_pieces, jumble, play, whole};

fn verdict(input: impl AsRef<[u8]>, output: Box<dyn Read>) -> String {
    judge(check, input, output)
}

fn ours(input: &[u8]) -> String {
    play(whole(input), |console| solve(1, console)).stdout
}

#[test]
fn a_program_may_start_from_any_imagined_situation() {
    let input = &inputs(1)[9].1;
    for (seed, situation) in (0..10).flat_map(|seed| Situation::all().map(move |s| (seed, s))) {
        let (mut game, mut counts) = (Guesser::<Komal>::new(seed), [0, 0]);
        game.strategy = Komal::imagining(situation);
        let replies = input.lines().map(|line| {
            let round = game.play(Side::parse(line.as_bytes()).unwrap());
            counts[usize::from(!round.is_hit())] += 1;
            format!("{} {} {}\n", round.guess, counts[0], counts[1])
        });
        assert_eq!(verdict(input, whole(replies.collect::<String>())), "accepted");
    }
}

#[test]
fn a_guess_against_the_rule_is_shown_with_the_situation_and_its_counts() {
    assert_eq!(
        verdict("H\n".repeat(5), whole("Hello\nH 1 0\nH 2 0\nH 3 0\nH 4 0\nT 4 1\n")),
        "wrong: output line 6, for input line 5, \"H\": expected the guess H, got \"T 4 1\": \
        the rule decides here: moves HH, guesses HH; seen next: H 2, T 0"
    );
}

#[test]
fn each_fault_has_its_reason() {
    for (input, output, reason) in [
        ("H", "", "line 1, for input line 1, \"H\": expected a line with the guess"),
        ("H\nT", "H 1 0\n", "stops early"),
        ("H", "H 0 1", "was right, and the counts are swapped"),
        ("H", "H -1 -0", "no minus sign"),
        ("H", "H 1 \u{2212}0", "no minus sign"),
        ("T", "H 0 0", "was wrong, and the counts must include this round"),
        ("H", "Type H or T, 1 a line (since 2005)", "read as T 1 2005"),
        ("H\nH", "H 1 0\nH 2 2", "guesses so far"),
        ("x\nH", "", "(input line 1 is beyond"),
    ] {
        let verdict = verdict(input, whole(output));
        assert!(verdict.starts_with("wrong: ") && verdict.contains(reason), "{output}: {verdict}");
    }
}

#[test]
fn the_check_ends_at_the_last_reply_and_a_flood_before_it_is_wrong() {
    for byte in [b'\n', b'7', 0x1b, 0xff] {
        let endless = || Box::new(whole("T 0 1\n").chain(io::repeat(byte)));
        assert_eq!(verdict("H\nq\nH", endless()), "accepted");
        assert_eq!(verdict("", endless()), "accepted");
        assert!(verdict("H\nH", endless()).contains("got 1 MiB"));
    }
    let after = |blank_lines| verdict("H", whole("\n".repeat(blank_lines) + "T 0 1"));
    assert_eq!(after((1 << 20) - 1), "accepted");
    assert!(after(1 << 20).contains("got 1 MiB"));
}

#[test]
fn our_own_transcript_of_any_input_is_accepted() {
    let mut chance = Chance::new(1);
    for _ in 0..500 {
        let mut input = b"T\n".to_vec();
        input.extend(jumble(&mut chance, &["H\n", "t\r\n", "heads\n", "\n", "x"], 200));
        assert_eq!(verdict(&input, whole(ours(&input))), "accepted");
    }
}

#[test]
fn any_bytes_get_the_same_verdict_however_they_are_cut() {
    let pieces = ["H 1 0", "T 0 1", "H 1 1", "\n", "\r\n", "é", " ", "'", "99999999999"];
    let mut chance = Chance::new(2);
    for _ in 0..500 {
        let output = jumble(&mut chance, &pieces, 12);
        assert_eq!(verdict("H\nT", in_pieces(&output, 1)), verdict("H\nT", whole(&output)));
    }
}
