//! `judge grade` on a class: its marks, its pages, its checkers, and what its runs are not given.

use crate::support::{Scratch, assert_golden, has_sandbox, has_tools, sh};

/// A task whose one case expects `right`.
fn task() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("c/a.in", "");
    scratch.write("c/a.out", "right\n");
    scratch
}

fn prints(word: &str) -> String {
    format!("int main() {{ puts(\"{word}\"); }}")
}

#[test]
fn whatever_is_in_the_class_gets_a_row_and_only_a_program_gets_a_mark() {
    let scratch = task();
    for (file, text) in [
        ("1.docx", "PK".into()),
        ("2.rb", String::new()),
        ("3.c", "?".into()),
        ("4/main.c", prints("wrong")),
        ("4/main-1.c", prints("right")),
        ("5/main.c", prints("right")),
        ("5/draft.c", prints("wrong")),
        ("6.c", prints("right")),
        ("7/main.c", prints("wrong")),
        ("7/final.tar.gz", String::new()),
        ("8.rar", String::new()),
        ("tac/a.c", prints("right")),
    ] {
        scratch.write(&format!("class/{file}"), text);
    }
    let run = scratch.sh("cd class; chmod +x *.*; judge grade --no-sandbox --marks ../c *");
    let expected = [
        "1.docx\t\t1\tthere is no source file",
        "2.rb\t\t1\t2.rb is in a language that the judge lacks",
        "3.c\t\t1\tit does not build: 3.c:1:1",
        "4\t\t1\tthere are 2 programs, so keep one: main-1.c, main.c",
        "5\t1\t1\tthere are 2 programs, and this row is for main.c",
        "6.c\t1\t1\t",
        "7\t\t1\tfinal.tar.gz was not tried",
        "8.rar\t\t1\t8.rar is not a zip file",
        "tac\t1\t1\t",
    ];
    assert_eq!((run.status, run.stdout.lines().count()), (1, expected.len()), "{run:?}");
    run.stdout
        .lines()
        .zip(expected)
        .for_each(|(row, start)| assert!(row.starts_with(start), "{row}"));
}

#[test]
fn a_run_gets_data_and_named_code_but_no_answer_no_classmate_and_no_report() {
    let scratch = Scratch::new();
    for file in
        ["data.txt", "named.py", "model.py", "model.py~", "old.zip", "check", "class/bo/notes.txt"]
    {
        scratch.write(file, "");
    }
    scratch.write("class/bo/test.in", "");
    scratch.write("c/model", "");
    scratch.write_script("class/ada", "find . -type f | sort");
    scratch.write("a.args", "named.py\nc/model\n");
    scratch.write("a.program", "c/model\n");
    scratch.write("a.out", "./ada\n./data.txt\n./named.py\n");
    let script = "rm docs golden scripts tests; : > a.in; echo 'cmp $2 $3' > check; chmod +x check
        for pages in one two; do judge grade --marks --checker ./check --report $pages . class/ada; done";
    assert_eq!(scratch.sh(script).ok(), "class/ada\t1\t1\t\n".repeat(2));
}

#[test]
fn a_model_answer_on_the_path_is_hidden_and_cases_inside_a_submission_are_left_out() {
    let scratch = Scratch::new();
    scratch.write_script("bin/model", "echo right");
    scratch.write("s/run", "model; cat c/a.out; true");
    for flag in ["--no-sandbox"].into_iter().chain(has_sandbox().then_some("--sandbox")) {
        let script = format!(
            "PATH=$PWD/bin:$PATH; judge record s/c/a model; judge grade --report pages {flag} s/c s"
        );
        let table = scratch.sh(&script).stdout;
        assert!(table.ends_with("s\ta\tWA\tline 1: expected \"right\", got the end\n"), "{table}");
    }
}

