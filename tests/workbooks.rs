//! Workbooks, with the feature `excel` and without it. `fixtures/README.md` describes the files.

use crate::support::{Run, sh};

fn check(name: &str) -> Run {
    sh(&format!("cd tests/fixtures/workbooks; ulimit -v 100000; millionaire check {name}"))
}

#[cfg(not(feature = "excel"))]
#[test]
fn without_the_feature_the_message_gives_both_remedies() {
    for name in ["values.xlsx", "values.xls", "shown.ods", "workbook-named.csv"] {
        check(name)
            .assert_fails("save it as CSV UTF-8, or install Parlour with `--features excel`");
    }
}

#[cfg(feature = "excel")]
mod with_the_feature {
    use super::*;
    use crate::support::Scratch;

    const COLOUR: &str = "1;Which is a colour?;Red;Run;Rat;Rug;a\n";

    /// Asserts the status, the good rows, and a part of each line before the two of the summary.
    #[track_caller]
    fn assert_reads(name: &str, status: i32, rows: &str, remarks: &[&str]) {
        let run = check(name);
        assert_eq!((run.status, &*run.stdout), (status, rows), "{}", run.stderr);
        assert_eq!(run.stderr.lines().count(), remarks.len() + 2, "{}", run.stderr);
        for (line, remark) in run.stderr.lines().zip(remarks) {
            assert!(line.contains(remark), "{line}");
        }
    }

    #[test]
    fn values_read_as_the_sheet_shows_them() {
        let rows = "1;Numbers?;1945;3.14;0.3;1,234,567;a\n\
            3;Dates?;1/4/24;12:00;noon;never;a\n\
            4;Formulas?;42;forty;TRUE;FALSE;a\n\
            5;Formats?;1/2;$5.00;half;five;a\n\
            6;\"Two lines; and a comma, too?\";a;b;c;d;a\n";
        let remarks = [
            "values.xlsx:2: sheet \"Values\": options B and C are the same",
            "values.xlsx:3: sheet \"Values\": note: option A is \"1/4/24\", a date or time, \
            which a spreadsheet may have made of typed text (and 1 more like it)",
            "values.xlsx:7: sheet \"Values\": option B is an error",
        ];
        assert_reads("values.xlsx", 1, rows, &remarks);
        let play = sh("millionaire --seed 1 --questions tests/fixtures/workbooks/values.xlsx");
        assert!(play.stderr.contains("2 faulty rows skipped"), "{play:?}");
    }

    #[test]
    fn formats_styled_runs_and_merged_cells_read_as_they_are_shown() {
        let rows = "1;Root of two & more?;1.41;1.50;2.00;3.00;a\n\
            1;An eighth?;13%;25%;50%;80%;a\n\
            3;When?;1789-07-14;never;now;soon;b\n";
        let remarks = [
            "header",
            ":5: sheet \"Quiz\": note: option A is \"1789-07-14\"",
            "\"Drafts\" is skipped: it is hidden",
            "--columns question,a,b,c,d,answer,level is assumed",
            "1 hidden row is left out",
            "reach only 3",
        ];
        assert_reads("shown.xlsx", 0, rows, &remarks);
        assert_reads("shown.ods", 0, rows, &remarks);
    }

    #[test]
    fn an_xls_file_has_its_number_formats_too() {
        let remarks = ["title", "column 3", "a date or time"];
        assert_reads("values.xls", 0, "1;Melyik a nyerő?;1945;7.5%;1/4/24;TRUE;a\n", &remarks);
    }

    #[test]
    fn each_kind_of_workbook_plays_as_it_looks() {
        let rows = "1;What is 🎲 10³?;30;100;1000;103;c\n\
            2;Which is water?;H₂O;2^(n/q);Sand;Air;a\n\
            3;The capital of Hungary?;Vienna;Budapest;Prague;Rome;b\n\
            8;Which is double?;100%;200%;300%;400%;b\n\
            9;Which is a third?;1/3;July 1969;3:59;£1,000,000;a\n\
            11;Does it show this?;Yes;No;Maybe;Never;a\n";
        let left_out = "2 struck-out questions and 2 hidden rows are left out";
        let remarks = [
            "header",
            ":8: sheet \"Quiz\": option B is struck out",
            "a date or time",
            "header",
            "sheet \"Scores\" is skipped, as its header is another table's",
            left_out,
        ];
        for name in ["looks.xlsx", "looks.ods", "looks.xls"] {
            assert_reads(name, 1, rows, &remarks);
        }
        let play = sh("millionaire --seed 1 --questions tests/fixtures/workbooks/looks.xlsx");
        assert!(play.stderr.contains(left_out), "{play:?}");
    }

