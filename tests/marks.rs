//! A mark is one that the teacher would give, or there is no mark and a reason.

use crate::support::{Scratch, has_tools};

const DOUBLE: &str = "printf 'Number: '; read n; echo \"Twice that is $((2 * n)).\"";

/// Two cases that were recorded from `model`, which doubles a number.
fn task() -> Scratch {
    let scratch = Scratch::new();
    scratch.write_script("model", DOUBLE);
    scratch.write_script("same", "cmp -s $2 $3");
    scratch.sh("for n in 7 900; do echo $n | judge record c/$n ./model; done").ok();
    scratch
}

/// The count of passes and the note that `script` gets.
fn mark(scratch: &Scratch, flags: &str, script: &str) -> [String; 2] {
    scratch.write_script("student", script);
    let run = scratch.sh(&format!("judge grade --marks {flags} c student"));
    let cells: Vec<&str> = run.stdout.trim_end_matches('\n').split('\t').collect();
    assert_eq!(cells.len(), 4, "{run:?}");
    [cells[1].into(), cells[3].into()]
}

#[test]
fn a_class_is_compared_by_lines_and_an_author_exactly() {
    let (scratch, no_line_end) = (task(), "read n; printf \"Number: Twice that is $((2 * n)).\"");
    assert_eq!(mark(&scratch, "", no_line_end)[0], "2");
    assert_eq!(scratch.sh("judge grade c student").status, 1);
}

#[test]
fn right_answers_in_other_words_get_a_look_and_wrong_ones_get_zero() {
    let scratch = task();
    for (script, advice) in [
        ("echo Number:; read n; echo Twice that is $((2 * n)).", "--compare words would mark it"),
        ("read n; echo $((2 * n)) | sed s/1800/1,800/", "--compare numbers would mark it"),
        ("echo 'A number, such as 5?'; read n; echo $((2 * n))", "no --compare can mark it"),
        (&format!("{DOUBLE}; echo Press Enter; read line"), "no --compare can mark it"),
    ] {
        let [passed, note] = mark(&scratch, "", script);
        assert!(passed.is_empty() && note.starts_with("needs a look: "), "{script}: {note}");
        assert!(note.contains(advice) && note.contains(". 7: "), "{script}: {note}");
        assert_eq!(mark(&scratch, "--compare exact", script)[0], "0");
        assert_eq!(mark(&scratch, "--checker ./same", script)[0], "0");
    }
    for wrong in ["echo 14", "read n; echo $((3 * n))", "true"] {
        assert_eq!(mark(&scratch, "", wrong)[0], "0", "{wrong}");
    }
}

#[test]
fn a_mark_stands_only_if_wording_has_cost_fewer_than_half_of_the_cases() {
    let scratch = task();
    scratch.sh("for n in 1 2; do echo $n | judge record c/$n ./model; done").ok();
    let reworded = |inputs| format!("{DOUBLE} | sed -E '/ ({inputs})\\./s/Twice/2 times/'");
    assert_eq!(mark(&scratch, "", &reworded("2"))[0], "3");
    assert_eq!(mark(&scratch, "", &reworded("2|4"))[0], "");
    assert_eq!(mark(&scratch, "--compare words", &reworded("2|4"))[0], "2");
    assert_eq!(mark(&scratch, "", "read n; echo $((n < 10 ? 2 * n : 0))")[0], "");
}

#[test]
fn numbers_are_not_offered_where_the_words_are_the_answer() {
    let scratch = Scratch::new();
    scratch.sh("for n in 1 3; do echo $n | judge record c/$n sed 's/$/ is odd/'; done").ok();
    let [passed, note] = mark(&scratch, "", "sed 's/$/ is even/'");
    assert!(passed.is_empty() && note.contains("no --compare can mark it"), "{note}");
}

#[test]
fn nobody_is_marked_by_cases_that_their_own_program_fails() {
    let refusal = "c/a: nobody is marked, since model itself fails this case";
    let scratch = Scratch::new();
    scratch.write("model/run", "cat rate.txt; true");
    scratch.write("model/rate.txt", "5\n");
    scratch.write_script("student", "cat rate.txt");
    let grade = "judge grade --marks c student";
    scratch.sh(&format!("judge record c/a model; {grade}")).assert_fails(refusal);
    assert_eq!(scratch.sh(&format!("cp model/rate.txt c; {grade}")).ok(), "student\t1\t1\t\n");
    scratch.sh(&format!("echo 6 > c/rate.txt; {grade}")).assert_fails(refusal);
    let without_model = scratch.sh(&format!("rm -r model; {grade}"));
    assert!(without_model.stdout.starts_with("student\t0\t1\t"), "{without_model:?}");
}

