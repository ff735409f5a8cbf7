//! Finding and building the program in what a student hands in.

use std::env;

use crate::support::{AS_NOBODY, Run, Scratch, can_run, has_sandbox, has_tools, sh, summary};

/// Scores the folder for `language` where these tools are installed, and then in the sandbox.
fn assert_builds(language: &str, tools: &[&str]) {
    if !has_tools(tools) {
        return;
    }
    let scratch = Scratch::new();
    let copy = format!("cp -R tests/solutions/languages/{language} 'Győző Ödön'; cp -R G* before");
    scratch.sh(&copy).ok();
    if tools.contains(&"mcs") {
        // A `dotnet` that lists no SDK, as a bare runtime does, leaves C# to Mono.
        scratch.sh("mkdir bin; touch bin/dotnet; chmod +x bin/dotnet").ok();
    }
    for flag in ["--no-sandbox"].into_iter().chain(has_sandbox().then_some("--sandbox")) {
        // A program that is waited for makes the test hang.
        let score = format!(
            "PATH=$PWD/bin:$PATH LC_ALL=hu_HU.UTF-8 timeout 100 judge score mindreader {flag} -t 200 G*"
        );
        let mut command = scratch.command(&format!("{score} && diff -r G* before"));
        // A launcher such as rustup's finds its compiler through the real home folder.
        let run = Run::of(command.envs(env::vars().filter(|(name, _)| name != "PATH")));
        assert_eq!((summary(&run), run.status), (vec![["Győző Ödön", "100", ""]], 0), "{run:?}");
    }
}

#[test]
fn c_is_built() {
    assert_builds("c", &[]);
}

#[test]
fn cpp_is_built() {
    assert_builds("cpp", &["g++"]);
}

#[test]
fn python_is_run() {
    assert_builds("python", &["python3"]);
}

#[test]
fn pascal_is_built() {
    assert_builds("pascal", &["fpc"]);
}

#[test]
fn java_is_built() {
    assert_builds("java", &["javac", "java"]);
}

#[test]
fn csharp_is_built() {
    assert_builds("csharp", &["mcs", "mono"]);
}

#[test]
fn csharp_with_top_level_statements_is_built() {
    assert_builds("dotnet", &["dotnet"]);
}

#[test]
fn rust_is_built() {
    assert_builds("rust", &[]);
}

#[test]
fn javascript_is_run() {
    assert_builds("javascript", &["node"]);
}

/// A scratch folder in which `right.c` plays heads or tails.
fn with_a_right_program() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("right.c", scratch.read("tests/solutions/mindreader.c"));
    scratch
}

#[test]
fn of_several_programs_the_one_that_plays_is_taken() {
    let scratch = with_a_right_program();
    scratch.write("s/main.c", "int puts(); int main() { puts(\"hello\"); }");
    scratch.write("s/draft.c", "?");
    scratch.write("s/test_all.c", "#include <no-such-library.h>");
    scratch.write("s/run", b"\x7fELF\x02\x01\x01\0");
    let run = scratch
        .sh("mkdir s/new; cp right.c s/new/b.c; cp right.c s/new/c.c; judge score mindreader s");
    assert!(run.status == 0 && run.stderr.contains("Started from new/b.c"), "{run:?}");
    assert!(run.stderr.contains("These run too: new/c.c."), "{run:?}");
    assert_eq!(summary(&run), [["s", "100", "there are 2 programs, and this row is for new/b.c"]]);

    let run = scratch.sh("rm s/*.c; sed -i 's/rand()/0/' s/new/c.c; judge score mindreader s");
    assert_eq!(summary(&run), [["s", "", "there are 2 programs, so keep one: new/b.c, new/c.c"]]);
}

