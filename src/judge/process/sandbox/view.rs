//! Which of the machine's files a sandbox shows, and the mounts that show them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

/// These folders are shown. The rest of `/` has other people's files and the sockets of servers.
const SYSTEM: [&str; 10] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix", "/snap"];

/// The names of the entries that make up a compiler's installation. If its folder may hold the
/// user's files too, only these entries are shown.
const INSTALLATION_PARTS: [&str; 13] = [
    "bin",
    "sbin",
    "shims",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "share",
    "etc",
    "conf",
    "versions",
    VENV_MARKER,
];

/// The parts of an installation of .NET, which lie beside the command `dotnet`.
const DOTNET_PARTS: [&str; 4] = ["host", "packs", "sdk", "shared"];

/// Homebrew keeps each package in a keg under this folder. A keg's programs need the loader in the
/// `lib` beside that folder, and reach other kegs through the `opt` beside it.
const CELLAR: &str = "Cellar";

/// This file marks a virtual environment of Python, which is often made in a project's own folder.
const VENV_MARKER: &str = "pyvenv.cfg";

pub struct FileView {
    /// A file that is not listed has the visibility of the nearest listed folder above it.
    paths: BTreeMap<PathBuf, Visibility>,
    /// The folders that the user works in. They are never shown whole.
    work_folders: BTreeSet<PathBuf>,
}

#[derive(PartialEq)]
enum Visibility {
    Shown,
    /// A symbolic link, with the canonical path of its target.
    Link(PathBuf),
    Hidden,
}

impl FileView {
    /// Shows the system's folders, except for the `work_folders`, whose paths must be canonical.
    pub fn of_system(work_folders: impl Iterator<Item = PathBuf>) -> Self {
        // Nobody keeps a class in a folder such as `/usr/bin`, and nothing could run without it.
        let work_folders: BTreeSet<PathBuf> =
            work_folders.filter(|folder| !is_installation_part(folder)).collect();
        let hidden = work_folders.iter().map(|folder| (folder.clone(), Visibility::Hidden));
        let mut view = Self { paths: hidden.collect(), work_folders };
        SYSTEM.iter().for_each(|folder| view.show(folder.as_ref()));
        view
    }

    /// Shows a file or a folder, and every link on the way to it.
    pub fn show(&mut self, path: &Path) {
        let Ok(real) = path.canonicalize() else { return };
        self.show_links(path);
        if self.work_folders.contains(&real) {
            self.show_installation_parts(&real);
        } else {
            self.paths.insert(real, Visibility::Shown);
        }
    }

    /// Shows a compiler with the installation that it needs. A mere link to a compiler needs nothing
    /// of the folder that it lies in, unless that is a virtual environment.
    pub fn show_compiler(&mut self, compiler: &Path, home: &Path) {
        let Ok(real) = compiler.canonicalize() else { return };
        self.show(compiler);
        if let Some(cellar) = real.ancestors().find(|folder| folder.ends_with(CELLAR)) {
            self.show_installation_parts(&cellar.with_file_name(""));
        }
        for folder in [&real, compiler].into_iter().filter_map(|file| installation(file, home)) {
            let Ok(folder) = folder.canonicalize() else { continue };
            let is_venv = folder.join(VENV_MARKER).exists();
            if !is_venv && !real.starts_with(&folder) {
                continue;
            }
            let holds_work = self.work_folders.iter().any(|work| work.starts_with(&folder));
            if is_venv || holds_work || is_users_own(&folder, home) {
                self.show_installation_parts(&folder);
            } else {
                self.show(&folder);
            }
        }
    }

    pub fn hide(&mut self, path: &Path) {
        self.paths.extend(path.canonicalize().map(|real| (real, Visibility::Hidden)));
    }

