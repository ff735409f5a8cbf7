//! One program on one case: by comparison with its files, or by a game's rules.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::case::{Case, Transcript};
use super::difference::difference;
use super::setting::Setting;
use crate::judge::check::{self, Check};
use crate::judge::run::{Ending, Limits, Outcome, Workspace, program};

/// Every run may write this much, and more if its case is large.
const BASE_OUTPUT_LIMIT: u64 = 8 << 20;

pub const ACCEPTED: &str = "AC";
const WRONG_ANSWER: &str = "WA";
/// The run could not be done, which is not the program's fault.
pub const JUDGE_ERROR: &str = "JE";

pub struct Verdict {
    pub code: &'static str,
    pub reason: String,
}

impl Verdict {
    /// What is wrong in the output comes first, since a bad ending is so often the end of input.
    fn of_bad_ending(outcome: &Outcome, wrong: Option<String>, more: &str) -> Self {
        let code = match outcome.ending {
            Ending::Status(0) => WRONG_ANSWER,
            Ending::OutOfTime(_) => "TLE",
            Ending::Flood(_) | Ending::FileFlood(_) => "OLE",
            _ => "RE",
        };
        let wrong = wrong.map(|wrong| wrong + "; ").unwrap_or_default();
        Self { code, reason: format!("{wrong}{outcome}{more}") }
    }

    fn of_output(wrong: Option<String>) -> Self {
        let code = if wrong.is_some() { WRONG_ANSWER } else { ACCEPTED };
        Self { code, reason: wrong.unwrap_or_default() }
    }
}

pub struct Trial<'a> {
    pub program: &'a Path,
    pub case: &'a Case,
    pub setting: &'a Setting,
    pub time: Duration,
}

impl Trial<'_> {
    pub fn by_comparison(&self, workspace: &mut Workspace) -> io::Result<Verdict> {
        let expected = self.case.expected()?;
        let size = 2 * expected.output.len() as u64;
        let errors_needed = 2 * expected.errors.as_ref().map_or(0, Vec::len);
        let limits = Limits { time: self.time, output: BASE_OUTPUT_LIMIT + size, errors_needed };
        // Output that is longer than this differs within it.
        let (output, outcome) = self.run(workspace, limits, size + 4096)?;

        let wrong = difference(&expected.output, &output);
        if outcome.ending.shell_status() != Some(expected.status) {
            let more = format!("; expected status {}", expected.status);
            let more = if expected.status == 0 { "" } else { &more };
            return Ok(Verdict::of_bad_ending(&outcome, wrong, more));
        }
        let in_errors = || difference(&expected.errors?, &outcome.errors);
        Ok(Verdict::of_output(wrong.or(in_errors().map(|how| format!("standard error: {how}")))))
    }

    /// Output that the rules accept is right, however the program ends.
    ///
    /// A program that ends badly may have lost output that it had not flushed. Turning its buffers
    /// off makes it slow, so that is done only in a second try, and from then on if it `loses_output`.
    pub fn by_rules(
        &self,
        check: Check,
        loses_output: &AtomicBool,
        workspace: &mut Workspace,
    ) -> io::Result<Verdict> {
        if !loses_output.load(Relaxed) {
            let verdict = self.check(check, |_| {}, workspace)?;
            if [ACCEPTED, WRONG_ANSWER].contains(&verdict.code) {
                return Ok(verdict);
            }
            loses_output.store(true, Relaxed);
        }
        self.check(check, program::unbuffer, workspace)
    }

    fn check(
        &self,
        check: Check,
        adjust: fn(&mut Command),
        workspace: &mut Workspace,
    ) -> io::Result<Verdict> {
        let input = self.case.input()?;
        let output = BASE_OUTPUT_LIMIT + 256 * input.len() as u64;
        let limits = Limits { time: self.time, output, errors_needed: 0 };
        let mut command = self.setting.prepare(&workspace.clear()?, self.program)?;
        adjust(&mut command);
        let running = workspace.start(&mut command, &input, limits)?;
        let (checked, outcome) =
            running.read_with(|output| check::run(check, Box::new(Cursor::new(input)), output))?;
        let wrong = checked.map_err(|failure| {
            let case = self.case.input_path().display();
            io::Error::other(format!("could not check {case}: {failure}"))
        })?;
        Ok(match (wrong, outcome.ending) {
            (wrong, Ending::Status(0)) => Verdict::of_output(wrong),
            (wrong @ Some(_), _) => Verdict::of_bad_ending(&outcome, wrong, ""),
            (None, _) => Verdict {
                code: ACCEPTED,
                reason: format!("the output is right, but then {outcome}"),
            },
        })
    }

    /// All that the program gives, for the case to expect from now on.
    pub fn record(&self, workspace: &mut Workspace) -> io::Result<Transcript> {
        const MOST: u64 = 16 * BASE_OUTPUT_LIMIT;
        let limits = Limits { time: self.time, output: MOST, errors_needed: MOST as usize };
        let (output, outcome) = self.run(workspace, limits, MOST)?;
        let Ending::Status(status) = outcome.ending else {
            return Err(io::Error::other(outcome.to_string()));
        };
        Ok(Transcript { output, errors: Some(outcome.errors), status })
    }

    /// Runs the program, and keeps the first `kept` bytes of its output.
    fn run(
        &self,
        workspace: &mut Workspace,
        limits: Limits,
        kept: u64,
    ) -> io::Result<(Vec<u8>, Outcome)> {
        let mut command = self.setting.prepare(&workspace.clear()?, self.program)?;
        let running = workspace.start(&mut command, &self.case.input()?, limits)?;
        let mut output = Vec::new();
        let (read, outcome) = running.read_with(|all| all.take(kept).read_to_end(&mut output))?;
        read.map(|_| (output, outcome))
    }
}