#[test]
fn a_name_passes_over_a_worse_program_but_not_a_better_one() {
    let run = with_a_right_program().sh("mkdir a b; sed 's/rand()/0/' right.c > worse.c
        cp right.c a/main.c; cp worse.c a/draft.c; cp right.c b/main.c; cp worse.c b/mindreader_old.c
        judge score mindreader --no-sandbox a b");
    let doubt = "there are 2 programs, so keep one: main.c, mindreader_old.c";
    let count = "there are 2 programs, and this row is for main.c";
    assert_eq!(summary(&run), [["a", "100", count], ["b", "", doubt]]);
}

#[test]
fn code_that_was_not_tried_means_no_mark_in_both_commands() {
    if !has_tools(&["zip", "unzip"]) {
        return;
    }
    let scratch = with_a_right_program();
    scratch.write("1/old/run", "echo old");
    scratch.write("4/main.c", "int main() { puts(\"hello\"); }");
    scratch.write("4/game.rb", "");
    let files = "mkdir 2 3; for s in 1 2 3; do cp right.c $s; done; echo >> 2/right.c
        zip -q 2/new.zip right.c; zip -q 3/same.zip right.c; judge cases mindreader c --seed 1";
    scratch.sh(files).ok();
    for command in ["score mindreader", "grade --marks --rules mindreader c/01-one.in"] {
        let table = scratch.sh(&format!("judge {command} --no-sandbox 1 2 3 4")).stdout;
        let rows = table.lines().filter(|row| !row.starts_with("submission"));
        let rows =
            rows.map(|row| (row.split('\t').nth(1) != Some(""), row.rsplit('\t').next().unwrap()));
        let expected = [
            (false, "right.c was not tried, since old/run hides it; keep one of them"),
            (false, "right.c in new.zip was not tried; unpack or remove the zip file"),
            (true, ""),
            (false, "game.rb was not tried, and may do better than main.c; keep one"),
        ];
        assert_eq!(rows.collect::<Vec<_>>(), expected, "{command}");
    }
}

/// Grades `submissions` on one case that expects `right`, and gives each verdict with its reason.
fn verdicts(scratch: &Scratch, submissions: &str) -> String {
    scratch.write("case/a.in", "");
    scratch.write("case/a.out", "right\n");
    scratch.sh(&format!("judge grade case {submissions} | cut -f 3,4")).stdout
}

#[test]
fn two_helpers_that_supply_the_same_thing_are_rivals() {
    const MAIN: &str = "int puts(); char *word(); int main() { puts(word()); }";
    const INCLUDES: &str = "#include \"word.h\"\nint puts(); int main() { puts(word()); }";
    const RIGHT: &str = "char *word() { return \"right\"; }";
    const STALE: &str = "char *word() { return \"stale\"; }";
    let scratch = Scratch::new();
    for (folder, main, helpers) in [
        ("1", MAIN, &[("word.c", RIGHT), ("word - Copy.c", STALE)][..]),
        ("2", INCLUDES, &[("new/word.h", RIGHT), ("early/word.h", STALE)]),
        // In the rest there is no doubt: the second file is equal, further away, or not used.
        ("3", MAIN, &[("word.c", RIGHT), ("word - Copy.c", RIGHT)]),
        ("4", MAIN, &[("word.c", RIGHT), ("early/word.c", STALE)]),
        ("5", MAIN, &[("word.c", RIGHT), ("a.c", "int unused = 1;"), ("b.c", "int unused = 2;")]),
    ] {
        scratch.write(&format!("{folder}/main.c"), main);
        helpers.iter().for_each(|(name, text)| scratch.write(&format!("{folder}/{name}"), text));
    }
    assert_eq!(
        verdicts(&scratch, "--no-sandbox 1 2 3 4 5"),
        "CE\tthere are 2 programs, so keep one: main.c with word - Copy.c, main.c with word.c\n\
        CE\tthere are 2 programs, so keep one: main.c with early/word.h, main.c with new/word.h\n\
        AC\t\nAC\t\nAC\t\n"
    );
}

#[test]
fn so_are_two_copies_of_a_class() {
    if !has_tools(&["mcs", "mono"]) {
        return;
    }
    let scratch = Scratch::new();
    let main = "class Program { static void Main() { System.Console.WriteLine(Word.Text); } }";
    scratch.write("s/Program.cs", main);
    scratch.write("s/Word.cs", "class Word { public const string Text = \"right\"; }");
    scratch.write("s/Word (1).cs", "class Word { public const string Text = \"stale\"; }");
    let names = "Program.cs with Word (1).cs, Program.cs with Word.cs";
    assert_eq!(
        verdicts(&scratch, "s"),
        format!("CE\tthere are 2 programs, so keep one: {names}\n")
    );
}

#[test]
fn python_imports_from_the_projects_root_but_no_file_there_hides_a_standard_module() {
    if !has_tools(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write(
        "s/project/src/main.py",
        "import string, src.word\nprint(string.digits and src.word.TEXT)",
    );
    scratch.write("s/project/src/word.py", "TEXT = 'right'");
    scratch.write("s/project/string.py", "");
    assert_eq!(verdicts(&scratch, "s"), "AC\t\n");
    if has_sandbox() {
        assert_eq!(verdicts(&scratch, "--sandbox s"), "AC\t\n");
    }
}

/// Clang is the strictest of the compilers, and is what a Mac has.
#[test]
fn clang_with_its_own_library_takes_what_gcc_takes() {
    let has_library = "echo '#include <cstddef>' | clang++ -stdlib=libc++ -E -x c++ -";
    if !can_run(has_library, "clang++ with libc++") {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("bin/cc", "#!/bin/sh\nexec clang \"$@\"");
    scratch.write("bin/c++", "#!/bin/sh\nexec clang++ -stdlib=libc++ \"$@\"");
    scratch.write("a.c", "int f() { return; } int main() { f(); puts(\"right\"); }");
    scratch.write(
        "b.cpp",
        "#include <bits/stdc++.h>
        int no_return() { std::cout << \"right\"; }
        int main(int count, char **) { char narrowed{count}; no_return(); std::cout << '\\n'; }",
    );
    let grade = "chmod +x bin/*; : > a.in; echo right > a.out
        PATH=$PWD/bin:$PATH judge grade --no-sandbox a a.c b.cpp";
    assert_eq!(scratch.sh(grade).ok(), "a.c\ta\tAC\t\nb.cpp\ta\tAC\t\n");
}

#[test]
fn a_folder_may_have_its_own_scripts_even_from_windows() {
    let scratch = Scratch::new();
    let home = scratch.path("").display().to_string();
    scratch.write("own/deep/build", "#!/bin/sh\r\ncp game made\r\n");
    scratch.write(
        "own/deep/run",
        format!("test $HOME/ != {home} && test $LC_ALL = C.UTF-8 && ./made"),
    );
    scratch.write("own/deep/broken.c", "?");
    let score =
        "cp $(command -v four) own/deep/game; judge score four own && test ! -e own/deep/made";
    scratch.sh(score).ok();
}

#[test]
fn what_cannot_be_built_has_no_score_and_says_why() {
    let scratch = Scratch::new();
    scratch.write("s/2 helper/main.c", "int f(); int main() { return f(); }");
    scratch.write("s/9 zips/a.zip", "");
    let causes: [(&str, &[u8], &str); 9] = [
        ("1 typo.c", b"int main() {\n return x; }", "it does not build: 1 typo.c:2:"),
        ("2 helper/f.c", b"int f() { x; }", "it does not build: f.c:1:"),
        ("3 unlinked.c", b"int f(); int main() { return f(); }", "undefined reference"),
        ("4 essay/essay.docx", b"", "no source"),
        ("5 other/run", b"no-such-interpreter main.js", "no-such-interpreter"),
        (
            "6 go/main.go",
            b"",
            "main.go is in a language that the judge lacks; put a script named run",
        ),
        ("7 wide.c", b"\xff\xfei\0n\0t\0", "7 wide.c is saved as UTF-16"),
        ("8 dos.c", b"#include <conio.h>", "it needs a compiler for Windows"),
        ("9 zips/b.zip", b"", "a.zip is one of several zip files"),
    ];
    causes.iter().for_each(|(file, text, _)| scratch.write(&format!("s/{file}"), text));
    let run = scratch.sh("cd s; judge score four --no-sandbox * four");
    let rows = summary(&run);
    for ([_, score, note], (.., cause)) in rows.iter().zip(causes) {
        assert!(score.is_empty() && note.contains(cause), "{note}");
    }
    assert_eq!((run.status, rows[causes.len()]), (1, ["four", "100", ""]));

    let page = scratch.sh("judge score four s/1*").stderr;
    assert!(
        page.contains(&format!("\nVersion of cc: {}", sh("cc --version | head -1").ok())),
        "{page}"
    );

    let run = scratch.sh("touch a.pas; judge=$(command -v judge); PATH=. $judge score four a.pas");
    assert_eq!(summary(&run), [["a.pas", "", "fpc is not installed"]]);
}

#[test]
fn a_ring_of_links_and_a_video_cost_nothing() {
    let script = "for a in 1 2 3; do mkdir s$a; cp right.c s$a/main.c
            for b in 1 2 3; do ln -s ../s$b s$a/to$b; done
        done
        truncate -s 520M s1/demo.mp4; timeout 60 judge score mindreader --no-sandbox s?";
    with_a_right_program().sh(script).ok();
}

#[test]
fn a_zip_file_is_unpacked_inside_the_scratch_copy() {
    if !has_tools(&["zip", "unzip"]) {
        return;
    }
    let scratch = with_a_right_program();
    let run =
        scratch.sh("mkdir -p tmp Bo deep/er; zip -q 'Ada [1].zip' right.c; cp A*.zip Bo/b.ZIP
        (cd deep/er; zip -q ../../climbs.zip ../../right.c)
        ln -s $PWD/right.c link.c; zip -qy links.zip link.c; echo text > damaged.zip
        TMPDIR=tmp judge score mindreader --no-sandbox A*.zip Bo climbs.zip links.zip damaged.zip; ls tmp");
    let rows = summary(&run);
    assert_eq!(rows.iter().map(|row| row[1]).collect::<Vec<_>>(), ["100", "100", "100", "", ""]);
    assert!(rows[3][2].contains("no source") && rows[4][2].contains("cannot unpack damaged.zip"));
}

/// Root could enter any folder, so the judge runs as a plain user.
#[test]
fn a_zip_file_may_have_closed_folders_and_names_in_a_code_page() {
    if !has_tools(&["python3", "node", "unzip", "bsdtar"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write(
        "pack.py",
        r#"import zipfile
with zipfile.ZipFile("s.zip", "w") as archive:
    for name, text in [("h#zi/", ""), ("h#zi/main.js", "console.log('right')")]:
        entry = zipfile.ZipInfo(name)
        entry.external_attr = (0o100000 if text else 0o40000) << 16
        archive.writestr(entry, text)
packed = open("s.zip", "rb").read()
open("s.zip", "wb").write(packed.replace(b"h#zi", b"h\xa0zi"))"#,
    );
    let script = format!(
        "python3 pack.py; : > a.in; echo right > a.out; cp $(command -v judge) .; {AS_NOBODY}
        for tool in unzip bsdtar; do
            mkdir $tool; ln -s $(command -v $tool) $(command -v node) $tool
            $as env PATH=$PWD/$tool ./judge grade a s.zip
        done"
    );
    assert_eq!(scratch.sh(&script).ok(), "s.zip\ta\tAC\t\n".repeat(2));
}

#[test]
fn c_loses_no_output_where_stdbuf_or_its_library_is_missing() {
    let script = r#"mkdir bin; for tool in judge cc as ld; do ln -s $(command -v $tool) bin; done
        echo 'int puts(); void abort(); int main() { puts("said"); abort(); }' > a.c
        PATH=$PWD/bin judge record a a.c
        printf '#!/bin/sh\nprintf /no/libstdbuf.so' > bin/stdbuf; chmod +x bin/stdbuf
        PATH=$PWD/bin judge record b a.c"#;
    assert_eq!(sh(script).stdout, "said\nsaid\n");
}
