//! The ranking file: nothing may lose an entry.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Run, Scratch, sh};

const PLAY: &str = "millionaire --seed 1 --date 2026-12-25 --questions golden/millionaire/one.csv";
const OLD: &str = "prize;date;name\n200;2026-12-24;Bo\n";
const NEW_ROW: &str = "100;2026-12-25;Ada\n";

/// A command in which Ada wins $100, with `file` as the ranking.
fn win(file: &str) -> String {
    format!("printf '1\\nAda\\nb\\n' | {PLAY} --ranking {file}")
}

fn with_old_ranking() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("r", OLD);
    scratch
}

#[test]
fn the_first_format_opens_and_is_written_back_the_same() {
    let scratch = Scratch::new();
    let listing =
        scratch.sh("cp tests/fixtures/ranking-format-1.csv r; millionaire ranking --ranking r");
    assert_eq!(
        listing.ok(),
        "1\t1000000\t2026-12-24\tGyőző\n2\t32000\t2026-12-25\tAda \"the Countess\"; Jr\n\
        2\t32000\t2026-12-25\t=1+1\n4\t0\t2000-01-01\t-40\n"
    );
    assert!(scratch.sh(&win("r")).ok().ends_with("takes place 4 in the ranking.\n"));
    assert_eq!(
        scratch.read("r").replace(NEW_ROW, ""),
        format!("\u{feff}{}", scratch.read("tests/fixtures/ranking-format-1.csv"))
    );
}

#[test]
fn the_default_file_is_in_the_data_folder_and_dated_today() {
    let scratch = Scratch::new();
    for (setting, folder) in [("", ".local/share"), ("XDG_DATA_HOME=$PWD/data", "data")] {
        let script = format!("date +%F; printf '1\\nAda\\n' | {setting} millionaire >&2; date +%F");
        let days = scratch.sh(&script).ok();
        let saved = scratch.read(&format!("{folder}/parlour/ranking.csv"));
        assert!(
            days.lines().any(|day| saved == format!("prize;date;name\n0;{day};Ada\n")),
            "{saved}"
        );
        assert_eq!(scratch.sh(&format!("stat -c %a {folder}/parlour")).ok(), "700\n");
    }
    sh("unset HOME; millionaire").assert_fails("--ranking");
}

#[test]
fn a_game_gets_the_date_of_the_players_time_zone() {
    // At any hour, at least one of these zones has another date than UTC.
    for zone in ["WEST+12", "EAST-14"] {
        let days = sh(&format!(
            "export TZ={zone}; date +%F; printf '1\\nAda\\n' | millionaire --ranking r >&2; \
            millionaire ranking --ranking r | cut -f 3; date +%F"
        ))
        .ok();
        let [before, saved, after] = days.lines().collect::<Vec<_>>()[..] else { panic!("{days}") };
        assert!(saved == before || saved == after, "{zone}: {days}");
    }
}

#[test]
fn only_the_end_of_a_game_needs_the_program_date_and_its_absence_loses_no_entry() {
    let scratch = Scratch::new();
    let play = |input: &str| {
        scratch.sh(&format!(
            "game=$(command -v millionaire); printf '{input}' | PATH=/nowhere $game --seed 1 --ranking r"
        ))
    };
    assert_eq!(play("2\\n").stderr, "");
    let run = play("1\\nAda\\n");
    assert!(run.status == 0 && run.stderr.contains("cannot run date"), "{run:?}");
    assert!(scratch.read("r").ends_with(";Ada\n"));
}

#[test]
fn a_ranking_with_a_byte_order_mark_opens_and_is_written_back_the_same() {
    let (scratch, sample) = (Scratch::new(), "tests/fixtures/ranking-with-mark.csv");
    let listing = scratch.sh(&format!("cp {sample} r; millionaire ranking --ranking r")).ok();
    assert_eq!(listing, "1\t40000000\t2026-12-24\tGyőző\n2\t5000\t2026-12-25\tx, =1+1,\n");
    scratch.sh(&win("r")).ok();
    assert_eq!(scratch.read("r"), scratch.read(sample) + NEW_ROW);
}

