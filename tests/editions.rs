//! Editions as files, and the rankings that go with them.

use crate::support::{Scratch, has_tools};

const POINTS: &str = "prizes = 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15\nmoney = 1000 points\n";

#[test]
fn a_printed_edition_plays_as_the_built_in_one_in_any_encoding() {
    if !has_tools(&["iconv"]) {
        return;
    }
    let scratch = Scratch::new();
    let play = |flags: &str| {
        let bank = "--seed 3 --questions golden/millionaire/one.csv";
        scratch.sh(&format!("millionaire {bank} {flags} < golden/millionaire/edition-hu.in")).stdout
    };
    scratch.sh("millionaire edition > en.txt; millionaire edition hu > hu.txt").ok();
    assert_eq!(play("--edition en.txt"), play(""));
    let hungarian = play("--edition hu");
    assert!(hungarian.contains("Öné a főnyeremény"), "{hungarian}");
    for (encoding, flag) in [("UTF-8", ""), ("UTF-16", ""), ("CP852", "--encoding cp852")] {
        scratch.sh(&format!("sed 's/$/\\r/' hu.txt | iconv -f UTF-8 -t {encoding} > saved")).ok();
        assert_eq!(play(&format!("--edition saved {flag}")), hungarian, "{encoding}");
    }
}

#[test]
fn each_edition_has_a_default_ranking_of_its_own() {
    let scratch = Scratch::new();
    scratch.write("class.txt", POINTS);
    scratch.write("retitled/class.txt", format!("title = Quiz\n{POINTS}"));
    scratch.write("other/class.txt", POINTS.replace("points", "Ft"));
    for edition in ["en", "hu", "class.txt", "retitled/class.txt", "other/class.txt"] {
        scratch.sh(&format!("printf '1\\n{edition}\\n' | millionaire --edition {edition}")).ok();
    }
    let names = |flags| scratch.sh(&format!("millionaire ranking {flags} | cut -f 4")).ok();
    assert_eq!(names(""), "en\n");
    assert_eq!(names("--edition hu"), "hu\n");
    assert_eq!(names("--edition class.txt"), "class.txt\nretitled/class.txt\n");
    assert_eq!(names("--edition other/class.txt"), "other/class.txt\n");
    // People's scores are stored under these names, so the names must stay.
    for name in ["ranking.csv", "ranking-hu.csv", "ranking-class-515a8196.csv"] {
        assert!(scratch.path(".local/share/parlour").join(name).exists(), "{name}");
    }
}

#[test]
fn a_prize_in_scientific_form_is_read_by_the_ladder_of_its_edition() {
    let scratch = Scratch::new();
    scratch.write("r", "prize;date;name\n4,00E+07;2026-12-25;Ada\n");
    let listing = scratch.sh("millionaire ranking --ranking r --edition hu").ok();
    assert_eq!(listing, "1\t40000000\t2026-12-25\tAda\n");
}

#[test]
fn a_hungarian_game_says_once_that_the_built_in_questions_are_english() {
    let scratch = Scratch::new();
    scratch.write("own", "base = hu");
    let notes = |flags: &str| {
        let play = format!("printf '%s\\n' 1 Ada stop 1 Bo | millionaire --seed 1 {flags}");
        scratch.sh(&play).stderr.matches("questions are English").count()
    };
    let flags = [
        "--edition hu",
        "--edition own",
        "--edition hu --questions golden/millionaire/one.csv",
        "",
    ];
    assert_eq!(flags.map(notes), [1, 1, 0, 0]);
}

#[test]
fn the_first_format_opens_with_every_name_and_blank() {
    let play = "printf '%s\\n' GO Ada b ENOUGH | millionaire --seed 1 \
        --questions golden/millionaire/one.csv --edition tests/fixtures/edition-format-1.txt";
    let dialog = Scratch::new().sh(play).ok();
    assert!(dialog.contains("Question 2 for 2 € (stop: one euro, wrong: one euro)"), "{dialog}");
    assert!(dialog.contains("Ada wins one euro and takes place 1"), "{dialog}");
}
