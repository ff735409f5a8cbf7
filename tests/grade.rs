//! The verdicts and reasons of `judge grade`.

use crate::support::{Run, Scratch, has_sandbox, has_tools, sh};

/// Grades shell programs, each a name and a body, on one case that expects `a b` and `c`.
fn grade(options: &str, programs: &[(&str, &str)]) -> (Scratch, Run) {
    let scratch = Scratch::new();
    scratch.write("my cases/a b.in", "input\n");
    scratch.write("my cases/a b.ans", "a b\nc\n");
    for (name, body) in programs {
        scratch.write(&format!("sources/{name}"), format!("#!/bin/sh\n{body}\n"));
    }
    let script = format!(
        "cp -r sources p; cd p; chmod +x -- *; judge grade --no-sandbox {options} '../my cases' *"
    );
    let run = scratch.sh(&script);
    (scratch, run)
}

#[test]
fn an_install_is_all_that_it_takes() {
    let scratch = Scratch::new();
    scratch.sh("mkdir bin empty; cp \"$(command -v judge)\" bin; gcc -o bin/four tests/solutions/four.c").ok();
    let run = scratch
        .sh("cd empty; PATH=$HOME/bin; judge handout four > task; judge cases four four --seed 1
        judge grade --rules four --marks four four; judge grade --marks four four");
    assert_eq!(scratch.read("empty/task"), scratch.read("docs/handouts/four.md"));
    let rows = "four\t16\t16\t\nfour\t0\t16\t01-one: WA: line 1: expected \"Enter a number: 11\"";
    assert!(run.stdout.starts_with(rows), "{run:?}");
}

#[test]
fn each_ending_has_its_verdict_in_a_fixed_order() {
    let programs = [
        ("1 right", "printf 'a b\\nc\\n'"),
        ("2 wrong", "printf 'a b\\r\\nd\\n'"),
        ("3 short", "echo a b"),
        ("4 hangs", "trap '' TERM; sleep 100"),
        ("5 floods", "yes"),
        ("6 floods errors", "yes >&2"),
        ("7 crashes", "kill -s SEGV $$"),
        ("8 fails", "printf 'a b\\nc\\n'; echo oops >&2; exit 139"),
    ];
    let (_, run) = grade("-j 8 -t 2", &programs);
    let expected = "1 right\ta b\tAC\t\n\
        2 wrong\ta b\tWA\tline 2: expected \"c\", got \"d\"\n\
        3 short\ta b\tWA\tline 2: expected \"c\", got the end\n\
        4 hangs\ta b\tTLE\tline 1: expected \"a b\", got the end; the program was stopped after 2 s\n\
        5 floods\ta b\tOLE\tline 1: expected \"a b\", got \"y\"; the program was stopped after 8388620 bytes of output\n\
        6 floods errors\ta b\tOLE\tline 1: expected \"a b\", got the end; the program was stopped after 65612 bytes of output\n\
        7 crashes\ta b\tRE\tline 1: expected \"a b\", got the end; the program died of signal SEGV\n\
        8 fails\ta b\tRE\tthe program ended with status 139 (\"oops\")\n";
    let stderr = "1 of 8 passed\njudge: in need of a look, and so without a mark: 1\n".into();
    assert_eq!(run, Run { status: 1, stdout: expected.into(), stderr });
}

#[test]
fn names_and_output_never_break_a_row_or_become_formulas() {
    let junk = "printf '=1\\t\\377\\033\\342\\200\\250\\rx\\n'";
    let (_, run) = grade("--marks", &[("=sum\t1\n2", junk), ("-é", "printf 'a b\\nc\\n'")]);
    let expected = "'-é\t1\t1\t\n'=sum?1?2\t0\t1\ta b: WA: line 1: expected \"a b\", got \"=1\\t\\xff\\u{1b}\\u{2028}\\rx\"\n";
    assert_eq!((run.status, &*run.stdout), (1, expected));
}

#[test]
fn the_status_and_standard_error_are_held_to_their_files() {
    let copy = "mkdir c; cp golden/four/causes.* c; ";
    let run = sh(&format!("{copy} echo other > c/causes.err; judge grade c four"));
    assert!(run.stdout.contains("\tWA\tstandard error: line 1: expected \"other\""), "{run:?}");
    let run = sh(&format!("{copy} echo 2 > c/causes.status; judge grade c four"));
    assert!(
        run.stdout.contains("\tRE\t") && run.stdout.ends_with("expected status 2\n"),
        "{run:?}"
    );
}

#[test]
fn under_the_rules_right_output_passes_however_the_program_ends() {
    let rows = sh("mkdir c; echo H > c/one.in
        printf '#!/bin/sh\\necho H 1 0; exit 3' > right; printf '#!/bin/sh\\nexit 3' > mute
        chmod +x right mute; judge grade --no-sandbox --rules mindreader c right mute");
    let [right, mute] = rows.stdout.lines().collect::<Vec<_>>()[..] else { panic!("{rows:?}") };
    assert_eq!(
        right,
        "right\tone\tAC\tthe output is right, but then the program ended with status 3"
    );
    assert!(
        mute.starts_with("mute\tone\tRE\t")
            && mute.ends_with("stops early; the program ended with status 3"),
        "{mute}"
    );
}

#[test]
fn what_cannot_be_graded_is_an_error_and_never_a_pass() {
    for (script, cause) in [
        ("mkdir c; judge grade c four", "no cases; a case is NAME.in with NAME.out"),
        ("mkdir c; echo 4 > c/a.in; judge grade c four", "no expected output"),
        ("judge grade golden/four ./absent", "no such program"),
        ("touch essay; judge grade golden/four essay", "not executable"),
        (
            "mkdir c; cp golden/four/long-line.in c; judge grade --rules four c four",
            "could not check",
        ),
        ("judge grade golden/four four > /dev/full", "cannot write the output"),
        ("touch a.in a.out; judge grade a", "the case names no program"),
        ("judge grade --marks golden/four", "need a PROGRAM"),
        ("judge grade --checker cmp --compare words golden/four four", "--compare does not go"),
        ("judge grade --diff --rules four golden/four four", "--diff does not go with"),
        ("judge grade --compare words --rules four golden/four four", "--compare does not go"),
        ("judge grade --tolerance 1 golden/four four", "--tolerance needs --compare words"),
        ("judge grade --compare words --tolerance -1 golden/four four", "a number from 0 up"),
        ("judge grade --compare rows golden/four four", "takes exact, lines, words or numbers"),
        ("judge grade -j 0 golden/four four", "--help"),
        ("judge grade -t 0 golden/four four", "--help"),
        ("judge grade --rules chess golden/four four", "--help"),
    ] {
        sh(script).assert_fails(cause);
    }
}

#[test]
fn a_file_s_name_is_never_taken_for_a_flag() {
    let files = "touch a.in a.out ./--no-sandbox; cp \"$(command -v cat)\" ./-tac";
    assert_eq!(sh(&format!("{files}; judge grade a --marks -j2 -tac")).ok(), "'-tac\t1\t1\t\n");
    sh(&format!("{files}; judge grade a -*")).assert_fails("--no-sandbox: both a flag and a file");
}

#[test]
fn by_words_a_failing_status_is_forgiven_only_if_main_returns_no_value() {
    let scratch = Scratch::new();
    scratch.write("c/a.in", "");
    scratch.write("c/a.out", "a\n");
    scratch.write("p/1-void.c", "void main() { puts(\"A\"); exit(3); }");
    scratch.write("p/2-bare.c", "int main() { puts(\"A\"); if (rand()) exit(3); return; }");
    scratch.write("p/3-fails.c", "int f() { return; } int main() { puts(\"A\"); return 3; }");
    scratch.write("p/4-crashes.c", "void main() { puts(\"A\"); abort(); }");
    scratch.write_script("p/5-throws", "echo a; echo oops >&2; exit 1");
    let verdicts = |flag| {
        scratch.sh(&format!("judge grade --compare words {flag} c p/* | cut -f 3 | xargs")).stdout
    };
    assert_eq!(verdicts("--no-sandbox"), "AC AC RE RE RE\n");
    if has_sandbox() {
        assert_eq!(verdicts(""), "AC AC RE RE RE\n");
    }
    scratch.write("c/a.status", "0\n");
    assert_eq!(verdicts("--no-sandbox"), "RE RE RE RE RE\n");
}

#[test]
fn one_program_s_diff_is_whole_and_keeps_tabs_but_that_of_a_class_is_short() {
    let scratch = Scratch::new();
    scratch.write_script("p", r"seq 100 | sed 's/$/\tx/'");
    let whole = scratch.sh("touch a.in a.out; judge grade --diff a p").stdout;
    assert!(whole.ends_with("+99\tx\n+100\tx\n"), "{whole}");
    let short = scratch.sh("judge grade --no-sandbox --diff a p p").stdout;
    assert!(short.ends_with("+21\tx\n... 79 more lines\n"), "{short}");
}

#[test]
fn busybox_can_be_the_diff_and_the_unzip() {
    if !has_tools(&["busybox", "zip"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("run", "echo b");
    let run = scratch.sh(r"mkdir bin; for tool in diff unzip; do ln -s $(command -v busybox) bin/$tool; done
        : > a.in; printf 'a\r\n' > a.out; zip -q good.zip run; echo text > bad.zip
        judge=$(command -v judge); PATH=$PWD/bin $judge grade --no-sandbox --diff a good.zip bad.zip");
    let (good, bad) = run.stdout.split_once("bad.zip\ta\tCE\t").expect(&run.stdout);
    assert!(good.ends_with("-a\n+b\n") && bad.starts_with("unzip cannot unpack"), "{run:?}");
}

#[test]
fn a_coin_is_named_only_where_the_output_follows_the_rules() {
    let reason = |output: &str| {
        sh(&format!("echo H > a.in; echo H 1 0 > a.out; echo 'echo {output}' > p; chmod +x p; judge grade a p")).stdout
    };
    assert!(reason("T 0 1").ends_with("try --rules mindreader\n"));
    assert!(reason("T 1 1").ends_with("got \"T 1 1\"\n"));
}

/// The program can tell how it was built, so the test does not depend on the machine's speed.
#[test]
fn a_program_that_is_out_of_time_gets_a_second_try_with_an_optimised_build() {
    let scratch = Scratch::new();
    let source = |slow: &str, fast: &str| {
        format!("int main() {{\n#ifdef __OPTIMIZE__\n{fast};\n#else\n{slow};\n#endif\n}}")
    };
    scratch.write("1-slow.c", source("pause()", "puts(\"a\")"));
    scratch.write("2-careless.c", source("puts(\"a\")", "abort()"));
    scratch.write("3-slow-and-wrong.c", source("pause()", "puts(\"b\")"));
    let script =
        ": > a.in; echo a > a.out; judge grade --no-sandbox -t 2 -j 3 a *.c | cut -f 3 | xargs";
    assert_eq!(scratch.sh(script).ok(), "AC AC WA\n");
}
