//! The cases of a suite, each with all that its runs need.

use std::io;
use std::time::Duration;

use super::mask::Mask;
use super::tested::TestedProgram;
use super::trial::{Scope, Trial};
use crate::console::{Output, Result};
use crate::judge::process::{ScratchDir, Workspace};
use crate::judge::program::{ProbeResult, Program};
use crate::judge::suite::{Case, Fixtures, Suite, Withheld};

pub struct Plan {
    pub cases: Vec<PlannedCase>,
    /// The time limit for each run.
    pub time: Duration,
}

pub struct PlannedCase {
    pub case: Case,
    /// Its path from the suite's folder.
    pub name: Vec<u8>,
    pub fixtures: Fixtures,
    mask: Option<Mask>,
}

impl PlannedCase {
    /// Fails if the disk was full, or if the case was saved as UTF-16. The program is not to blame
    /// for a run that went wrong through either.
    pub fn rule_out_other_causes(&self, scratch: &ScratchDir) -> io::Result<()> {
        scratch.check_disk().and_then(|()| self.case.check_encoding())
    }
}

impl Plan {
    /// If `uses_only_input` is true, the runs get no arguments and no data files.
    pub fn new(
        suite: Suite,
        withheld: &Withheld,
        uses_only_input: bool,
        time: Duration,
        out: &mut Output,
    ) -> Result<Self> {
        let all_fixtures = if uses_only_input {
            vec![Fixtures::default(); suite.cases.len()]
        } else {
            let cases = suite.cases.iter().map(|case| Ok((case, case.arguments()?)));
            let cases: Vec<_> = cases.collect::<io::Result<_>>()?;
            Fixtures::of_each(&cases, withheld, |warning| out.warn(warning))?
        };
        let names: Vec<Vec<u8>> = suite.cases.iter().map(|case| suite.name_of(case)).collect();
        let mut cases = Vec::new();
        for ((case, name), fixtures) in suite.cases.into_iter().zip(names).zip(all_fixtures) {
            cases.push(PlannedCase { mask: Mask::of(&case)?, case, name, fixtures });
        }
        Ok(Self { cases, time })
    }

    pub fn trial<'a>(
        &self,
        tested: &'a TestedProgram,
        planned: &'a PlannedCase,
        scope: Scope<'a>,
    ) -> Trial<'a> {
        let (fixtures, mask) = (&planned.fixtures, planned.mask.as_ref());
        Trial { tested, fixtures, mask, scope, time: self.time }
    }

    /// Runs `program` on the first of the `cases` that expects any output, to see if it has some.
    pub fn probe<'a>(
        &self,
        cases: impl Iterator<Item = &'a PlannedCase>,
        program: &Program,
        workspace: &mut Workspace,
    ) -> io::Result<ProbeResult> {
        let mut cases = cases.map(|planned| (planned, planned.case.expected().unwrap_or_default()));
        let Some(first) = cases.next() else { return Ok(ProbeResult::DoesNothing) };
        let (planned, expected) = match first.1.output.is_empty() {
            true => cases.find(|(_, expected)| !expected.output.is_empty()).unwrap_or(first),
            false => first,
        };
        let tested = &program.clone().into();
        self.trial(tested, planned, Scope::Comparison(&expected))
            .probe(&planned.case.input()?, workspace)
    }
}
