//! Holds the games' dialogs to the golden files: each sentence in them must be in some transcript.
//!
//! It reads the string literals of the source, so a new sentence needs a new case. The messages of
//! the command lines, of the banks and of the judge are tested one by one elsewhere.

use std::fs;

use crate::support::{files, root};

const DIALOGS: [&str; 3] = ["src/four", "src/mindreader", "src/millionaire/view"];

/// The starts of literals that no golden file can have. `terminal.rs` sees those that only a
/// terminal shows, and `history.rs` the record `restart`, which takes writing to a file.
const UNSEEN: &[&str] = &[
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
    "held",
    "restart",
    "refused\tunconfirmed",
];

#[test]
fn every_sentence_of_a_dialog_is_in_a_golden_file() {
    let golden = ["out", "err"].iter().flat_map(|ending| files(&root().join("golden"), ending));
    let golden: String = golden.map(|path| fs::read_to_string(path).unwrap()).collect();
    let sources = DIALOGS.iter().flat_map(|folder| files(&root().join(folder), "rs"));
    let sources = sources.filter(|path| !path.ends_with("cli.rs") && !path.ends_with("tests.rs"));
    let mut texts: Vec<String> =
        sources.flat_map(|path| fixed_texts(&fs::read_to_string(path).unwrap())).collect();
    assert!(texts.len() > 40, "only {} sentences were found", texts.len());
    texts.retain(|text| {
        !golden.contains(text) && !UNSEEN.iter().any(|start| text.starts_with(start))
    });
    assert!(texts.is_empty(), "in no golden file: {texts:#?}");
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
