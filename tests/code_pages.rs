//! Files that are not Unicode: converted if `--encoding` names their page, and never guessed.

use std::fs;

use crate::support::{Run, Scratch, files, has_tools, root, sh};

const EVA_WINS: &str = "printf '1\\nÉva\\nb\\n' |
    millionaire --seed 1 --date 2026-12-25 --questions golden/millionaire/one.csv";
const BANK: &str = "golden/millionaire/banks/code-page.csv";

#[track_caller]
fn assert_gives_the_cures(run: &Run, line: usize) {
    let place = format!("line {line} is not UTF-8");
    for part in [&*place, "save it as", "--encoding cp1252", "cp1250", "cp1251"] {
        assert!(run.stderr.contains(part) && run.stderr.lines().count() == 1, "{part}: {run:?}");
    }
}

#[test]
fn a_bank_is_read_only_with_its_page() {
    if !has_tools(&["iconv"]) {
        return;
    }
    let banks = files(&root().join("tests/fixtures/code-pages"), "csv");
    assert!(!banks.is_empty());
    for bank in banks {
        let (page, _language) =
            bank.file_stem().unwrap().to_str().unwrap().rsplit_once('-').unwrap();
        let check = format!("millionaire check '{}'", bank.display());
        sh(&check).assert_fails("is not UTF-8");
        let rows = fs::read_to_string(bank.with_extension("out")).unwrap();
        assert_eq!(sh(&format!("{check} --encoding {page}")).ok(), rows);
    }
}

#[test]
fn any_page_that_iconv_knows_will_do() {
    if !has_tools(&["iconv"]) {
        return;
    }
    // In cp932 the second byte of 表 is a backslash, and that of ポ is the separator `|`.
    for (page, word) in [
        ("gbk", "北京"),
        ("cp932", "表ポ"),
        ("iso-2022-jp", "東京"),
        ("windows-1255", "צרפת"),
        ("cp1256", "باريس"),
        ("ISO-8859-7", "Άρης"),
        ("cp1253", "Άρης"),
        ("cp1257", "Šiauliai"),
    ] {
        // So many rows do not fit in a pipe.
        let scratch = Scratch::new();
        let rows: String = (0..9000).map(|row| format!("1;{word} {row}?;w;x;y;z;a\n")).collect();
        scratch.write("rows", &rows);
        let check =
            format!("iconv -f UTF-8 -t {page} rows | millionaire check - --encoding {page}");
        assert!(scratch.sh(&check).ok() == rows, "{page}");
    }
}

#[test]
fn a_named_page_is_not_applied_to_unicode() {
    if !has_tools(&["iconv"]) {
        return;
    }
    let run = sh("echo '1;Győr?;a;b;c;d;a' | millionaire check - --encoding cp1252");
    assert!(run.stderr.contains("the text is Unicode, so cp1252 is not applied"), "{run:?}");
    assert_eq!(run.ok(), "1;Győr?;a;b;c;d;a\n");
}

#[test]
fn an_unknown_or_a_wrong_page_is_named() {
    if !has_tools(&["iconv"]) {
        return;
    }
    let check = |page: &str| sh(&format!("millionaire check {BANK} --encoding '{page}'"));
    check("cp9999").assert_fails("iconv knows no code page \"cp9999\"");
    check("").assert_fails("iconv knows no code page \"\"");
    check("ascii").assert_fails("code-page.csv: line 2 is not in ascii");
}

#[test]
fn only_a_code_page_needs_iconv() {
    let check = |page: &str| {
        sh(&format!("m=$(command -v millionaire); PATH=. $m check {BANK} --encoding {page}"))
    };
    check("cp1250").assert_fails("cannot run iconv");
    let run = check("UTF8");
    assert_eq!((run.status, &*run.stdout), (1, "1;Which is a river?;Sava;Split;Krk;Pula;a\n"));
}

#[test]
fn an_edition_in_a_page_is_refused() {
    let run = sh("printf '# Polish\\nmoney = 1 000 z\\210\\n' > pl; millionaire --edition pl");
    run.assert_fails("pl: line 2");
    assert_gives_the_cures(&run, 2);
}

#[test]
fn a_ranking_keeps_its_bytes_until_its_page_is_named() {
    let scratch = Scratch::new();
    scratch.write("r", b"prize;date;name\r\n200;2026. 12. 24.;Gy\xf5z\xf5\r\n");
    let run = scratch.sh(&format!("{EVA_WINS} --ranking r"));
    assert_gives_the_cures(&run, 2);
    run.ok();
    let ours = "\u{feff}prize;date;name\n100;2026-12-25;Éva\n".as_bytes();
    let theirs = b"200;2026. 12. 24.;Gy\xf5z\xf5\n";
    assert_eq!(fs::read(scratch.path("r")).unwrap(), [ours, theirs].concat());
    if has_tools(&["iconv"]) {
        let listing = scratch.sh("millionaire ranking --ranking r --encoding cp1250").ok();
        assert_eq!(listing, "1\t200\t2026. 12. 24.\tGyőző\n2\t100\t2026-12-25\tÉva\n");
    }
}

#[test]
fn a_game_saves_a_converted_ranking_as_utf8() {
    if !has_tools(&["iconv"]) {
        return;
    }
    let scratch = Scratch::new();
    // The bytes of the first name are valid UTF-8 too.
    scratch.write("r", b"prize;date;name\r\n300;1.1.;\xc2\xbd\r\n200;1.1.;\xd5\xc5\r\n");
    let run = scratch.sh(&format!("{EVA_WINS} --ranking r --encoding gbk"));
    assert_eq!(run.stderr, "millionaire: r: read as gbk; a game saves it as UTF-8\n");
    let saved = "\u{feff}prize;date;name\n300;1.1.;陆\n200;1.1.;张\n100;2026-12-25;Éva\n";
    assert_eq!(scratch.read("r"), saved);
}

#[test]
fn a_ranking_with_a_heading_in_a_page_is_left_untouched() {
    let (scratch, ranking) = (Scratch::new(), b"prize;date;name;oszt\xe1ly\r\n");
    scratch.write("r", ranking);
    let run = scratch.sh(&format!("{EVA_WINS} --ranking r"));
    run.assert_fails("the file is left untouched");
    assert_gives_the_cures(&run, 1);
    assert_eq!(fs::read(scratch.path("r")).unwrap(), ranking);
}

#[test]
fn a_history_is_left_untouched_until_its_page_is_named() {
    let scratch = Scratch::new();
    let history = b"Questions that millionaire has asked\r\n1;Gy\xf5r?;w;x;y;z;b\r\n";
    scratch.write("h", history);
    let run = scratch.sh(&format!("{EVA_WINS} --history h"));
    run.assert_fails("the file is left untouched");
    assert_gives_the_cures(&run, 2);
    assert_eq!(fs::read(scratch.path("h")).unwrap(), history);
    if has_tools(&["iconv"]) {
        scratch.sh(&format!("{EVA_WINS} --history h --encoding cp1250")).ok();
        assert!(scratch.read("h").contains("\n1;Győr?;w;x;y;z;b\n"), "{}", scratch.read("h"));
    }
}
