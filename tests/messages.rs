//! Proves that every message on standard output is in some golden file.
//!
//! It takes the string literals of the source, so a new message needs a new case.

use std::fs;

use crate::support::{files, root};

/// The source that writes only to standard error or to files, or nothing at all.
const NOT_FOR_STDOUT: [&str; 13] = [
    "/bank/",
    "/edition/",
    "/history/",
    "/store/",
    "/ranking/",
    "/console/",
    "/cli.rs",
    "/cases.rs",
    "/commands.rs",
    "/file.rs",
    "/sheet/",
    "/tests.rs",
    "/testing.rs",
];

/// The starts of literals that only a terminal shows (see `terminal.rs`), or that are never shown.
/// `history.rs` sees the record `restart`, which takes writing to a file.
const UNSEEN: [&str; 9] = [
    "Type H or T and",
    "then show it",
    "I guessed",
    "quit",
    "heads",
    "a question that is not",
    "every letter",
    "held",
    "restart",
];

#[test]
fn every_message_is_in_a_golden_file() {
    let golden = ["out", "err"].iter().flat_map(|ending| files(&root().join("golden"), ending));
    let golden: String = golden.map(|path| fs::read_to_string(path).unwrap()).collect();
    let (mut count, mut missing) = (0, Vec::new());
    for path in files(&root().join("src"), "rs") {
        let name = path.strip_prefix(root()).unwrap().to_str().unwrap();
        if NOT_FOR_STDOUT.iter().any(|part| name.contains(part)) {
            continue;
        }
        for text in fixed_texts(&fs::read_to_string(&path).unwrap()) {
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

/// The wordy parts of the string literals in `source`, between line ends and `{placeholders}`.
fn fixed_texts(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]").next().unwrap().lines();
    let code: Vec<&str> =
        code.map(str::trim_start).filter(|line| !line.starts_with("//")).collect();
    let code = code.join("\n").replace("\\\n", "").replace("'\"'", "").replace("\\\"", "\0");
    let literals = code.split('"').skip(1).step_by(2);
    let literals =
        literals.map(|text| text.replace("\\n", "{}").replace("\\t", "\t").replace('\0', "\""));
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
