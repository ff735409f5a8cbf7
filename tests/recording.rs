//! `judge record`: any command that reads a pipe becomes a case that it passes.

use crate::support::{Scratch, has_sandbox, sh};

#[test]
fn a_game_of_each_tool_is_recorded_and_passes_without_the_original_bank() {
    let scratch = Scratch::new();
    let run = scratch.sh("cp golden/millionaire/bank.csv quiz.csv
        printf '11\\nx\\nn\\n' | judge record c/four/a.in four
        printf 'H\\nT\\n' | judge record c/mindreader/v1.2 mindreader --seed 1
        printf 'new\\nAda\\nstop\\n' > game
        judge record c/millionaire/near millionaire --seed 1 --questions quiz.csv < game
        judge record c/millionaire/far millionaire --seed 1 --questions=$PWD/quiz.csv < game");
    assert!(run.status == 0 && run.stdout.starts_with("Enter a number: 11\n11 is 6\n"), "{run:?}");
    assert_eq!(run.stderr.matches(": recorded\n").count(), 3, "{run:?}");
    assert!(run.stderr.contains("c/four/a: recorded, with status 1\n"), "{run:?}");
    assert_eq!(scratch.read("c/four/a.status"), "1\n");
    assert_eq!(scratch.read("c/millionaire/far.args"), "--seed\n1\n--questions=quiz.csv\n");
    let graded = scratch.sh("rm quiz.csv; judge grade c");
    assert_eq!((graded.status, &*graded.stderr), (0, "4 of 4 passed\n"), "{graded:?}");
}

#[test]
fn recording_answers_each_line_as_it_comes() {
    let scratch = Scratch::new();
    let mut talk =
        scratch.talk("sh -c 'sed -u 2q | judge record a tests/solutions/four.c 2> /dev/null'");
    talk.until("Enter a number: ");
    assert_eq!(talk.send("5\n").until("(y/n)\n"), "5 is 4\n4 is 4\nPlay again? (y/n)\n");
    assert_eq!(talk.finish_after("n\n"), (0, String::new()));
    assert_eq!(scratch.read("a.in"), "5\nn\n");
}

#[test]
fn a_typed_line_is_shown_once_and_its_echo_is_recorded() {
    let scratch = Scratch::new();
    let mut talk = scratch.talk("script -qec 'judge record a four' /dev/null");
    talk.until("Enter a number: ");
    assert_eq!(talk.send("5\n").until("4 is 4"), "5\r\n5 is 4\r\n4 is 4");
    assert_eq!(talk.finish_after("n\n").0, 0);
    assert_eq!(scratch.read("a.out"), "Enter a number: 5\n5 is 4\n4 is 4\nPlay again? (y/n)\nn\n");
}

#[test]
fn recording_says_why_a_case_would_not_pass() {
    let unseeded = sh("echo exit | judge record a millionaire");
    assert!(unseeded.stderr.contains("not checked; the program may need a seed\n"), "{unseeded:?}");
    let run = sh("judge record a sh -c 'echo $$'");
    let cures = "Give the program a seed and record it anew, or hide what varies in mask.sed";
    assert!(run.status == 1 && run.stderr.contains(cures), "{run:?}");
    for (script, cause) in [
        ("echo old > a.out; judge record a four", "a.out: it exists"),
        ("echo '#!/no/such' > p; chmod +x p; judge record a ./p", "the program could not start"),
        ("judge record a sh -c 'echo a; kill $$'", "not recorded: the program died of signal TERM"),
        ("judge record golden four", "name the case too"),
        ("touch b.in; judge record c/a cat b.in", "b.in: a copy would be taken for a case"),
        ("touch a.out; judge record c/a cat a.out", "a.out: a copy would be taken for a case"),
        ("mkdir c; touch c/b.in b.out; judge record c/a cat b.out", "or for a part of one"),
        ("mkdir d; touch d/b.in; judge record c/a ls d", "d/b.in: a copy would be taken"),
        (
            "judge record c/b cat q.txt; touch q.txt; judge record c/a cat q.txt",
            "would change another case",
        ),
        ("judge record c/a ls c", "c: this folder holds the cases"),
        ("mkdir -p c/d d; touch c/d/old; judge record c/a ls d", "c/d: it differs from d"),
        ("judge record c/.a true", "would not find this case"),
        ("judge record c/b true; judge record c/.old/a true", "would not find this case"),
        ("yes | judge record c/a wc -l", "over 128 MiB"),
        ("judge record a four 'x\ny'", "a line end"),
        (
            "mkdir c; echo 1 > q.txt; echo 2 > c/q.txt; judge record c/a cat q.txt",
            "differs from q.txt",
        ),
    ] {
        sh(&format!("{script}; status=$?; ! ls a.in c/a.in 2>&- | grep -q . && exit $status"))
            .assert_fails(cause);
    }
}

#[test]
fn a_failed_recording_leaves_no_copy_in_the_way_of_the_next() {
    let script = "echo 1 > q.txt; judge record c/a sh -c 'kill $$' q.txt
        echo 2 > q.txt; judge record c/a cat q.txt";
    assert_eq!(sh(script).ok(), "2\n");
}

#[test]
fn everything_after_the_program_is_its_own() {
    let run = sh("echo 'echo \"$@\"' > p; chmod +x p
        judge record a ./p -t 3 --version -- x && judge record b p --stderr && cat a.args b.args");
    assert_eq!(run.ok(), "-t 3 --version -- x\n--stderr\n-t\n3\n--version\n--\nx\n--stderr\n");
}

#[test]
fn standard_error_is_kept_if_there_is_any_and_it_does_not_vary() {
    let run = sh("judge record c/warns sh -c 'echo a; echo b >&2' && judge record c/quiet true &&
        judge record c/varies sh -c 'echo $$ >&2' && judge record --stderr c/silent true &&
        grep -c '' c/*.err");
    assert!(run.stderr.contains("c/varies: standard error varies"), "{run:?}");
    assert_eq!(run.ok(), "a\nc/silent.err:0\nc/warns.err:1\n");
}

#[test]
fn a_command_gets_no_copy_of_a_file_that_may_be_its_program() {
    let scratch = Scratch::new();
    for command in ["bash g.sh", "awk -f g", "nice sh $PWD/g.sh", "venv/python g.sh", "ls package"]
    {
        let files =
            "touch g g.sh; mkdir -p venv package; touch package/g.py; ln -sf /bin/sh venv/python";
        scratch
            .sh(&format!("{files}; judge record c/a {command}"))
            .assert_fails("this may be the program");
    }
    let beside =
        "echo echo 1 > c/g.sh; judge record c/a sh c/g.sh; echo echo 2 > c/g.sh; judge grade c";
    assert_eq!(scratch.sh(beside).stdout, "1\nsh\ta\tWA\tline 1: expected \"1\", got \"2\"\n");
}

#[test]
fn piped_input_is_kept_whole_unless_it_has_no_end() {
    sh("{ echo 5; echo n; seq 99999; } > all; cat all | judge record a four && cmp all a.in").ok();
    let endless = sh("yes | judge record a head -n 1");
    assert!(endless.stderr.contains("keeps only its start"), "{endless:?}");
    assert_eq!(endless.ok(), "y\n");
}

#[test]
fn a_program_that_prints_its_paths_passes_wherever_it_is() {
    let scratch = Scratch::new();
    scratch.write(
        "game.c",
        "#include <stdio.h>\n#include <unistd.h>\n\
        int main(int argc, char **argv) { puts(getcwd(0, 0)); fputs(argv[0], stderr); }",
    );
    scratch.sh("judge record --stderr c/a game.c && judge grade c game.c").ok();
    assert_eq!([scratch.read("c/a.out"), scratch.read("c/a.err")], ["/scratch/files\n", "game"]);
    let moved = "mkdir one; echo 'echo usage: $0' > one/p; chmod +x one/p
        judge record d/a one/p > /dev/null; mv one two; cat d/a.out; judge grade d two/p";
    assert_eq!(scratch.sh(moved).ok(), "usage: p\ntwo/p\ta\tAC\t\n");
    if has_sandbox() {
        scratch.sh("judge grade --sandbox c game.c && judge grade --sandbox d two/p").ok();
    }
}

#[test]
fn a_program_that_treats_a_file_unlike_a_pipe_passes_its_case() {
    let run = sh("echo a b | judge record a wc > /dev/null && judge grade a wc && cat a.out");
    assert_eq!(run.ok(), "wc\ta\tAC\t\n1 2 4\n");
}

#[test]
fn folders_and_source_files_are_copied_as_data() {
    let run = sh("mkdir -p data/sub empty; echo a > data/sub/a.py; echo b > b.py
        echo 'grep -r . \"$@\"' > own; chmod +x own
        judge record c/a ./own b.py $PWD/data/ empty > shown || exit; rm -r data empty b.py
        judge grade c && cmp shown c/a.out && cat shown");
    assert_eq!(run.ok(), "own\ta\tAC\t\nb.py:b\ndata/sub/a.py:a\n");
}

#[test]
fn millionaire_leaves_the_user_s_ranking_alone_and_others_keep_their_home() {
    let run = sh("export XDG_DATA_HOME=$PWD/data; printf 'new\\nAda\\nstop\\n' > game
        judge record a sh -c millionaire < game > /dev/null; grep -c 'Ada wins' a.out
        judge record b sh -c 'echo ${XDG_DATA_HOME#$HOME}'; ! ls -d data .local");
    assert_eq!(run.ok(), "1\n/data\n");
}

#[test]
fn a_recording_that_fails_to_be_saved_can_be_repeated() {
    // With the signal ignored, a write past the limit fails as it does on a full disk.
    let full = "seq 99999 | (trap '' XFSZ; ulimit -f 200; judge record c/a head -n 1); ls -A c";
    let run = sh(full);
    assert!(run.stdout == "1\n" && run.stderr.contains("File too large"), "{run:?}");
    // This is what a kill leaves after the first files have been put in place.
    let killed = "mkdir c; echo 3 | tee c/a.out c/a.status > c/.a.in.draft
        judge record c/a true && ls -A c";
    assert_eq!(sh(killed).ok(), "a.in\na.out\na.program\n");
}

#[test]
fn of_two_recordings_with_one_name_the_later_is_refused() {
    let scratch = Scratch::new();
    let mut slow = scratch.talk("sh -c 'sed -u 1q | judge record a four 2>&1'");
    slow.until("Enter a number: ");
    scratch.sh("echo 4 | judge record a four").ok();
    let (status, said) = slow.finish_after("5\n");
    assert!(status == 2 && said.contains("a.in: it exists"), "{said}");
    assert_eq!(scratch.read("a.in"), "4\n");
}
