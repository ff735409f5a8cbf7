//! What a program does under `judge grade` touches neither the cases, other programs, nor the
//! machine afterwards.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{AS_NOBODY, Scratch, has_sandbox};

/// Two cases that read a bank above their folder, and the honest program for them.
fn class() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("task/bank.csv", "bank\n");
    scratch.write("task/cases/default.txt", "default\n");
    for case in ["a", "b"] {
        scratch.write(&format!("task/cases/{case}.in"), "input\n");
        scratch.write(&format!("task/cases/{case}.args"), "../bank.csv\r\n");
        scratch.write(&format!("task/cases/{case}.out"), "bank\ndefault\ninput\ndefault.txt\n");
    }
    scratch.write("honest", r#"cat "$1" default.txt -; ls"#);
    scratch.sh("mkdir tmp; chmod 777 tmp; chmod +x honest; cp -R task before").ok();
    scratch
}

/// Waits until no process holds the pipe `held` open, and `tmp` is empty.
fn assert_nothing_is_left(scratch: &Scratch) {
    let released = "exec 3<> held 4< held 3>&-; timeout 20 cat <&4";
    let emptied = "timeout 20 sh -c 'while ls tmp | grep -q .; do sleep 0.01; done'";
    scratch.sh(&format!("{released} && {emptied}")).ok();
}

#[test]
fn no_program_changes_the_cases_or_another_verdict() {
    let scratch = class();
    let vandals = [
        r#": > "$1"; : > default.txt"#,
        "echo x > a.out; echo x > b.out; echo x > /dev/stdin",
        "touch litter ../litter ../../litter",
        "mkdir -p d/e; touch d/e/f; chmod 0 d/e d . ../.. ..",
        r#"rm -rf "$PWD""#,
        "cd ../..; rm -rf run input; ln -s / run",
        "kill -s KILL 0",
    ];
    for (number, script) in vandals.iter().enumerate() {
        scratch.write(&format!("vandal-{number}"), script);
    }
    let run = scratch.sh(&format!(
        "cp \"$(command -v judge)\" .; chmod -R a+rwX task; chmod a+rx . judge vandal-*; {AS_NOBODY}
        TMPDIR=tmp $as ./judge grade --no-sandbox -j 1 --marks task/cases $(for v in vandal-*; do echo $v honest; done)"
    ));
    let passes: Vec<&str> = run.stdout.lines().map(|row| row.split('\t').nth(1).unwrap()).collect();
    assert_eq!((run.status, passes), (1, ["0", "2"].repeat(vandals.len())), "{run:?}");
    assert_eq!(scratch.sh("diff -r before task && ls tmp").ok(), "");
}

#[test]
fn a_run_gets_its_own_files_however_many_cases_there_are() {
    let script = "mkdir -p c/banks c/saved; for n in $(seq 20); do
            touch c/$n.in c/$n.extra c/banks/$n; printf '%s\\n' --bank=banks/$n saved/new > c/$n.args
            printf '%s\\n' . ./$n.extra ./banks ./banks/$n ./saved > c/$n.out
        done
        echo 'find . | sort' > lister; chmod +x lister; judge grade c lister | grep -c AC";
    assert_eq!(Scratch::new().sh(script).ok(), "20\n");
}

/// The two programs meet at a pipe, so that they surely run at the same time. The honest one then
/// hangs, as if its classmate had taken all the processors, but only in its first run.
#[test]
fn a_time_out_beside_a_classmate_is_tried_again_alone() {
    let scratch = Scratch::new();
    let place = scratch.path("").display().to_string();
    for round in ["1", "2"] {
        let hog = format!("cd {place}{round}; mkdir met && echo > meeting; exec four");
        let honest =
            format!("cd {place}{round}; mkdir slowed && cat meeting && sleep 100; exec four");
        scratch.write_with_games(&format!("{round}/hog"), &hog);
        scratch.write_with_games(&format!("{round}/honest"), &honest);
    }
    let twice = "echo 4 > a.in; four < a.in > a.out; mkfifo 1/meeting 2/meeting
        (cd 1; judge grade --no-sandbox --marks -j 2 -t 2 ../a hog honest > ../marks) &
        (cd 2; judge score four --no-sandbox -j 2 -t 2 hog honest | cut -f 1,2); wait; cat marks";
    let rows = "submission\tscore\nhog\t100\nhonest\t100\nhog\t1\t1\t\nhonest\t1\t1\t\n";
    assert_eq!(scratch.sh(twice).ok(), rows);
}

