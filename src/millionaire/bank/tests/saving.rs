//! Separators, quotes and encodings.

use super::*;
use crate::chance::Chance;
use crate::testing::{jumble, utf16};

#[test]
fn the_separator_with_the_most_good_rows_in_the_sample_wins() {
    let commas = "2,Commas?,a,b,c,d,a\n";
    let chosen = |text: String| bank(text).questions.get(0).text.to_owned();
    assert_eq!(chosen(format!("{commas}{GOOD}")), "Good?");
    assert_eq!(chosen(format!("{GOOD}{commas}{commas}")), "Commas?");
    assert_eq!(chosen(format!("{}{GOOD}{commas}{commas}", "x\n\n".repeat(197))), "Commas?");
    assert_eq!(chosen(format!("{}{GOOD}{commas}{commas}", "x\n\n".repeat(198))), "Good?");
    assert_eq!(chosen(format!("{}{commas}", "x\n".repeat(300))), "Commas?");
    assert_eq!(faulty_rows(&bank(format!("sep=,\n{commas}{GOOD}{GOOD}"))), [3, 4]);
}

#[test]
fn a_separator_that_people_type_is_found_too() {
    assert_eq!(rows(&bank(GOOD.replace(';', "#"))), GOOD);
    assert_eq!(rows(&bank("Who?||Al||Bo||Cy||Di||b")), "1;Who?;Al;Bo;Cy;Di;b\n");
}

#[test]
fn a_quoted_cell_may_have_twenty_lines() {
    let with_lines =
        |count| bank(format!("{GOOD}2;\"{}\";a;b;c;d;a\nx", vec!["q"; count].join("\r\n")));
    assert_eq!(with_lines(20).questions.get(1).text, vec!["q"; 20].join(" "));
    assert_eq!(faulty_rows(&with_lines(20)), [22]);
    assert_eq!(with_lines(21).questions.len(), 1);
}

#[test]
fn a_stray_quote_never_swallows_a_good_row() {
    // In each, the joined row would be good too.
    let later_is_good = "1;\"Open\n2;Inches\";a;b;c;d;a\n";
    assert_eq!(rows(&bank(later_is_good)), "2;\"Inches\"\"\";a;b;c;d;a\n");
    let first_is_good = "1;\"Open?;a;b;c;d;a\nx\";e;f;g;h;b\n";
    assert_eq!(rows(&bank(first_is_good)), "1;\"\"\"Open?\";a;b;c;d;a\n");
}

#[test]
fn a_bank_with_no_good_row_is_told_what_is_wrong() {
    for (bytes, cause) in [
        (&b""[..], "no rows"),
        (b"Level,Question\n1,Who?,Al,a\n", "in row 2, too few cells: 4 of 7"),
        (b"[{\"q\":\"Who?\",\"o\":[\"Al\",\"Bo\",\"Cy\",\"Di\"],\"k\":1}]", "JSON cannot"),
        (b"[\n[\"Who?\",\"Al\",\"Bo\",\"Cy\",\"Di\",\"a\",0]\n]", "JSON cannot"),
        (b"Who?\nAl\nBo\nCy\nDi\na\n\nWhy, then?\nw\nx\ny\nz\nb\n", "paste - - - - - - >"),
        (b"Pick one\nAl\nBo\nCy\nDi\na\nHard\nAnd one\nww\nxx\nyy\nzz\nb\nEasy", "takes 7 lines"),
        (b"Who?,Al | Bo | Cy | Di,a\nHow many?,1 | 2 | 3 | 4,b\n", "a column each"),
        (b"Who?,['Al', 'Bo', 'Cy', 'Di'],a\nWhy?,['ww', 'xx', 'yy', 'zz'],b\n", "a column each"),
        (b"Who?,Al/Bo/Cy/Di,Al,1\nWhy?,w/x/y/z,x,1\nHow?,2^2/2^3/3^2/3^3,2^2,1\n", "a column each"),
        (b"Who?,A. Al B. Bo C. Cy D. Di,B\nWhy?,A. w B. x C. y D. z,D\n", "a column each"),
        (b"Who?,(1)Al (2)Bo (3)Cy (4)Di,2\nWhy?,(1)w (2)x (3)y (4)z,4\n", "a column each"),
        (&utf16(GOOD, u16::to_le_bytes)[2..], "UTF-16 without"),
        (b"<html><table>", "HTML"),
    ] {
        assert!(refusal(bytes).contains(cause), "{}", refusal(bytes));
    }
}