#[test]
fn a_replay_and_a_look_touch_nothing() {
    let scratch = Scratch::new();
    let before = scratch.sh("ls -A").ok();
    assert!(scratch.sh("printf '1\\nAda\\n' | millionaire --seed 1").ok().contains("Ada wins $0"));
    assert!(scratch.sh("echo 2 | millionaire").ok().contains("No games yet."));
    assert_eq!(scratch.sh("millionaire ranking").ok(), "");
    assert_eq!(scratch.sh("ls -A").ok(), before);
}

#[test]
fn after_any_kill_the_files_are_whole_and_hold_every_result_that_was_printed() {
    let (scratch, mut printed) = (Scratch::new(), Vec::new());
    for round in 0..60_u64 {
        // A rejection after each game flushes its result at once.
        let games: String = (0..500).map(|game| format!("1\n{round}-{game}\nstop\n?\n")).collect();
        scratch.write("games", games);
        let mut command =
            scratch.command(&format!("exec {PLAY} --ranking r --history h < games > seen"));
        scratch.write("seen", "");
        let mut player = command.stderr(Stdio::null()).spawn().unwrap();
        while round == 0 && !scratch.read("seen").contains(" wins ") {
            assert!(player.try_wait().unwrap().is_none());
        }
        sleep(Duration::from_micros(round * 7919 % 15_000));
        player.kill().unwrap();
        player.wait().unwrap();

        let seen = scratch.read("seen");
        printed
            .extend(seen.lines().filter_map(|line| Some(line.split_once(" wins ")?.0.to_owned())));
        let file = scratch.read("r");
        let rows = file.strip_prefix("prize;date;name\n").unwrap();
        assert!(rows.ends_with('\n'));
        let mut names = rows.lines().map(|row| row.strip_prefix("0;2026-12-25;").unwrap());
        assert!(printed.iter().all(|name| names.any(|saved| saved == name)), "round {round}");
        let (history, row) = (scratch.read("h"), scratch.read("golden/millionaire/one.csv"));
        assert_eq!(history.split_once('\n').unwrap().1, row, "round {round}");
    }
}

/// With the signal ignored, a write past the limit fails as it does on a full disk.
#[test]
fn a_full_disk_is_reported_before_the_first_question() {
    let scratch = with_old_ranking();
    let run = scratch.sh(&format!("trap '' XFSZ; ulimit -f 0; {}", win("r")));
    run.assert_fails("cannot write the ranking");
    assert!(!run.stdout.contains("Question"));
    assert_eq!(scratch.read("r"), OLD);
    assert!(!scratch.path(".r.draft").exists());
}

#[test]
fn a_save_that_fails_all_the_same_puts_the_entry_on_standard_error() {
    let scratch = with_old_ranking();
    let mut player = scratch.talk(&format!("{PLAY} --ranking r 2>&1"));
    player.send("1\nAda\nb\n").until("Question 2");
    scratch.sh("mkdir .r.draft").ok();
    let (status, rest) = player.finish_after("stop\n");
    assert!(status == 2 && rest.ends_with(NEW_ROW) && !rest.contains("wins"), "{rest}");
    assert_eq!(scratch.read("r"), OLD);
}

/// Plays a game on the ranking `d/r` after `setup`, as a user who has no special rights.
fn play_as_guest(scratch: &Scratch, setup: &str) -> Run {
    // Root may write anywhere, so it plays as nobody, with a copy that nobody can reach.
    scratch.sh(&format!(
        "cp \"$(command -v millionaire)\" .; chmod 755 . millionaire; {setup}
        [ $(id -u) = 0 ] && as='setpriv --reuid=65534 --regid=65534 --clear-groups'
        printf '1\\nGuest\\n' | $as ./millionaire --ranking d/r; status=$?; chmod 755 d; exit $status"
    ))
}

#[test]
fn a_shared_ranking_works_whatever_the_first_players_umask() {
    let scratch = Scratch::new();
    scratch.write("d/r", OLD);
    let setup = format!("chmod 777 d; chmod 666 d/r; (umask 077; {})", win("d/r"));
    play_as_guest(&scratch, &setup).ok();
    assert!(scratch.read("d/r").contains(NEW_ROW) && scratch.read("d/r").ends_with(";Guest\n"));
    assert_eq!(scratch.sh("stat -c %a d/r d/r.lock").ok(), "666\n666\n");
}

