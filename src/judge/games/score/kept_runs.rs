//! The files that `--report` keeps of each run, and the commands that repeat a run from them.

use std::rc::Rc;

use crate::judge::games::exam::ExamRun;
use crate::judge::run::Item;
use crate::judge::teacher::report::{Kept, KeptFile};

/// What went into each run, and what came out of it.
pub fn files(runs: &[Rc<ExamRun>]) -> Vec<KeptFile> {
    let mut kept = Vec::new();
    for run in runs {
        let arguments: String =
            run.given.arguments.iter().map(|word| word.clone() + "\n").collect();
        let given = |text: &str| Kept::Whole(Item::file(text.as_bytes()));
        let errors = &run.outcome.errors;
        let mut files =
            vec![("in", given(&run.given.input)), ("out", Kept::Printed(run.output.clone()))];
        files.extend((!arguments.is_empty()).then(|| ("args", given(&arguments))));
        files.extend((!errors.is_empty()).then(|| ("err", Kept::Printed(errors.clone()))));
        files.extend(run.given.file.iter().map(|(name, text)| (*name, given(text))));
        for (extension, contents) in files {
            kept.push((format!("{}.{extension}", stem(run)).into(), contents));
        }
    }
    kept
}

/// The shell commands that repeat `run`, which is one of `runs`, from the folder of kept files.
pub fn commands(runs: &[Rc<ExamRun>], run: &ExamRun) -> Vec<String> {
    let Some((file, _)) = run.given.file else {
        return vec![format!("PROGRAM < {}.in", stem(run))];
    };
    // The program needs its file under the usual name, and must not find what other runs have
    // saved. If `run` went on from the files of earlier runs, those runs must be repeated first.
    let so_far = &runs[..run.number.min(runs.len())];
    let first = so_far.iter().rposition(|run| !run.given.continues).unwrap_or(0);
    let folder = format!("try-{:02}", run.number);
    let mut commands =
        vec![format!("rm -rf {folder}; mkdir {folder}; cp {}.{file} {folder}/{file}", stem(run))];
    commands.extend(so_far[first..].iter().map(|run| {
        format!("(cd {folder}; PROGRAM {}) < {}.in", run.given.arguments.join(" "), stem(run))
    }));
    commands
}

/// The name of a run's files without the extension, such as `04-number`.
fn stem(run: &ExamRun) -> String {
    format!("{:02}-{}", run.number, run.given.label)
}
