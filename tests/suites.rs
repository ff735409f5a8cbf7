//! A suite of golden cases: what it checks, how it is found, and what keeps it from going blind.

use crate::support::{Scratch, has_tools, sh};

/// Warns, prints its input, and copies that to the file that its argument names.
const TOOL: &str = "echo careful >&2; tee \"$1\"";

/// A project whose case `c/a` was recorded from `./tool`.
fn project() -> Scratch {
    let scratch = Scratch::new();
    scratch.write_script("tool", TOOL);
    scratch.sh("echo total | judge record c/a ./tool report.txt").ok();
    scratch
}

#[test]
fn each_way_to_break_a_tool_fails_its_case() {
    let scratch = project();
    assert_eq!(scratch.read("c/a.files/report.txt"), "total\n");
    for (script, reason) in [
        ("echo careful >&2; cat", "report.txt: the program did not write this file"),
        ("echo careful >&2; cat; echo 0 > $1", "report.txt: line 1: expected \"total\", got \"0\""),
        ("tee $1", "standard error: line 1: expected \"careful\", got the end"),
        (
            "echo careful >&2; cat; cp a.files/$1 .; true",
            "report.txt: the program did not write this file",
        ),
    ] {
        scratch.write_script("tool", script);
        assert_eq!(scratch.sh("judge grade c").stdout, format!("tool\ta\tWA\t{reason}\n"));
    }
}

#[test]
fn an_old_result_is_not_copied_and_cannot_stand_in_for_the_run_s_own() {
    let scratch = project();
    let again =
        "echo total | tee report.txt | judge record c/b ./tool report.txt; ls c/b.files c/b.data";
    assert_eq!(scratch.sh(again).stdout, "total\nc/b.files:\nreport.txt\n");
    scratch.write_script("tool", "echo careful >&2; cat");
    let run = scratch.sh("cp report.txt c; judge grade --diff c/b.in");
    assert!(run.stdout.contains("did not write this file\n--- expected report.txt\n"), "{run:?}");
}

#[test]
fn a_file_counts_as_written_even_if_it_gets_the_time_of_another() {
    let run = sh("echo a | tee a.txt > b.txt; judge record c/a cp -p a.txt b.txt; ls c/a.files");
    assert_eq!(run.ok(), "b.txt\n");
}

#[test]
fn an_output_folder_is_there_for_the_run_and_an_absolute_output_is_refused() {
    let scratch = project();
    scratch.sh("mkdir out; echo 1 | judge record d/a ./tool out/new.txt").ok();
    assert_eq!(scratch.read("d/a.files/out/new.txt"), "1\n");
    scratch.sh("find d -type d -empty -delete; judge grade d").ok();
    let outside = scratch.sh("judge record d/b ./tool $PWD/new.txt");
    outside.assert_fails("new.txt: the program wrote this outside its scratch folder");
}

#[test]
fn a_second_folder_of_cases_is_explained() {
    let run = project().sh("cp -R c d; judge grade c d");
    assert!(run.stderr.contains("d is taken for the program; to grade several"), "{run:?}");
}

