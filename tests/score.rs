//! `judge score`: the table and the pages.

use crate::support::{Scratch, assert_golden, sh, summary};

#[test]
fn a_failure_of_the_judge_blames_nobody() {
    let run = sh("TMPDIR=$PWD/none judge score four four");
    run.assert_fails("could not be finished");
    assert!(matches!(summary(&run)[..], [["four", "", note]] if note.contains("judge failed")));
    sh("judge score four four absent").assert_fails("absent: no such submission");
}

#[test]
fn our_own_games_score_100() {
    for game in ["four", "mindreader", "millionaire"] {
        let run = sh(&format!("judge score {game} {game} -t 60 --seed 7"));
        assert_eq!(summary(&run), [[game, "100", ""]], "{}", run.stderr);
    }
}

#[test]
fn a_report_has_a_page_and_every_run_behind_it() {
    let scratch = Scratch::new();
    scratch.write_with_games("a/Bo/run", "four | sed 's/^18 is 8/18 is 9/'");
    scratch.write_with_games("b/Bo/run", "exec four");
    let run = scratch.sh("judge score four --no-sandbox --seed 1 a/Bo b/Bo --report pages");
    assert_eq!((run.status, &*run.stderr), (1, ""));
    assert!(scratch.read("pages/b+Bo.txt").starts_with("b/Bo: 100 of 100"));
    let page = scratch.read("pages/a+Bo.txt");
    assert!(
        page.starts_with("a/Bo: 90 of 100") && page.contains("PROGRAM < 04-number.in"),
        "{page}"
    );
    assert_eq!(scratch.read("pages/a+Bo.runs/04-number.in"), "18\nn\n");
    assert!(scratch.read("pages/a+Bo.runs/04-number.out").contains("18 is 9"));

    scratch.sh("echo true > a/Bo/run; judge score four a/Bo --report pages");
    assert!(!scratch.path("pages/a+Bo.runs/04-number.out").exists());
    assert!(scratch.read("pages/b+Bo.txt").starts_with("b/Bo: 100 of 100"));
}

#[test]
fn the_seed_is_fresh_and_only_the_teacher_is_told_it() {
    let scratch = Scratch::new();
    scratch.write(
        "s.c",
        scratch.read("tests/solutions/millionaire_variants.c").replace("VARIANT", "ONE_SAFE_POINT"),
    );
    let seed_of = |report: &str| {
        let said = scratch.sh(&format!("judge score millionaire s.c --report {report}")).stderr;
        let line = said.lines().next().unwrap();
        line.strip_prefix("judge: to repeat these scores, use --seed ").unwrap().to_owned()
    };
    let seed = seed_of("first");
    assert_ne!(seed, seed_of("second"));
    scratch.sh(&format!("judge score millionaire s.c --seed {seed} --report again"));
    scratch.sh(&format!("diff -r first again && ! grep -r {seed} first")).ok();
}

/// Scores the shell `script` as a student's program. Returns its score and its note.
fn score_and_note(game: &str, script: &str) -> [String; 2] {
    let scratch = Scratch::new();
    scratch.write_with_games("student/run", script);
    let run = scratch.sh(&format!("judge score {game} --no-sandbox --seed 1 student"));
    let [_, score, note] = summary(&run)[0];
    [score.into(), note.into()]
}

/// Scores the folder `student`, and compares its page with `golden/judge/pages/GAME.txt`.
fn assert_golden_page(game: &str, scratch: &Scratch) {
    scratch.sh(&format!("judge score {game} student -t 60 --seed 1 --report pages"));
    assert_golden(&format!("judge/pages/{game}.txt"), &scratch.read("pages/student.txt"));
}

#[test]
fn the_page_of_four_lists_the_skills_that_one_fault_spoils() {
    let scratch = Scratch::new();
    scratch.write("student/run", "exec ./four");
    scratch.sh("gcc -DVARIANT=NO_SPACES -o student/four tests/solutions/four_variants.c").ok();
    assert_golden_page("four", &scratch);
}

#[test]
fn the_page_of_mindreader_shows_the_rounds_that_settle_a_guess() {
    let scratch = Scratch::new();
    let one_shared_count = r#"awk '{
        coin = (coin * 75 + 74) % 65537
        guess = lead > 0 || lead == 0 && coin > 32768 ? "H" : "T"
        lead += $1 == "H" ? 1 : -1; right += guess == $1
        print "My guess:", guess, "right:", right, "wrong:", NR - right
    }'"#;
    scratch.write("student/run", one_shared_count);
    assert_golden_page("mindreader", &scratch);
}