    #[test]
    fn a_hidden_row_is_left_out_whatever_hid_it() {
        let rows = "1;Shown under idle buttons?;w;x;y;z;a\n";
        let remarks = ["header", "\"Table\" is skipped", "3 hidden rows are left out"];
        assert_reads("filters.xlsx", 0, rows, &remarks);
    }

    #[test]
    fn a_font_or_a_style_with_two_branches_counts_once() {
        let rows = "1;Which is half a dollar?;$0.50;50%;$5.00;5%;a\n";
        assert_reads("alternate-content.xlsx", 0, rows, &["1 struck-out question is left out"]);
    }

    #[test]
    fn a_0_that_libreoffice_may_have_saved_for_a_text_is_not_played() {
        let rows = "1;In the format General?;42 km;x;y;z;a\n1;A number?;42.00;0;y;z;a\n";
        let fault = "option A is a formula saved as 0";
        assert_reads("text-formulas.xls", 1, rows, &[fault, fault]);

        // From another program, such a 0 is a 0.
        let scratch = Scratch::new();
        let mut bytes = fixture(&scratch, "text-formulas.xls");
        let author = bytes.windows(7).position(|name| name == b"\x04\0\0Calc").unwrap();
        bytes[author + 3..][..4].copy_from_slice(b"Anna");
        scratch.write("other", bytes);
        assert!(scratch.sh("millionaire check other").ok().contains("text?;0;x;y;z;a\n"));
    }

    #[test]
    fn in_xls_a_formula_that_was_never_calculated_is_not_0() {
        let scratch = Scratch::new();
        let mut bytes = fixture(&scratch, "formula.xls");
        // xlwt saves an empty text as the result. Other libraries save 0, and ask to calculate it.
        let result =
            bytes.windows(8).position(|result| result == b"\x03\0\0\0\0\0\xff\xff").unwrap();
        bytes[result..][..9].copy_from_slice(b"\0\0\0\0\0\0\0\0\x02");
        scratch.write("zero", bytes);
        let run = scratch.sh("millionaire check zero");
        assert!(run.stdout == COLOUR && run.stderr.contains("never calculated"), "{run:?}");
    }

    #[test]
    fn every_visible_sheet_with_a_good_row_is_read_in_order() {
        let remarks = [
            ":1: sheet \"Round 1\": note: skipped as a title",
            ":3: sheet \"Round 1\": note: skipped as a title",
            ":4: sheet \"Round 1\": note: the table is taken to start in column 3",
            ":1: sheet \"Round 2\": repeats row 4 of sheet \"Round 1\"",
            ":3: sheet \"Round 2\": the key is empty",
            "\"Rules\" is skipped: it has no good row: in row 1, the question is empty",
            "\"Drafts\" is skipped: it is hidden",
            "reach only 2",
        ];
        assert_reads("sheets.xlsx", 1, &format!("{COLOUR}2;Melyik a nyerő?;ő;ű;ö;ü;b\n"), &remarks);
    }

    #[test]
    fn a_formula_that_was_never_calculated_makes_its_row_faulty() {
        let remarks =
            ["option A is a formula that was never", "the level is a formula that was never"];
        assert_reads("unsaved-formula.xlsx", 1, COLOUR, &remarks);
        assert_reads(
            "uncalculated.xlsx",
            1,
            &format!("{COLOUR}1;Nothing?;0;1;2;3;a\n"),
            &remarks[..1],
        );
    }

    #[test]
    fn a_sheet_in_another_layout_is_never_misread_or_dropped_in_silence() {
        for name in ["reordered-sheet.xlsx", "reversed-sheet.xlsx", "mixed-keys.xlsx"] {
            check(name).assert_fails("give all sheets the same columns");
        }
        for name in ["other-layout-sheet.xlsx", "doubtful-sheet.xlsx"] {
            let play =
                sh(&format!("millionaire --seed 1 --questions tests/fixtures/workbooks/{name}"));
            assert!(play.stderr.contains("is skipped, as it has another layout"), "{play:?}");
        }
    }

