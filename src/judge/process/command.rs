//! Finding a program, and adjusting the command that runs it.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::console::{Result, Stop};
use crate::disk::tree::is_executable;

/// The environment variables that are needed to find compilers. Others may hold the user's secrets.
pub(super) const KEPT_VARIABLES: [&str; 6] =
    ["PATH", "LD_LIBRARY_PATH", "JAVA_HOME", "DOTNET_ROOT", "PYENV_VERSION", "RUSTUP_TOOLCHAIN"];

/// The most memory that one process may have, in a run whose memory is limited.
pub(super) const MEMORY_LIMIT_KIB: u64 = 1 << 20;

/// The absolute path of the program that a user names: a file, or else a command on `PATH`.
pub fn locate(name: &Path) -> Result<PathBuf> {
    let is_bare = name.parent() == Some("".as_ref());
    let found = file_at(name).or_else(|| on_path(name.as_os_str()).filter(|_| is_bare));
    let path = found.ok_or_else(|| Stop::at(name.display(), "no such program"))?;
    path::absolute(path).map_err(|error| Stop::at(name.display(), error))
}

/// The command `name`, if it is installed.
pub fn on_path(name: &OsStr) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    let mut files = env::split_paths(&folders).filter_map(|folder| file_at(&folder.join(name)));
    path::absolute(files.find(|file| is_executable(file))?).ok()
}

/// The file at `path`, whose `.exe` may have been left out.
pub fn file_at(path: &Path) -> Option<PathBuf> {
    let mut longer = path.as_os_str().to_owned();
    longer.push(env::consts::EXE_SUFFIX);
    [path.into(), longer.into()].into_iter().find(|path: &PathBuf| path.is_file())
}

/// Whether `file` starts with `#!`, or as a compiled program for Linux, macOS or Windows does. The
/// permission to execute proves less, since some drives give it to every file.
pub fn starts_like_a_program(file: &Path) -> bool {
    const STARTS: [&[u8]; 5] =
        [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90"];
    let start = first_bytes(file).unwrap_or_default();
    STARTS.iter().any(|known| start.starts_with(known))
}

/// Enough of `file` to tell what kind of file it is. `None` if it cannot be read.
pub fn first_bytes(file: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    File::open(file).and_then(|file| file.take(16).read_to_end(&mut start)).ok().map(|_| start)
}

/// The value of `LD_PRELOAD` that `stdbuf` sets. Asking once saves starting `stdbuf` for each run.
static STDBUF_PRELOAD: LazyLock<String> = LazyLock::new(|| {
    let mut stdbuf = Command::new("stdbuf");
    stdbuf.args(["-o0", "/bin/sh", "-c", r#"printf %s "$LD_PRELOAD""#]).stdin(Stdio::null());
    stdbuf.output().map(|output| String::from_utf8_lossy(&output.stdout).into()).unwrap_or_default()
});

/// The library with which [`unbuffer`] works for C and C++, if the machine has it. Some versions of
/// `stdbuf` name a library that is not installed.
pub fn unbuffering_library() -> Option<&'static Path> {
    // The user's own libraries come first in the list.
    STDBUF_PRELOAD.rsplit(':').next().map(Path::new).filter(|library| library.is_file())
}

/// Turns output buffering off for Python and, if the machine has `stdbuf`, for C and C++. Many
/// programs crash or loop at the end of input, and would lose what they had not flushed.
pub fn unbuffer(command: &mut Command) {
    command.env("PYTHONUNBUFFERED", "1");
    if unbuffering_library().is_some() {
        command.env("LD_PRELOAD", &*STDBUF_PRELOAD).env("_STDBUF_O", "0");
        // AddressSanitizer refuses to start when another library is loaded before its own.
        command.env("ASAN_OPTIONS", "verify_asan_link_order=0");
    }
}

pub fn copy_of(command: &Command) -> Command {
    with_settings_of(command, Command::new(command.get_program()))
}

/// A command that starts `command` through a POSIX `shell`, which first runs the `preparation`.
pub fn through_shell(shell: &Path, preparation: &str, command: &Command) -> Command {
    let mut launcher = Command::new(shell);
    launcher.args(["-c", &format!(r#"{preparation} exec "$0" "$@""#)]).arg(command.get_program());
    with_settings_of(command, launcher)
}

/// Gives `copy` the arguments, the variables and the working directory of `command`.
fn with_settings_of(command: &Command, mut copy: Command) -> Command {
    copy.args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => copy.env(name, value),
            None => copy.env_remove(name),
        };
    }
    if let Some(folder) = command.get_current_dir() {
        copy.current_dir(folder);
    }
    copy
}