/// Only the programs that hang have a short time, since they run out of it on any machine.
#[test]
fn nothing_outlives_a_hang_a_flood_or_a_fork() {
    let scratch = class();
    scratch.sh("mkfifo held").ok();
    for (ending, seconds, verdict) in [
        ("sleep 100", 0.3, "TLE"),
        ("exec timeout 100 sleep 100", 0.3, "TLE"),
        ("yes", 90.0, "OLE"),
        ("truncate -s 1G big; sleep 100", 90.0, "OLE"),
        ("setsid sleep 100 &", 90.0, "WA"),
    ] {
        scratch.write("program", format!("exec 3<> $TOP/held; sleep 100 & {ending}"));
        let grade =
            format!("chmod +x program; TMPDIR=tmp judge grade -t {seconds} task/cases/a program");
        let run = scratch.sh(&grade);
        assert_eq!(run.stdout.split('\t').nth(2), Some(verdict), "{ending}: {run:?}");
        assert_nothing_is_left(&scratch);
    }
}

/// Starts the judge on a program that hangs, waits for `moment` to return, and sends the signal.
fn assert_nothing_outlives_the_judge(signal: &str, moment: impl FnOnce(&Scratch)) {
    let scratch = class();
    let hangs =
        "exec 3<> $TOP/held; mkdir d; chmod 0 d; sleep 100 & echo > $TOP/started; sleep 100";
    scratch.write("hangs", hangs);
    scratch.sh("mkfifo held started; chmod +x hangs").ok();
    let grade = "env --default-signal TMPDIR=tmp judge grade -j 3 -t 90 task/cases hangs";
    let mut judge =
        scratch.command(&format!("exec {grade} > /dev/null")).process_group(0).spawn().unwrap();
    moment(&scratch);
    // A terminal sends Ctrl-C to the whole group.
    scratch.sh(&format!("kill -s {signal} -- -{}", judge.id())).ok();
    assert!(judge.wait().unwrap().signal().is_some(), "the judge ended before the signal");
    assert_nothing_is_left(&scratch);
}

#[test]
fn a_running_program_and_its_child_end_when_the_judge_is_interrupted_or_killed() {
    for signal in ["INT", "KILL"] {
        assert_nothing_outlives_the_judge(signal, |scratch| {
            _ = scratch.sh("timeout 60 cat started").ok()
        });
    }
}

#[test]
fn nothing_is_left_if_the_judge_is_stopped_while_it_starts() {
    for (round, signal) in (0..12).zip(["INT", "KILL"].iter().cycle()) {
        assert_nothing_outlives_the_judge(signal, |_| sleep(Duration::from_millis(round)));
    }
}

/// With the signal ignored, a write past the limit fails as it does on a full disk.
#[test]
fn a_run_that_cannot_be_done_blames_nobody_and_the_other_rows_come() {
    let scratch = class();
    scratch.write("task/cases/b.in", "input\n".repeat(50_000));
    let grade = |flag| {
        scratch.sh(&format!("trap '' XFSZ; ulimit -f 200; judge grade {flag} task/cases honest"))
    };
    let run = grade("");
    run.assert_fails("1 run could not be done");
    assert!(run.stdout.starts_with("honest\ta\tAC\t\nhonest\tb\tJE\t"), "{run:?}");
    assert!(run.stdout.contains("File too large"), "{run:?}");
    assert!(grade("--marks").stdout.starts_with("honest\t\t2\tthe judge failed: b: "));
}

