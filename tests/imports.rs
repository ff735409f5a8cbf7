//! Proves that no files or folders of the source import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::{files, root};

/// The source of each module without its tests, by its path from `crate`.
type Modules = BTreeMap<String, String>;

#[test]
fn no_files_or_folders_import_each_other() {
    let mut modules = Modules::new();
    for path in files(&root().join("src"), "rs") {
        let name = path.strip_prefix(root()).unwrap().to_str().unwrap().replacen("src", "crate", 1);
        let name = name.trim_end_matches(".rs").trim_end_matches("/mod").replace('/', "::");
        let source = fs::read_to_string(&path).unwrap();
        if !name.contains("::test") {
            modules.insert(name, source.split("#[cfg(test)]\nmod tests {").next().unwrap().into());
        }
    }
    assert!(modules.len() > 100, "only {} modules were found", modules.len());
    assert_eq!(in_circles(&modules), [""; 0]);
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let modules = [
        ("crate::a", "pub use b::B;\npub use c::C;"),
        ("crate::a::b", "use super::{C, d};"),
        ("crate::a::c", "use crate::a::{b::{B, E}};"),
        ("crate::a::d", ""),
    ];
    let modules: Modules = modules.map(|(name, source)| (name.into(), source.into())).into();
    assert_eq!(in_circles(&modules), ["crate::a::b", "crate::a::c"]);
}

#[test]
fn a_circle_is_found_between_folders_whose_files_have_none() {
    let modules = [
        ("crate::a::top", "use crate::b::bottom::B;"),
        ("crate::a::bottom", ""),
        ("crate::b::top", "use crate::a::bottom::A;"),
        ("crate::b::bottom", ""),
    ];
    let modules: Modules = modules.map(|(name, source)| (name.into(), source.into())).into();
    assert_eq!(in_circles(&modules), ["crate::a", "crate::b"]);
}

/// The files and folders that lead back to themselves. A folder imports all that its files do.
fn in_circles(modules: &Modules) -> Vec<&str> {
    let (mut of_files, mut of_siblings) = (Imports::new(), Imports::new());
    for module in modules.keys() {
        let paths = used_paths(modules, module, "use ");
        for home in paths.iter().filter_map(|path| home_of(modules, path)) {
            if home != module {
                of_files.entry(module).or_default().insert(home);
            }
            let mut pairs = folders_down_to(module).zip(folders_down_to(home));
            if let Some((from, to)) = pairs.find(|(from, to)| from != to) {
                of_siblings.entry(from).or_default().insert(to);
            }
        }
    }
    let found: BTreeSet<&str> = [of_files, of_siblings].iter().flat_map(leading_back).collect();
    found.into_iter().collect()
}

type Imports<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// For `crate::a::b`, these are `crate`, `crate::a` and `crate::a::b`.
fn folders_down_to(module: &str) -> impl Iterator<Item = &str> {
    module.match_indices("::").map(|(end, _)| &module[..end]).chain([module])
}

fn leading_back<'a>(imports: &Imports<'a>) -> Vec<&'a str> {
    let leads_back = |start: &&str| {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![*start]);
        while let Some(module) = waiting.pop() {
            let next = imports.get(module).into_iter().flatten();
            waiting.extend(next.filter(|&&next| reached.insert(next)));
        }
        reached.contains(start)
    };
    imports.keys().copied().filter(leads_back).collect()
}

/// The module that defines `path`, unless that is in another crate.
fn home_of<'a>(modules: &'a Modules, path: &str) -> Option<&'a str> {
    if let Some((module, _)) = modules.get_key_value(path) {
        return Some(module);
    }
    let (parent, name) = path.rsplit_once("::")?;
    let exports = used_paths(modules, parent, "pub use ");
    let export = exports.iter().find(|export| export.ends_with(&format!("::{name}")));
    home_of(modules, export.map_or(parent, String::as_str))
}

/// The full paths in the statements of `module` that start with `keyword`.
fn used_paths(modules: &Modules, module: &str, keyword: &str) -> Vec<String> {
    let source = format!("\n{}", modules.get(module).map_or("", String::as_str));
    let mut paths = Vec::new();
    for statement in source.split(&format!("\n{keyword}")).skip(1) {
        let mut prefixes = vec![format!("{module}::")];
        for piece in statement.split(';').next().unwrap().split_inclusive(['{', '}', ',']) {
            let word = piece.trim_end_matches(['{', '}', ',']).split_whitespace().next();
            let path = word.map(|word| format!("{}{word}", prefixes.last().unwrap()));
            match piece.ends_with('{') {
                true => prefixes.extend(path),
                false => paths.extend(path.as_deref().map(plain)),
            }
            prefixes.pop_if(|_| piece.ends_with('}'));
        }
    }
    paths
}

/// `path` from its last `crate`, with no `self` or `super`.
fn plain(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split("::") {
        match part {
            "crate" => parts = vec![part],
            "super" => drop(parts.pop()),
            "self" => {}
            _ => parts.push(part),
        }
    }
    parts.join("::")
}