#[test]
fn no_student_gets_a_solution_that_a_case_names_by_its_path() {
    let scratch = Scratch::new();
    scratch.write("model.sh", "echo right");
    scratch.write_script("student", "sh $1");
    let run = scratch.sh("judge record c/a sh model.sh; judge grade --marks c student");
    run.assert_fails("each student would get a copy of ../model.sh, which may be your solution");
}

#[test]
fn marking_again_keeps_what_the_teacher_has_added_to_a_report() {
    let (scratch, grade) = (task(), "judge grade --report pages c model");
    scratch.sh(&format!("{grade}; echo mine > pages/model.runs/notes; {grade}")).ok();
    assert_eq!(scratch.read("pages/model.runs/notes"), "mine\n");
    let edited = scratch.sh(&format!("echo Well done >> pages/model.txt; {grade}"));
    edited.assert_fails("pages/model.txt: the report would replace this");
}

#[test]
fn a_script_with_no_ending_is_a_program_beside_its_helper() {
    if !has_tools(&["python3"]) {
        return;
    }
    let scratch = task();
    scratch.write("ada/helper.py", "def twice(n):\n    return 2 * n\n");
    let main = "import helper\nprint(f'Twice that is {helper.twice(int(input(\"Number: \")))}.')";
    scratch.write("ada/double", format!("#!/usr/bin/env python3\n{main}"));
    scratch.write("ada/gradlew", "#!/bin/sh\necho Downloading");
    assert_eq!(scratch.sh("judge grade --marks c ada").ok(), "ada\t2\t2\t\n");
}

#[test]
fn a_checker_s_partial_result_is_no_pass() {
    let scratch = task();
    scratch.write_script("check", "cmp -s $2 $3 || echo 'partially correct (0) no' >&2");
    let [passed, note] = mark(&scratch, "--checker ./check", "echo 1");
    assert!(passed.is_empty() && note.contains("partial points"), "{note}");
}

#[test]
fn a_page_shows_the_data_of_a_case_and_the_runs_keep_it() {
    let scratch = Scratch::new();
    scratch.write("own.txt", "pear\n");
    scratch.write("c/shared.txt", "fig\n");
    scratch.write_script("student", "echo no");
    scratch.sh("judge record c/a cat own.txt shared.txt; judge grade --report pages c student");
    let fields = "  File:     own.txt\n            pear\n  File:     shared.txt\n            fig\n";
    let page = scratch.read("pages/student.txt");
    assert!(page.contains(fields) && !page.contains("Input:"), "{page}");
    assert_eq!(scratch.sh("cd pages/*.runs; cat a.data/own.txt shared.txt").ok(), "pear\nfig\n");
}

#[test]
fn a_case_s_data_replaces_a_student_s_sample_of_it_in_any_folder() {
    let scratch = Scratch::new();
    scratch.write("rate.txt", "5\n");
    scratch.write("ada/data/rate.txt", "1\n");
    scratch.write("ada/run", "cat data/rate.txt");
    scratch.sh("judge record c/a cat rate.txt && judge grade --marks c ada").ok();
}

#[test]
fn a_report_replaces_only_what_the_judge_wrote() {
    let scratch = task();
    scratch.sh("cp model ada; cp model bo; for n in 1 2; do judge grade --no-sandbox --report pages c ada bo || exit; done").ok();
    for (theirs, file) in [("bo.txt", "bo.txt"), ("bo.txt", "bo.txt/a"), ("bo.runs", "bo.runs/a")] {
        scratch.write(file, "bo: 3 of these\n");
        let run = scratch.sh("judge grade --no-sandbox --report . c ada bo");
        run.assert_fails(&format!("{theirs}: the report would replace this"));
        assert_eq!([run.stdout, scratch.read(file)], ["", "bo: 3 of these\n"]);
        scratch.sh(&format!("! ls ada.txt && rm -r {theirs}")).ok();
    }
}

/// A child's output overtakes what is in its parent's buffer, and a crash loses that.
#[test]
fn output_buffers_cost_no_mark() {
    let scratch = Scratch::new();
    scratch.write("c/a.in", "H\n");
    scratch.write("c/a.out", "Hello\nH 1 0\n");
    scratch.write("child.c", "int main() { puts(\"Hello\"); system(\"echo H 1 0\"); }");
    scratch.write("crash.c", "int main() { puts(\"H 1 0\"); abort(); }");
    scratch
        .sh("judge grade --marks c child.c && judge grade --marks --rules mindreader c crash.c")
        .ok();
}
