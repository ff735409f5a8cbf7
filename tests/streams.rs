//! Every tool as a real process, with awkward streams and arguments.

use std::io::Write;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Scratch, sh, tool_names};

/// Each way to read standard input as a game, with a line that it accepts for ever.
const GAMES: [(&str, &str); 4] = [
    ("four", "7"),
    ("four --tsv", "7"),
    ("mindreader --seed 1", "H"),
    ("millionaire --seed 1", "2"),
];

#[test]
fn a_co_process_gets_each_reply_before_it_sends_the_next_line() {
    let scratch = Scratch::new();
    let mut four = scratch.talk("four");
    four.until("Enter a number: ");
    assert_eq!(four.send("4\r").until("(y/n)\n"), "4\n4 is 4\nPlay again? (y/n)\n");
    assert_eq!(four.send("\ny\n").until(": "), "y\nEnter a number: ");
    four.send("4\nn\n");
    assert_eq!(four.finish().0, 0);

    let mut mindreader = scratch.talk("mindreader --seed 1");
    assert_eq!(mindreader.send(b"\xff\xfeH\0\n\0").until("\n"), "T 0 1\n");
    assert_eq!(mindreader.send(b"H\0\n\0").until("\n"), "T 0 2\n");

    let mut millionaire = scratch.talk("millionaire --seed 1");
    millionaire.until("Choice: ");
    millionaire.send("1\n").until("Name: ");
    millionaire.send("Ada\n").until("stop): ");
    assert!(millionaire.send("stop\n").until("Choice: ").contains("Ada wins $0"));
}

#[test]
fn input_in_single_bytes_gives_the_same_transcript() {
    for (game, input, ending) in [
        ("four", "\u{feff}\u{2212}4\r\nn\r", "n\n"),
        ("mindreader --seed 1", "\u{feff}\u{a0}H\r\nT\r\nq\r", "T 1 1\n"),
        ("millionaire --seed 1", "\u{feff}1\r\nÉ\r\nstop\r\n3\r", "Choice: 3\n"),
        ("judge check mindreader moves", "\u{feff}é\r\nT 0 1\r", "accepted\n"),
    ] {
        let utf16: Vec<u8> = input.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let scratch = Scratch::new();
        scratch.write("moves", "H\n");
        scratch.write("input", input);
        let whole = scratch.sh(&format!("{game} < input")).ok();
        assert!(whole.ends_with(ending), "{whole}");
        for bytes in [input.as_bytes(), &utf16] {
            let mut talk = scratch.talk(game);
            for &byte in bytes {
                talk.send([byte]);
                sleep(Duration::from_millis(2));
            }
            assert_eq!(talk.finish(), (0, whole.clone()));
        }
    }
}