#[test]
fn a_class_is_held_to_standard_error_only_where_that_is_all() {
    let run = sh("judge record c/both sh -c 'echo a; echo b >&2' > /dev/null; judge record c/only sh -c 'echo b >&2'
        echo '[ \"${2#*;}\" = \"$2\" ] || echo a' > p; chmod +x p; judge grade --marks c p");
    assert_eq!(
        run.stdout,
        "p\t1\t2\tonly: WA: standard error: line 1: expected \"b\", got the end\n"
    );
}

#[test]
fn the_teacher_is_told_which_flag_would_pass_the_runs_that_fail_by_spacing() {
    let scratch = task();
    for (name, text) in [("1", "right "), ("2", " right"), ("3", "wrong")] {
        scratch.write_script(name, &format!("echo '{text}'"));
    }
    let advice =
        "judge: --compare words would pass 2 failed runs, and --compare lines 1 of those\n";
    let run = scratch.sh("judge grade --no-sandbox --marks --compare exact c 1 2 3");
    assert_eq!(run.stderr, format!("0 of 3 passed\n{advice}"));
}

#[test]
fn a_main_with_no_value_is_told_so_and_counts_for_that_advice() {
    let scratch = task();
    scratch.write("a.c", "void main() { puts(\"right\"); exit(6); }");
    let run = scratch.sh("judge grade --marks c a.c");
    assert!(run.stdout.contains("status 6; main returns no value"), "{run:?}");
    assert!(run.stderr.ends_with("--compare words would pass 1 failed run\n"), "{run:?}");
}

#[test]
fn the_page_of_a_task_shows_each_failed_case() {
    let scratch = Scratch::new();
    scratch.write_script("model", "read n; echo Counting; seq $n | tee ${1-/dev/null}");
    let faulty =
        "read n; echo Counting; [ $n != 0 ] || { echo no rows >&2; exit 1; }; seq $n | grep -vx 20";
    scratch.write("class/ada/run", faulty);
    scratch.sh("for n in 0 2 40; do echo $n | judge record c/$n ./model; done
        echo 1 | judge record c/saved ./model out.txt; judge grade --report pages c class/ada");
    assert_golden("judge/pages/cases.txt", &scratch.read("pages/class+ada.txt"));
    assert_eq!(scratch.read("pages/class+ada.runs/0.err"), "no rows\n");

    scratch
        .sh("rm class/ada/run; echo '?' > class/ada/a.c; judge grade --report pages c class/ada");
    assert_eq!(scratch.read("pages/class+ada.txt").matches("a.c:1:1").count(), 1);
    assert_eq!(scratch.sh("ls pages/class+ada.runs").ok(), "mark.tsv\n");
    assert_eq!(scratch.read("pages/class+ada.runs/mark.tsv"), "class/ada\t\t4\n");
}

#[test]
fn a_checker_s_status_is_the_verdict_and_it_must_accept_the_case_s_own_answer() {
    let scratch = task();
    scratch.write(
        "check.c",
        r#"#include <stdio.h>
        int main(int count, char **files) {
            int status = 0;
            fscanf(fopen(files[2], "r"), "%d", &status);
            if (status == 9) pause();
            fprintf(stderr, "reason %d\nmore\n", status);
            return status;
        }"#,
    );
    for status in ["0", "1", "2", "3", "9"] {
        scratch.write_script(status, &format!("echo {status}"));
    }
    let run = scratch.sh("judge grade --no-sandbox -t 1 --checker check.c c 0 1 2 3 9");
    let rows = "0\ta\tAC\t\n1\ta\tWA\treason 1\n2\ta\tWA\treason 2\n\
        3\ta\tJE\tthe judge failed: a: the checker ended with status 3 (\"more\")\n\
        9\ta\tJE\tthe judge failed: a: the checker was stopped after 1 s\n";
    assert_eq!((run.status, &*run.stdout), (2, rows));

    let refused = scratch.sh("echo 1 > c/a.out; judge grade --marks --checker check.c c 0");
    refused.assert_fails("c/a: the checker rejects the case's own answer: reason 1");
    assert_eq!(refused.stdout, "");
}

#[test]
fn each_checker_in_the_manual_accepts_and_rejects_what_it_says() {
    if !has_tools(&["python3"]) {
        return;
    }
    let scratch = task();
    let page = scratch.read("docs/own-task.md");
    let checkers = page.split("```python\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let samples = [
        ["a b b", "b a\nb", "a a b"],
        ["Sum?\n7", "Hello\nSum:\n7\n", "7\n8"],
        ["1e9 -.5", "x = 1000000100, y = -0.5", "1e9 0.5"],
    ];
    assert_eq!(checkers.clone().count(), samples.len());
    for (checker, [answer, right, wrong]) in checkers.zip(samples) {
        scratch.write("check.py", checker);
        scratch.write("c/a.out", answer);
        scratch.write_script("right", &format!("echo '{right}'"));
        scratch.write_script("wrong", &format!("echo '{wrong}'"));
        let table = scratch.sh("judge grade --no-sandbox --checker check.py c right wrong").stdout;
        assert!(table.starts_with("right\ta\tAC\t\nwrong\ta\tWA\t"), "{table}");
        assert!(!table.contains("the checker ended"), "{table}");
    }
}