    fn show_installation_parts(&mut self, folder: &Path) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let parts = entries.map(|entry| entry.path()).filter(|path| is_installation_part(path));
        for (part, real) in
            parts.filter_map(|part| part.canonicalize().ok().map(|real| (part, real)))
        {
            // A part that links back to its own folder would be followed for ever.
            if !self.work_folders.contains(&real) {
                self.show(&part);
            }
        }
    }

    /// Shows each symbolic link in `path`, and then each link in the targets of those links.
    fn show_links(&mut self, path: &Path) {
        for link in path.ancestors() {
            if let Ok(target) = link.read_link()
                && let Ok(real) = link.canonicalize()
                && let (Some(folder), Some(name)) = (link.parent(), link.file_name())
                && let Ok(folder) = folder.canonicalize()
                && self.paths.insert(folder.join(name), Visibility::Link(real)).is_none()
            {
                self.show_links(&folder.join(target));
            }
        }
    }

    /// The arguments for bubblewrap. The last ones make the folders that it has created read-only.
    pub fn mounts(&self) -> Vec<OsString> {
        let mut words: Vec<&OsStr> = Vec::new();
        let mut created = vec![Path::new("/dev"), Path::new("/")];
        for (path, visibility) in &self.paths {
            let above = path.ancestors().skip(1).find_map(|folder| self.paths.get(folder));
            let is_inside_shown = above.is_some_and(|above| *above != Visibility::Hidden);
            // A program may write in its `/tmp`, so a mount there needs a read-only folder above
            // it.
            let in_tmp = path.ancestors().skip(1).find(|up| up.parent() == Some("/tmp".as_ref()));
            if let Some(folder) = in_tmp
                && !is_inside_shown
                && *visibility != Visibility::Hidden
                && !created.contains(&folder)
            {
                words.extend(["--tmpfs".as_ref(), folder.as_os_str()]);
                created.push(folder);
            }
            match (visibility, is_inside_shown) {
                (Visibility::Shown, false) => {
                    words.extend(["--ro-bind".as_ref(), path.as_os_str()])
                }
                (Visibility::Link(real), false) => {
                    words.extend(["--symlink".as_ref(), real.as_os_str()])
                }
                (Visibility::Hidden, true) if path.is_dir() => {
                    words.push("--tmpfs".as_ref());
                    created.push(path);
                }
                (Visibility::Hidden, true) => {
                    words.extend(["--ro-bind", "/dev/null"].map(OsStr::new))
                }
                _ => continue,
            }
            words.push(path.as_os_str());
        }
        words.extend(created.iter().flat_map(|path| ["--remount-ro".as_ref(), path.as_os_str()]));
        words.into_iter().map(OsString::from).collect()
    }
}

/// Whether `path` is named like a part of an installation. That includes a folder such as
/// `x86_64-conda-linux-gnu`, in which Conda keeps the C library of its compilers.
fn is_installation_part(path: &Path) -> bool {
    let name = path.file_name().and_then(OsStr::to_str).unwrap_or_default();
    let is_part_of_dotnet = DOTNET_PARTS.contains(&name) && path.with_file_name("dotnet").is_file();
    let is_part_of_homebrew =
        [CELLAR, "opt"].contains(&name) && path.with_file_name(CELLAR).is_dir();
    INSTALLATION_PARTS.contains(&name)
        || name.ends_with("-linux-gnu")
        || is_part_of_dotnet
        || is_part_of_homebrew
}

/// Whether the user may keep files of their own in `folder`. That is true of all the home folder,
/// except for the hidden folders that tools make there, such as `.pyenv`.
fn is_users_own(folder: &Path, home: &Path) -> bool {
    let home = home.canonicalize().unwrap_or_else(|_| home.into());
    folder.strip_prefix(home).is_ok_and(|rest| !rest.to_string_lossy().starts_with('.'))
}

/// The folder with all that a compiler needs: the one above its `bin` or `shims`, or else its own.
/// There is none if that is the home folder, `.local` or `.cargo`, which hold all sorts of things.
fn installation<'a>(compiler: &'a Path, home: &Path) -> Option<&'a Path> {
    let own = compiler.parent()?;
    let folder = if own.ends_with("bin") || own.ends_with("shims") { own.parent()? } else { own };
    let is_general =
        home.starts_with(folder) || folder.ends_with(".local") || folder.ends_with(".cargo");
    (!is_general).then_some(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_installation_is_never_the_home_or_a_general_folder_in_it() {
        for (compiler, folder) in [
            ("/home/ada/.pyenv/shims/python3", Some("/home/ada/.pyenv")),
            ("/home/ada/conda/envs/c/bin/gcc", Some("/home/ada/conda/envs/c")),
            ("/home/ada/.dotnet/dotnet", Some("/home/ada/.dotnet")),
            ("/home/ada/.cargo/bin/rustc", None),
            ("/home/ada/.local/bin/python3", None),
            ("/home/ada/bin/node", None),
            ("/home/ada/node", None),
            ("/bin/cc", None),
        ] {
            assert_eq!(
                installation(compiler.as_ref(), "/home/ada".as_ref()),
                folder.map(Path::new)
            );
        }
    }
}
