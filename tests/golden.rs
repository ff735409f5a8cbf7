//! Runs `judge grade golden`. Each tool in `bin/` must have cases there.

use std::process::Command;

use crate::support::{Run, files, root, tool_names, tools};

#[test]
fn every_case_matches() {
    let mut judge = Command::new(tools().join("judge"));
    judge.args(["grade", "-t", "60", "golden"]).current_dir(root()).env("PATH", tools());
    let run = Run::of(&mut judge);
    // The words for a missing file are the system's own.
    let is_in_other_words = |row: &str| !cfg!(unix) && row.matches("(os error 2)").count() == 2;
    let rows = run.stdout.lines();
    let failures: Vec<&str> =
        rows.filter(|row| !row.ends_with("\tAC\t") && !is_in_other_words(row)).collect();
    assert!(failures.is_empty() && run.status < 2, "{}\n{}", failures.join("\n"), run.stderr);
    for tool in tool_names() {
        let rows = run.stdout.lines().filter(|row| row.starts_with(&format!("{tool}\t{tool}/")));
        assert_eq!(rows.count(), files(&root().join("golden").join(tool), "in").len());
    }
}
