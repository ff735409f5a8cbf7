"""Tests `scripts/gradebook` on made-up downloads. `gradebook.rs` runs each class."""

import csv
import io
import os
import random
import shlex
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCORE_HEADER = "submission\tscore\tnegatives\tnote\n"
MOODLE_HEADER = (
    "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments\n"
)
CANVAS_HEADER = "Student,ID,Section,Four (301)\n    Points Possible,,,10.00\n"
csv.field_size_limit(1 << 20)


def rows_of(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


class Case(unittest.TestCase):
    """Each test starts in an empty folder."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(scratch.name)

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode() if isinstance(text, str) else text)

    def write_zip(self, name, files, method=zipfile.ZIP_DEFLATED, day=1):
        with zipfile.ZipFile(name, "w") as archive:
            for path, text in files.items():
                archive.writestr(zipfile.ZipInfo(path, (2025, 3, day, 9, 0, 0)), text, method)

    def read_zip(self, name):
        with zipfile.ZipFile(name) as archive:
            return {path: archive.read(path).decode() for path in archive.namelist()}

    def work(self):
        """The files in the students' folders."""
        paths = (path.relative_to("class") for path in Path("class").rglob("*") if path.is_file())
        return {str(p): Path("class", p).read_text() for p in paths if ".receipts" not in p.parts}

    def start(self, arguments):
        command = [sys.executable, ROOT / "scripts/gradebook", *shlex.split(arguments)]
        run = subprocess.run(command, capture_output=True, check=False)
        return run.returncode, run.stdout.decode(), run.stderr.decode()

    def succeed(self, arguments):
        status, printed, self.told = self.start(arguments)
        self.assertEqual(status, 0, self.told)
        return printed

    def assert_refused(self, arguments, cause):
        status, printed, told = self.start(arguments)
        self.assertEqual((status, printed, told.count("\n")), (2, "", 1), told)
        self.assertIn(cause, told)

    def unpack(self, files, day=1):
        self.write_zip("download.zip", files, day=day)
        self.fresh = self.succeed("unpack download.zip class").split()
        return self.work()


class Unpack(Case):
    def test_each_layout_of_moodle(self):
        work = self.unpack(
            {
                "Zoë Ó, Jr._1_assignsubmission_file/src/main-1.py": "a",
                "Zoë Ó, Jr._1_assignsubmission_onlinetext/onlinetext.html": "b",
                "Bo_2_assignsubmission_file_/_init.py": "c",
                "Cy_3_assignsubmission_file_four.c": "d",
                "zipped_again/.-=_4_assignsubmission_file/Bo_2_assignsubmission_file/x.c": "e",
                "__MACOSX/Bo_2_assignsubmission_file_/._init.py": "",
                "notes\x1b[2J.txt": "",
            }
        )
        expected = {
            "Zoë-Ó-Jr_1/src/main-1.py": "a",
            "Zoë-Ó-Jr_1/onlinetext/onlinetext.html": "b",
            "Bo_2/_init.py": "c",
            "Cy_3/four.c": "d",
            "student_4/Bo_2_assignsubmission_file/x.c": "e",
        }
        self.assertEqual(work, expected)
        self.assertIn("notes?[2J.txt: left out", self.told)

    def test_the_names_of_canvas(self):
        places = {
            "ada_11_501_main-1.py": "ada_11/main.py",
            "ada_11_502_my_1_2_helper-12.tar.gz": "ada_11/my_1_2_helper.tar.gz",
            "ada_11_502_a-0f8fad5b-d9cb-469f-a165-70867728950e.h": "ada_11/a.h",
            "bo_LATE_12_503_part-1.c": "bo_12/part-1.c",
            "bo_LATE_12_504_part-2.c": "bo_12/part-2.c",
            "bo_LATE_12_505_four-2024.c": "bo_12/four-2024.c",
            "student_2_15_506_four.c": "student-2_15/four.c",
            "student_3_LATE_16_507_1_four.c": "student-3_16/1_four.c",
            "cy_2004_17_508_four.c": "cy-2004_17/four.c",
            "di_18_509_20231234_four.c": "di_18/20231234_four.c",
            "ed_19_510_x_11_assignsubmission_file_a.c": "ed_19/x_11_assignsubmission_file_a.c",
            "flo_20_text.html": "flo_20/text.html",
            "student_4_21_link.html": "student-4_21/link.html",
            "gil_220_511_text.html": "gil_220/text.html",
            "LATE_anon_12345_512_1_four.c": "student_anon_12345/1_four.c",
        }
        self.assertEqual(self.unpack(places), {place: place for place in places.values()})
        late = [line.split(": ")[1] for line in self.told.splitlines() if line.endswith(" late")]
        self.assertEqual(late, ["class/bo_12", "class/student-3_16", "class/student_anon_12345"])

    def test_a_third_number_with_no_other_file_to_go_by(self):
        places = {
            "student_2_15_505_four.c": "student-2_15/four.c",
            "ada_16_506_1_four.c": "ada_16/1_four.c",
            "bo_4017_507_20231234_four.c": "bo_4017/20231234_four.c",
        }
        self.assertEqual(self.unpack(places), {place: place for place in places.values()})

    def test_a_name_in_utf8_without_the_flag(self):
        self.write_zip("download.zip", {"zoXX_11_501_four.c": "a"})
        plain = Path("download.zip").read_bytes()
        self.write("download.zip", plain.replace(b"zoXX", "zoë".encode()))
        self.succeed("unpack download.zip class")
        self.assertEqual(self.work(), {"zoë_11/four.c": "a"})

    def test_a_later_download_replaces_only_the_work_that_changed(self):
        same = {"bo_12_503_main.rb": "b"}
        self.unpack({"ada_11_501_main.c": "1", "ada_11_502_a.h": "1", "cy_13_504_a.c": "c", **same})
        self.write("class/bo_12/run", "the teacher's")
        self.write("class/ada_11/main.c", "mended")
        work = self.unpack({"kingada_LATE_11_601_main-1.py": "2", **same})
        expected = {
            "kingada_11/main.py": "2",
            ".earlier/ada_11.1/main.c": "mended",
            ".earlier/ada_11.1/a.h": "1",
            "bo_12/main.rb": "b",
            "bo_12/run": "the teacher's",
            "cy_13/a.c": "c",
        }
        self.assertEqual(work, expected)
        self.assertEqual(self.fresh, ["class/kingada_11"])
        self.assertRegex(self.told, "class/kingada_11: .* is now class/.earlier/ada_11.1")
        self.assertIn("class/cy_13: not in this download", self.told)

    def test_every_earlier_folder_is_kept(self):
        for day, text in enumerate("aba", 1):
            work = self.unpack({"Ada_1_assignsubmission_file/f": text}, day)
        self.assertEqual(
            work, {".earlier/Ada_1.1/f": "a", ".earlier/Ada_1.2/f": "b", "Ada_1/f": "a"}
        )

    def test_a_new_name_is_not_new_work(self):
        self.unpack({"anon_12345_assignsubmission_file/f": "a"}, day=1)
        self.write("class/anon_12345/notes", "mine")
        for name, day in [("King", 2), ("anon", 1)]:
            work = self.unpack({f"{name}_12345_assignsubmission_file/f": "a"}, day)
            self.assertEqual(work, {"King_12345/f": "a", "King_12345/notes": "mine"})
            self.assertEqual(self.fresh, [])

    def test_an_older_download_replaces_nothing(self):
        ada, bo = "Ada_1_assignsubmission_file/f", "Bo_2_assignsubmission_file/f"
        self.unpack({ada: "new"}, day=1)
        self.unpack({ada: "new"}, day=3)
        work = self.unpack({ada: "old", bo: "b"}, day=2)
        self.assertEqual((work, self.fresh), ({"Ada_1/f": "new", "Bo_2/f": "b"}, ["class/Bo_2"]))
        self.assertIn("class/Ada_1: kept, since the download is older", self.told)

    def test_older_work_is_known_where_the_dates_are_the_same(self):
        ada = "Ada_1_assignsubmission_file/f"
        self.unpack({ada: "old"})
        before = self.unpack({ada: "new", "bo_2_602_f": "new"})
        self.assertEqual(self.unpack({ada: "old", "bo_2_502_f": "old"}), before)

    def test_a_receipt_needs_no_date(self):
        self.write("class/ada_11/f", "mended")
        self.write("class/.receipts/ada_11", "ada_11_501_feedback.txt\n3904355907 1 f")
        self.assertEqual(self.unpack({"ada_11_401_f": "older"}), {"ada_11/f": "mended"})
        self.assertEqual(self.unpack({"ada_11_501_f": "a"}), {"ada_11/f": "mended"})

    def test_a_folder_that_unpack_did_not_make_stays(self):
        self.write("class/ada_11/notes", "mine")
        self.write_zip("download.zip", {"ada_11_501_four.c": ""})
        self.assert_refused("unpack download.zip class", "class/ada_11: unpack did not make it")
        self.assertEqual(self.work(), {"ada_11/notes": "mine"})

    def test_a_file_with_an_odd_name_gets_a_plain_one(self):
        bo = "Bo_2_assignsubmission_file/"
        places = {
            "Ada_1_assignsubmission_file/four.c": "Ada_1/four.c",
            bo + "../../../up.c": "Bo_2/file1_.._.._.._up.c",
            bo + "..\\..\\..\\up.c": "Bo_2/file2_.._.._.._up.c",
            bo + "/root.c": "Bo_2/file1__root.c",
            bo + "c:four.c": "Bo_2/file1_c_four.c",
            bo + "a": "Bo_2/a",
            bo + "a/b": "Bo_2/file1_a_b",
            bo + "a" * 300 + ".c": f"Bo_2/file1_{'a' * 58}.c",
            bo + "d/" * 1500 + "e.c": f"Bo_2/file1__{'d_' * 28}e.c",
            "cy_3_502_..": "cy_3/file1_..",
            "cy_3_503_two\nlines.c": "cy_3/two\nlines.c",
        }
        self.assertEqual(self.unpack(places), {place: place for place in places.values()})
        self.assertRegex(self.told, "Bo_2: 'c:four.c' .* so it is file1_c_four.c")
        self.assertEqual(sorted(os.listdir()), ["class", "download.zip"])

    def test_a_bad_download_changes_nothing(self):
        before = self.unpack({"ada_1_501_a.c": "old"})
        files = {"ada_1_601_a.c": "new", "bo_2_602_a.c": "whole"}
        self.write_zip("download.zip", files, zipfile.ZIP_STORED)
        self.write("download.zip", Path("download.zip").read_bytes().replace(b"whole", b"wrong"))
        self.assert_refused("unpack download.zip class", "cannot be read as a zip file")
        self.assertEqual(self.work(), before)

    def test_what_is_no_download_or_too_large_is_refused(self):
        self.write("page.zip", "<html>Please log in</html>")
        self.write_zip("other.zip", {"four.c": ""})
        self.write_zip("bzip2.zip", {"ada_1_501_four.c": ""}, zipfile.ZIP_BZIP2)
        self.write_zip("many.zip", {str(n): "" for n in range(100_001)}, zipfile.ZIP_STORED)
        with zipfile.ZipFile("large.zip", "w") as archive:
            archive.writestr("ada_1_501_film.mp4", "")
            archive.infolist()[0].file_size = 3 << 30
        for name, cause in [
            ("missing.zip", "missing.zip: No such file"),
            ("page.zip", "page.zip: cannot be read as a zip file"),
            ("other.zip", "no file in it is named as"),
            ("bzip2.zip", "compressed by a method"),
            ("many.zip", "more than 100,000 files"),
            ("large.zip", "over 2 GiB; take out ada_1_501_film.mp4"),
        ]:
            self.assert_refused(f"unpack {name} class", cause)
        self.assertFalse(Path("class").exists())

    def test_a_damaged_download_gives_no_traceback(self):
        self.write_zip("good.zip", {"zoë_11_501_four.c": "int main() {}" * 9})
        chance = random.Random(1)
        for index in range(20):
            damaged = bytearray(Path("good.zip").read_bytes())
            for _ in range(3):
                damaged[chance.randrange(len(damaged))] = chance.randrange(256)
            self.write("damaged.zip", damaged)
            status, _, told = self.start(f"unpack damaged.zip class{index}")
            self.assertTrue(status == 0 or (status, told.count("\n")) == (2, 1), told)


class Fill(Case):
    def fill(self, table, sheet, arguments):
        self.write("table", table)
        self.write("sheet", sheet)
        return self.succeed(f"fill table sheet {arguments}")

    def test_moodle_gets_only_the_marks_that_change(self):
        date = "Monday, 3 March 2025, 9:00 AM"
        sheet = (
            f"\ufeff{MOODLE_HEADER}"
            'Participant 120,"Zoë ""Z"" Ó, Jr.",,7.13,20.00,-,a;b;c;d;e;f;g\n'
            f'Participant 1201,Győző,,,20.00,"{date}","two\r\nlines{"é" * 200_000}"\n'
        )
        expected = [
            ["Identifier", "Grade", "Last modified (grade)"],
            ["Participant 1201", "17.00", date],
        ]
        for name in ["class/Győző_1201/", "Győző_1201_assignsubmission_file_"]:
            table = f"{SCORE_HEADER}{name}\t85\t0\t\nZoë_120\t85\t0\t\n"
            self.assertEqual(rows_of(self.fill(table, sheet, "Grade")), expected)

    def test_a_worksheet_in_another_language(self):
        for date in ["-", "Montag, 3. März 2025, 09:00", "2025年 03月 3日(月曜日) 09:00"]:
            sheet = (
                "ID;Name;Bewertung;Bestwertung;Änderbar;Abgegeben;Text;Bewertet;Kommentar\n"
                f"Teilnehmer/in7;Ö, A;;7,50;Ja;1. März 2025, 10:00;x;{date};Gut für 2025\n"
            )
            printed = self.fill("a_7\t2\t3\tb: WA: x\n", sheet, "Bewertung")
            self.assertEqual(printed, f"ID;Bewertung;Bewertet\r\nTeilnehmer/in7;5.00;{date}\r\n")
            self.assertEqual("tick the box" in self.told, date != "-")

    def test_a_scale_is_refused_in_any_language(self):
        self.write("table", "a_7\t2\t3\t\n")
        for header in ["Identifier,Full name,Grade,Scale", "ID,Nom,Grade,Barème"]:
            for labels in ["Fail\nPass", "1\n2\n3"]:
                self.write("sheet", f'{header},Date\nParticipant 7,A,,"{labels}",-\n')
                self.assert_refused("fill table sheet Grade --out-of 3", "on a scale")

    def test_teams_are_refused_in_any_language(self):
        sheet = (
            "ID,Name,Anmeldename,Gruppe,Note,Bestwertung,Bewertet\n"
            "Teilnehmer/in7,Ada,ada,Ada's Team,,10,-\n"
        )
        self.assertIn("5.00", self.fill("class/Ada_7\t1\t2\t\n", sheet, "Note"))
        for team in ["class/Adas-Team_7", "class/Adas-Team_8", "Adas Team_7_assignsubmission_file"]:
            self.write("table", f"{team}\t1\t2\t\n")
            self.assert_refused("fill table sheet Note", "work in groups")

    def test_a_draft_is_listed(self):
        sheet = (
            f"{MOODLE_HEADER}Participant 1,A,Draft (not submitted) - 2 days late,,10,-,\n"
            "Participant 2,B,Submitted for grading,,10,-,\n"
        )
        self.fill("A_1\t1\t2\t\nB_2\t1\t2\t\n", sheet, "Grade")
        self.assertRegex(self.told, "A_1: it is a draft.*\n.*A_1: handed in 2 days late")
        self.assertNotIn("B_2", self.told)

    def test_a_sheet_past_the_size_is_refused(self):
        self.write("table", "a_7\t2\t3\t\n")
        self.write("sparse", "a," * 100_000 + "\nParticipant 7" * 100_000)
        for sheet in ["/dev/zero", "sparse"]:
            self.assert_refused(f"fill table {sheet} Grade", "larger than 20 MiB")

    def test_canvas_gets_no_other_assignment_s_column(self):
        export = (
            "LastName;FirstName;ID;SIS Login ID;Section;Notes;Quiz (7);Four (301);Final Score\n"
            ";;;;;;;Manual Posting;\n"
            "    Points Possible;;;;;;5,00;10,00;(read only)\n"
            "Two;Student;2;s2;A;;4,00;;80\n"
            "Average;;;;;;4,50;;85\n"
            '"Ó; Jr.";Student_2;15;s15;A;shy;5,00;;90\n'
        )
        expected = (
            "LastName;FirstName;ID;SIS Login ID;Section;Four (301)\r\n"
            ";;;;;Manual Posting\r\n"
            "    Points Possible;;;;;10,00\r\n"
            '"Ó; Jr.";Student_2;15;s15;A;6.67\r\n'
        )
        for column in ["'Four (301)'", "four"]:
            printed = self.fill("flat/student_2_15_505_four.c\t2\t3\t\n", export, column)
            self.assertEqual(printed, expected)
        printed = self.fill("a_15\t2\t3\t\n", export.replace("Section", "SECTION "), "Four")
        self.assertEqual(printed, expected.replace("Section", "SECTION "))

    def test_which_marks_are_entered_and_which_are_replaced(self):
        # The score, the mark in the sheet, the mark that `fill` prints, and that with `--replace`.
        cases = [
            ("0", "", "0.00", "0.00"),
            ("", "", None, None),
            ("", "6", None, None),
            ("70", "9.5", None, "7.00"),
            ("70", "7", None, None),
            ("70", "0", None, "7.00"),
            ("70", "EX", None, None),
            ("70", "N/A", None, None),
        ]
        table = SCORE_HEADER + "anon_00000_501_a.c\t50\t\t\nstranger_99\t50\t\t\nada\t50\t\t\n"
        table += "".join(f"s_{n}\t{case[0]}\t\tthe cause\n" for n, case in enumerate(cases))
        sheet = CANVAS_HEADER + "".join(f"S,{n},A,{case[1]}\n" for n, case in enumerate(cases))
        for flag, index, difference in [("", 2, "kept 9.5"), ("--replace", 3, "replaced 9.5")]:
            rows = rows_of(self.fill(table, sheet, f"Four {flag}"))[2:]
            expected = {n: case[index] for n, case in enumerate(cases) if case[index]}
            self.assertEqual({int(row[1]): row[3] for row in rows}, expected)
            self.assertIn(f"s_3: {difference}", self.told)
            self.assertIn("s_1: not entered, since it has no score: the cause", self.told)
            self.assertEqual(self.told.count("no student in the sheet has its id"), 3)
            self.assertNotIn("s_4", self.told)

    def test_full_marks_are_asked_for_only_if_the_sheet_has_none(self):
        for sheet, column in [
            ("Identifier,Grade\nParticipant 7,\n", "Grade"),
            ("Student,ID,Section,Four (1)\nPoints Possible,,,0.00\nA,7,A,\n", "Four"),
        ]:
            printed = self.fill("a_7\t1\t8\t\n", sheet, f"{column} --out-of 5")
            self.assertEqual(rows_of(printed)[-1][-1], "0.63")
            self.assert_refused(f"fill table sheet {column}", "add --out-of POINTS")
        self.write("sheet", CANVAS_HEADER + "A,7,A,\n")
        self.assert_refused("fill table sheet Four --out-of 5", "are 10.00, and not 5")

    def test_a_bad_table_is_refused(self):
        self.write("sheet", CANVAS_HEADER + "A,15,A,\n")
        for table, cause in [
            ("", "table: it is empty"),
            (
                "a_15\t1\t2\t\nb/a_LATE_15_505_x.c\t2\t2\t\n",
                "one student has different scores in a_15 and",
            ),
            ("a_15\t1\tWA\tline 1\n", "line 1: not a row of judge"),
            ("a_15\t85\t10\t10\t10\tnote\n", "line 1: not a row of judge"),
            ("a_15\t0\t0\t\n", "line 1: not a row of judge"),
            (SCORE_HEADER + "a_15\t101\t\t\n", "line 2: '101' is not a score from 0 to 100"),
            (SCORE_HEADER + "a_15\tNaN\t\t\n", "line 2: 'NaN' is not a score"),
            ("a_16\t1\t2\t\n", "none of the students' ids in table"),
        ]:
            self.write("table", table)
            self.assert_refused("fill table sheet Four", cause)

    def test_a_bad_sheet_is_refused(self):
        self.write("table", "a_15\t1\t2\t\n")
        for sheet, cause in [
            ("\n", "sheet: it is empty"),
            ((CANVAS_HEADER + "Zoë,15,A,\n").encode("cp1252"), "save it as CSV UTF-8"),
            (CANVAS_HEADER + '"A,15,A,\n', "line 3: it is not valid CSV"),
            (CANVAS_HEADER + "King, Ada,15,A,7\n", "line 3 has more cells"),
            (CANVAS_HEADER + "A,15,A,\nB,15,A,\n", "line 4 is a second row for student 15"),
            ("First name,Four\nAda,\n", "line 2: 'Ada' is not a student's id"),
            ("Identifier,Group,Four\nParticipant 15,A,\n", "work in groups"),
            (
                "Student,ID,Section,Five (1)\n",
                "no column for marks named 'Four'; it has 'Five (1)'",
            ),
            ("Student,ID,Section,Four (1),Four (2)\n", "several columns fit 'Four'"),
        ]:
            self.write("sheet", sheet)
            self.assert_refused("fill table sheet Four", cause)


class Feedback(Case):
    def page(self, name, owner, age=0, mark=1):
        self.write(f"pages/{name}.txt", f"class/ada_11: {name}\n")
        self.write(f"pages/{name}.runs/mark.tsv", f"{owner}\t{mark}\t2\n")
        time = Path(f"pages/{name}.txt").stat().st_mtime + 100 - age
        os.utime(f"pages/{name}.txt", (time, time))

    def pack(self):
        """The name of the page under each name in the zip."""
        self.succeed("feedback class pages feedback.zip")
        return {name: text.split()[1] for name, text in self.read_zip("feedback.zip").items()}

    def test_each_student_gets_their_own_newest_page_or_none(self):
        names = ["ada_11_501_a.c", "student_2_LATE_15_502_a.c", "bo_12_503_a.c", "cy_13_504_a.c"]
        self.unpack(dict.fromkeys([*names, "di_14_text.html"], ""))
        self.page("newest", "./class/ada_11/")
        self.page("old", "class/ada_11", age=50)
        self.page("numbered", os.path.abspath("class/student-2_15"))
        self.write_zip("last-week.zip", {"bo_12_403_a.c": "other"})
        self.succeed("unpack last-week.zip last-week/class")
        self.page("other-assignment", "last-week/class/bo_12")
        self.page("earlier-attempt", "class/cy_13", age=200)
        self.page("typed", "class/di_14")
        self.write("pages/without-a-mark.txt", "class/bo_12: 1 of 2\n")
        expected = {"ada_11_501_feedback.txt": "newest", "student_15_502_feedback.txt": "numbered"}
        self.assertEqual(self.pack(), expected)
        self.assertRegex(
            self.told, "bo_12: .* no page.*\n.*cy_13: .* older.*\n.*di_14: .* uploaded"
        )

    def test_a_copy_counts_only_where_it_is_clear_that_it_should(self):
        self.unpack({"ada_1_501_a.c": "", "bo_2_502_a.c": "", "cy_3_503_a.c": ""})
        self.page("unmarked", "class/ada_1", mark="")
        self.page("mended", "mended/ada_1", age=50)
        self.page("low", "class/bo_2", mark=1)
        self.page("high", "mended/bo_2", mark=2)
        self.page("unbuilt", "class/cy_3", mark="")
        self.page("earlier-attempt", "mended/cy_3", age=200)
        mended = {"ada_1_501_feedback.txt": "mended"}
        self.assertEqual(self.pack(), mended | {"cy_3_503_feedback.txt": "unbuilt"})
        self.assertRegex(self.told, "bo_2: no feedback, since its scores differ in .*high.txt")

        self.page("nameless", "copy.c")
        self.assertEqual(self.pack(), mended)
        self.assertRegex(self.told, "cy_3: no feedback, .*nameless.txt .* may be for a copy")

    def test_a_page_stays_with_a_student_who_changes_their_name(self):
        self.unpack({"Ada_1_assignsubmission_file/a.c": ""})
        self.page("own", "class/Ada_1", age=100)
        self.unpack({"King_1_assignsubmission_file/a.c": ""})
        self.assertEqual(self.pack(), {"King_1_assignsubmission_file/feedback.txt": "own"})

    def test_moodle_gets_the_names_of_its_download(self):
        self.unpack({"A B_1_assignsubmission_file/a.c": "", "C_2_assignsubmission_file_a.c": ""})
        self.page("first", "class/A-B_1")
        self.page("second", "class/C_2")
        expected = {
            "A B_1_assignsubmission_file/feedback.txt": "first",
            "C_2_assignsubmission_file_/feedback.txt": "second",
        }
        self.assertEqual(self.pack(), expected)

    def test_what_cannot_be_packed_is_refused(self):
        self.unpack({"ada_11_501_a.c": ""})
        self.page("other", "elsewhere/ada_11")
        self.assert_refused("feedback pages class out.zip", "pages: it has no students' folders")
        self.assert_refused("feedback class missing out.zip", "missing: No such file")
        self.assert_refused("feedback class class out.zip", "it has no page with a mark.tsv")
        self.assert_refused("feedback class pages out.zip", "no page in it is for class")
        self.page("own", "class/ada_11")
        self.assert_refused("feedback class pages download.zip", "is not feedback")
        self.assertEqual(self.read_zip("download.zip"), {"ada_11_501_a.c": ""})
        self.assertFalse(Path("out.zip").exists())


class ThereAndBack(Case):
    """Ada hands in again, Bo is late, Cy has won an appeal, Di is excused, and Ed has no score."""

    RIGHT = (ROOT / "tests/solutions/four.c").read_text()
    WRONG = RIGHT.replace("return 9 + name_length", "return 6 + name_length")

    def follow_manual(self, service):
        """Runs the manual's commands, and gives the marks by student and the pages by name."""
        manual = (ROOT / "docs/gradebook.md").read_text()
        commands = manual.split(f"## {service}\n")[1].split("```")[1].removeprefix("sh\n")
        run = subprocess.run(["sh", "-c", commands], capture_output=True, text=True, check=False)
        self.told = run.stderr
        self.assertEqual(run.returncode, 0, self.told)
        sheet = rows_of(Path("filled.csv").read_text(encoding="utf-8"))
        rows = [row for row in sheet[1:] if "Points Possible" not in row[0]]
        marks = {row[0]: float(row[1 if row[0].startswith("Participant") else 3]) for row in rows}
        pages = self.read_zip("feedback.zip")
        return marks, {name: text.split(" for ")[0].split(", ")[0] for name, text in pages.items()}

    def test_moodle(self):
        def sheet(ada, bo, cy):
            return (
                f"{MOODLE_HEADER}Participant 1,Ada Ó,Submitted for grading,{ada},20.00,-,\n"
                f"Participant 2,Bo,Submitted for grading - 2 hours 5 mins late,{bo},20.00,-,\n"
                f"Participant 3,Cy,Submitted for grading - Graded,{cy},20.00,-,Raised on appeal\n"
                "Participant 4,Di,No submission,,20.00,-,Excused\n"
                "Participant 5,Ed,Submitted for grading,,20.00,-,\n"
            )

        ada, bo, cy, ed = (
            f"{name}_assignsubmission_file/" for name in ["Ada Ó_1", "Bo_2", "Cy_3", "Ed_5"]
        )
        same = {cy + "four.c": self.WRONG, ed + "four.c": "}"}
        self.write_zip("download.zip", {ada + "four.c": self.WRONG, **same})
        self.write("worksheet.csv", sheet("", "", ""))
        filled, _ = self.follow_manual("Moodle")
        self.assertTrue(0 < filled["Participant 1"] == filled["Participant 3"] < 19.99, filled)

        later = {ada + "main.c": self.RIGHT, bo + "four.c": self.RIGHT, **same}
        self.write_zip("download.zip", later)
        self.write("worksheet.csv", sheet("", "", "19.99"))
        filled, pages = self.follow_manual("Moodle")
        self.assertEqual(filled, {"Participant 1": 20, "Participant 2": 20})
        self.assertIn("class/Bo_2: handed in 2 hours 5 mins late", self.told)
        self.assertIn("class/Cy_3: kept 19.99", self.told)
        self.assertRegex(pages.pop(cy + "feedback.txt"), r"^class/Cy_3: \d\d of 100$")
        expected = {
            ada + "feedback.txt": "class/Ada-Ó_1: 100 of 100",
            bo + "feedback.txt": "class/Bo_2: 100 of 100",
            ed + "feedback.txt": "class/Ed_5: no score",
        }
        self.assertEqual(pages, expected)

        # Ada hands in worse work. Her mark is replaced, and the mark from Cy's appeal is not.
        self.write_zip("download.zip", later | {ada + "main.c": self.WRONG}, day=2)
        self.write("worksheet.csv", sheet("20.00", "20.00", "19.99"))
        filled, pages = self.follow_manual("Late work, resubmissions and appeals")
        self.assertEqual(list(filled), ["Participant 1"])
        self.assertLess(filled["Participant 1"], 19.99)
        tables = {path: path.read_bytes() for path in Path().glob("*.tsv")}
        self.assertEqual(
            self.follow_manual("Late work, resubmissions and appeals"), (filled, pages)
        )
        self.assertEqual({path: path.read_bytes() for path in tables}, tables)

        self.write("mended/Ed_5/four.c", self.RIGHT)
        filled, pages = self.follow_manual("Score a mended copy")
        self.assertEqual(filled, {"Participant 5": 20})
        self.assertEqual(pages[ed + "feedback.txt"], "mended/Ed_5: 100 of 100")

        before = self.work()
        self.assert_refused("unpack feedback.zip class", "it is feedback")
        self.assertEqual(self.work(), before)

    def test_canvas(self):
        def sheet(ada, bo, cy):
            return (
                f'{CANVAS_HEADER}"Ó, Ada",11,A,{ada}\nBo_2,12,A,{bo}\nCy,13,A,{cy}\n'
                "Di,14,A,EX\nEd,15,A,\n"
            )

        same = {"cy_13_502_a.c": self.WRONG, "di_14_503_a.c": self.RIGHT, "ed_15_504_a.c": "}"}
        self.write_zip("submissions.zip", {"óada_11_501_four.c": self.WRONG, **same})
        self.write("export.csv", sheet("", "", ""))
        filled, _ = self.follow_manual("Canvas")
        self.assertTrue(0 < filled["Ó, Ada"] == filled["Cy"] < 9.99, filled)

        later = {
            "óada_11_505_four-1.c": '#include "game.h"\n',
            "óada_11_506_game-1.h": self.RIGHT,
            "bo_2_LATE_12_507_four.c": self.RIGHT,
        }
        self.write_zip("submissions.zip", later | same)
        self.write("export.csv", sheet("", "", "9.99"))
        filled, pages = self.follow_manual("Canvas")
        self.assertEqual(filled, {"Ó, Ada": 10, "Bo_2": 10})
        self.assertIn("class/bo-2_12: handed in late", self.told)
        self.assertIn("class/cy_13: kept 9.99", self.told)
        self.assertRegex(pages.pop("cy_13_502_feedback.txt"), r"^class/cy_13: \d\d of 100$")
        expected = {
            "óada_11_505_feedback.txt": "class/óada_11: 100 of 100",
            "bo_12_507_feedback.txt": "class/bo-2_12: 100 of 100",
            "di_14_503_feedback.txt": "class/di_14: 100 of 100",
            "ed_15_504_feedback.txt": "class/ed_15: no score",
        }
        self.assertEqual(pages, expected)

    def test_the_table_and_the_pages_of_grade(self):
        self.unpack({"ada_11_501_run": "echo 1", "bo_12_502_a.c": "}"})
        for name, text in {"a.in": "", "a.out": "1\n", "b.in": "", "b.out": "2\n"}.items():
            self.write(f"cases/{name}", text)
        grade = "judge grade --marks cases class/* --report pages > table"
        subprocess.run(grade, shell=True, check=False, capture_output=True)
        self.write("sheet", CANVAS_HEADER + "Ada,11,A,\nBo,12,A,\n")
        rows = rows_of(self.succeed("fill table sheet Four"))
        self.assertEqual(rows[2:], [["Ada", "11", "A", "5.00"]])
        self.succeed("feedback class pages feedback.zip")
        with zipfile.ZipFile("feedback.zip") as packed:
            self.assertIn(b"1 of 2 cases passed", packed.read("ada_11_501_feedback.txt"))
            self.assertIn(b"no score", packed.read("bo_12_502_feedback.txt"))


if __name__ == "__main__":
    unittest.main()
