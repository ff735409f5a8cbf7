//! The program that a case names, in `NAME.program` or in the nearest `default.program`.
//!
//! The file has one line: a command on `PATH`, or a path from the file's own folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io};

use super::plain_file::read_lines;
use crate::disk::paths::{
    folder_of, from_bytes, is_relative, relative_to, simplified, with_slashes,
};
use crate::disk::tree;
use crate::judge::process::command;

#[derive(Clone, PartialEq)]
pub struct NamedProgram {
    /// What the user would type for it.
    pub name: PathBuf,
    pub path: PathBuf,
}

/// The program that `file` names. It is an error if the program does not exist.
pub fn read(file: &Path) -> io::Result<NamedProgram> {
    let refusal = |cause: String| Err(tree::error_at(&simplified(file), cause));
    let mut lines = read_lines(file)?;
    lines.retain(|line| !line.trim_ascii().is_empty());
    let [line] = &lines[..] else { return refusal("it must have one line, with a program".into()) };
    let name = PathBuf::from(from_bytes(line.trim_ascii()));
    if is_bare(&name)
        && let Some(path) = command::on_path(name.as_os_str())
    {
        return Ok(NamedProgram { name, path });
    }
    let path = simplified(&folder_of(file).canonicalize()?.join(&name));
    let Some(path) = command::file_at(&path).or(path.is_dir().then_some(path)) else {
        return refusal(format!("{}: no such program", name.display()));
    };
    let name = simplified(&folder_of(file).join(name));
    Ok(NamedProgram { name: if name == Path::new("") { ".".into() } else { name }, path })
}

/// The line with which a case in `folder` names the program that the user has `typed`, and that was
/// found at `path`.
pub fn line_for(typed: &Path, path: &Path, folder: &Path) -> io::Result<OsString> {
    if is_bare(typed)
        && command::on_path(typed.as_os_str()).as_deref() == Some(path)
        && command::file_at(typed).is_none()
    {
        return Ok(typed.into());
    }
    path_for(typed, folder)
}

/// The path by which a case in `folder` names the file that the user has `typed`. A file of the
/// user's project gets a relative path, so the project can move.
pub fn path_for(typed: &Path, folder: &Path) -> io::Result<OsString> {
    let (folder, current) = (folder.canonicalize()?, env::current_dir()?.canonicalize()?);
    let repository = folder.ancestors().find(|up| up.join(".git").exists());
    let project = Some(repository.unwrap_or(&current)).filter(|root| root.parent().is_some());
    let path = match is_relative(typed) {
        true => simplified(&current.join(typed)),
        false => folder_of(typed).canonicalize()?.join(typed.file_name().unwrap_or_default()),
    };
    let is_in_project = is_relative(typed) || project.is_some_and(|root| path.starts_with(root));
    if !is_in_project || folder.iter().next() != path.iter().next() {
        return Ok(typed.into());
    }
    let path = relative_to(&folder, &path);
    let path = if path.starts_with("..") { path } else { Path::new(".").join(path) };
    Ok(from_bytes(&with_slashes(&path)))
}

fn is_bare(name: &Path) -> bool {
    name.parent() == Some("".as_ref()) && name.file_name().is_some()
}
