//! Proves that every message on standard output is in some golden file.
//!
//! It takes the string literals of the source, so a new message needs a new case.

use std::fs;

use crate::support::{files, root};

/// The source whose literals are mostly for standard error, for files, or for the reasons of
/// `judge grade` and `judge score`, which `fairness.rs`, `diagnosis.rs` and `grade.rs` test. Of
/// this, only the statements that write to standard output are read.
const MOSTLY_NOT_FOR_STDOUT: &[&str] = &[
    "/bank/",
    "/edition/",
    "/saved/",
    "/sheet/",
    "/console/",
    "/disk/",
    "/cli.rs",
    "/cases.rs",
    "/commands.rs",
    "/file.rs",
    "/judge/build/",
    "/judge/class/",
    "/judge/compare/",
    "/judge/exam/",
    "/judge/four/causes.rs",
    "/judge/four/dialog_skills.rs",
    "/judge/four/later_rounds.rs",
    "/judge/game.rs",
    "/judge/help.rs",
    "/judge/grade/",
    "/judge/gradebook.rs",
    "/judge/millionaire/",
    "/judge/record/",
    "/judge/report.rs",
    "/judge/run/",
    "/judge/score/",
    "/judge/suite/",
    "/counting.rs",
    "/four/name.rs",
    "/marking.rs",
    "/mindreader/mistakes.rs",
    "/rule_evidence.rs",
    "/rounds.rs",
    "/played_game.rs",
    "/skills.rs",
    "/test",
];

/// The starts of literals that only a terminal shows (see `terminal.rs`), or that are never shown.
/// `fairness.rs` and `diagnosis.rs` see those on the coin, and `history.rs` the record `restart`,
/// which takes writing to a file.
const UNSEEN: &[&str] = &[
    "a tie must be settled by a random",
    "the generator is seeded again",
    "the coin falls on one side",
    "the two sides take turns",
    "the last move settles",
    "the last guess settles",
    "the round's number settles",
    "were the same as the last move",
    "were the same as the last guess",
    "were H in odd rounds",
    "CARGO_PKG",
    "\\x1b[",
    "Choose heads or",
    "I fix my guess",
    "H or T (q",
    "Please type one",
    ". Me ",
    ", you ",
    "I guessed",
    "quit",
    "heads",
    "a question that is not",
    "every letter",
    "held",
    "restart",
    "refused\tunconfirmed",
];

#[test]
fn every_message_is_in_a_golden_file() {
    let golden = ["out", "err"].iter().flat_map(|ending| files(&root().join("golden"), ending));
    let golden: String = golden.map(|path| fs::read_to_string(path).unwrap()).collect();
    let (mut count, mut missing) = (0, Vec::new());
    for path in files(&root().join("src"), "rs") {
        let name = path.strip_prefix(root()).unwrap().to_str().unwrap();
        let mut source = fs::read_to_string(&path).unwrap();
        if MOSTLY_NOT_FOR_STDOUT.iter().any(|part| name.contains(part)) {
            source = writing_statements(&source);
        }
        for text in fixed_texts(&source) {
            count += 1;
            if !golden.contains(&text) && !UNSEEN.iter().any(|start| text.starts_with(start)) {
                missing.push(format!("{name}: {text:?}"));
            }
        }
    }
    assert!(count > 100, "only {count} messages were found");
    assert!(missing.is_empty(), "in no golden file:\n{}", missing.join("\n"));
}

#[test]
fn every_sentence_of_a_built_in_edition_is_in_a_transcript() {
    let paths = ["out", "screen"].iter().flat_map(|ending| files(&root().join("golden"), ending));
    let seen: String = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
    let mut count = 0;
    for edition in files(&root().join("src/millionaire/edition"), "txt") {
        let text = fs::read_to_string(&edition).unwrap();
        // The sentences come last, from the title on.
        let lines = text.lines().skip_while(|line| !line.starts_with("title"));
        for (_, sentence) in lines.filter_map(|line| line.split_once(" = ")) {
            count += 1;
            let mut pieces = sentence.split(['{', '}']).step_by(2);
            assert!(pieces.all(|piece| seen.contains(piece)), "in no transcript: {sentence}");
        }
    }
    assert!(count > 60, "only {count} sentences were found");
}

/// The statements of `source` that write to standard output, each from its call on.
fn writing_statements(source: &str) -> String {
    const CALLS: [&str; 5] = ["write!(", "writeln!(", "out.text(", "out.paint", "self.text("];
    let code = source.split("#[cfg(test)]").next().unwrap();
    let calls = CALLS.iter().flat_map(|call| code.match_indices(call));
    let statements = calls.filter_map(|(start, call)| {
        let sink = code[start + call.len()..].trim_start().split(',').next()?;
        let is_to_output = !call.ends_with("!(") || ["out", "self"].contains(&sink);
        let end =
            [";\n", ",\n    }", "),\n"].iter().filter_map(|end| code[start..].find(end)).min()?;
        is_to_output.then(|| format!("{}\n", &code[start..start + end]))
    });
    statements.collect()
}

#[test]
fn only_the_writes_to_standard_output_are_picked() {
    let source = "note(\"a\");\nwriteln!(\n    out, \"b\");\nwrite!(f, \"c\");\nout.text(\"d\");\n";
    assert_eq!(fixed_texts(&writing_statements(source)), ["b", "d"]);
}

/// The wordy parts of the string literals in `source`, between line ends and `{placeholders}`.
fn fixed_texts(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]").next().unwrap().lines();
    let code: Vec<&str> =
        code.map(str::trim_start).filter(|line| !line.starts_with("//")).collect();
    let code = code.join("\n").replace("\\\n", "").replace("'\"'", "").replace("\\\"", "\0");
    let literals = code.split('"').skip(1).step_by(2);
    let literals = literals.map(|text| {
        text.replace("\\r", "{}").replace("\\n", "{}").replace("\\t", "\t").replace('\0', "\"")
    });
    literals
        .flat_map(|text| text.split(['{', '}']).step_by(2).map(String::from).collect::<Vec<_>>())
        .filter(|text| text.contains(char::is_alphabetic))
        .collect()
}

#[test]
fn literals_are_found_in_pieces() {
    let source =
        "// \"no\"\nf(\"One {x:>3} \\\"two\\\" \\\n   three\\n\", '\"');\n#[cfg(test)] \"no\"";
    assert_eq!(fixed_texts(source), ["One ", " \"two\" three"]);
}
