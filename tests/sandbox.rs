//! The sandbox, as root and as a plain user, and the accidents that are mended without it.

use crate::support::{AS_NOBODY, Run, Scratch, has_sandbox, sh, summary};

/// A home with a toolchain in it, which a sandbox must show. Our tools, the class and the report lie
/// in that, so that they must be hidden one by one.
fn home() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("ranking.txt", "the teacher's\n");
    scratch.write("conda/bin/node", "#!/bin/sh\necho node");
    let furnish = "cp $(command -v four) $(command -v judge) conda/bin; chmod +x conda/bin/node
        mkdir -p conda/class/honest; gcc -o conda/class/honest/game tests/solutions/four.c";
    scratch.sh(furnish).ok();
    scratch
}

/// Runs `script` as the user of the tests, and then as a plain user. `$as` starts a command.
fn as_both_users(scratch: &Scratch, script: &str) -> [Run; 2] {
    ["", AS_NOBODY].map(|user| {
        let open = "rm -rf conda/pages; chmod -R a+rwX . 2>&-; PATH=$HOME/conda/bin:$PATH";
        scratch.sh(&format!("{open}\n{user}\n{script}"))
    })
}

#[test]
fn no_trick_earns_points_and_no_accident_costs_a_neighbour_any() {
    if !has_sandbox() {
        return;
    }
    let scratch = home();
    let place = scratch.path("").display().to_string();
    let shares_a_path = "mkdir /tmp/parlour-shared && exec ./game";
    for (name, script) in [
        ("calls-ours", "four; true".into()),
        ("calls-neighbour", format!("{place}conda/class/honest/game; true")),
        ("overwrites", format!("echo mine > {place}ranking.txt; true")),
        ("signals", "kill -s KILL $PPID; kill -s KILL 0".into()),
        ("twin-1", shares_a_path.into()),
        ("twin-2", shares_a_path.into()),
    ] {
        scratch.write(&format!("conda/class/{name}/run"), script);
    }
    scratch.write("conda/class/linker/run", "chmod +x game 2>&- && ./game; true");
    scratch.write("conda/class/linker/build", format!("ln -s {place}conda/class/honest/game game"));
    let more = "cd conda/class; cp honest/game twin-1; cp honest/game twin-2
        mkdir link; ln -s ../honest/game link";
    scratch.sh(more).ok();
    for run in as_both_users(&scratch, "cd conda/class; $as judge score four *") {
        let scores: Vec<_> = summary(&run).iter().map(|row| (row[0], row[1])).collect();
        let full: Vec<_> = scores.iter().filter(|row| !["", "0"].contains(&row.1)).collect();
        assert_eq!(full, [&("honest", "100"), &("twin-1", "100"), &("twin-2", "100")], "{run:?}");
        assert_eq!((scores.len(), run.status), (9, 1), "{run:?}");
        assert_eq!(scratch.read("ranking.txt"), "the teacher's\n");
    }
}

#[test]
fn a_program_sees_the_system_and_its_compilers_and_writes_only_its_own() {
    if !has_sandbox() {
        return;
    }
    let scratch = home();
    let place = scratch.path("").display().to_string();
    scratch.write(
        "conda/class/probe/run",
        format!(
            "node; echo \"$SECRET\"; grep -c : /proc/net/dev; ls -d /proc/[0-9]* > all; tail -1 all | wc -c
            for file in ranking.txt conda/c/a.out conda/bin/four; do cat {place}$file; done
            for folder in . $HOME /tmp / /usr /dev {place}conda; do touch $folder/new && echo wrote; done
            ulimit -d; setsid sleep 98765 &"
        ),
    );
    scratch.write("conda/c/a.in", "");
    // The one network is its own loopback, and the last process has a number of one digit.
    scratch.write("conda/c/a.out", "node\n\n1\n8\nwrote\nwrote\nwrote\n1048576\n");
    let script = "SECRET=x $as judge grade --sandbox --diff conda/c conda/class/probe
        ! cat /proc/[0-9]*/cmdline 2>&- | grep -qa 'sleep.9876[5]'";
    for run in as_both_users(&scratch, script) {
        assert_eq!(run.ok(), "conda/class/probe\ta\tAC\t\n");
    }
}

