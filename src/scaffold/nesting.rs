//! Giving a workspace's only problem folders of its own, so that a second one can join it.

use std::fs;
use std::io;
use std::path::Path;

use super::check_name;
use crate::discover::cases::TOOLS;
use crate::discover::config::{Defaults, PROBLEM_FILE};
use crate::discover::workspace::{CASES, SOLUTIONS, Workspace, could_be_problem};
use crate::model::{AtPath, Error, MIB, Result};
use crate::store::paths;
use crate::store::text;
use crate::store::walk::{self, Entry, Kind};

/// The folder name for the problem that lies directly in `solutions/` and `cases/`, if one does.
pub fn only_problem(root: &Path) -> Result<Option<String>> {
    if !Workspace::open(root)?.is_single() {
        return Ok(None);
    }
    let solutions = walk::children(&root.join(SOLUTIONS))?;
    let cases = walk::children(&root.join(CASES))?;
    // Folders on one side only are problems that still lack their other half.
    let is_one_sided = solutions.is_empty() || cases.is_empty();
    let is_bare = |it: &Entry| could_be_problem(it) || it.name.ends_with(".md");
    if is_one_sided && solutions.iter().chain(&cases).all(is_bare) {
        return Ok(None);
    }
    let name = walk::name_of(root);
    let is_fit = check_name(&name).is_ok();
    Ok(Some(if is_fit { name } else { "first".to_owned() }))
}

/// Moves the only problem one level down, if there is one, and gives its name.
pub fn make_room(root: &Path) -> Result<Option<String>> {
    let Some(name) = only_problem(root)? else {
        return Ok(None);
    };
    refuse_what_would_break(root, &name)?;
    let [solutions, cases] = [SOLUTIONS, CASES].map(|half| root.join(half));
    nest(&solutions, &name).at_path(&solutions)?;
    nest(&cases, &name).at_path(&cases).inspect_err(|_| {
        let _ = unnest(&solutions, &name);
    })?;
    Ok(Some(name))
}

fn nest(folder: &Path, name: &str) -> io::Result<()> {
    let aside = folder.with_extension("moving");
    fs::rename(folder, &aside)?;
    let moved = fs::create_dir(folder).and_then(|()| fs::rename(&aside, folder.join(name)));
    moved.inspect_err(|_| {
        let _ = fs::rename(&aside, folder);
    })
}

fn unnest(folder: &Path, name: &str) -> io::Result<()> {
    let aside = folder.with_extension("moving");
    fs::rename(folder.join(name), &aside)?;
    fs::rename(&aside, folder)
}

fn refuse_what_would_break(root: &Path, name: &str) -> Result<()> {
    let refusal = |path: &Path, why: &str| {
        Error::at(
            path,
            format!("a second problem needs the first to move into folders of its own, but {why}"),
            format!("move it into solutions/{name}/ and cases/{name}/, or start in another folder"),
        )
    };
    let library = Defaults::ruling(root)?.library;
    for half in [SOLUTIONS, CASES].map(|half| root.join(half)) {
        if !half.symlink_metadata().is_ok_and(|it| it.is_dir()) {
            return Err(refusal(&half, "this is missing, or is a link"));
        }
        if let Some(folder) = library.iter().find(|folder| folder.starts_with(&half)) {
            return Err(refusal(folder, "judge.toml names this library"));
        }
        let entries = walk::tree(&half, |folder| !folder.is_link)?;
        if let Some(entry) = entries.iter().find(|entry| reaches_outside(entry, &half)) {
            return Err(refusal(&entry.path, "this names a path that would change"));
        }
    }
    Ok(())
}

fn reaches_outside(entry: &Entry, half: &Path) -> bool {
    let folder = paths::parent(&entry.path);
    let leaves =
        |path: &Path| path.is_relative() && !paths::resolve(folder, path).starts_with(half);
    if entry.is_link {
        let breaks = |to: &Path| leaves(to) || to.starts_with(paths::parent(half));
        return entry.path.read_link().is_ok_and(|to| breaks(&to));
    }
    let is_code = half.ends_with(SOLUTIONS)
        || entry.name == PROBLEM_FILE
        || paths::is_within(&entry.name, TOOLS);
    let quotes_way_out = |text: String| {
        let mut quoted = text
            .split(['"', '\'', '<'])
            .filter(|it| it.starts_with(".."));
        quoted.any(|path| leaves(Path::new(path)))
    };
    is_code && entry.kind == Kind::File && text::read(&entry.path, MIB).is_ok_and(quotes_way_out)
}
