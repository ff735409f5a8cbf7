//! The permissions that a case checks. They must be the same on every machine, whatever its `umask`.

use std::fs::Metadata;
use std::io;
use std::path::Path;
use std::process::Command;

use crate::judge::process::command::through_shell;

/// Each bit has the words for losing it and for gaining it. The group's bits do not count, since
/// the two usual values of `umask` differ in them.
const CHECKED: [(u32, [&str; 2]); 5] = [
    (0o400, ["unreadable", "readable"]),
    (0o200, ["read-only", "writable"]),
    (0o100, ["not executable", "executable"]),
    (0o004, ["private", "readable by all"]),
    (0o002, ["not writable by all", "writable by all"]),
];

/// Other users may read a new file or folder, and may not write it.
const FOR_OTHERS: u32 = 0o006;
const USUAL_FOR_OTHERS: u32 = 0o004;

#[derive(Clone, Copy, PartialEq)]
pub struct Permissions(u32);

impl Permissions {
    /// Those of a new file.
    pub const USUAL: Self = Self(0o600 | USUAL_FOR_OTHERS);

    pub fn of(metadata: &Metadata) -> Self {
        // A folder may have been opened up for its owner, to measure it while the program ran.
        let counted = if metadata.is_file() {
            0o700 | FOR_OTHERS
        } else if metadata.is_dir() {
            0o200 | FOR_OTHERS
        } else {
            0
        };
        Self(mode_of(metadata) & counted | Self::USUAL.0 & !counted)
    }

    /// A word or two for each permission that differs from those `before`.
    pub fn changes_since(self, before: Self) -> impl Iterator<Item = &'static str> {
        let changed = CHECKED.iter().filter(move |(bit, _)| (self.0 ^ before.0) & bit != 0);
        changed.map(move |(bit, words)| words[usize::from(self.0 & bit != 0)])
    }
}

#[cfg(unix)]
fn mode_of(metadata: &Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(metadata)
}

#[cfg(not(unix))]
fn mode_of(metadata: &Metadata) -> u32 {
    Permissions::USUAL.0 & if metadata.permissions().readonly() { !0o200 } else { !0 }
}

/// Gives other users the usual permissions for `path`. They still cannot reach it, since a workspace
/// is private.
pub fn make_usual(
    #[cfg_attr(not(unix), expect(unused))] path: &Path,
    metadata: &Metadata,
) -> io::Result<()> {
    let mode = mode_of(metadata);
    if mode & FOR_OTHERS != USUAL_FOR_OTHERS {
        #[cfg(unix)]
        std::fs::set_permissions(
            path,
            std::os::unix::fs::PermissionsExt::from_mode(mode & !FOR_OTHERS | USUAL_FOR_OTHERS),
        )?;
    }
    Ok(())
}

/// Has `command` make its files with the usual permissions. `new_folder` shows the user's `umask`.
pub fn with_usual_umask(command: Command, new_folder: &Path) -> io::Result<Command> {
    Ok(match mode_of(&new_folder.metadata()?) & FOR_OTHERS {
        USUAL_FOR_OTHERS => command,
        _ => through_shell("/bin/sh".as_ref(), "umask 022;", &command),
    })
}