#[test]
fn a_refusal_names_the_first_line_that_is_not_utf8() {
    for ending in ["\n", "\r\n", "\r"] {
        let lines: [&[u8]; 4] = [GOOD.trim().as_bytes(), b"", b"Njema\xe8ke", b"\xe8"];
        let refusal = refusal(lines.join(ending.as_bytes()));
        assert!(refusal.starts_with(r#"line 3 is not UTF-8: "Njema\xe8ke"; save"#), "{refusal}");
    }
}

#[test]
fn a_bad_byte_after_a_byte_order_mark_spoils_only_its_row() {
    let bank = bank(["\u{feff}".as_bytes(), GOOD.as_bytes(), b"1;Caf\xe9?;a;b;c;d;a"].concat());
    assert_eq!((&*rows(&bank), faulty_rows(&bank)), (GOOD, vec![2]));
}

#[test]
fn a_bank_saved_in_any_way_gives_the_same_rows() {
    // No piece is a level or a key, or a line of a cell could be a good row by itself.
    let pieces = ["\"", ";", ",", "|", "\n", " ", "=", "-", "77", "ő", "word"];
    let mut chance = Chance::new(1);
    for _ in 0..300 {
        let mut cell = |mark: usize| {
            let text = String::from_utf8_lossy(&jumble(&mut chance, &pieces, 5)).into_owned();
            text.replace(|c: char| c.is_control() && c != '\n' || c == '\u{fffd}', "")
                + &format!("#{mark}")
        };
        let mut row = |level: usize| {
            let texts =
                (0..5).map(|index| format!("\"{}\"", cell(level + index).replace('"', "\"\"")));
            [level.to_string()].into_iter().chain(texts).chain(["\"B\"".into()]).collect()
        };
        let table: [Vec<String>; 3] = [1, 2, 3].map(&mut row);
        let save = |separator: &str, indent: usize, ending: &str| -> String {
            table
                .iter()
                .map(|row| separator.repeat(indent) + &row.join(separator) + ending)
                .collect()
        };
        let reference = bank(save(";", 0, "\n"));
        assert_eq!(reference.questions.len(), 3, "{table:?}");
        for saved in [
            save(",", 2, ",,\r\n,,,\r\n").into_bytes(),
            format!("\u{feff}Title\r\r{}", save("|", 0, "\r")).into_bytes(),
            utf16(&save("\t", 1, "\r\n"), u16::to_be_bytes),
            rows(&reference).into_bytes(),
        ] {
            assert_eq!(rows(&bank(saved)), rows(&reference), "{table:?}");
        }
    }
}

#[test]
fn any_bytes_are_checked_and_checking_again_changes_nothing() {
    let pieces =
        ["\n1;", ";a;b;c;d;a\n", "\n", "\r", ";", ",", "\t", "\"", " ", "=", "é", "x", "sep="];
    let (mut chance, mut good) = (Chance::new(2), 0);
    for _ in 0..2_000 {
        let bytes = jumble(&mut chance, &pieces, 25);
        let Ok(first) = read_as("", &bytes) else { continue };
        let second = bank(rows(&first));
        assert!(
            second.findings.is_empty() && second.questions.iter().eq(first.questions.iter()),
            "{bytes:?}"
        );
        good += 1;
    }
    assert!(good > 100, "only {good} banks had a good row");
}
