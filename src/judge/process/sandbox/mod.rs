//! Running a command under bubblewrap, which isolates it from the machine.

mod view;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use view::FileView;

use super::command::{self, KEPT_VARIABLES, MEMORY_LIMIT_KIB};
use super::running::FILE_LIMIT;
use super::scratch::{SCRATCH, ScratchDir, TEMPORARY_FOLDER};
use crate::console::Quoted;
use crate::disk::tree;

/// Without `--cap-drop`, root would keep its powers. Without `--new-session`, a program could type
/// into the user's terminal.
const ISOLATION: [&str; 9] = [
    "--unshare-all",
    "--die-with-parent",
    "--new-session",
    "--cap-drop",
    "ALL",
    "--proc",
    "/proc",
    "--dev",
    "/dev",
];

/// In a namespace of its own, a program could mount a file system that the limit on files does not
/// see. Bubblewrap knows these flags from version 0.8.
const NO_NESTED_NAMESPACE: [&str; 2] = ["--unshare-user", "--disable-userns"];

/// Threads count too, so this leaves room for Java and .NET.
const MOST_PROCESSES: u32 = 512;

#[derive(Clone)]
pub struct Sandbox {
    bwrap: PathBuf,
    /// The judge's open files that a child would inherit, beyond the three standard ones.
    inherited_descriptors: Vec<u32>,
    /// The arguments that are the same for every run: the environment and the read-only mounts.
    fixed_arguments: Vec<OsString>,
    bars_nesting: bool,
    limits_processes: bool,
}

impl Sandbox {
    /// Makes the strictest sandbox that works on this machine. The error says why none does.
    ///
    /// The commands named in `compilers` are visible in the sandbox. The `hidden_commands` are not.
    /// Nor are the `hidden_paths`, and the other files in their folders.
    pub fn new(
        compilers: &[&str],
        hidden_commands: &[OsString],
        hidden_paths: &[PathBuf],
    ) -> Result<Self, String> {
        const MISSING: &str = "bwrap is not installed; it needs Linux and the package bubblewrap";
        const ADVICE: &str = "the usual causes are a container, and AppArmor on Ubuntu 24.04 or \
            later; docs/grading.md has the remedy";
        let mut sandbox = Self {
            bwrap: command::on_path("bwrap".as_ref()).ok_or(MISSING)?,
            inherited_descriptors: inherited_descriptors().collect(),
            fixed_arguments: fixed_arguments(compilers, hidden_commands, hidden_paths),
            bars_nesting: true,
            limits_processes: true,
        };
        // Before Linux 5.14, the limit counts all the user's processes, and may leave room for none.
        let mut cause = String::new();
        for guards in [(true, true), (false, true), (true, false), (false, false)] {
            (sandbox.bars_nesting, sandbox.limits_processes) = guards;
            let mut check = sandbox.command(&[], Command::new("/bin/sh").args(["-c", "(:); :"]));
            cause = match check.stdin(Stdio::null()).output() {
                Ok(output) if output.status.success() => return Ok(sandbox),
                Ok(output) => Quoted(output.stderr.trim_ascii()).to_string(),
                Err(error) => error.to_string(),
            };
        }
        Err(format!("bwrap may not run here ({cause}); {ADVICE}"))
    }

    /// The command that runs `command` in the sandbox, with `scratch` as the one place to write in.
    pub(super) fn wrap(&self, command: &Command, scratch: &ScratchDir) -> io::Result<Command> {
        let path_in_sandbox = |word: &OsStr| match Path::new(word).strip_prefix(scratch.folder()) {
            Ok(rest) => Path::new(SCRATCH).join(rest).into(),
            Err(_) => word.to_owned(),
        };
        // This folder is outside the program's own. Otherwise one run could replace it with a link,
        // and bubblewrap would follow that link for the next run.
        let temporary = scratch.root().join(TEMPORARY_FOLDER);
        fs::create_dir_all(&temporary).map_err(tree::with_path(&temporary))?;

        let mut inner = Command::new(path_in_sandbox(command.get_program()));
        inner.args(command.get_args().map(path_in_sandbox));
        inner.current_dir(path_in_sandbox(
            command.get_current_dir().unwrap_or(scratch.folder()).as_ref(),
        ));
        for (name, value) in command.get_envs().filter_map(|(name, value)| Some((name, value?))) {
            // A value may be a list of paths.
            let parts: Vec<_> =
                env::split_paths(value).map(|part| path_in_sandbox(part.as_ref())).collect();
            inner.env(name, parts.join(":".as_ref()));
        }
        let writable =
            [(scratch.folder(), SCRATCH), (&temporary, "/tmp"), (&temporary, "/dev/shm")];
        Ok(self.command(&writable, &inner))
    }

