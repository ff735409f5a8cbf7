//! A scratch folder to run shell commands in, with the tools on PATH.

use std::io::{Read, Write};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::{self, Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs};

use super::{Run, root, tools};

/// Root may write anywhere. After this line of shell, `$as COMMAND` runs as a user who may not.
pub const AS_NOBODY: &str =
    "[ $(id -u) != 0 ] || as='setpriv --reuid=65534 --regid=65534 --clear-groups'";

/// Whether these commands are installed.
pub fn has_tools(names: &[&str]) -> bool {
    names.iter().all(|name| can_run(&format!("command -v {name}"), name))
}

/// Whether `script` succeeds. If not, the test is skipped for want of `tool` and says so, unless
/// `SKIP_NO_TEST` is set.
pub fn can_run(script: &str, tool: &str) -> bool {
    let succeeds = sh(script).status == 0;
    if !succeeds {
        assert!(env::var_os("SKIP_NO_TEST").is_none(), "{tool} cannot be run");
        // The harness would hide what `eprintln!` writes.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {tool} cannot be run");
    }
    succeeds
}

/// Whether bubblewrap works here, for root and for a plain user.
pub fn has_sandbox() -> bool {
    can_run(&format!("{AS_NOBODY}; $as bwrap --unshare-all --dev-bind / / true"), "bwrap")
}

/// The submission, the score and the note of each row that `judge score` has printed.
pub fn summary(run: &Run) -> Vec<[&str; 3]> {
    let cells = run.stdout.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    cells.map(|cells| [cells[0], cells[1], cells[cells.len() - 1]]).collect()
}

impl Run {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.stdout
    }

    /// Asserts status 2, with a last line on standard error that names `cause`.
    #[track_caller]
    pub fn assert_fails(&self, cause: &str) {
        let message = self.stderr.lines().last().unwrap_or_default();
        assert!(self.status == 2 && message.contains(cause), "expected {cause:?}: {self:?}");
    }
}

/// It is also the home folder, and has links to the checkout's `golden`, `scripts` and `tests`.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("parlour-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let scratch = Self(env::temp_dir().join(name));
        fs::create_dir(&scratch.0).unwrap();
        for folder in ["docs", "golden", "scripts", "tests"] {
            symlink(root().join(folder), scratch.path(folder)).unwrap();
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Writes an executable shell script.
    pub fn write_script(&self, name: &str, body: &str) {
        // A shell writes it, since a file that this process has open for writing cannot be run.
        self.write(&format!("{name}.new"), format!("#!/bin/sh\n{body}\n"));
        let script = r#"cat "$NAME.new" > "$NAME"; rm "$NAME.new"; chmod +x "$NAME""#;
        Run::of(self.command(script).env("NAME", self.path(name))).ok();
    }

    /// Writes a submission that may call our games, as long as it is run with `--no-sandbox`.
    pub fn write_with_games(&self, name: &str, body: &str) {
        self.write_script(name, &format!("PATH='{}':$PATH\n{body}", tools().display()));
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, script: &str) -> Command {
        let path = format!("{}:{}", tools().display(), env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.0).stdin(Stdio::null());
        command.env_clear().env("PATH", path).env("HOME", &self.0).env("TERM", "xterm");
        // A run has a home of its own, so this is how it can find the folder of the test.
        command.env("TOP", &self.0);
        command
    }

    pub fn sh(&self, script: &str) -> Run {
        Run::of(&mut self.command(script))
    }

    /// Starts `script` to talk to. A stalled talk ends after a minute, and so fails.
    pub fn talk(&self, script: &str) -> Talk {
        let mut command = self.command(&format!("exec timeout 60 {script}"));
        Talk(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// Runs `script` in a scratch folder of its own.
pub fn sh(script: &str) -> Run {
    Scratch::new().sh(script)
}

pub struct Talk(Child);

impl Talk {
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
        self
    }

    /// Reads until `ending` has come, and gives all that came.
    #[track_caller]
    pub fn until(&mut self, ending: &str) -> String {
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(ending.as_bytes()) {
            let count = self.0.stdout.as_mut().unwrap().read(&mut byte).unwrap();
            assert_eq!(count, 1, "no {ending:?} in {:?}", String::from_utf8_lossy(&seen));
            seen.push(byte[0]);
        }
        String::from_utf8(seen).unwrap()
    }

    pub fn finish_after(mut self, keys: &str) -> (i32, String) {
        self.send(keys);
        self.finish()
    }

    /// Reads to the end with the input still open, and gives the status and all that came.
    pub fn finish(mut self) -> (i32, String) {
        let mut rest = String::new();
        self.0.stdout.take().unwrap().read_to_string(&mut rest).unwrap();
        (self.0.wait().unwrap().code().unwrap(), rest)
    }
}