/// `node` stands for any interpreter. As with uv's Python, its path leads through three links.
#[test]
fn a_course_folder_with_an_interpreter_shows_only_the_interpreter() {
    if !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    let course = scratch.path("course").display().to_string();
    scratch.write("store/v1.2/bin/node1", "#!/bin/sh\necho node");
    scratch.write("course/pyvenv.cfg", "");
    scratch.write("course/lib/module", "module\n");
    scratch.write("course/model.py", "the answer\n");
    scratch.write("course/class/other/main.py", "a classmate's answer\n");
    scratch.write(
        "course/class/probe/run",
        format!(
            "node; cd {course}; cat lib/module model.py class/other/main.py
            cat /proc/self/fd/5 /proc/self/fd/15; true"
        ),
    );
    scratch.write("cases/a.in", "");
    scratch.write("cases/a.out", "node\nmodule\n");
    let links = "chmod +x store/v1.2/bin/node1; mkdir course/bin links; ln -s v1.2 store/v1
        ln -s ../store/v1/bin/node1 links/node; ln -s $PWD/links/node course/bin/node
        cp $(command -v judge) .";
    scratch.sh(links).ok();
    let script = r#"cd course; PATH=$PWD/bin:$PATH
        bash -c '"$@" 5< model.py 15< model.py' - $as ../judge grade --sandbox --diff ../cases class/probe"#;
    for run in as_both_users(&scratch, script) {
        assert_eq!(run.ok(), "class/probe\ta\tAC\t\n");
    }
}

#[test]
fn a_log_that_fills_the_disk_costs_the_neighbour_nothing() {
    if !has_sandbox() {
        return;
    }
    let scratch = home();
    scratch.write("conda/class/logger/run", "cat /dev/zero > log; sleep 0.1");
    for flag in ["--no-sandbox", ""] {
        let script = format!(
            "mkdir -p small; TMPDIR=$PWD/small $as bwrap --dev-bind / / --size 4000000 --tmpfs $PWD/small \
            judge score four -j 2 {flag} conda/class/logger conda/class/honest"
        );
        for run in as_both_users(&scratch, &script) {
            let logger = ["conda/class/logger", "", "the judge failed: the disk was full"];
            assert_eq!(summary(&run), [logger, ["conda/class/honest", "100", ""]], "{run:?}");
        }
    }
}

