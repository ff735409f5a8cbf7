//! How one part of the archive refers to another.

use crate::millionaire::sheet::workbook::archive::Archive;
use crate::millionaire::sheet::workbook::refusal::Refusal;

pub struct Link {
    pub id: String,
    pub kind: String,
    pub path: String,
}

/// The links of the part at `path`, or of the whole archive if that is empty.
pub fn links(archive: &mut Archive, path: &str) -> Result<Vec<Link>, Refusal> {
    let (folder, name) = split_path(path);
    let mut xml = archive.small_xml(&format!("{folder}_rels/{name}.rels"))?;
    let mut links = Vec::new();
    while let Some(element) = xml.next()? {
        let [id, kind, target] = ["Id", "Type", "Target"].map(|name| element.get(name));
        let (Some(id), Some(kind), Some(target)) = (id, kind, target) else { continue };
        let (mut folder, mut relative) =
            (folder, target.trim_start_matches("./").trim_start_matches(folder));
        while let Some(rest) = relative.strip_prefix("../") {
            (folder, relative) = (split_path(folder.trim_end_matches('/')).0, rest);
        }
        let path = target.strip_prefix('/').map_or(format!("{folder}{relative}"), String::from);
        let kind = kind.rsplit('/').next().unwrap_or_default().into();
        links.push(Link { id: id.into(), kind, path });
    }
    Ok(links)
}

pub fn path_of(links: &[Link], kind: &str) -> Option<String> {
    links.iter().find(|link| link.kind == kind).map(|link| link.path.clone())
}

/// The folder, with its last slash, and the name.
fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}
