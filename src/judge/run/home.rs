//! The home folder that is made for each run, so that no run touches the user's own.

use std::env;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// A path in a run starts from the folder that the program starts in, or else from this name for
/// its home. A real folder of this name is written `./~`.
pub const HOME: &str = "~";

const HOME_VARIABLES: [&str; 3] = ["HOME", "USERPROFILE", "APPDATA"];

/// These would lead a program back to the real home folder.
const REMOVED_VARIABLES: [&str; 4] =
    ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"];

/// Launchers and interpreters look for what they have installed in these folders of the home, unless
/// the variable names another place.
const INSTALLATIONS: [(&str, &str); 8] = [
    ("ASDF_DATA_DIR", ".asdf"),
    ("CARGO_HOME", ".cargo"),
    ("MISE_DATA_DIR", ".local/share/mise"),
    ("PYENV_ROOT", ".pyenv"),
    ("PYTHONUSERBASE", ".local"),
    ("RBENV_ROOT", ".rbenv"),
    ("RUSTUP_HOME", ".rustup"),
    ("VOLTA_HOME", ".volta"),
];

pub fn set(command: &mut Command, home: &Path) {
    command.envs(HOME_VARIABLES.map(|name| (name, home)));
    for name in REMOVED_VARIABLES {
        command.env_remove(name);
    }
}

/// Lets `command` find what is installed in the user's real home folder.
pub fn keep_installations(command: &mut Command) {
    static VARIABLES: LazyLock<Vec<(&str, PathBuf)>> = LazyLock::new(|| {
        let unset = INSTALLATIONS.iter().filter(|(name, _)| env::var_os(name).is_none());
        let places =
            unset.filter_map(|&(name, folder)| Some((name, env::home_dir()?.join(folder))));
        places.filter(|(_, folder)| folder.is_dir()).collect()
    });
    command.envs(VARIABLES.iter().cloned());
}

/// Java takes the home folder from the system's list of users, unless an option names another. Gives
/// the line that Java then prints, which is no part of the program's own output.
pub fn set_for_java(command: &mut Command, home: &Path) -> Vec<u8> {
    const VARIABLE: &str = "JAVA_TOOL_OPTIONS";
    let mut options =
        env::var_os(VARIABLE).map_or(String::new(), |own| format!("{} ", own.display()));
    options += &format!("-Duser.home=\"{}\"", home.display());
    command.env(VARIABLE, &options);
    format!("Picked up {VARIABLE}: {options}{}", if cfg!(windows) { "\r\n" } else { "\n" }).into()
}

/// Whether a path in a run leads neither into its home nor above the folder that it starts in.
pub fn is_below_start(path: &Path) -> bool {
    !path.starts_with(HOME) && !path.components().any(|part| part == Component::ParentDir)
}

/// Where a `path` in a run leads, if the run has these `start` and `home` folders.
pub fn real_path(path: &Path, start: &Path, home: &Path) -> PathBuf {
    path.strip_prefix(HOME).map_or_else(|_| start.join(path), |in_home| home.join(in_home))
}

/// The path in a run for a `path` from its start folder, where `~` is only a name.
pub fn from_start(path: PathBuf) -> PathBuf {
    if path.starts_with(HOME) { Path::new(".").join(path) } else { path }
}
