//! Seeing how a run differs from its case, blessing a case, and generating cases.

use crate::support::{AS_NOBODY, Run, Scratch, sh};

#[test]
fn a_file_beside_the_cases_replaces_a_program_s_data_but_not_its_code() {
    let run = sh("mkdir c own; : > c/a.in; echo right > c/a.out; echo right > c/data
        echo 'echo right' | tee c/run > c/helper.py; echo wrong > own/data
        echo 'cat data; . ./helper.py' > own/run; echo 'echo own' > own/helper.py
        judge grade --diff c own");
    assert!(run.stdout.ends_with(" right\n+own\n"), "{run:?}");
}

#[test]
fn blessing_names_each_case_that_it_changes() {
    let scratch = Scratch::new();
    let run = scratch.sh("mkdir c; echo x > c/bad.in; : > c/bad.err; echo 4 | tee c/good.in > c/same.in
        four < c/same.in | tee c/same.out > c/good.out; echo 1 > c/good.status
        judge bless --force c four && judge grade c four > /dev/null && ls c | xargs && cat c/bad.status c/bad.err");
    let stdout = "bad.err bad.in bad.out bad.status good.in good.out same.in same.out\n1\n\
        four: line 1: \"x\" is not a number\n";
    let stderr = r#"judge: c/bad: new, with status 1; it said "four: line 1: \"x\" is not a number"
judge: c/good: changed
3 of 3 passed
"#;
    assert_eq!(run, Run { status: 0, stdout: stdout.into(), stderr: stderr.into() });
    let one = scratch.sh("echo H > c/coin.in; judge bless c/coin.in mindreader");
    assert!(one.stderr.starts_with("judge: c/coin: new; it said") && one.stderr.contains("--seed"));
    assert_eq!(one.stderr.lines().count(), 1);
}

#[test]
fn blessing_loses_nothing() {
    let scratch = Scratch::new();
    scratch.sh("echo 4 | judge record c/a four; cp -R c before").ok();
    for (body, limit, cause) in [
        ("#!/no/such/shell", "", "could not start"),
        ("echo Traceback >&2; exit 1", "", "ended with status 1 (\"Traceback\"); --force"),
        ("echo a; kill -s SEGV $$", "", "died of signal"),
        ("seq 99; exit 139", "", "ended with status 139"),
        ("echo", "", "now writes nothing to standard output"),
        // With the signal ignored, a write past the limit fails as it does on a full disk.
        ("seq 99999", "trap '' XFSZ; ulimit -f 200;", "File too large"),
    ] {
        scratch.write("p", body);
        let run = scratch.sh(&format!("chmod +x p; {limit} judge bless c p"));
        run.assert_fails("1 case could not be blessed");
        assert!(
            run.stderr.contains("c/a: left as it was") && run.stderr.contains(cause),
            "{run:?}"
        );
        scratch.sh("diff -r before c").ok();
    }
}

#[test]
fn a_diff_is_short_for_a_class_and_has_no_control_characters() {
    let scratch = Scratch::new();
    scratch.write("p", "printf 'a\\n\\033[2Jx\\nc\\n'");
    scratch.write("long", "seq 100; printf '%999s'");
    scratch.sh("chmod +x p long; printf 'a\\nb\\nc\\n' | judge record a cat").ok();
    let shown = scratch.sh("judge grade --no-sandbox --diff a.in cat p").stdout;
    let diff = "--- expected\n+++ got\n@@ -1,3 +1,3 @@\n a\n-b\n+?[2Jx\n c\n";
    assert!(shown.starts_with("cat\ta\tAC\t\np\ta\tWA\t") && shown.ends_with(diff), "{shown}");
    let shown = scratch.sh("judge grade --no-sandbox --diff --marks a cat long").stdout;
    assert!(shown.lines().count() == 27 && shown.ends_with(" more lines\n"), "{shown}");
    scratch.sh("j=$(command -v judge); PATH=. $j grade --diff a p").assert_fails("diffutils");
}

#[test]
fn made_cases_can_be_passed() {
    let scratch = Scratch::new();
    let own = "for t in four mindreader millionaire; do
        judge cases $t $t-cases --seed 5 && judge grade --marks $t-cases $t; done";
    let run = scratch.sh(own);
    assert_eq!(run.stdout, "four\t16\t16\t\nmindreader\t13\t13\t\nmillionaire\t11\t11\t\n");
    assert!(run.stderr.contains("for the exact task"), "{run:?}");
    let plain = "judge cases four c --seed 5 --no-echo; gcc -o plain tests/solutions/four.c
        for input in c/*.in; do ./plain < $input | diff - ${input%in}out; done
        ! grep -E '[0-9]{4}' c/*.in && judge grade --marks c plain";
    assert_eq!(scratch.sh(plain).ok(), "plain\t13\t13\t\n");
    let echoed = scratch.sh("judge grade four-cases/01-one plain").stdout;
    assert!(echoed.contains("the only difference is echo"), "{echoed}");
}

#[test]
fn a_case_saved_by_powershell_blames_no_program() {
    for ending in ["in", "out", "args", "status"] {
        let run = sh(&format!(
            "echo 0 | tee a.in a.out > a.status; echo - > a.args
            {{ printf '\\377\\376'; iconv -t UTF-16LE a.{ending}; }} > new; mv new a.{ending}
            judge grade a cat"
        ));
        run.assert_fails(&format!("a.{ending}: saved as UTF-16"));
        assert!(!run.stdout.contains("WA"), "{run:?}");
    }
    let blessed = sh("printf '\\377\\376x\\0' > a.in; judge bless --force a four").stderr;
    assert!(blessed.contains("a: new") && blessed.contains("a.in: saved as UTF-16"), "{blessed}");
    let marked =
        "echo x | tee a.in > a.out; printf '\\357\\273\\277-\\r\\n' > a.args; judge grade a cat";
    assert_eq!(sh(marked).ok(), "cat\ta\tAC\t\n");
}

#[test]
fn a_source_that_does_not_build_has_its_rows_and_stops_nobody() {
    let run = sh("echo 4 | judge record a cat > /dev/null; mkdir own; echo 'echo 4' > own/run
        echo 'int main() { x; }' > bad.c; judge grade --no-sandbox a bad.c own");
    assert!(run.stdout.starts_with("bad.c\ta\tCE\tit does not build: bad.c:1:"), "{run:?}");
    assert!(run.stdout.ends_with("\nown\ta\tAC\t\n") && run.status == 1, "{run:?}");
}

#[test]
fn each_command_has_its_own_help() {
    for command in ["record", "grade", "bless", "cases", "check", "handout", "score"] {
        let help = sh(&format!("judge {command} --help")).ok();
        assert!(help.starts_with(&format!("Usage: judge {command} ")), "{help}");
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
        assert!(!(["grade", "check"].contains(&command) && help.contains("millionaire")));
    }
}

#[test]
fn force_accepts_what_looks_like_a_crash() {
    let run = sh("echo 4 | judge record a four > /dev/null; echo 'echo E; kill $$' > p; chmod +x p
        judge bless --force a p && judge grade a p && cat a.out a.status");
    assert_eq!(run.ok(), "p\ta\tAC\t\nE\n143\n");
}

#[test]
fn a_read_only_file_keeps_the_whole_case_as_it_was() {
    let scratch = Scratch::new();
    let run = scratch.sh(&format!(
        "{AS_NOBODY}; mkdir -m 777 c; echo 'echo out; echo err >&2' > p; chmod +x p
        cp \"$(command -v judge)\" .; $as sh -c 'echo old | tee c/a.in c/a.out > c/a.err'
        chmod a-w c/a.err; $as ./judge bless c p"
    ));
    assert!(run.status == 2 && run.stderr.contains("left as it was: c/a.err: "), "{run:?}");
    assert_eq!(scratch.sh("ls -A c; cat c/a.out").ok(), "a.err\na.in\na.out\nold\n");
}

#[test]
fn generated_cases_leave_no_stale_part_and_name_the_others() {
    let run = sh("mkdir c; touch c/01-one.args c/01-one.err c/01-one.ans c/01-one.out c/mine.in
        echo 3 > c/01-one.status; judge cases four c --seed 1 --no-echo; ls c/01-one.*");
    assert_eq!(run.stderr, "judge: c: it also has 1 other case, left unchanged: mine\n");
    assert_eq!(run.ok(), "c/01-one.in\nc/01-one.out\n");
}

#[test]
fn cases_with_crlf_get_one_reason_and_no_diff() {
    let run = sh("printf 'H\\nT\\n' | judge record a mindreader --seed 1 > /dev/null
        sed -i 's/$/\\r/' a.*; judge grade --diff a mindreader");
    let reason = "mindreader\ta\tWA\tthe only difference is invisible: CRLF, first in line 1; the";
    assert!(run.stdout.starts_with(reason) && run.stdout.lines().count() == 1, "{run:?}");
    assert!(run.stdout.ends_with(".gitattributes beside the cases\n"), "{run:?}");
}

#[test]
fn the_summary_names_the_failed_cases_and_a_terminal_shows_only_their_rows() {
    let scratch = Scratch::new();
    let run =
        scratch.sh("mkdir c; touch c/a.in c/a.out c/b.in; echo b > c/b.out; judge grade c cat");
    assert_eq!((run.stdout.lines().count(), &*run.stderr), (2, "failed: b\n1 of 2 passed\n"));
    let screen = scratch.sh("script -qec 'judge grade c cat' /dev/null").stdout;
    assert!(screen.contains("cat\tb\tWA") && !screen.contains("AC"), "{screen}");
}
