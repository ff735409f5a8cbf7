//! How far a program is kept from the user's files and secrets.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use super::command::{self, KEPT_VARIABLES};
use super::sandbox::Sandbox;

#[derive(Clone)]
pub enum Isolation {
    /// The program is the user's own, and gets the user's environment.
    None,
    /// The program gets only the variables that it needs, and does not find these commands on
    /// `PATH`. It can still open any file that the user can.
    CleanEnvironment {
        hidden_commands: Vec<OsString>,
    },
    Sandbox(Sandbox),
}

/// Keeps `command` from inheriting any variable that it does not need, and gives it this `PATH`.
pub fn clean_environment(command: &mut Command, path: &OsString) {
    // A launcher such as rustup's finds its compiler through the home folder, and Windows cannot
    // start a program without its own variables.
    const KEPT_OUTSIDE_A_SANDBOX: [&str; 5] =
        ["HOME", "RUSTUP_HOME", "USERPROFILE", "SYSTEMROOT", "PATHEXT"];
    for (name, _) in env::vars_os() {
        let mut kept = KEPT_VARIABLES.iter().chain(&KEPT_OUTSIDE_A_SANDBOX);
        let is_set_by_judge = command.get_envs().any(|(own, _)| own == name);
        if !is_set_by_judge && !kept.any(|kept| name.eq_ignore_ascii_case(kept)) {
            command.env_remove(name);
        }
    }
    command.env("PATH", path);
}

/// The user's `PATH` without the `hidden_commands`.
///
/// A folder that has one of them may have compilers too. So it is replaced by a new folder in
/// `parent`, with links to its other commands.
pub fn path_without(hidden_commands: &[OsString], parent: &Path) -> io::Result<OsString> {
    let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .filter(|folder| folder.is_absolute())
        .collect();
    for (number, folder) in folders.iter_mut().enumerate() {
        let hidden: Vec<PathBuf> = hidden_commands
            .iter()
            .filter_map(|name| command::file_at(&folder.join(name)))
            .collect();
        if !hidden.is_empty() {
            let stand_in = parent.join(number.to_string());
            fs::create_dir_all(&stand_in)?;
            #[cfg(unix)]
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                if !hidden.contains(&entry.path()) {
                    std::os::unix::fs::symlink(entry.path(), stand_in.join(entry.file_name()))?;
                }
            }
            *folder = stand_in;
        }
    }
    env::join_paths(folders).map_err(io::Error::other)
}
