//! What the path of a file suggests about it.

use std::cmp::Reverse;
use std::path::Path;

use crate::disk::listing;

/// Folders that editors, build tools and archivers leave. The student did not write their sources.
const GENERATED_FOLDERS: [&str; 9] = [
    "__MACOSX",
    "__pycache__",
    "CMakeFiles",
    "backup",
    "node_modules",
    "obj",
    "site-packages",
    "target",
    "venv",
];

pub fn is_generated(name: &str) -> bool {
    listing::is_hidden(name) || GENERATED_FOLDERS.contains(&name)
}

/// Whether the extension of `file` is one of the `endings`. Letter case does not count.
pub fn has_ending(file: &Path, endings: &[&str]) -> bool {
    let ending = file.extension().unwrap_or_default();
    endings.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// Whether `file` is an archive of a kind that the judge does not open.
pub fn is_foreign_archive(file: &Path) -> bool {
    has_ending(file, &["7z", "rar", "tar", "tgz"]) || has_ending(&file.with_extension(""), &["tar"])
}

/// Whether a file seems to test or to install a program.
pub fn is_test_or_setup(file: &Path) -> bool {
    let path = file.to_string_lossy();
    let is_sign = |word: &str| ["conftest", "setup", "test", "tests"].contains(&word);
    path.contains("Test") || path.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_sign)
}

/// The greater this is, the likelier it is that `source` starts the program for `game`.
///
/// Tests are the least likely. Among the other sources, the first thing that counts is the game's
/// name in the path, the second is the name `main` or `program`, and the third is a shallow folder.
/// A shell script often just builds or starts the program, so it comes after all of those.
pub fn likelihood(source: &Path, game: Option<&str>) -> impl Ord + use<> {
    let stem = source.file_stem().unwrap_or_default();
    let is_usual = ["main", "program"].iter().any(|usual| stem.eq_ignore_ascii_case(usual));
    let names_game =
        game.is_some_and(|game| source.to_string_lossy().to_lowercase().contains(game));
    let is_shell_script = has_ending(source, &["sh"]);
    (
        !is_test_or_setup(source),
        !is_shell_script,
        names_game,
        is_usual,
        Reverse(source.iter().count()),
    )
}

/// The greater this is, the nearer `helper` lies to `source` in the tree of folders.
pub fn nearness(helper: &Path, source: &Path) -> impl Ord + use<> {
    let [helper, source] = [helper, source].map(|file| file.parent().unwrap_or(file));
    let shared = helper.iter().zip(source).take_while(|(one, other)| one == other).count();
    (shared, Reverse(helper.iter().count()))
}

/// The folder that a source's program starts in. As in an IDE, that is the folder above `src` if
/// the source is under one, and otherwise the source's own folder.
pub fn start_folder(source: &Path) -> &Path {
    let src = source.ancestors().skip(1).find(|folder| folder.ends_with("src"));
    src.unwrap_or(source).parent().unwrap_or(source)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tests_come_last_and_the_name_of_the_game_first() {
        let likeliest_first =
            ["four_latest.c", "four/a.c", "Main.java", "a.c", "old/a.c", "test_four.py"];
        let likelihoods = likeliest_first.map(|path| likelihood(path.as_ref(), Some("four")));
        assert!(likelihoods.is_sorted_by(|one, next| one > next));
        assert!(
            ["MainTest.java", "tests/a.c", "setup.py"].iter().all(|a| is_test_or_setup(a.as_ref()))
        );
    }
}
