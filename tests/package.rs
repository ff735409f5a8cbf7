//! `scripts/package`, and the validators that it writes.

use crate::support::{Scratch, has_tools};

fn package(game: &str, flags: &str) -> Scratch {
    let scratch = Scratch::new();
    // A try that fails must leave nothing in the way of the next.
    assert_ne!(scratch.sh(&format!("JUDGE=/bin/false scripts/package {game} p")).status, 0);
    scratch.sh(&format!("JUDGE=$(command -v judge) scripts/package {game} p {flags}")).ok();
    scratch.sh(&format!("scripts/package {game} p")).assert_fails("not empty");
    scratch
}

fn assert_validates(scratch: &Scratch, case_count: usize, bad_inputs: &[&str]) {
    // DOMjudge makes only these two executable when it imports a package, and then builds.
    let import =
        "cd p/output_validators/rules; chmod -x *; chmod +x build run; ./build; test -x judge";
    scratch.sh(import).ok();
    let statement = scratch.read("p/problem.txt");
    assert!(statement.contains("## Output") && !statement.contains("## Scoring"));
    let statuses = scratch.sh("for input in p/data/*/*.in; do
        p/input_validators/strict/run < $input; echo $?
        p/output_validators/rules/run $input ${input%in}ans ./ < ${input%in}ans; echo $?
        p/output_validators/rules/run $input ${input%in}ans ./ < p/problem.yaml; echo $?
    done");
    assert_eq!(statuses.stdout, "42\n42\n43\n".repeat(case_count));
    assert!(scratch.read("judgemessage.txt").starts_with("wrong: "));
    for input in bad_inputs {
        scratch.write("input", input);
        assert_eq!(scratch.sh("p/input_validators/strict/run < input").status, 43, "{input:?}");
    }
    scratch
        .sh("gcc -fsyntax-only p/submissions/accepted/wordy.c p/submissions/wrong_answer/*.c")
        .ok();
    assert!(scratch.read("p/problem_statement/problem.en.tex").starts_with("\\problemname{"));
}

#[test]
fn the_package_for_four_validates() {
    let bad =
        ["", "4\n", "4\nn", "04\nn\n", "4\nn\n\n", "4 \nn\n", "1,0\nn\n", "W\nn\n", "4\r\nn\r\n"];
    let scratch = package("four", "--license 'cc by-sa'");
    assert!(scratch.read("p/problem.yaml").contains("\nlicense: cc by-sa\n"));
    assert_validates(&scratch, 16, &bad);
}

#[test]
fn the_package_for_mindreader_validates() {
    let scratch = package("mindreader", "");
    assert!(scratch.read("p/problem.yaml").contains("\nlicense: unknown\n"));
    assert_validates(&scratch, 13, &["", "H", "h\n", "H\n\n", "HT\n", "H;T\n", "H\n\0\n"]);
}

#[test]
fn the_manual_s_command_zips_a_package_as_domjudge_imports_it() {
    if !has_tools(&["zip", "unzip"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.sh("JUDGE=$(command -v judge) scripts/package four packages/four").ok();
    let manual = scratch.read("docs/judge.md");
    scratch.sh(manual.lines().find(|line| line.contains("zip -")).unwrap()).ok();
    scratch.sh("unzip -q four.zip -d imported && diff -r packages/four imported").ok();
    assert!(scratch.read("imported/problem.yaml").starts_with("name: "));
}

#[test]
fn a_validator_for_another_system_or_a_strange_licence_is_refused() {
    let scratch = Scratch::new();
    scratch.write("judge.exe", "MZ\0\0");
    scratch.write("mac/uname", "#!/bin/sh\necho Darwin\n");
    for (command, cause) in [
        ("JUDGE=judge.exe scripts/package four p", "judge.exe: not a program for Linux"),
        ("chmod +x mac/uname; PATH=$PWD/mac:$PATH scripts/package four p", "this is Darwin"),
        ("scripts/package --license=mit four p", "not 'mit'"),
        ("scripts/package four p --license", "--license takes a name"),
    ] {
        scratch.sh(command).assert_fails(cause);
    }
    assert!(!scratch.path("p").exists());
}
