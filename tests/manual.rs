//! Runs the examples in the README and `docs/`, and compares their output.
//!
//! In a `console` block, a line that starts with `$ ` is a command, a line that starts with `> `
//! continues it, and the rest is what it prints on both streams. A page's examples share a folder.

use std::fs;

use crate::support::{Scratch, files, has_sandbox, root};

#[test]
fn every_example_prints_what_the_manual_says() {
    let count = run_examples(false);
    assert!(count > 20, "only {count} examples were found");
}

#[cfg(feature = "excel")]
#[test]
fn so_does_every_example_with_a_workbook() {
    assert!(run_examples(true) > 0);
}

/// Runs the examples that open a workbook, or all the others, and gives their count.
fn run_examples(with_workbook: bool) -> usize {
    let mut count = 0;
    for page in files(&root().join("docs"), "md").into_iter().chain([root().join("README.md")]) {
        let (scratch, text) = (Scratch::new(), fs::read_to_string(&page).unwrap());
        for (command, expected) in examples(&text) {
            if command.contains(".xlsx") != with_workbook {
                continue;
            }
            // A class is refused where there is no sandbox.
            if command.contains("class/*") && !has_sandbox() {
                break;
            }
            let printed = scratch.sh(&format!("exec 2>&1\n{command}")).stdout;
            let printed: String =
                printed.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
            assert_eq!(printed, expected, "{}: {command}", page.display());
            count += 1;
        }
    }
    count
}

/// Each command, with what it should print.
fn examples(page: &str) -> Vec<(String, String)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut examples: Vec<(String, String)> = Vec::new();
    for line in blocks.flat_map(|block| block.split_inclusive('\n')) {
        match line.split_at_checked(2) {
            Some(("$ ", command)) => examples.push((command.into(), String::new())),
            Some(("> ", more)) => examples.last_mut().unwrap().0 += more,
            _ => examples.last_mut().unwrap().1 += line,
        }
    }
    examples
}

#[test]
fn every_link_leads_to_a_file() {
    for page in files(&root().join("docs"), "md").into_iter().chain([root().join("README.md")]) {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            let exists = target.starts_with("https:") || page.with_file_name(target).exists();
            assert!(exists, "{}: {target}", page.display());
        }
    }
}
