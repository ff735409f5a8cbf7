//! `judge record`: any command that reads a pipe becomes a case that it passes.

use crate::support::{Scratch, has_sandbox, has_tools, sh};

#[test]
fn a_game_of_each_tool_is_recorded_and_passes_without_the_original_bank() {
    let scratch = Scratch::new();
    let run = scratch.sh("cp golden/millionaire/bank.csv quiz.csv
        printf '11\\nx\\nn\\n' | judge record --force c/four/a.in four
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
    assert!(unseeded.stderr.contains("a second run differs in standard error"), "{unseeded:?}");
    let run = sh("judge record a sh -c 'echo $$'");
    let cures = "Remove the case and record it with a seed, or hide what varies in mask.sed";
    assert!(run.status == 1 && run.stderr.contains(cures), "{run:?}");
    for (script, cause) in [
        ("echo old > a.out; judge record a four", "a.out: it exists"),
        ("echo '#!/no/such' > p; chmod +x p; judge record a ./p", "the program could not start"),
        ("judge record a sh -c 'echo a; kill $$'", "not recorded: the program died of signal TERM"),
        ("judge record golden four", "name the case too"),
        ("judge record c/a ls c", "c: this folder holds the cases"),
        ("judge record c/default true", "the program for all the cases"),
        ("judge record c/a false", "ended with status 1; --force would accept that"),
        ("judge record --with absent c/a true", "--with absent: no such file or folder"),
        ("truncate -s 1T big.txt; judge record c/a cat big.txt", "this file has over 128 MiB"),
        ("judge record c/a sh -c ': >../../a'", "too far above"),
        ("judge record c/.a true", "would not find this case"),
        ("judge record c/b true; judge record c/.old/a true", "would not find this case"),
        ("yes | judge record c/a wc -l", "over 128 MiB"),
        ("judge record a four 'x\ny'", "a line end"),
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
fn standard_error_is_kept_if_there_is_any() {
    let run = sh(
        "judge record c/warns sh -c 'echo b >&2' && judge record c/quiet true && grep -H . c/*.err",
    );
    assert_eq!(run.ok(), "c/warns.err:b\n");
}

#[test]
fn a_game_with_no_seed_never_passes_its_second_run() {
    let script =
        "for n in $(seq 12); do echo H | judge record c/$n mindreader; echo status $?; done";
    assert_eq!(sh(script).stdout.matches("status 1").count(), 12);
}

#[test]
fn the_input_of_a_refused_recording_is_kept() {
    let scratch = Scratch::new();
    let refused = scratch.sh("mkdir tmp; echo x | TMPDIR=$PWD/tmp judge record c/a four");
    let (_, file) = refused.stderr.rsplit_once("To give the same input again, add <").unwrap();
    scratch.sh(&format!("judge record --force c/a four <{file}")).ok();
    assert_eq!(scratch.read("c/a.in"), "x\n");
}

#[test]
fn a_file_that_may_be_the_program_is_copied_afresh_for_each_run() {
    for command in [
        "sh g.sh",
        "sh g",
        "nice sh $PWD/g.sh",
        "venv/python g.sh",
        "env A=b ./g",
        "sh -c '. $0/g' package",
    ] {
        let scratch = Scratch::new();
        let write = |word| format!("for f in g g.sh package/g; do echo echo {word} > $f; done");
        let record = format!(
            "mkdir -p one/venv one/package; cd one; {}; chmod +x g; ln -s /bin/sh venv/python
            judge record c/a {command}; cd ..; mv one two; judge grade two/c",
            write("old")
        );
        scratch.sh(&record).ok();
        let table = scratch.sh(&format!("cd two; {}; judge grade c", write("new"))).stdout;
        assert!(table.ends_with("expected \"old\", got \"new\"\n"), "{command}: {table}");
    }
}

#[test]
fn no_recording_changes_another_case_or_is_refused_because_of_one() {
    let scratch = Scratch::new();
    scratch.write_script("tool", "cat \"$@\" t.toml 2>&-; find . | sort");
    let script = "mkdir -p c/d d; touch c/d/old c/quiz.csv d/b.in input1.txt output1.txt
        judge record c/first ./tool && for text in one two; do
            echo $text | tee t.toml > page.md
            judge record --with t.toml c/$text ./tool page.md d input1.txt output1.txt || exit
        done > /dev/null && judge record c/quiz ./tool && judge record c/d/inner true && judge grade c";
    assert!(scratch.sh(script).stderr.ends_with("5 of 5 passed\n"));
    let seen = "two\ntwo\n.\n./d\n./d/b.in\n./input1.txt\n./output1.txt\n./page.md\n./quiz.csv\n./t.toml\n";
    assert_eq!(scratch.read("c/two.out"), seen);
}

#[test]
fn a_long_flag_names_no_file() {
    let run = sh("mkdir questions; touch questions/a.txt; judge record c/a true --questions; ls c");
    assert_eq!(run.ok(), "a.args\na.in\na.out\na.program\n");
}

#[test]
fn a_case_remembers_a_longer_time() {
    let scratch = Scratch::new();
    scratch.sh("judge record -t 20 c/a sleep 0.3 && judge grade -t 0.1 c").ok();
    assert_eq!(scratch.read("c/a.setup"), "time: 20\n");
    scratch
        .sh("echo 'tim: 3' > c/a.setup; judge grade c")
        .assert_fails("c/a.setup: line 1 is not a line such as time: SECONDS");
}

#[test]
fn a_script_runs_where_it_lies_and_passes_in_another_checkout() {
    let python = "import helper, pathlib\nprint(helper.__file__, (pathlib.Path(__file__).parent / 'text').read_text())";
    let node = "console.log(require.resolve('./helper'), require('fs').readFileSync(__dirname + '/text', 'utf8'))";
    for (tool, ending, source) in [("python3", "py", python), ("node", "js", node)] {
        if has_tools(&[tool]) {
            let scratch = Scratch::new();
            scratch.write(&format!("one/main.{ending}"), source);
            let script = format!(
                "cd one; : > helper.{ending}; printf hello > text; judge record c/a main.{ending} >&2
                cd ..; mv one two; judge grade two/c >&2 && cat two/c/a.out && ls two | wc -l"
            );
            assert_eq!(scratch.sh(&script).ok(), format!("./helper.{ending} hello\n4\n"));
        }
    }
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
    scratch.sh("judge record c/a game.c && judge grade c game.c").ok();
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
fn a_run_has_a_home_of_its_own_but_finds_what_is_installed_in_the_real_one() {
    let scratch = Scratch::new();
    scratch.write(".notes", "milk\n");
    scratch.write(".rustup/toolchain", "stable\n");
    scratch.write_script(
        "clear",
        "cat ~/.notes $RUSTUP_HOME/toolchain; echo $XDG_DATA_HOME; : > ~/.notes",
    );
    let run =
        scratch.sh("XDG_DATA_HOME=$PWD judge record --with ~/.notes c/a ./clear && judge grade c");
    assert_eq!(run.ok(), "milk\nstable\n\nclear\ta\tAC\t\n");
    assert_eq!([scratch.read(".notes"), scratch.read("c/a.files/%home/.notes")], ["milk\n", ""]);
}

#[test]
fn a_jar_has_the_run_s_home_too() {
    if has_tools(&["javac"]) {
        let scratch = Scratch::new();
        scratch.write("H.java", r#"class H { public static void main(String[] a) { System.out.print(System.getProperty("user.home")); } }"#);
        scratch
            .sh("javac H.java && jar cfe h.jar H H.class && judge record c/a java -jar h.jar")
            .ok();
        assert_eq!(scratch.sh("cat c/a.out; ! ls c/a.err").ok(), "/scratch/../home");
    }
}

#[test]
fn a_program_that_changes_a_real_file_through_its_own_path_is_found_out() {
    let scratch = Scratch::new();
    scratch.write("todo.txt", "milk\n");
    scratch.write_script("clear", ": > $(dirname $0)/todo.txt");
    let refused =
        scratch.sh("mkdir tmp; TMPDIR=tmp judge record --with todo.txt c/a ./clear; cat tmp/*");
    assert!(
        refused.stdout == "milk\n" && refused.stderr.contains("the real file changed"),
        "{refused:?}"
    );
    let blind = scratch.sh("rm todo.txt; sed -i 's/: >/echo >>/' clear; echo 'sleep 0.1' >> clear; judge record c/a ./clear");
    assert!(
        blind.status == 1 && blind.stderr.contains("todo.txt, which no case can see"),
        "{blind:?}"
    );
}

#[test]
fn the_old_text_of_each_changed_original_is_saved_however_the_run_ends() {
    let far_above = "mkdir -p ../../stray; touch ../../stray/file";
    for (program, ending) in [("./clear", ""), ("./clear", far_above), ("sh clear", "")] {
        let scratch = Scratch::new();
        scratch.write("todo.txt", "milk\n");
        scratch.write("done.list", "eggs\n");
        scratch
            .write_script("clear", &format!(": > $REAL/todo.txt; : > $REAL/done.list; {ending}"));
        let run = scratch.sh(&format!(
            "mkdir tmp; REAL=$PWD TMPDIR=tmp judge record c/a {program} todo.txt done.list; \
            sort tmp/judge-kept-*; test ! -e c/a.in"
        ));
        assert_eq!((run.status, &*run.stdout), (0, "eggs\nmilk\n"), "{program} {ending}: {run:?}");
        assert_eq!(run.stderr.matches("the real file changed").count(), 2, "{run:?}");
    }
}

#[test]
fn a_script_that_was_recorded_as_a_copy_with_files_still_runs_as_one() {
    if has_tools(&["python3"]) {
        let scratch = Scratch::new();
        scratch.write(
            "todo.py",
            "import pathlib\n(pathlib.Path(__file__).parent / 'todo.txt').write_text('')",
        );
        scratch.write("todo.txt", "milk\n");
        scratch.write("c/a.program", "../todo.py\n");
        scratch.write("c/a.files/todo.txt", "");
        scratch.sh("touch c/a.in c/a.out; judge grade c").ok();
        assert_eq!(scratch.read("todo.txt"), "milk\n");
    }
}

#[test]
fn a_seeded_millionaire_saves_the_same_date_on_any_day() {
    let run = sh("printf 'new\\nAda\\nstop\\n' | judge record c/a millionaire --seed 1 --ranking r.csv > /dev/null
        tail -n 1 c/a.files/r.csv");
    assert_eq!(run.ok(), "0;2000-01-01;Ada\n");
}

#[test]
fn a_recording_that_fails_to_be_saved_can_be_repeated() {
    // With the signal ignored, a write past the limit fails as it does on a full disk.
    let full = "seq 99999 | (trap '' XFSZ; ulimit -f 200; judge record c/a head -n 1); ls -A c";
    let run = sh(full);
    assert!(run.stdout == "1\n" && run.stderr.contains("File too large"), "{run:?}");
    // A kill has left the draft of the input, and then the user has written an answer.
    let killed =
        "mkdir c; touch c/.a.in.draft; echo mine > c/a.out; judge record c/a true; cat c/a.out";
    let run = sh(killed);
    assert!(run.stdout == "mine\n" && run.stderr.contains("c/a.out: it exists"), "{run:?}");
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
