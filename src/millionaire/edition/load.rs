//! Finding an edition by its name or its file, and the name of its ranking.

use std::path::Path;

use super::{Edition, parse};
use crate::console::{Output, Result, Stop};
use crate::millionaire::file;
use crate::millionaire::hash::fnv_1a;
use crate::millionaire::sheet::encoding::Encoding;

impl Edition {
    /// The built-in edition with this name, or else the one in the file at this path.
    pub fn load(path: &Path, encoding: &Encoding, out: &mut Output) -> Result<Self> {
        if let Some(edition) = path.to_str().and_then(Self::built_in) {
            return Ok(edition);
        }
        let place = path.display();
        let bytes = file::read(path).map_err(|error| {
            Stop::at(&place, format_args!("{error}; --edition takes a file, {}", Self::NAMES))
        })?;
        let (text, note) =
            encoding.decode(bytes, "save it as UTF-8").map_err(|cause| Stop::at(&place, cause))?;
        if let Some(note) = note {
            out.note(format_args!("{place}: {note}"))?;
        }
        let mut edition = parse::over_base(&text)
            .map_err(|(line, cause)| Stop::at(format_args!("{place}:{line}"), cause))?;
        let stem = path.file_stem().unwrap_or_default().display();
        edition.ranking_file = format!("ranking-{stem}-{:08x}.csv", edition.fingerprint());
        Ok(edition)
    }

    /// Tells apart files of one name with other prizes. It is the FNV-1a hash of the prizes as
    /// they are shown, and must never change, or people's rankings would no longer be found.
    fn fingerprint(&self) -> u32 {
        let shown = self.ladder.prizes.map(|prize| self.money.show(prize)).join("\n");
        fnv_1a(shown.bytes())
    }
}