#[test]
fn the_page_of_millionaire_names_each_cause_once_and_its_commands_repeat_the_runs() {
    let scratch = Scratch::new();
    let source = "tests/solutions/millionaire_variants.c";
    scratch
        .sh(&format!("mkdir student; gcc -DVARIANT=ONE_SAFE_POINT -o student/quiz {source}"))
        .ok();
    let without_aids_and_ranking =
        r#"grep -Evx '50|phone|audience|2' | "$(dirname "$0")/quiz" "$@""#;
    scratch.write("student/run", without_aids_and_ranking);
    assert_golden_page("millionaire", &scratch);

    let page = scratch.read("pages/student.txt");
    let mut repeats =
        page.lines().skip_while(|line| !line.starts_with("  Repeat:")).map(|line| &line[12..]);
    let [prepare, start] =
        [(); 2].map(|()| repeats.next().unwrap().replace("PROGRAM", "sh ~/student/run"));
    let input = start.rsplit(' ').next().unwrap();
    let kept = scratch.read(&format!("pages/student.runs/{}", input.replace(".in", ".out")));
    assert_eq!(scratch.sh(&format!("cd pages/student.runs; {prepare}; {start}")).ok(), kept);
}

#[test]
fn a_crash_on_the_simplest_input_needs_a_look_and_is_quoted() {
    for game in ["four", "mindreader", "millionaire"] {
        let [score, note] =
            score_and_note(game, "echo Welcome; echo \"no file $PWD/Data.txt\" >&2; exit 1");
        let crash =
            "needs a look: it crashed on the simplest input: the program ended with status 1";
        assert_eq!([score, note], [String::new(), format!("{crash} (\"no file Data.txt\")")]);
    }
}

#[test]
fn a_note_names_a_crash_first_but_only_if_it_cost_a_skill() {
    let miscounts = "four --no-echo 2>&- | sed 's/ 18 is 8/ 18 is 9/'";
    let crashes_on = |line: &str| {
        format!(
            "cat > in; ! grep -qx -e '{line}' in || {{ echo boom >&2; exit 1; }}; < in {miscounts}"
        )
    };
    let [_, note] = score_and_note("four", &crashes_on("-0"));
    assert_eq!(note, "a crash cost zero: the program ended with status 1 (\"boom\")");

    let crashes_at_the_end = "mindreader | head -n 5000; echo end of input >&2; exit 1";
    let [score, note] = score_and_note("mindreader", crashes_at_the_end);
    assert!(score == "90" && note.starts_with("every move: "), "{note}");
}

#[test]
fn a_note_names_what_the_program_really_does() {
    for (game, script, expected) in [
        ("four", "echo 12 is 6", "it ignores its input"),
        ("four", "true", "without printing anything"),
        ("mindreader", "yes H | head -n 100 | mindreader", "ignore"),
        ("mindreader", "grep '[HT]' | head -n 9 | mindreader --seed 1", "only some of the moves"),
        ("mindreader", "sed p | mindreader", "replies twice to each move"),
    ] {
        let [_, note] = score_and_note(game, script);
        assert!(note.contains(expected), "{script}: {note}");
    }
}

#[test]
fn a_game_that_does_not_end_is_shown_in_place_of_those_that_it_upsets() {
    let scratch = Scratch::new();
    let source = scratch.read("tests/solutions/millionaire_variants.c");
    let goes_on =
        source.replace("return given >= 0 ?", "if (given >= 0) continue; return given >= 0 ?");
    scratch.write("student.c", goes_on.replace("VARIANT", "RIGHT"));
    let page = scratch.sh("judge score millionaire student.c").stderr;
    assert!(page.contains("The game should end after a wrong answer to question 1."), "{page}");
}

#[test]
fn a_page_that_needs_a_look_also_shows_what_was_found_wrong_before() {
    let scratch = Scratch::new();
    scratch.write_with_games("student/run", "sed 's/^stop$/go on/' | millionaire $1 $2 $3 $4 2>&-");
    let page = scratch.sh("judge score millionaire --no-sandbox student").stderr;
    assert!(page.contains("Needs a look") && page.contains("before that: stopping"), "{page}");
}

#[test]
fn a_terminal_shows_progress_and_a_chart() {
    let shown =
        sh("script -qec 'judge score four --no-sandbox four true > table' /dev/null").stdout;
    let bar = format!("   playing again |{:40} 1\r\n", "#".repeat(20));
    assert!(shown.contains("1 of 2 done") && shown.contains(&bar), "{shown}");
}
