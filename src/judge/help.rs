//! The texts of `--help`.

use super::games::list::{GAMES, Game};

/// A text of help, with the names of the games in place of its blanks.
pub fn with_games(help: &str) -> String {
    let names =
        |is_wanted: fn(&&Game) -> bool| GAMES.iter().filter(is_wanted).map(|game| game.name);
    let exact_tasks = GAMES.iter().filter_map(|game| Some(game.exact_task?.0));
    let blanks: [(&str, Vec<&str>); 3] = [
        ("{games}", names(|_| true).collect()),
        ("{games with rules}", names(|game| game.check.is_some()).collect()),
        ("{tasks}", names(|_| true).chain(exact_tasks).collect()),
    ];
    blanks.iter().fold(help.into(), |text, (blank, names)| match names.split_last() {
        Some((last, others @ [_, ..])) => {
            text.replace(blank, &format!("{} or {last}", others.join(", ")))
        }
        _ => text.replace(blank, &names.concat()),
    })
}

pub const OVERVIEW: &str = "\
Keeps golden transcripts, and grades other people's programs.

Usage: judge record CASE PROGRAM [ARG...]  keep a run as a new case
       judge grade CASES [PROGRAM...]      run the cases, and give verdicts
       judge bless CASES [PROGRAM]         accept what the runs do now
       judge cases GAME DIR                write cases for a game
       judge check GAME INPUT [OUTPUT]     check one transcript by the rules
       judge handout GAME                  print a task
       judge score GAME SUBMISSION...      build, run and score students' work
       judge gradebook STEP ARG...         exchange files with Moodle or Canvas
       judge COMMAND --help                show a command's games and flags
       judge -V                            show the version

Status: 0 if all is right, 1 if something is wrong, 2 on a failure.

Examples:
  judge record cases/first my-four.c; judge grade --diff cases
  judge score four class/* --report pages > scores.tsv
";

pub const RECORD: &str = "\
Usage: judge record [OPTION...] CASE PROGRAM [ARG...]

Runs PROGRAM on what you type or pipe in, and saves the run as a new case. The
case expects all that the run did: its output, standard error and status, and
each change to its files. Everything after PROGRAM is passed to that program.
Ctrl-D ends the input, and Ctrl-C saves nothing. No case is ever overwritten.

  --with PATH   give the case a file or folder that PROGRAM opens by itself
  --force       save the run even if it fails
  -t SECONDS    the time limit for each later run of the case (default: 5)

Example: judge record cases/ada millionaire --seed 7 --questions quiz.csv
";

pub const GRADE: &str = "\
Usage: judge grade [OPTION...] CASES [PROGRAM...]

Runs each program on each case, and prints a verdict for each run. CASES is a
folder, or files such as NAME.in. A PROGRAM is an executable, a source file or a
folder. With no PROGRAM, each case runs the program that it was recorded from.
With --marks, --report, --sandbox or several programs, the programs are taken
for students' work: they run in a sandbox, and are compared by lines. Your
own program is compared exactly.

  --diff             show how each wrong answer differs
  --marks            print one row for each program
  --report DIR       write a page for each student
  --compare HOW      exact: every byte counts
                     lines: the spacing at the ends of lines does not count
                     words: spacing, letter case and colours do not count
                     numbers: only the values of the numbers count
  --tolerance X      let a number be off by up to X, with words or numbers
  --checker PROGRAM  let PROGRAM INPUT OUTPUT ANSWER judge each output
  --rules GAME       check by the rules of {games with rules}
  --sandbox          insist on the sandbox, even for one program
  --no-sandbox       let the programs do whatever you can
  -j JOBS            runs at once (default: 1, or one a processor for a class)
  -t SECONDS         the time limit for each run (default: 5)

Example: judge grade --marks --compare words --report pages cases class/*
";

pub const BLESS: &str = "\
Usage: judge bless [OPTION...] CASES [PROGRAM]

Makes each case expect what its program does now, and names the cases that
change. CASES is a folder, or files such as NAME.in. If a run newly fails or
newly prints nothing, its case stays as it is and the status is 2.

  --force      accept such a run too
  -j JOBS      how many runs to do at once (default: 1)
  -t SECONDS   the time limit for each run (default: 5)

Example: judge bless cases/first.in
";

pub const CASES: &str = "\
Usage: judge cases GAME DIR [--seed N] [--no-echo]

Writes ready-made cases into DIR. GAME is {games}.
If the game also has an exact task, the cases are for that task.

  --seed N    choose the random inputs (N from 0 to 2^64-1)
  --no-echo   write cases for a four that does not repeat its input

Example: judge cases four cases --seed 1 --no-echo
";

pub const CHECK: &str = "\
Usage: judge check GAME INPUT [OUTPUT [EXPECTED]]

Checks one transcript by the rules of GAME, which is {games with rules}. OUTPUT
is standard input if it is left out or -. EXPECTED is ignored; it is allowed
because other judges pass it.

Example: ./my-four < game.in | judge check four game.in
";

pub const HANDOUT: &str = "\
Usage: judge handout GAME

Prints a task in Markdown: {tasks}.
";

pub const SCORE: &str = "\
Usage: judge score [OPTION...] GAME SUBMISSION...

Builds students' work, runs it in a sandbox, and prints a table of scores out of
100. GAME is {games}. A SUBMISSION is a source file, an
executable, a zip file or a folder.

  --report DIR   write a page for each student
  --seed N       repeat the inputs of an earlier run (default: a fresh seed)
  --sandbox      insist on the sandbox, even for one submission
  --no-sandbox   let the programs do whatever you can
  -j JOBS        how many runs to do at once (default: one for each processor)
  -t SECONDS     the time limit for each run (default: 5)

Example: judge score four class/* --report pages > scores.tsv
";
