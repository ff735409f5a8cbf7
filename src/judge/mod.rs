//! The `judge` tool, which keeps golden transcripts and grades other people's programs.
//!
//! The files here are its command line. Each folder below imports only those that come before it.

mod text;

mod compare;
mod process;

mod program;

mod run;

mod suite;

mod grade;

mod author;
mod teacher;

mod games;

mod cli;
mod commands;
mod help;
mod mode;

use lexopt::Parser;

use self::cli::CommandLine;
use self::mode::Mode;
use crate::console::{self, Output, Result};

/// Runs `judge` on this process's arguments and standard streams.
pub fn main() -> std::process::ExitCode {
    console::run("judge", carry_out)
}

fn carry_out(out: &mut Output) -> Result<()> {
    match Mode::of(&CommandLine::read(Parser::from_env())?)? {
        Mode::Record(recording) => author::record(&recording, out),
        Mode::Bless(blessing, options) => author::bless(&blessing, &options, out),
        Mode::GradeOwn(grading, options) => author::grade(grading, &options, out),
        Mode::GradeClass { grading, options, shows_marks } => {
            teacher::grade(grading, &options, shows_marks, out)
        }
        Mode::Score(scoring, options) => games::score::score(&scoring, &options, out),
        Mode::Gradebook(arguments) => teacher::gradebook::run(&arguments),
        Mode::Handout(text) => {
            out.text(text);
            Ok(())
        }
        Mode::Cases { game, generate, folder, seed } => {
            games::cases::write(&folder, &generate(console::args::seed_or_fresh(seed, out)?), out)?;
            game.exact_task.map_or(Ok(()), |(task, _)| {
                out.note(format_args!("these cases are for the exact task: judge handout {task}"))
            })
        }
        Mode::Check { check, input, output } => {
            games::check::files(check, &input, output.as_deref(), out)
        }
    }
}
