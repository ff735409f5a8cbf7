//! The games on a real terminal, which `script` provides.

use std::fs;

use crate::support::{Scratch, Talk, root};

const RESET: &str = "\x1b[0m";

fn on_terminal(scratch: &Scratch, command: &str) -> Talk {
    scratch.talk(&format!("script -qec 'exec env --default-signal {command}' /dev/null"))
}

#[test]
fn nothing_is_doubled_and_a_reply_is_enough_for_a_rejection() {
    let scratch = Scratch::new();
    let mut four = on_terminal(&scratch, "NO_COLOR=1 four");
    assert_eq!(four.until(": "), "Enter a number: ");
    assert_eq!(four.send("\n").until(": "), "\r\nEnter a number: ");
    assert_eq!(
        four.send("x\n").until(": "),
        "x\r\nPlease enter a whole number.\r\nEnter a number: "
    );
    assert_eq!(four.finish_after("\x04"), (0, "\r\n".into()));
}

#[test]
fn colour_is_reset_before_each_read_and_ctrl_c_ends_at_once() {
    let scratch = Scratch::new();
    let mut millionaire = on_terminal(&scratch, "millionaire --seed 1");
    let opening = millionaire.until(&format!("Choice: {RESET}"));
    assert!(opening.contains("scores are not saved"), "{opening}");
    millionaire.send("1\n").until(&format!("Name: {RESET}"));
    millionaire.send("Ada\n").until(&format!("stop): {RESET}"));
    assert_eq!(millionaire.finish_after("\x03"), (130, "^C".into()));
}

#[test]
fn mindreader_has_a_hint_and_a_summary() {
    let scratch = Scratch::new();
    let mut mindreader = on_terminal(&scratch, "mindreader --seed 1");
    assert!(mindreader.until("wrong.\r\n").starts_with("Type H or T"));
    assert_eq!(mindreader.send("t\n").until("0\r\n"), format!("t\r\n\x1b[32mT{RESET} 1 0\r\n"));
    assert_eq!(mindreader.finish_after("\x04"), (0, "I guessed 1 of 1 move (100.0%).\r\n".into()));
}

/// What a game shows for each of `keys`, from its echo to the next prompt, without colour.
fn screens(scratch: &Scratch, command: &str, keys: &[&str]) -> Vec<String> {
    let prompt_end = format!(": {RESET}");
    let mut game = on_terminal(scratch, command);
    let mut screens = vec![game.until(&prompt_end)];
    screens.extend(keys.iter().map(|key| game.send(format!("{key}\n")).until(&prompt_end)));
    let (status, last) = game.finish_after("3\n");
    assert_eq!(status, 0, "{last}");
    screens.push(last);
    screens.iter().map(|screen| without_colour(screen).replace('\r', "")).collect()
}

fn without_colour(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| text + piece.split_once('m').unwrap().1)
}

fn widest_line(text: &str) -> usize {
    text.lines().map(|line| line.chars().count()).max().unwrap()
}

/// With `BLESS` set, this rewrites the transcripts that it compares with.
#[test]
fn every_screen_of_an_evening_fits_and_is_as_recorded() {
    let too_long = "x".repeat(41);
    let mut keys = vec!["9", "1", &too_long, "A\u{fffd}", "Ada", "x", "50", "50", "a", "b"];
    keys.extend(["audience", "?", "b", "stop", "2"]);
    for edition in ["en", "hu"] {
        let scratch = Scratch::new();
        let rows = (1..=18).map(|number| format!("100000;2026-12-24;Player {number}\n"));
        scratch.write("r", "prize;date;name\n".to_owned() + &rows.collect::<String>());
        let command = format!(
            "millionaire --edition {edition} --seed 3 --ranking r --date 2026-12-25 --history h \
            --questions golden/millionaire/terminal/bank.csv"
        );
        let screens = screens(&scratch, &command, &keys);
        let transcript = screens.concat();
        assert!(widest_line(&transcript) <= 80, "{transcript}");
        for screen in &screens {
            let after_echo = screen.split_once('\n').unwrap().1.trim_start();
            assert!(after_echo.lines().count() <= 24, "{screen}");
        }
        let recorded = root().join(format!("golden/millionaire/terminal/{edition}.screen"));
        if std::env::var_os("BLESS").is_some() {
            fs::write(&recorded, &transcript).unwrap();
        }
        assert_eq!(transcript, fs::read_to_string(recorded).unwrap());
    }
}

#[test]
fn lines_fit_in_columns_and_the_seed_is_named_last() {
    let command = "COLUMNS=32 millionaire --questions golden/millionaire/terminal/bank.csv";
    let mut screens = screens(&Scratch::new(), command, &["1", "Ada", "audience", "stop", "2"]);
    assert!(screens.pop().unwrap().contains("use --seed"));
    let transcript = screens.concat();
    assert!(widest_line(&transcript) <= 32 && !transcript.contains("seed"), "{transcript}");
}

#[test]
fn a_dumb_terminal_or_piped_input_gets_the_fixed_dialog() {
    let scratch = Scratch::new();
    let mut dumb = on_terminal(&scratch, "TERM=dumb millionaire");
    assert!(dumb.until("Choice: ").contains("use --seed"));
    dumb.send("1\n").until("Name: ");
    assert!(dumb.send("Ada\n").until("stop): ").starts_with("Ada\r\n\r\nQuestion 1"));
    assert!(dumb.send("?\n").until("stop): ").starts_with("?\r\nPlease enter one of"));
    assert_eq!(dumb.finish_after("\x04").0, 0);

    scratch.write("keys", "1\nAda\n?\n");
    let (status, shown) = on_terminal(&scratch, "millionaire --seed 1 < keys").finish();
    assert!(status == 1 && !shown.contains("Welcome"), "{shown}");
}
