//! `judge gradebook`, whose script is tested in `gradebook.py`, and the recipe for Gradescope.

use crate::support::{Scratch, can_run, has_sandbox, has_tools, sh};

fn run_python_tests(class: &str) {
    if has_tools(&["python3"]) {
        let run = sh(&format!("python3 tests/gradebook.py {class}"));
        assert!(run.status == 0 && !run.stderr.contains("Ran 0 tests"), "{}", run.stderr);
    }
}

#[test]
fn unpack() {
    run_python_tests("Unpack");
}

#[test]
fn fill() {
    run_python_tests("Fill");
}

#[test]
fn feedback() {
    run_python_tests("Feedback");
}

#[test]
fn a_class_goes_there_and_back_by_the_manual_s_commands() {
    if has_sandbox() {
        run_python_tests("ThereAndBack");
    }
}

#[test]
fn the_script_gets_the_arguments_and_the_streams_and_no_module_from_the_current_folder() {
    if !has_tools(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("csv.py", "raise SystemExit('a student\\'s module')");
    scratch.write("sheet", "Student,ID,Section,Four (1)\nAda,7,A,\n");
    let fill =
        "printf 'ada_7\\t1\\t2\\n' | PYTHONPATH=. judge gradebook fill /dev/stdin sheet Four";
    let filled = scratch.sh(&format!("{fill} --out-of 5")).ok();
    assert_eq!(filled, "Student,ID,Section,Four (1)\r\nAda,7,A,2.50\r\n");
    scratch.sh(fill).assert_fails("judge gradebook: sheet: it has no full marks");
    assert!(scratch.sh("judge gradebook --help").ok().starts_with("usage: judge gradebook "));
}

#[test]
fn python_is_named_if_it_is_missing_or_too_old() {
    let scratch = Scratch::new();
    scratch.write_script("old/python3", "exit 1");
    for folder in ["missing", "old"] {
        let command = format!("judge=$(command -v judge); PATH={folder} \"$judge\" gradebook -h");
        scratch.sh(&command).assert_fails("it needs Python 3.9 or later");
    }
}

/// Gradescope's folder, with the manual's `run_autograder`. As in a container, `bwrap` fails.
fn autograder() -> Option<Scratch> {
    has_tools(&["jq"]).then(|| {
        let scratch = Scratch::new();
        let page = scratch.read("docs/gradebook.md");
        let block = page.split_once("## Gradescope").unwrap().1.split("```").nth(1).unwrap();
        scratch.write("run_autograder", block.strip_prefix("sh\n").unwrap());
        scratch.write("bin/bwrap", "#!/bin/sh\nexit 1\n");
        if scratch.sh("id -u").ok() != "0\n" {
            // Only root can become another user, so this stand-in drops `-u nobody --`.
            scratch.write("bin/runuser", "#!/bin/sh\nshift 3\nexec \"$@\"\n");
        }
        let furnish = "mkdir source submission results; cp \"$(command -v judge)\" bin
            chmod a+rx . bin bin/* run_autograder";
        scratch.sh(furnish).ok();
        scratch
    })
}

/// Runs the autograder, and gives the score, the format, the tests' visibility and the output.
fn result(scratch: &Scratch) -> String {
    let script = "PATH=$PWD/bin:/usr/sbin:/usr/bin:/sbin:/bin ./run_autograder > log.txt
        jq -r '.score, .output_format, .tests[0].visibility, .output' results/results.json";
    scratch.sh(script).ok()
}

#[test]
fn gradescope_gets_the_score_and_the_page_as_text() {
    let Some(scratch) = autograder() else { return };
    scratch.sh("cp tests/solutions/four.c submission; chmod -R go= submission").ok();
    let result = result(&scratch);
    assert!(result.starts_with("100\ntext\nnull\nsubmission: 100 of 100"), "{result}");
    assert!(scratch.read("log.txt").contains("--seed") && !result.contains("seed"), "{result}");
}

#[test]
fn gradescope_gets_a_result_that_is_not_final_whenever_there_is_no_score() {
    for (accident, cause) in [
        ("echo '<b>' > submission/four.c", "submission: no score"),
        ("rm bin/judge", "judge"),
        ("printf '#!/bin/sh\\nexit 127' > bin/jq; chmod +x bin/jq", "a teacher has to look"),
    ] {
        let Some(scratch) = autograder() else { return };
        scratch.sh(accident).ok();
        let result = result(&scratch);
        assert!(result.starts_with("0\ntext\nafter_published\nNOT MARKED YET."), "{result}");
        assert!(result.contains(cause), "{accident}: {result}");
    }
}

#[test]
fn a_submission_cannot_forge_its_score_on_gradescope() {
    if !can_run("runuser -u nobody true", "runuser") {
        return;
    }
    let Some(scratch) = autograder() else { return };
    scratch.sh("mkdir -m 777 log").ok();
    let place = scratch.path("").display().to_string();
    let forger = format!(
        "cd {place}
        for file in results/scores.tsv results/messages results/results.json run_autograder; do
            printf 'submission\\t100\\n' >> $file && echo $file
        done > log/opened
        pid=$$
        until [ \"$(cat /proc/$pid/comm)\" = judge ]; do
            pid=$(sed -n 's/^PPid:\\t//p' /proc/$pid/status) || exit
        done
        for file in mem fd/1; do [ -w /proc/$pid/$file ] && echo $file; done >> log/opened
        echo 'tried all' >> log/opened"
    );
    scratch.write("submission/run", forger);
    let result = result(&scratch);
    assert_eq!(scratch.read("log/opened"), "tried all\n");
    assert!(result.starts_with("0\n"), "{result}");
}