    /// The command that runs `inner`, whose paths are those in the sandbox. Each of the `writable`
    /// folders is given with its path there.
    fn command(&self, writable: &[(&Path, &str)], inner: &Command) -> Command {
        let mut bwrap = Command::new(&self.bwrap);
        bwrap.args(ISOLATION).args(NO_NESTED_NAMESPACE.iter().filter(|_| self.bars_nesting));
        for (folder, place) in writable {
            bwrap.arg("--bind").arg(folder).arg(place);
        }
        bwrap.args(&self.fixed_arguments);
        for (name, value) in inner.get_envs() {
            bwrap.arg("--setenv").arg(name).arg(value.unwrap_or_default());
        }
        bwrap.arg("--chdir").arg(inner.get_current_dir().unwrap_or("/".as_ref()));
        let limited = command::through_shell("/bin/sh".as_ref(), &self.limit_commands(), inner);
        bwrap.arg(limited.get_program()).args(limited.get_args());
        let mut launcher = self.with_descriptors_closed(bwrap);
        launcher.env_clear();
        launcher
    }

    /// The shell commands that set the limits. They run inside the sandbox, where the limit on
    /// processes counts this sandbox alone.
    fn limit_commands(&self) -> String {
        // A file can grow a lot between two measurements of the folder, so its size is limited too.
        let file_blocks = FILE_LIMIT / 512;
        let mut commands =
            format!("ulimit -c 0; ulimit -f {file_blocks}; ulimit -d {MEMORY_LIMIT_KIB};");
        if self.limits_processes {
            // The flag is `-u` in bash, and `-p` in dash.
            commands += &format!("ulimit -u {MOST_PROCESSES} || ulimit -p {MOST_PROCESSES};");
        }
        format!("{{ {commands} }} 2>&-;")
    }

    /// Bubblewrap passes every descriptor on, and safe Rust cannot close one that it did not open.
    /// So a shell closes them. That must be bash if there is one above 9, which dash cannot name.
    fn with_descriptors_closed(&self, bwrap: Command) -> Command {
        let Some(&highest) = self.inherited_descriptors.iter().max() else { return bwrap };
        let bash = || command::file_at("/bin/bash".as_ref()).or(command::on_path("bash".as_ref()));
        let shell = (highest > 9).then(bash).flatten().unwrap_or_else(|| "/bin/sh".into());
        let closing: String =
            self.inherited_descriptors.iter().map(|fd| format!("exec {fd}<&-; ")).collect();
        command::through_shell(&shell, &closing, &bwrap)
    }
}

fn inherited_descriptors() -> impl Iterator<Item = u32> {
    const CLOSE_ON_EXEC: u32 = 0o2_000_000;
    fs::read_dir("/proc/self/fdinfo").into_iter().flatten().flatten().filter_map(|entry| {
        let descriptor = entry.file_name().to_str()?.parse().ok()?;
        let info = fs::read_to_string(entry.path()).ok()?;
        let flags = info.lines().find_map(|line| line.strip_prefix("flags:"))?;
        let flags = u32::from_str_radix(flags.trim(), 8).ok()?;
        (descriptor > 2 && flags & CLOSE_ON_EXEC == 0).then_some(descriptor)
    })
}

fn fixed_arguments(
    compilers: &[&str],
    hidden_commands: &[OsString],
    hidden_paths: &[PathBuf],
) -> Vec<OsString> {
    let home = env::home_dir().unwrap_or_default();
    let rustup = env::var_os("RUSTUP_HOME").map_or_else(|| home.join(".rustup"), PathBuf::from);
    let hidden_paths: Vec<PathBuf> = hidden_paths.iter().flat_map(fs::canonicalize).collect();
    let parent_folders = hidden_paths.iter().filter_map(|path| path.parent()).map(PathBuf::from);

    let mut view = FileView::of_system(parent_folders.chain(env::current_dir()));
    view.show(&rustup);
    command::unbuffering_library().into_iter().for_each(|library| view.show(library));
    for compiler in compilers.iter().filter_map(|name| command::on_path(name.as_ref())) {
        view.show_compiler(&compiler, &home);
    }

    let mut tool_folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    tool_folders.extend(env::current_exe().map(|judge| judge.with_file_name("")));
    for folder in tool_folders {
        hidden_commands.iter().for_each(|name| view.hide(&folder.join(name)));
    }
    hidden_paths.iter().chain(&[home, env::temp_dir()]).for_each(|path| view.hide(path));

    let kept = KEPT_VARIABLES.iter().filter_map(|&name| Some((name, env::var_os(name)?)));
    let variables = kept.chain([("HOME", "/tmp".into()), ("RUSTUP_HOME", rustup.into())]);
    let variables = variables.flat_map(|(name, value)| ["--setenv".into(), name.into(), value]);
    variables.chain(view.mounts()).collect()
}
