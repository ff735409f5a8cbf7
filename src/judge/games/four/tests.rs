use std::io::{self, Read};

use super::check;
use crate::chance::Chance;
use crate::four::dialog::play as solve;
use crate::judge::games::check::testing::judge;
use crate::testing::{in_pieces, jumble, play, utf16, whole};

const INPUT: &str = "5\ny\n1000\nn\n";
const OUTPUT: &str = "Enter a number: 5 is 4\n4 is 4\nPlay again? (y/n)\n\
    Enter a number: 1,000 is 12\n12 is 6\n6 is 3\n3 is 5\n5 is 4\n4 is 4\nPlay again? (y/n)\n";

fn verdict(input: impl AsRef<[u8]>, output: Box<dyn Read>) -> String {
    judge(check, input, output)
}

#[test]
fn honest_variations_are_accepted() {
    for output in [
        OUTPUT.into(),
        OUTPUT.to_uppercase().replace('\n', "\r\n").replace(' ', " \u{a0}"),
        OUTPUT.replace(")\n", ")").replace(": ", ":"),
        OUTPUT.replace("1,000", "1000"),
        format!("\x1b[2J\x1b[H{}", OUTPUT.replace("12", "\x1b[1m12\x1b[0m")),
        format!("\u{feff}Enter a number, and see 4 is 4!\n{OUTPUT}Bye. Remember: 4 is 4."),
    ] {
        assert_eq!(verdict(INPUT, whole(&output)), "accepted", "{output}");
    }
    assert_eq!(verdict(INPUT, whole(utf16(OUTPUT, u16::to_be_bytes))), "accepted");
}

#[test]
fn a_number_may_be_printed_as_it_was_typed_but_zero_has_no_minus() {
    let verdict = |typed, shown| {
        verdict(typed, whole(format!("Enter a number: {shown} is 4\n4 is 4\nPlay again? (y/n)")))
    };
    for (typed, shown) in [("-0", "0"), ("-0", "-0\n0"), ("+00", "+00"), ("05", "05")] {
        assert_eq!(verdict(typed, shown), "accepted");
    }
    for (typed, shown) in [("-0", "-0"), ("-0", "\u{2212}0"), ("\u{2212}0", "-0"), ("-00", "-00")] {
        assert!(verdict(typed, shown).ends_with("is printed as 0"), "{shown}");
    }
}

#[test]
fn the_check_ends_where_the_handout_does() {
    let message = "Please enter a number between -1,000,000,000,000,000 and 1,000,000,000,000,000.";
    for (input, output) in [
        ("1000000000000001\n5\nn\n", format!("Enter a number: {message}")),
        ("4\n", "Enter a number: 4 is 4 Play again? (y/n)".into()),
    ] {
        let endless = Box::new(whole(output).chain(io::repeat(b'?')));
        assert_eq!(verdict(input, endless), "accepted");
    }
}

#[test]
fn a_verdict_gives_the_place_the_input_both_texts_and_the_reason() {
    assert_eq!(
        verdict(INPUT, whole(OUTPUT.replace("is 12", "is 11").replace('\n', "\r\n"))),
        "wrong: output line 4, for input line 3, \"1000\": \
        expected \"1,000 is 12\", got \"1,000 is 11\": spaces are not counted"
    );
}

#[test]
fn each_fault_has_its_reason() {
    let commas = INPUT.replace("1000", "1,000");
    for (input, output, reason) in [
        (INPUT, String::new(), "got the end of the output: the output stops early"),
        (INPUT, OUTPUT[..20].into(), "stops early"),
        (
            INPUT,
            OUTPUT.replace("Enter a", "Type a"),
            "got \"Type a number: 5 is 4\": this prompt never",
        ),
        (INPUT, OUTPUT.replace("again", "a gain"), "words and punctuation"),
        (INPUT, "\u{a0}".repeat(1 << 19) + OUTPUT, "1 MiB"),
        (INPUT, OUTPUT.replace("(y/n)", "[y/n]"), "words and punctuation"),
        (INPUT, OUTPUT.replace("4 is 4\n", ""), "must go on"),
        (INPUT, OUTPUT.replace("4 is 4\n", "4 is 4\n4 is 4\n"), "once"),
        (INPUT, OUTPUT.replace("is 12", "is 1 2"), "has 12 characters"),
        (INPUT, OUTPUT.repeat(2), "must end after n"),
        (INPUT, "Enter a number: Please enter a number between".into(), "within the range"),
        (&commas, OUTPUT.replace("1,000", "1000"), "with commas"),
        ("-1000000000000001", OUTPUT.into(), "out of range"),
        ("-1000000000000001", "Enter a number: Please, no.".into(), "words and punctuation"),
        ("-8", "Enter a number: -8 is 11".into(), "\"minus\""),
        ("x", OUTPUT.into(), "must be refused (input line 1 is beyond"),
        ("5\n1000", OUTPUT.into(), "(input line 2 is beyond"),
    ] {
        let verdict = verdict(input, whole(&output));
        assert!(verdict.starts_with("wrong: ") && verdict.contains(reason), "{output}: {verdict}");
    }
}

#[test]
fn a_stray_byte_does_not_hide_behind_a_space() {
    let output = [b"Enter a number:\xc2\xa0\x80", &OUTPUT.as_bytes()[16..]].concat();
    assert!(verdict(INPUT, whole(output)).starts_with("wrong: "));
}

#[test]
fn a_flood_is_wrong_wherever_it_starts() {
    for (start, byte) in [("", b'\n'), ("", b'.'), ("Enter a number: ", b'7'), (OUTPUT, 0xff)] {
        let verdict = verdict(INPUT, Box::new(whole(start).chain(io::repeat(byte))));
        assert!(verdict.starts_with("wrong: "), "{verdict}");
        assert_eq!(verdict.contains("1 MiB"), byte != b'7', "{verdict}");
    }
}

#[test]
fn our_own_transcript_of_any_input_is_accepted_however_long() {
    let pieces = ["\n", "\n", "y\n", "4", "12", ",", "-", "999999", " is ", "please", "\"", "n"];
    let mut chance = Chance::new(1);
    let inputs = std::iter::repeat_with(|| jumble(&mut chance, &pieces, 30)).take(3000);
    for input in inputs.chain(["777777\n".repeat(20_000).into()]) {
        let output = play(whole(&input), solve).stdout;
        assert_eq!(verdict(&input, whole(&output)), "accepted", "{output}");
    }
}

#[test]
fn any_bytes_get_the_same_verdict_however_they_are_cut() {
    let pieces =
        ["Enter a number:", "5 is 4", "4 is 4", "Play again? (y/n)", "\r\n", "é", " ", "-"];
    let mut chance = Chance::new(2);
    for _ in 0..3000 {
        let output = jumble(&mut chance, &pieces, 12);
        assert_eq!(verdict("5", in_pieces(&output, 1)), verdict("5", whole(&output)));
    }
}