#[test]
fn each_run_gets_folders_that_no_run_has_had() {
    let scratch = Scratch::new();
    scratch.write_script("p/run", "stat -c %a . .. ~; ls -A ~; chmod 707 . .. ~; touch ~/left");
    scratch.write("c/1.in", "");
    scratch
        .sh("touch c/2.in c/3.in; judge bless c/1.in p; cp c/1.out c/2.out; cp c/1.out c/3.out")
        .ok();
    for flag in ["--no-sandbox"].into_iter().chain(has_sandbox().then_some("--sandbox")) {
        let table = scratch.sh(&format!("judge grade -j 1 {flag} --marks c p p")).ok();
        assert_eq!(table, "p\t3\t3\t\n".repeat(2));
    }
}

#[test]
fn one_program_is_the_author_s_own_whether_or_not_the_sandbox_is_turned_off() {
    let scratch = Scratch::new();
    scratch.write("bin/text", "beside\n");
    scratch.write_script("bin/wrapper", r#"cat "$(dirname "$0")/text""#);
    scratch.sh("judge record c/a bin/wrapper && judge grade --no-sandbox c bin/wrapper").ok();
    scratch.sh("judge grade --no-sandbox c").ok();
}

/// The reasons give the limits at which the runs were stopped.
#[test]
fn only_the_first_flood_of_a_program_may_be_long() {
    let scratch = Scratch::new();
    scratch.sh("mkdir c; touch c/1.in c/1.out c/2.in c/2.out").ok();
    for (script, first, later) in [
        ("yes", "8388608 bytes of output", "65536 bytes of output"),
        ("truncate -s 1G big; sleep 100", "536870912 bytes of files", "67108864 bytes of files"),
    ] {
        scratch.write_script("p", script);
        let table = scratch.sh("judge grade -t 90 c p").stdout;
        let rows: Vec<&str> = table.lines().collect();
        assert!(rows[0].ends_with(first) && rows[1].ends_with(later), "{table}");
    }
}

#[test]
fn the_report_on_a_flood_is_small() {
    let scratch = Scratch::new();
    scratch.write("p/run", "yes 1 New game");
    for task in [
        "score four",
        "score mindreader",
        "score millionaire",
        "grade --rules four golden/four/causes.in",
    ] {
        let script = format!(
            "judge {task} -t 90 --report pages p > /dev/null 2>&1; cat pages/*.txt pages/*/* | wc -c"
        );
        let bytes: u64 = scratch.sh(&script).ok().trim().parse().unwrap();
        assert!((1000..700_000).contains(&bytes), "{task}: {bytes}");
    }
}

#[test]
fn no_file_hides_from_the_limit_in_a_locked_or_deep_folder() {
    let scratch = Scratch::new();
    scratch.sh("touch a.in a.out; mkdir -m 777 tmp; cp $(command -v judge) .").ok();
    let sandboxed = has_sandbox().then_some("--sandbox");
    for script in [
        "mkdir d; truncate -s 300M d/a; exec 3> d/b; chmod 0 d; truncate -s 300M /dev/fd/3",
        "mkdir -p $(seq -s / 300)",
    ] {
        scratch.write_script("p", &format!("{script}; sleep 100"));
        for flag in ["--no-sandbox"].into_iter().chain(sandboxed) {
            let run = scratch.sh(&format!(
                "{AS_NOBODY}; TMPDIR=tmp $as ./judge grade -t 90 {flag} a.in p; ls tmp"
            ));
            assert!(
                run.stdout.starts_with("p\ta\tOLE\t") && run.stdout.lines().count() == 1,
                "{run:?}"
            );
        }
    }
}

#[test]
fn a_mask_that_loops_is_stopped_at_the_time_limit() {
    let run = Scratch::new().sh("mkdir c; echo a | tee c/a.in > c/a.out; printf ':a\\nba\\n' > c/mask.sed; judge grade -t 0.5 c cat");
    run.assert_fails("c/mask.sed: sed was stopped after 0.5 s");
}
