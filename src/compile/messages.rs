//! A compiler's messages, with the paths of its staged copy changed to the user's own, so that an
//! editor can follow them.

use std::path::Path;

use super::stage::Stage;
use crate::store::{paths, text};

/// The file of a build that holds its compiler's warnings.
pub const WARNINGS: &str = "warnings";
const MAX_MESSAGE: usize = 8 * 1024;
/// Stands for the root of the staged copy. A build is shared by equal sources in any folder.
const STAGED: &str = "{staged}/";

/// A message of a build in `root`, in a form that holds wherever the sources are.
pub fn portable(message: &str, root: &Path) -> String {
    message
        .trim()
        .replace(&format!("{}/", root.join("src").display()), STAGED)
}

/// A portable message, with its paths from the current folder.
pub fn from_here(message: &str, stage: &Stage) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let prefix = |folder: &Path| match folder.strip_prefix(&here).unwrap_or(folder) {
        shown if shown == "" => String::new(),
        shown => format!("{}/", shown.display()),
    };
    // A compiler runs in the program's folder, and may name a file from there.
    let (folder, own) = (&stage.folder, prefix(&stage.folder));
    let lines = message.split_inclusive('\n').map(|line| {
        let path = line.trim_start().trim_start_matches("--> ");
        let name = path.split([':', '(']).next().unwrap_or_default();
        match stage.originals.contains(&paths::resolve(folder, name)) && !name.starts_with('/') {
            true => [
                &line[..line.len() - path.len()],
                &own,
                path.trim_start_matches("./"),
            ]
            .concat(),
            false => line.to_owned(),
        }
    });
    let inner = stage.places()(folder);
    let root = folder
        .ancestors()
        .nth(inner.components().count())
        .unwrap_or(folder);
    let staged_folder = format!("{STAGED}{}/", inner.display());
    let message = String::from_iter(lines)
        .replace(&staged_folder, &own)
        .replace(STAGED, &prefix(root));
    text::start_of(message.as_bytes(), MAX_MESSAGE)
}