#[test]
fn a_file_that_is_changed_in_place_is_both_data_and_expected() {
    let run = sh("printf 'b\\na\\n' > list.txt; judge record c/a sort -o list.txt list.txt
        judge grade c && cat c/a.data/list.txt c/a.files/list.txt");
    assert_eq!(run.ok(), "sort\ta\tAC\t\nb\na\na\nb\n");
}

#[test]
fn a_case_that_names_no_program_is_held_only_to_the_parts_that_it_has() {
    let scratch = project();
    scratch.write_script("tool", "echo louder >&2; sed s/t/T/ | tee $1 log; mkdir empty");
    scratch.sh("rm c/a.err c/a.program; cp c/a.in c/b.in; judge bless c tool").ok();
    let parts = "c/a.files/report.txt:Total\nc/b.err:louder\nc/b.files/log:Total\n";
    assert_eq!(scratch.sh("grep . c/*.files/* c/*.err c/*.changes | sort").ok(), parts);
    scratch.sh("rm -r c/a.files; judge bless c tool && ! ls c/a.files && judge grade c tool").ok();
}

#[test]
fn bless_needs_force_for_a_run_that_newly_fails_or_newly_prints_nothing() {
    for (script, sign) in [
        ("echo a very long prompt | tee $1; exit 1", "the program ended with status 1"),
        ("", "the program now writes nothing to standard output"),
        ("cat", "the program now writes nothing to report.txt"),
        ("cat; : > $1", "the program now writes nothing to report.txt"),
    ] {
        let scratch = project();
        scratch.write_script("tool", script);
        let run = scratch.sh("cp -R c before; judge bless c");
        assert!(run.status == 2 && run.stderr.contains(&format!("{sign}; --force")), "{run:?}");
        scratch.sh("diff -r before c && judge bless --force c && judge grade c").ok();
    }
}

#[test]
fn a_case_finds_its_program_from_any_folder_and_after_a_move() {
    let scratch = Scratch::new();
    scratch.write_script("one/bin/tool", "echo a");
    let record = "cd one; judge record t/near bin/tool; judge record t/deep/whole $PWD/bin/tool
        cd t; judge record command echo a; cd ../..; mv one two";
    scratch.sh(record).ok();
    let rows = "echo\tcommand\tAC\t\ntwo/bin/tool\tdeep/whole\tAC\t\ntwo/bin/tool\tnear\tAC\t\n";
    assert_eq!(scratch.sh("judge grade two/t").ok(), rows);
    let given = scratch.sh("cd two/t; judge grade near.in deep/whole.in true | cut -f 1-3");
    assert_eq!(given.stdout, "true\tnear\tWA\ntrue\tdeep/whole\tWA\n");
    scratch
        .sh("rm two/bin/tool; judge grade two/t")
        .assert_fails("../../bin/tool: no such program");
}

#[test]
fn a_mask_hides_what_varies_in_every_text_and_in_the_folders_below_it() {
    let scratch = Scratch::new();
    scratch.write_script("tool", "echo pid $$ | tee log; echo pid $$ >&2");
    scratch.write("c/mask.sed", "\u{feff}s/[0-9][0-9]*$/N/\r\n");
    let run = scratch.sh("judge record c/d/a ./tool > /dev/null && judge grade c/d/a.in
        cat c/d/a.out c/d/a.err c/d/a.files/log");
    assert_eq!(run.ok(), "tool\ta\tAC\t\npid N\npid N\npid N\n");
    scratch
        .sh("echo s/a > c/mask.sed; judge record c/b ./tool")
        .assert_fails("c/mask.sed: sed ended");
}

#[test]
fn a_part_with_no_input_is_an_error_unless_it_is_named_or_executable() {
    let scratch = project();
    let others =
        "echo data > c/x.out; judge record c/named cat x.out; cp tool c/b.out; judge grade c";
    scratch.sh(others).ok();
    scratch
        .sh("rm c/a.in; judge grade c")
        .assert_fails("c/a.args: a part of a case that has no input");
    scratch
        .sh("rm c/a.* 2>&-; judge bless c")
        .assert_fails("c/a.files/report.txt: a part of a case");

    let run = scratch.sh("rm -r c/a.files; : > c/b.in; judge bless --force c/b.in echo");
    assert!(run.status == 2 && run.stderr.contains("c/b.out: an executable"), "{run:?}");
    assert_eq!(scratch.read("c/b.out"), scratch.read("tool"));
}

#[test]
fn other_people_s_layouts_are_read_and_blessed_where_they_are() {
    for (input, answer, lost_answer) in [
        ("input1.txt", "output1.txt", "output2.txt"),
        ("input/input00.txt", "output/output00.txt", "output/output01.txt"),
        ("input/a.txt", "output/a.txt", "output/b.txt"),
        ("input/a.in", "output/a.out", "output/b.out"),
        ("in/1", "out/1", "out/2"),
        ("in/1.in", "out/1.out", "out/2.out"),
        ("a.in", "a.expected", "b.expected"),
        ("01", "01.a", "02.a"),
    ] {
        let scratch = Scratch::new();
        scratch.write(&format!("c/{input}"), "a\n");
        scratch.write(&format!("c/{answer}"), "a\n");
        scratch.write_script("sees-only-its-input", "find . -type f; cat");
        for cases in ["c".into(), format!("c/{input}")] {
            let run = scratch.sh(&format!("judge grade {cases} sees-only-its-input"));
            assert_eq!((run.status, &*run.stderr), (0, "1 of 1 passed\n"), "{input}: {run:?}");
        }
        let blessed = scratch.sh("judge bless c base64 && find c -type f | wc -l").ok();
        assert_eq!([blessed, scratch.read(&format!("c/{answer}"))], ["2\n", "YQo=\n"]);
        scratch.write(&format!("c/{lost_answer}"), "");
        scratch.sh("judge grade c cat").assert_fails(&format!("c/{lost_answer}: a part of a case"));
    }
}

#[test]
fn files_that_a_case_names_are_data_even_if_they_look_like_another_layout() {
    let run = sh(
        "touch input1.txt output1.txt; judge record c/a cmp input1.txt output1.txt; judge grade c",
    );
    assert_eq!(run.ok(), "cmp\ta\tAC\t\n");
}

#[test]
fn a_suite_in_the_first_case_format_keeps_its_verdicts() {
    let run = sh("judge grade tests/fixtures/cases-format-1 sh | cut -f 2,3");
    assert_eq!(run.stdout, "answer\tAC\nfails\tAC\nfolder/data\tAC\nwrites\tAC\nwrong\tWA\n");
}

#[test]
fn suites_in_the_later_case_formats_keep_their_verdicts() {
    let second = sh("judge grade tests/fixtures/cases-format-2/cases | cut -f 2-").stdout;
    let left_out = "WA\tchanges to files: the case does not expect \"removed: list.txt\"; if that is \
        right, run judge bless, or leave it out in mask.sed";
    assert_eq!(
        second,
        format!("masked\tAC\t\nremoves\t{left_out}\nsorts\tAC\t\nsource\tAC\t\nwarns\tAC\t\n")
    );
    let third = sh("judge grade tests/fixtures/cases-format-3/cases");
    assert_eq!(third.stderr, "2 of 2 passed\n", "{third:?}");
}

#[test]
fn two_cases_never_share_a_name() {
    let scratch = Scratch::new();
    scratch.write_script("p", "read status; exit $status");
    let script =
        "mkdir -p c/in c/out; for n in 1 2; do echo $n > c/in/test.$n; : > c/out/test.$n; done
        judge bless --force c p; cat c/test.1.status c/test.2.status; judge grade c/in/test.2 p";
    assert_eq!(scratch.sh(script).ok(), "1\n2\np\ttest.2\tAC\t\n");
    let twice = scratch.sh("cp -R c/in c/input; cp -R c/out c/output; judge grade c p");
    twice.assert_fails("c/input/test.1: its case would have the same name as that of c/in/test.1");
}

#[test]
fn python_goes_through_a_set_in_the_same_order_in_every_run() {
    if has_tools(&["python3"]) {
        sh("echo 'print(set(\"abcdefghijklm\"))' > a.py; judge record a a.py && judge grade a")
            .ok();
    }
}