    #[test]
    fn the_content_tells_the_kind_of_file() {
        assert_reads("workbook-named.csv", 0, COLOUR, &[]);
        assert_reads("- < opendocument.ods", 0, COLOUR, &[]);
        assert_reads("- < workbook-named.csv", 0, COLOUR, &[]);
    }

    #[test]
    fn what_a_spreadsheet_overlooks_does_no_harm() {
        assert_reads("loose-parts.xlsx", 0, COLOUR, &["\"Macros\" is skipped: it is hidden"]);
        assert_reads("inner-comment.ods", 0, COLOUR, &[]);
    }

    #[test]
    fn a_far_stray_cell_takes_no_memory() {
        assert_reads("stray-cell.xlsx", 0, COLOUR, &[":1048576: sheet \"Quiz\": note: skipped"]);
        check("stray-cell.xls").assert_fails("stray cell");
    }

    #[test]
    fn what_cannot_be_opened_is_refused_with_advice() {
        check("truncated.xlsx").assert_fails("damaged or cut short");
        check("password.xlsx").assert_fails("save a copy without one");
    }

    fn fixture(scratch: &Scratch, name: &str) -> Vec<u8> {
        std::fs::read(scratch.path("tests/fixtures/workbooks").join(name)).unwrap()
    }

    #[test]
    fn a_workbook_past_the_unpacked_limit_is_refused_unread() {
        let scratch = Scratch::new();
        let mut bytes = fixture(&scratch, "values.xlsx");
        // An entry of the archive's directory has its unpacked size 24 bytes in.
        let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        bytes[entry + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
        scratch.write("bomb", bytes);
        scratch.sh("ulimit -v 100000; millionaire check bomb").assert_fails("1 GiB");
    }

    #[test]
    fn a_small_workbook_that_unpacks_to_a_flood_is_refused_in_bounded_memory() {
        for (name, limit) in [
            ("huge-cell.xlsx", "a cell is larger than the limit of 4 MiB"),
            ("huge-text.xlsx", "256 MiB of text"),
            ("huge-text.xls", "256 MiB of text"),
            ("huge-text.ods", "256 MiB of text"),
        ] {
            let command = format!("millionaire check tests/fixtures/workbooks/{name}");
            sh(&format!("ulimit -v 1048576; {command}")).assert_fails(limit);
        }
    }

    /// Checks copies of a workbook, each with one bit flipped, and gives each run and its place.
    fn check_damaged(name: &str, step: usize) -> impl Iterator<Item = (usize, Run)> {
        let scratch = Scratch::new();
        let whole = fixture(&scratch, name);
        (4..whole.len()).step_by(step).map(move |place| {
            let mut bytes = whole.clone();
            bytes[place] ^= 1 << (place % 8);
            scratch.write("damaged", bytes);
            (place, scratch.sh("millionaire check damaged"))
        })
    }

    #[test]
    fn damage_never_gets_past_a_checksum() {
        for (name, step) in [("values.xlsx", 53), ("shown.ods", 127)] {
            let rows = check(name).stdout;
            for (place, run) in check_damaged(name, step) {
                // No checksum covers the name of a part. If the styles are lost, rows are faulty.
                let has_lost_styles =
                    run.stderr.contains("has a number format that cannot be shown")
                        && run.stdout.lines().all(|row| rows.contains(row));
                let is_safe = run.status == 2 || run.stdout == rows || has_lost_styles;
                assert!(is_safe && !run.stderr.contains("panick"), "{name}, {place}: {run:?}");
            }
        }
    }

    /// An `.xls` file has no checksum, so damage may change its texts.
    #[test]
    fn a_damaged_xls_file_gives_a_refusal_or_a_sound_bank() {
        let (scratch, mut refused) = (Scratch::new(), 0);
        for (place, run) in check_damaged("looks.xls", 101) {
            if run.status == 2 {
                assert!(run.stderr.starts_with("millionaire: damaged: "), "{place}: {run:?}");
                refused += 1;
            } else {
                assert!(run.status < 2 && !run.stderr.contains("panick"), "{place}: {run:?}");
                scratch.write("copy", &run.stdout);
                assert_eq!(scratch.sh("millionaire check copy").ok(), run.stdout, "{place}");
            }
        }
        assert!(refused > 0);
    }
}
