//! Listing the files that a person keeps in a folder. Links count as what they lead to.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use super::tree::{self, DEEPEST, with_path};

/// What is under a folder, as paths from there. Each folder's entries are sorted by name.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    pub empty_folders: Vec<PathBuf>,
    /// Whether an entry was skipped for its name.
    pub has_skipped: bool,
}

/// What a listing leaves out. A link to a parent folder is always left out.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub skips_name: fn(&str) -> bool,
    /// No link is followed out of this folder.
    pub boundary: Option<&'a Path>,
    /// The listing ends as soon as it has more entries than this.
    pub most_entries: usize,
}

impl Filter<'_> {
    pub const fn skipping(skips_name: fn(&str) -> bool) -> Self {
        Self { skips_name, boundary: None, most_entries: usize::MAX }
    }
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// The files under `folder`, without any file or folder for whose name `skips_name` is true.
pub fn files(folder: &Path, skips_name: fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
    Listing::of(folder, Filter::skipping(skips_name)).map(|listing| listing.files)
}

impl Listing {
    pub fn of(folder: &Path, filter: Filter) -> io::Result<Self> {
        let resolve = |path: &Path| path.canonicalize().map_err(with_path(path));
        let boundary = filter.boundary.map(resolve).transpose()?;
        let filter = Filter { boundary: boundary.as_deref(), ..filter };
        let mut walk = Walk { folder, filter, listed: HashSet::new(), listing: Self::default() };
        let real = resolve(folder)?;
        if walk.is_within_boundary(&real) {
            walk.list("".as_ref(), &real, false)?;
        }
        Ok(walk.listing)
    }

    pub fn entry_count(&self) -> usize {
        self.files.len() + self.empty_folders.len()
    }
}

struct Walk<'a> {
    folder: &'a Path,
    filter: Filter<'a>,
    listed: HashSet<PathBuf>,
    listing: Listing,
}

impl Walk<'_> {
    /// Lists the subfolder `inner`, whose canonical path is `real`.
    ///
    /// Once one link has been followed, a further link to a folder that was already listed is
    /// skipped. Otherwise a cycle of links would be followed for ever.
    fn list(&mut self, inner: &Path, real: &Path, is_behind_link: bool) -> io::Result<()> {
        if inner.iter().count() > DEEPEST {
            return Err(with_path(self.folder)(tree::too_deep()));
        }
        self.listed.insert(real.into());
        let mut entries: Vec<DirEntry> = (fs::read_dir(real).and_then(Iterator::collect))
            .map_err(|error| with_path(&self.folder.join(inner))(error))?;
        entries.sort_by_cached_key(DirEntry::file_name);
        let count_before = self.listing.entry_count();
        for entry in entries {
            let name = entry.file_name();
            if self.listing.entry_count() > self.filter.most_entries {
                break;
            } else if (self.filter.skips_name)(&name.to_string_lossy()) {
                self.listing.has_skipped = true;
                continue;
            }
            let (mut target, mut kind) = (entry.path(), entry.file_type()?);
            let is_link = kind.is_symlink();
            if is_link {
                let resolved = target.canonicalize().ok().filter(|to| self.is_within_boundary(to));
                let Some(resolved) = resolved else { continue };
                (kind, target) = (resolved.metadata()?.file_type(), resolved);
            }
            let is_repeat = is_link && is_behind_link && self.listed.contains(&target);
            if kind.is_file() {
                self.listing.files.push(inner.join(name));
            } else if kind.is_dir() && !is_repeat && !real.starts_with(&target) {
                self.list(&inner.join(name), &target, is_link || is_behind_link)?;
            }
        }
        if self.listing.entry_count() == count_before && inner != Path::new("") {
            self.listing.empty_folders.push(inner.into());
        }
        Ok(())
    }

    fn is_within_boundary(&self, real: &Path) -> bool {
        self.filter.boundary.is_none_or(|boundary| real.starts_with(boundary))
    }
}
