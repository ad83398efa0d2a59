//! Giving a workspace's only problem folders of its own, so that a second one can join it.

use std::fs;
use std::io;
use std::path::Path;

use super::check_name;
use crate::discover::{self, CASES, PROBLEM_FILE, SOLUTIONS, TOOLS, Workspace};
use crate::model::{AtPath, Error, MIB, Result};
use crate::store::paths;
use crate::store::text;
use crate::store::walk::{self, Entry, Kind};

/// If `solutions/` and `cases/` hold one problem directly, the name that its subfolders would get.
pub fn only_problem(root: &Path) -> Result<Option<String>> {
    if !Workspace::open(root)?.has_single_problem()? {
        return Ok(None);
    }
    let name = walk::name_of(root);
    let is_valid = check_name(&name).is_ok();
    Ok(Some(if is_valid { name } else { "first".to_owned() }))
}

/// Moves the only problem one level down, if there is one, and returns its name.
pub fn nest_only_problem(root: &Path) -> Result<Option<String>> {
    let Some(name) = only_problem(root)? else {
        return Ok(None);
    };
    check_movable(root, &name)?;
    let [solutions, cases] = [SOLUTIONS, CASES].map(|side| root.join(side));
    nest(&solutions, &name).at_path(&solutions)?;
    nest(&cases, &name).at_path(&cases).inspect_err(|_| {
        let _ = unnest(&solutions, &name);
    })?;
    Ok(Some(name))
}

fn nest(folder: &Path, name: &str) -> io::Result<()> {
    let temporary = folder.with_extension("moving");
    fs::rename(folder, &temporary)?;
    let moved = fs::create_dir(folder).and_then(|()| fs::rename(&temporary, folder.join(name)));
    moved.inspect_err(|_| {
        let _ = fs::rename(&temporary, folder);
    })
}

fn unnest(folder: &Path, name: &str) -> io::Result<()> {
    let temporary = folder.with_extension("moving");
    fs::rename(folder.join(name), &temporary)?;
    fs::rename(&temporary, folder)
}

/// Fails if moving the problem would break a link, a relative path or a `library` setting.
fn check_movable(root: &Path, name: &str) -> Result<()> {
    let refusal = |path: &Path, why: &str| {
        Error::at(
            path,
            format!(
                "the existing problem must move into subfolders before another is added, but {why}"
            ),
            format!(
                "move it into solutions/{name}/ and cases/{name}/ yourself, or start in another folder"
            ),
        )
    };
    let library = discover::library_folders(root)?;
    for side in [SOLUTIONS, CASES].map(|side| root.join(side)) {
        if !side
            .symlink_metadata()
            .is_ok_and(|metadata| metadata.is_dir())
        {
            return Err(refusal(&side, "this folder is missing, or is a link"));
        }
        if let Some(folder) = library.iter().find(|folder| folder.starts_with(&side)) {
            return Err(refusal(folder, "judge.toml lists this folder as a library"));
        }
        let entries = walk::tree(&side, |folder| !folder.is_link)?;
        if let Some(entry) = entries
            .iter()
            .find(|entry| has_path_that_would_break(entry, &side))
        {
            return Err(refusal(&entry.path, "moving would break a path here"));
        }
    }
    Ok(())
}

fn has_path_that_would_break(entry: &Entry, side: &Path) -> bool {
    let folder = paths::parent(&entry.path);
    let escapes =
        |path: &Path| path.is_relative() && !paths::resolve(folder, path).starts_with(side);
    if entry.is_link {
        let breaks = |to: &Path| escapes(to) || to.starts_with(paths::parent(side));
        return entry.path.read_link().is_ok_and(|to| breaks(&to));
    }
    let is_code = side.ends_with(SOLUTIONS)
        || entry.name == PROBLEM_FILE
        || paths::is_within(&entry.name, TOOLS);
    let quotes_escaping_path = |text: String| {
        let mut quoted = text
            .split(['"', '\'', '<'])
            .filter(|part| part.starts_with(".."));
        quoted.any(|path| escapes(Path::new(path)))
    };
    is_code
        && entry.kind == Kind::File
        && text::read(&entry.path, MIB).is_ok_and(quotes_escaping_path)
}
