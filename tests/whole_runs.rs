//! A case that names its program is held to all that its run did.

use crate::support::{AS_NOBODY, Scratch, has_tools};

/// A tool that does one of each thing. A break replaces a step, or adds one.
const STEPS: [&str; 11] = [
    "rm old.txt",
    "mv a.txt b.txt",
    "cat keep.txt",
    "echo true > run.sh; chmod +x run.sh",
    "mkdir empty",
    "echo up > ../out.txt",
    "echo note > ~/.notes",
    "ln -s b.txt link",
    "mkdir -p dist/.git; echo page | tee dist/.git/a dist/.gitignore > dist/index.html",
    "tree/bin/hello; rmdir tree/void",
    "mkdir locked; echo in > locked/a; chmod 0 locked",
];

const RECORD: &str =
    "record --with old.txt --with a.txt --with keep.txt --with tree c/a ./tool > /dev/null";

/// A project in `one` with the case `c/a`. `$as ../judge` runs the judge there as a plain user.
fn project() -> Scratch {
    let scratch = Scratch::new();
    scratch.write_script("one/tool", &STEPS.join("\n"));
    scratch.write_script("one/tree/bin/hello", "echo hello");
    let files = "mkdir tree/void; for f in old a keep; do echo $f > $f.txt; done";
    let open = "cp $(command -v judge) ..; chmod 777 .";
    scratch.sh(&format!("cd one; {AS_NOBODY}; {files}; {open}; $as ../judge {RECORD}")).ok();
    scratch
}

fn judge(scratch: &Scratch, words: &str) -> crate::support::Run {
    scratch.sh(&format!("cd one; {AS_NOBODY}; $as ../judge {words}"))
}

#[test]
fn each_break_is_red_shows_in_the_diff_and_can_be_blessed() {
    let scratch = project();
    let changes = "removed: a.txt\nempty folder: empty\nlink: link -> b.txt\nread-only: locked\n\
        private: locked\nremoved: old.txt\nexecutable: run.sh\nremoved: tree/void\n";
    assert_eq!(scratch.read("one/c/a.changes"), changes);
    for (step, instead, shown) in [
        ("rm old.txt", "", "-removed: old.txt"),
        ("mv a.txt", "cp a.txt", "-removed: a.txt"),
        ("cat keep.txt", "cat keep.txt; : > keep.txt", "--- expected keep.txt (not written)"),
        ("cat keep.txt", "cat keep.txt; rm keep.txt", "+removed: keep.txt"),
        ("cat keep.txt", "cat keep.txt; chmod -w keep.txt", "+read-only: keep.txt"),
        ("cat keep.txt", "cat keep.txt; touch .stray", "+++ got .stray"),
        ("cat keep.txt", "cat keep.txt; echo oops >&2", "+++ got standard error"),
        ("mkdir empty", "mkdir empty; chmod o+w b.txt", "+writable by all: b.txt"),
        ("; chmod +x run.sh", "", "-executable: run.sh"),
        ("mkdir empty", "", "-empty folder: empty"),
        ("mkdir empty", "touch empty", "+++ got empty"),
        ("echo up", "echo UP", "+++ got ../out.txt"),
        ("echo note", "echo NOTE", "+++ got ~/.notes"),
        ("echo note > ~/", "mkdir ./~; echo note > ./~/", "+++ got ./~/.notes"),
        ("-s b.txt", "-s keep.txt", "+link: link -> keep.txt"),
        ("; rmdir", "; chmod -x tree/bin/hello; rmdir", "+not executable: tree/bin/hello"),
        ("echo in", "echo IN", "+++ got locked/a"),
        ("mkdir locked; echo in > locked/a; chmod 0 locked", "touch locked", "+++ got locked\n"),
    ] {
        scratch.write_script("one/tool", &STEPS.join("\n").replace(step, instead));
        let run = judge(&scratch, "grade --diff c");
        assert!(run.status == 1 && run.stdout.contains(shown), "{instead}: {run:?}");
        judge(&scratch, "bless --force c").ok();
        judge(&scratch, "grade c").ok();
        scratch.write_script("one/tool", &STEPS.join("\n"));
        assert_eq!(judge(&scratch, "grade c").status, 1, "{instead}");
        judge(&scratch, "bless --force c").ok();
    }
}

#[test]
fn a_clone_is_green_unless_git_has_left_an_expected_file_out() {
    if !has_tools(&["git"]) {
        return;
    }
    let scratch = project();
    let clone =
        "cd one; rm -rf .git ../two; git='git -c safe.directory=* -c user.name=a -c user.email=a@b'
        $git init -q; $git add .; $git commit -qm a; $git clone -q . ../two
        cd ../two; chmod -R a-x+X c; rm -r tree *.txt; judge grade c";
    let clone = format!("git config --global safe.directory '*'; {clone}");
    scratch.sh(&clone).ok();
    let run = scratch.sh(&format!("echo dist/ > one/.gitignore; {clone}"));
    assert!(run.stdout.contains("WA\tdist/.git/a: the case does not expect"), "{run:?}");
}

#[test]
fn a_case_passes_under_any_umask() {
    let scratch = project();
    for umask in ["000", "002", "027", "077"] {
        scratch.sh(&format!("umask {umask}; rm -rf two; cp -R one two; judge grade two/c")).ok();
    }
}

#[test]
fn one_line_of_the_mask_leaves_out_a_cache_or_a_log() {
    let scratch = Scratch::new();
    scratch.write_script("tool", "echo 1 > result");
    scratch.sh("judge record c/a ./tool").ok();
    scratch.write_script("tool", "echo 1 > result; mkdir -p ~/.cache/$$; echo $$ > run.log");
    let cures = "if that is right, run judge bless, or leave it out in mask.sed\n";
    assert!(scratch.sh("judge grade c").stdout.ends_with(cures));
    scratch.write("c/mask.sed", "/^~\\/\\.cache/d\n/\\.log$/d\n");
    let run = scratch.sh("judge grade c && judge record c/b ./tool");
    assert!(run.stderr.ends_with("with the file result; mask.sed leaves out 2 paths\n"), "{run:?}");
}

#[test]
fn a_mask_for_the_output_hides_no_change_by_chance() {
    for mask in ["1d", "$d", "2,$d", "/total/!d", "3q", "s/[0-9]/N/", "s/^/> /", "/part/d"] {
        let scratch = Scratch::new();
        scratch.write_script("tool", "echo a > part1; echo b > part2");
        scratch.sh("judge record c/a ./tool").ok();
        scratch.write("c/mask.sed", mask);
        scratch.write_script("tool", "echo a > part1; echo b > part2; mkdir new");
        let run = scratch.sh("judge grade --diff c");
        assert!(run.stdout.contains("+empty folder: new\n"), "{mask}: {run:?}");
        assert!(!run.stdout.contains("(not written)"), "{mask}: {run:?}");
    }
}

#[test]
fn the_mask_can_give_a_fixed_name_to_a_file_whose_name_varies() {
    let scratch = Scratch::new();
    scratch.write("c/mask.sed", "s/-[0-9][0-9]*/-PID/\n");
    scratch.write_script("tool", "echo a > log-$$");
    scratch.sh("judge record c/a ./tool && judge grade c").ok();
    assert_eq!(scratch.read("c/a.files/log-PID"), "a\n");
}