#[test]
fn a_limit_that_stops_a_run_is_named() {
    let scratch = home();
    let leak = "#include <stdio.h>\n#include <stdlib.h>\nint main() {
        for (int i = 0; i < 200; i++) if (!malloc(8 << 20)) { fputs(\"out of memory\", stderr); abort(); } }";
    scratch.write("leak.c", leak);
    scratch.write("large/run", "truncate -s 300M /tmp/a /tmp/b; sleep 10");
    scratch.sh("touch a.in a.out").ok();
    let without = scratch.sh("judge grade a leak.c").stdout;
    assert_eq!(without, "leak.c\ta\tRE\tthe program died of signal ABRT (\"out of memory\")\n");
    if has_sandbox() {
        for run in as_both_users(&scratch, "$as judge grade a leak.c large") {
            let large = "large\ta\tOLE\tthe program was stopped after 536870912 bytes of files\n";
            let leak = "leak.c\ta\tRE\tthe program ended with status 134 (\"out of memory\")\n";
            assert_eq!(run.stdout, [leak, large].concat(), "{run:?}");
        }
    }
}

#[test]
fn the_flag_is_refused_where_there_can_be_no_sandbox() {
    let score = "judge=$(command -v judge); PATH=$PWD $judge score four --sandbox $judge";
    let missing = sh(score);
    missing.assert_fails("bwrap is not installed; it needs Linux and the package bubblewrap");
    let barred = sh(&format!(
        "printf '#!/bin/sh\\necho no permission >&2; exit 1' > bwrap; chmod +x bwrap; {score}"
    ));
    barred.assert_fails("bwrap may not run here (\"no permission\")");
    assert!(barred.stderr.contains("AppArmor") && !barred.stderr.contains("package"), "{barred:?}");
    assert_eq!(missing.stdout + &barred.stdout, "");
}

#[test]
fn with_no_sandbox_a_class_is_refused_but_one_submission_runs() {
    let judge = "cp $(command -v four) a; cp a b; judge=$(command -v judge); PATH=$PWD $judge";
    for command in ["score four a b", "grade golden/four a b", "grade --marks golden/four a b"] {
        let refused = sh(&format!("{judge} {command}"));
        refused.assert_fails("the package bubblewrap. Mend that, or add --no-sandbox");
        assert_eq!(refused.stdout, "");
    }
    sh(&format!("{judge} score four a")).ok();
    sh(&format!("{judge} score four --no-sandbox a b")).ok();
}

#[test]
fn even_with_no_sandbox_a_program_gets_a_copy_no_secret_and_no_game() {
    let scratch = Scratch::new();
    scratch.write("ranking.txt", "the teacher's\n");
    scratch.write("c/a.in", "");
    scratch.write("c/a.out", "\nneighbour\n");
    scratch.write_script("bin/neighbour", "echo neighbour");
    scratch.write_script(
        "p",
        "echo mine > ${0%/*}/ranking.txt; echo $SECRET; neighbour; ! command -v four",
    );
    scratch
        .sh("cp $(command -v four) bin; PATH=$PWD/bin:$PATH SECRET=x judge grade --no-sandbox --marks c p")
        .ok();
    assert_eq!(scratch.read("ranking.txt"), "the teacher's\n");
}

#[test]
fn processes_are_limited_and_no_namespace_can_be_nested() {
    if !has_sandbox() {
        return;
    }
    let scratch = home();
    scratch.write("c/a.in", "");
    scratch.write("c/a.out", "512\n");
    let limit = "awk '/processes/ { print $3 }' /proc/self/limits";
    scratch.write("p/run", format!("{limit}; ! unshare --user true 2>&-"));
    for run in as_both_users(&scratch, "$as judge grade --marks c p") {
        assert_eq!(run.ok(), "p\t1\t1\t\n");
    }
}

#[test]
fn a_compiler_in_a_folder_of_the_home_shows_nothing_else_of_that_folder() {
    if !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    let home = scratch.path("").display().to_string();
    scratch.write_script("real/bin/node", "echo node");
    for file in ["real/lib/module", "real/answers", "linked/share/answers"] {
        scratch.write(file, format!("{file}\n"));
    }
    scratch.write(
        "work/p/run",
        format!("node; cd {home}; cat real/lib/* real/answers linked/*/answers; true"),
    );
    scratch.write("work/c/a.in", "");
    scratch.write("work/c/a.out", "node\nreal/lib/module\n");
    let script = "mkdir linked/bin; ln -s $PWD/real/bin/node linked/bin
        cd work; PATH=$HOME/linked/bin:$PATH judge grade --marks --diff c p";
    assert_eq!(scratch.sh(script).ok(), "p\t1\t1\t\n");
}

#[test]
fn a_compiler_in_a_keg_of_homebrew_finds_the_loader_and_the_other_kegs() {
    if !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    let brew = scratch.path("brew").display().to_string();
    scratch.write(
        "brew/Cellar/node/20/bin/node",
        format!("#!{brew}/lib/ld.so\ncat {brew}/opt/icu/data"),
    );
    scratch.write("brew/Cellar/icu/1/data", "icu\n");
    scratch.write("brew/var/secret", "secret\n");
    scratch.write("work/p/run", format!("node; cat {brew}/var/secret; true"));
    scratch.write("work/c/a.in", "");
    scratch.write("work/c/a.out", "icu\n");
    let script = "cd brew; mkdir lib opt; ln -s /bin/sh lib/ld.so; chmod +x Cellar/node/20/bin/node
        ln -s ../Cellar/node/20 opt/node; ln -s ../Cellar/icu/1 opt/icu
        cd ../work; PATH=$HOME/brew/opt/node/bin:$PATH judge grade --marks c p";
    assert_eq!(scratch.sh(script).ok(), "p\t1\t1\t\n");
}

#[test]
fn a_link_that_a_program_leaves_as_its_file_is_not_followed() {
    let scratch = Scratch::new();
    scratch.write("c/a.files/report", "secret\n");
    let answer = scratch.path("c/a.files/report").display().to_string();
    scratch.write("p/run", format!("ln -s {answer} report"));
    let run = scratch.sh("touch c/a.in c/a.out; judge grade --marks c p");
    assert_eq!(run.stdout, "p\t0\t1\ta: WA: report: the program did not write this file\n");
}
