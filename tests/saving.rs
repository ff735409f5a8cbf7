//! Saving while other players and programs use the same files.
//!
//! These tests need no shell and nothing from the rest of the suite, so they run on Windows too.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{self, Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

const OLD: &str = "prize;date;name\n200;2026-12-24;Bo\n";
const NEW_ROW: &str = "0;2026-12-25;Ada\n";

/// A folder to play in, which starts with [`OLD`] as its ranking.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let folder = Self(env::temp_dir().join(format!("parlour-{}-{name}", process::id())));
        // Wine soon gives a process number out again, and a failed test may have left its folder.
        let _ = fs::remove_dir_all(&folder.0);
        fs::create_dir(&folder.0).unwrap();
        fs::write(folder.0.join("ranking.csv"), OLD).unwrap();
        folder
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// Starts a run, and types `keys` to it.
    fn play(&self, flags: &[&str], keys: &str) -> Child {
        let mut player = Command::new(env!("CARGO_BIN_EXE_millionaire"))
            .args("--tsv --seed 1 --date 2026-12-25 --ranking ranking.csv".split(' '))
            .args(flags)
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        player.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        player
    }

    /// Opens the ranking as Excel does: on Windows, others may then only read it.
    fn hold_ranking(&self) -> File {
        let mut options = File::options();
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
        options.read(true).write(true).open(self.0.join("ranking.csv")).unwrap()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// Ends the input, and gives the output of a run that must succeed.
#[track_caller]
fn finish(player: Child) -> String {
    let output = player.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn sorted<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut texts: Vec<&str> = texts.collect();
    texts.sort();
    texts
}

#[test]
fn eight_players_at_once_lose_no_entry_and_share_no_question() {
    let folder = Folder::new("eight");
    let names: Vec<String> = (0..80).map(|number| format!("Player {number}")).collect();
    // Each also looks at the ranking, so that the file is open while others save it.
    let keys = |names: &[String]| -> String {
        names.iter().map(|name| format!("new\n{name}\nstop\nranking\n")).collect()
    };
    let start = |names| folder.play(&["--history", "history.csv"], &keys(names));
    let players: Vec<Child> = names.chunks(10).map(start).collect();
    let output: String = players.into_iter().map(finish).collect();

    let ranking = folder.read("ranking.csv");
    let saved = ranking.lines().filter_map(|row| row.strip_prefix("0;2026-12-25;"));
    assert_eq!(sorted(saved), sorted(names.iter().map(String::as_str)));
    assert!(ranking.starts_with(OLD));

    let mut questions = sorted(output.lines().filter(|record| record.starts_with("question\t")));
    questions.dedup();
    assert_eq!(questions.len(), 80);
    assert_eq!(folder.read("history.csv").lines().count(), 1 + 80);
}

#[test]
fn a_ranking_that_is_briefly_open_elsewhere_is_saved() {
    let folder = Folder::new("brief");
    let mut player = folder.play(&[], "new\nAda\n");
    let mut records = BufReader::new(player.stdout.as_mut().unwrap()).lines();
    assert!(records.any(|record| record.unwrap().starts_with("ask\tmove")));
    let held = folder.hold_ranking();
    drop(player.stdin.take());
    thread::sleep(Duration::from_millis(100));
    drop(held);
    finish(player);
    assert_eq!(folder.read("ranking.csv"), format!("{OLD}{NEW_ROW}"));
}

#[cfg(windows)]
#[test]
fn a_ranking_that_is_held_open_is_named_before_the_first_question() {
    let folder = Folder::new("held");
    let _held = folder.hold_ranking();
    let output = folder.play(&[], "new\nAda\n").wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("ranking.csv: ") && said.contains("open in another program"), "{said}");
    assert_eq!(output.status.code(), Some(2));
    assert!(!String::from_utf8(output.stdout).unwrap().contains("question"));
    assert_eq!(folder.read("ranking.csv"), OLD);
}

#[test]
fn a_long_wait_for_the_lock_is_announced_and_then_ends_well() {
    let folder = Folder::new("wait");
    let lock = File::create(folder.0.join("ranking.csv.lock")).unwrap();
    lock.lock().unwrap();
    let mut player = folder.play(&[], "new\nAda\n");
    let said = BufReader::new(player.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(said.contains("ranking.csv.lock: waiting"), "{said}");
    drop(lock);
    finish(player);
    assert_eq!(folder.read("ranking.csv"), format!("{OLD}{NEW_ROW}"));
}
