//! A process group for programs and all their children, with a watchdog that outlives the judge.
//!
//! The standard library can neither signal a group nor catch Ctrl-C. So a shell, the watchdog, runs
//! outside the group and sends the signals that the judge asks for. The watchdog's input ends when
//! the judge ends, for whatever reason. The watchdog then kills the group and removes the scratch
//! folder.

use std::cell::RefCell;
use std::fs::DirBuilder;
use std::io::{self, Read, Write};
use std::os::unix::fs::DirBuilderExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::command::{MEMORY_LIMIT_KIB, through_shell};

const SHELL: &str = "/bin/sh";

/// `$1` is the id of the group, and `$2` is the folder that holds the job's scratch folders. Each
/// line of input has a signal and the process id of a program.
///
/// A program may have moved into a group of its own, as `timeout` does, so each signal also goes to
/// the group with the program's id. On Linux, daemons are killed at the end too. They are found by
/// the path of the scratch folder in their environment.
const WATCHDOG: &str = r#"
trap '' HUP INT PIPE TERM
PATH=$PATH:/bin:/usr/bin last=$1
while read -r signal program; do
    kill -s "$signal" -- "-$1" "-$program"
    if [ "$signal" = KILL ]; then last=$1; else last=$program; fi
    echo
done
kill -s KILL -- "-$1" "-$last"
for daemon in $(grep -lF -- "JUDGE_SCRATCH=$2" /proc/[0-9]*/environ); do
    daemon=${daemon#/proc/}
    kill -s KILL "${daemon%/environ}"
done
[ ! -e "$2" ] || rm -rf -- "$2" || { chmod -R u+rwx "$2"; rm -rf -- "$2"; }
"#;

pub struct ProcessGroup {
    /// The leader exits at once, but is not waited for until the end. That keeps the group in
    /// existence when its other members are killed, so one watchdog serves any number of runs.
    leader: Child,
    watchdog: RefCell<Child>,
}

impl ProcessGroup {
    /// Starts the watchdog. It removes `folder` when the group is dropped or the judge ends, even
    /// if the folder does not exist yet.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let shell = |script: &str| {
            let mut command = Command::new(SHELL);
            command.args(["-c", script]).current_dir("/").stderr(Stdio::null()).process_group(0);
            command
        };
        let leader = shell(":").stdin(Stdio::null()).stdout(Stdio::null()).spawn()?;
        let mut watchdog = shell(WATCHDOG);
        watchdog.arg("watchdog").arg(leader.id().to_string()).arg(folder);
        let watchdog = watchdog.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok(Self { leader, watchdog: watchdog.into() })
    }

    pub fn start(
        &self,
        command: &mut Command,
        open_input: impl Fn() -> io::Result<Stdio>,
    ) -> io::Result<Child> {
        let start = |command: &mut Command| {
            command.stdin(open_input()?).stdout(Stdio::piped()).stderr(Stdio::piped());
            command.process_group(self.leader.id() as i32).spawn()
        };
        // A script with no `#!` line can be started only by a shell. If the shell fails too, its
        // message and status are reported as the program's failure, and not as the judge's.
        start(command).or_else(|_| start(&mut through_shell(SHELL.as_ref(), "", command)))
    }

    /// Gives the watchdog the id of `program`, in case the program has left the group.
    pub fn track(&self, program: &Child) -> io::Result<()> {
        self.signal("0", program)
    }

    /// Asks `program` to end. SIGFPE is the only signal on which Free Pascal flushes its output.
    pub fn interrupt(&self, program: &mut Child) -> io::Result<()> {
        self.signal("FPE", program)
    }

    pub fn kill(&self, program: &mut Child) -> io::Result<()> {
        program.kill().and(self.signal("KILL", program))
    }

    /// Has the watchdog send a signal, and waits until it has. A late signal could otherwise hit
    /// the next program.
    fn signal(&self, name: &str, program: &Child) -> io::Result<()> {
        let watchdog = &mut *self.watchdog.borrow_mut();
        let (Some(requests), Some(replies)) = (&mut watchdog.stdin, &mut watchdog.stdout) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        requests.write_all(format!("{name} {}\n", program.id()).as_bytes())?;
        replies.read_exact(&mut [0])
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes the watchdog's input first.
        let _ = self.watchdog.get_mut().wait();
        let _ = self.leader.wait();
    }
}

/// Makes a folder that no other user can look into.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

/// Limits the size of the data segment, since Java cannot start under a limit on address space.
/// macOS seems to refuse this limit, and the program then runs without it.
pub fn with_memory_limit(command: Command) -> Command {
    through_shell(SHELL.as_ref(), &format!("ulimit -d {MEMORY_LIMIT_KIB} 2>&-;"), &command)
}