#[test]
fn a_link_in_the_place_of_the_lock_file_opens_up_no_private_file() {
    for link in ["ln", "ln -s"] {
        let setup = format!("umask 077; touch own; {link} own r.lock");
        assert_eq!(sh(&format!("{setup}; {} >&2; stat -c %a own", win("r"))).ok(), "600\n");
    }
}

#[test]
fn a_ranking_that_cannot_be_replaced_is_reported_before_the_first_question() {
    let mut cases = vec![
        ("chmod 666 d/r; chmod 555 d", "Permission denied"),
        ("chmod 444 d/r; chmod 777 d", "Permission denied"),
    ];
    // Only root can make a file that belongs to another user than the player.
    if sh("id -u").ok() == "0\n" {
        cases.push(("chmod 666 d/r; chmod 1777 d", "a new copy cannot take its place"));
    }
    for (modes, cause) in cases {
        let scratch = Scratch::new();
        scratch.write("d/r", OLD);
        let run = play_as_guest(&scratch, modes);
        run.assert_fails(&format!("cannot write the ranking: {cause}"));
        assert!(!run.stdout.contains("Question"));
        assert_eq!(scratch.read("d/r"), OLD);
    }
    for path in ["nowhere/r", "nowhere/"] {
        sh(&win(path)).assert_fails("cannot write the ranking");
    }
}

#[test]
fn a_damaged_row_is_kept_with_one_warning() {
    let scratch = Scratch::new();
    scratch.write("r", format!("{OLD}2O0;2026-12-24;Cy\n"));
    let run = scratch.sh(&win("r"));
    assert!(run.stderr.starts_with("millionaire: r:3: \"2O0") && run.stderr.lines().count() == 1);
    run.ok();
    assert_eq!(scratch.read("r"), format!("{OLD}{NEW_ROW}2O0;2026-12-24;Cy\n"));
}

#[test]
fn symbolic_links_and_permissions_are_kept() {
    let scratch = with_old_ranking();
    scratch
        .sh("chmod 640 r; mkdir d; ln -s ../r d/near; ln -s d/near far; ln -s d/new dangling")
        .ok();
    scratch.sh(&format!("{} && {}", win("far"), win("dangling"))).ok();
    assert_eq!(scratch.read("r"), format!("{OLD}{NEW_ROW}"));
    assert!(scratch.read("d/new").ends_with(NEW_ROW));
    assert_eq!(scratch.sh("stat -c %a r far dangling; ls *.lock").ok(), "640\n777\n777\nr.lock\n");
}

#[test]
fn some_other_file_is_refused_and_left_untouched() {
    let scratch = Scratch::new();
    scratch
        .sh(&format!("cp golden/millionaire/bank.csv .; {}", win("bank.csv")))
        .assert_fails("not a ranking");
    assert_eq!(scratch.read("bank.csv"), scratch.read("golden/millionaire/bank.csv"));
    assert!(!scratch.path("bank.csv.lock").exists());
    scratch.sh(&format!("mkfifo pipe; {}", win("pipe"))).assert_fails("not a regular file");
}

#[test]
fn a_share_that_refuses_to_sync_is_saved_to_and_a_failed_sync_is_not() {
    let scratch = with_old_ranking();
    scratch
        .write("share.c", "#include <errno.h>\nint fsync(int file) { errno = ERROR; return -1; }");
    let win_with = |error: &str| {
        let build = format!("gcc -shared -fPIC -DERROR={error} -o share.so share.c");
        scratch.sh(&format!("{build} && export LD_PRELOAD=$PWD/share.so && {}", win("r")))
    };
    win_with("EIO").assert_fails("cannot write the ranking");
    assert_eq!(scratch.read("r"), OLD);
    win_with("ENOTSUP").ok();
    assert_eq!(scratch.read("r"), format!("{OLD}{NEW_ROW}"));
}