#[test]
fn a_tool_whose_reader_goes_away_stops_quietly_with_the_status_it_had() {
    for (game, line) in GAMES {
        let run = sh(&format!("yes {line} | {{ {game}; echo $? >&2; }} | head -1"));
        assert_eq!((run.stdout.lines().count(), &*run.stderr), (1, "0\n"), "{game}");
        let run =
            sh(&format!("{{ echo '?'; yes {line}; }} | {{ {game}; echo $? >&2; }} | head -9"));
        assert!(run.stderr.lines().count() == 2 && run.stderr.ends_with("\n1\n"), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_never_turns_a_negative_answer_into_success() {
    let scratch = Scratch::new();
    for command in
        ["judge check four golden/four/dialog.in", "millionaire check golden/millionaire/bank.csv"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch.command(command).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
    }
}

#[test]
fn a_full_disk_is_a_failure() {
    let games = GAMES.map(|(game, line)| format!("echo {line} | {game}"));
    let others = [
        "four 7",
        "four --help",
        "millionaire key --seed 1",
        "millionaire check golden/millionaire/bank.csv",
        "millionaire ranking --ranking tests/fixtures/ranking-format-1.csv",
        "judge check four golden/four/dialog.in golden/four/dialog.out",
        "judge check four golden/four/dialog.in",
    ];
    for command in games.into_iter().chain(others.map(String::from)) {
        sh(&format!("{command} > /dev/full")).assert_fails("cannot write the output");
    }
}

#[test]
fn a_case_file_that_links_to_an_endless_device_is_refused_without_being_read_whole() {
    let run = sh("mkdir d; ln -s /dev/full d/01-one.out; judge cases four d");
    run.assert_fails("d/01-one.out: not a regular file");
}

#[test]
fn a_closed_stream_acts_as_dev_null() {
    let games = GAMES.map(|(game, _)| game);
    for tool in games.into_iter().chain(["judge check four golden/four/dialog.in"]) {
        assert_eq!(sh(&format!("{tool} <&-")), sh(&format!("{tool} < /dev/null")));
        let plain = sh(&format!("echo '?' | {tool}"));
        assert_eq!(plain.status, 1);
        for redirection in ["2>&-", "2> /dev/full"] {
            let run = sh(&format!("echo '?' | {tool} {redirection}"));
            assert_eq!((run.status, &run.stdout), (1, &plain.stdout), "{tool} {redirection}");
        }
        let run = sh(&format!("echo '?' | {tool} >&-"));
        assert_eq!((run.status, run.stderr), (1, plain.stderr));
    }
}

/// A socket is the one kind of stream that the standard library can make non-blocking.
#[test]
fn a_non_blocking_stream_is_waited_for() {
    let scratch = Scratch::new();
    let row = "1;Q;a;b;c;d;a\n";
    let others = [("millionaire check -", row), ("judge check mindreader moves", "H 1 0\n")];
    scratch.write("moves", "H\n");
    let games = GAMES.map(|(game, line)| (game, format!("{line}\n").repeat(100_000)));
    for (command, input) in games.into_iter().chain(others.map(|(tool, text)| (tool, text.into())))
    {
        let [(mut feed, stdin), (mut drain, stdout)] =
            [(); 2].map(|()| UnixStream::pair().unwrap());
        let [stdin, stdout] = [stdin, stdout].map(|socket| {
            socket.set_nonblocking(true).unwrap();
            OwnedFd::from(socket)
        });
        let quiet = format!("{command} 2> /dev/null");
        let mut tool = scratch.command(&quiet).stdin(stdin).stdout(stdout).spawn().unwrap();
        scratch.write("input", &input);
        // The tool finds its input empty at first, and its output full later.
        std::thread::spawn(move || {
            sleep(Duration::from_millis(50));
            feed.write_all(input.as_bytes())
        });
        sleep(Duration::from_millis(100));
        let output = std::io::read_to_string(&mut drain).unwrap();
        assert!(tool.wait().unwrap().success(), "{command}");
        assert!(output == scratch.sh(&format!("{command} < input")).ok(), "{command}");
    }
}

#[test]
fn a_message_never_overtakes_earlier_output() {
    let merged = sh("printf '4\\nx\\n5\\n' | four --tsv 2>&1").stdout;
    assert_eq!(merged, "4\t4\n\nfour: line 2: \"x\" is not a number\n5\t4\n");
}

#[test]
fn a_folder_or_an_endless_line_as_input_is_a_failure() {
    for (game, _) in GAMES {
        sh(&format!("{game} < .")).assert_fails("directory");
        sh(&format!("{game} < /dev/zero")).assert_fails("line 1: longer than");
    }
    for command in ["millionaire check .", "millionaire check - < .", "judge check four ."] {
        sh(command).assert_fails("directory");
    }
    for (game, input) in [("four", "dialog"), ("mindreader", "komal")] {
        let check = format!("judge check {game} golden/{game}/{input}.in");
        sh(&format!("{check} < .")).assert_fails("directory");
        assert_eq!(sh(&format!("{check} /dev/zero")).status, 1);
    }
    sh("judge check mindreader /dev/zero").assert_fails("/dev/zero: line 1: longer than");
}

#[test]
fn random_bytes_are_rejected_line_by_line() {
    let scratch = Scratch::new();
    scratch.sh("head -c 50000 /dev/zero | openssl enc -chacha20 -K 00 -iv 00 > noise").ok();
    for (game, _) in GAMES {
        let run = scratch.sh(&format!("{game} < noise"));
        assert_eq!(run.status, 1);
        assert!(run.stderr.lines().all(|line| line.contains(": line ")), "{}", run.stderr);
        assert!(!run.stdout.contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
    }
    scratch.sh("millionaire check noise").assert_fails("save it as CSV UTF-8");
    assert_eq!(scratch.sh("judge check four golden/four/dialog.in noise").status, 1);
    assert_eq!(scratch.sh("judge check mindreader golden/mindreader/komal.in noise").status, 1);
}

#[test]
fn arguments_need_not_be_utf8() {
    let with_odd = |script| sh(&format!("odd=$(printf 'x\\377'); {script}"));
    assert_eq!(with_odd("four $odd").stderr, "four: argument 1: \"x\\xff\" is not a number\n");
    for script in
        ["four --$odd", "mindreader --seed $odd", "millionaire --columns $odd", "judge $odd"]
    {
        with_odd(script).assert_fails("--help");
    }
    with_odd("cp golden/millionaire/one.csv $odd; millionaire check $odd").ok();
    with_odd("judge cases four $odd && judge check four $odd/01-one.in $odd/01-one.out").ok();
}

#[test]
fn help_fits_a_screen_and_has_examples() {
    for tool in tool_names() {
        let help = sh(&format!("{tool} -h")).ok();
        assert!(help.lines().count() < 24 && help.lines().all(|line| line.len() < 80), "{help}");
        assert!(help.contains("Examples:"));
        assert_eq!(
            sh(&format!("{tool} -V")).ok(),
            format!("{tool} {}\n", env!("CARGO_PKG_VERSION"))
        );
    }
}

#[test]
fn a_misused_command_line_gets_one_line_that_points_to_the_help() {
    for command in [
        "four -x",
        "four --tsv=1",
        "mindreader H",
        "mindreader --seed -1",
        "mindreader --strategy best",
        "millionaire key",
        "millionaire key --seed 1 extra",
        "millionaire check",
        "millionaire check a --seed 1",
        "millionaire ranking --date 2026-12-25",
        "millionaire --date 2026-02-30",
        "millionaire --questions -",
        "millionaire --columns question,a,b,c,d,key",
        "judge",
        "judge cases four",
        "judge check chess a",
        "judge check four a --seed 1",
        "judge check four a b c d",
        "judge check millionaire a",
        "judge handout chess",
        "judge score four",
        "judge score four four --marks",
        "judge grade a --report c",
        "judge grade -t nan a b",
    ] {
        let run = sh(command);
        run.assert_fails(" --help'");
        assert_eq!((&*run.stdout, run.stderr.lines().count()), ("", 1), "{command}");
    }
}

#[test]
fn a_slip_in_a_command_gets_the_way_out() {
    let two_banks = "millionaire --seed 1 --questions a.csv --questions golden/millionaire/one.csv";
    for (command, status, way_out) in [
        ("millionaire quiz.xlsx", 2, "use --questions quiz.xlsx"),
        ("millionaire 'Xmas quiz.xlsx'", 2, "use --questions \"Xmas quiz.xlsx\""),
        ("touch quiz; millionaire quiz", 2, "use --questions quiz"),
        ("mindreader moves.txt", 2, "use < moves.txt"),
        ("four --tsv numbers.txt", 1, "use < numbers.txt"),
        (two_banks, 0, "one.csv replaces a.csv"),
        ("millionaire ranking --ranking typo.csv", 0, "typo.csv: there is no such file"),
    ] {
        let run = sh(command);
        assert!(run.status == status && run.stderr.contains(way_out), "{command}: {run:?}");
    }
}

#[test]
fn the_seed_that_is_named_repeats_the_run() {
    for command in [
        "mindreader < golden/mindreader/komal.in",
        "printf '1\\nAda\\n50\\n' | millionaire",
        "judge cases four d $seed && cat d/* && :",
    ] {
        let first = sh(command);
        let seed = first.stderr.split_once("use ").unwrap().1.trim();
        assert_eq!(sh(&format!("seed='{seed}'; {command} $seed")).ok(), first.stdout);
    }
}
