//! How a path in a run is stored under `NAME.data` or `NAME.files`.
//!
//! No folder can be named `..`, and git would obey or refuse a file that is named like its own. So
//! `..` is stored as `%up`, the home as `%home`, and `.gitignore` as `%.gitignore`. A real name that
//! looks like one of these gets another `%`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::judge::run::HOME;

const STAND_INS: [(&str, &str); 2] = [("..", "%up"), (HOME, "%home")];
const NAMES_OF_GIT: [&str; 3] = [".git", ".gitattributes", ".gitignore"];

pub fn encode(path_in_run: &Path) -> PathBuf {
    let names = path_in_run.iter().enumerate().filter(|(_, name)| *name != ".");
    let encoded = names.map(|(index, name)| {
        match STAND_INS.iter().find(|(real, _)| name == *real && (index == 0 || name != HOME)) {
            Some((_, stand_in)) => stand_in.into(),
            None if needs_a_percent(name) => OsString::from_iter(["%".as_ref(), name]),
            None => name.into(),
        }
    });
    encoded.collect()
}

pub fn decode(stored: &Path) -> PathBuf {
    let decoded = stored.iter().map(|name| {
        let unescaped = name.to_str().and_then(|name| name.strip_prefix('%')).map(OsStr::new);
        match STAND_INS.iter().find(|(_, stand_in)| name == *stand_in) {
            Some((real, _)) => real.as_ref(),
            None => unescaped.filter(|name| needs_a_percent(name)).unwrap_or(name),
        }
    });
    stored.starts_with(HOME).then_some(OsStr::new(".")).into_iter().chain(decoded).collect()
}

fn needs_a_percent(name: &OsStr) -> bool {
    let name = name.to_str().unwrap_or_default();
    let bare = name.trim_start_matches('%');
    NAMES_OF_GIT.contains(&bare) || bare != name && ["up", "home"].contains(&bare)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_path_has_its_own_stored_form_and_comes_back() {
        for (path, stored) in [
            ("up/home/100%/%a", "up/home/100%/%a"),
            ("../../a", "%up/%up/a"),
            ("~/.notes", "%home/.notes"),
            ("./~/~", "~/~"),
            (".git/.gitignore", "%.git/%.gitignore"),
            ("%up/%%home/%.git", "%%up/%%%home/%%.git"),
        ] {
            assert_eq!(encode(path.as_ref()), Path::new(stored));
            assert_eq!(decode(stored.as_ref()), Path::new(path));
        }
    }
}
