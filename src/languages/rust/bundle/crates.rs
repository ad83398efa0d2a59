//! The crates among a program's files, and the paths that name them.

use std::path::Path;

use crate::languages::bundle::Sources;
use crate::languages::edit::Edits;
use crate::languages::rust::syntax::parse;
use crate::languages::syntax::is_word;
use crate::store::paths::parent;

const MANIFEST: &str = "Cargo.toml";

/// A library of the user's.
pub struct Crate<'a> {
    pub name: String,
    pub root: &'a Path,
}

pub fn libraries(sources: &Sources) -> Vec<Crate<'_>> {
    let manifests = sources.files.keys().filter(|path| path.ends_with(MANIFEST));
    let libraries = manifests.filter_map(|path| {
        let manifest = manifest(sources, path)?;
        let key = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
        let name = key("lib", "name").or(key("package", "name"))?;
        let root = sources.find(parent(path), key("lib", "path").unwrap_or("src/lib.rs"))?;
        let own_name = name.replace('-', "_");
        (!sources.is_kept(name) && !sources.is_kept(&own_name)).then_some(Crate {
            name: own_name,
            root,
        })
    });
    libraries.collect()
}

pub fn root_of_binary(sources: &Sources) -> Result<&Path, String> {
    if !sources.main.ends_with(MANIFEST) {
        return Ok(&sources.main);
    }
    let (folder, entry) = (parent(&sources.main), sources.entry.as_deref());
    let manifest = manifest(sources, &sources.main).unwrap_or_default();
    let listed = manifest
        .get("bin")
        .and_then(toml::Value::as_array)
        .into_iter()
        .flatten();
    let is_meant = |binary: &&toml::Value| {
        entry.is_none() || binary.get("name").and_then(toml::Value::as_str) == entry
    };
    let listed = listed
        .filter(is_meant)
        .filter_map(|binary| Some(binary.get("path")?.as_str()?.to_owned()));
    let name = entry.unwrap_or("main");
    let usual = [
        format!("src/bin/{name}.rs"),
        format!("src/bin/{name}/main.rs"),
        "src/main.rs".to_owned(),
    ];
    let only = || {
        let mut binaries = sources
            .files
            .keys()
            .filter(|path| parent(path) == folder.join("src/bin"));
        binaries
            .next()
            .filter(|_| binaries.next().is_none())
            .map(|path| &**path)
    };
    let root = listed
        .chain(usual)
        .find_map(|path| sources.find(folder, path))
        .or_else(only);
    root.ok_or_else(|| "it is not clear which of its binaries is meant".to_owned())
}

fn manifest(sources: &Sources, path: &Path) -> Option<toml::Table> {
    toml::from_slice(&sources.files[path]).ok()
}

/// Rewrites the paths of a file of `library` for a bundle, in whose root each crate is a module.
pub fn with_paths_from_root(source: &[u8], library: Option<&str>, crates: &[Crate]) -> Vec<u8> {
    let (syntax, mut edits) = (parse(source), Edits::to(source));
    let text = |at: Option<usize>| {
        at.and_then(|at| syntax.tokens.get(at))
            .map_or("", |token| token.text)
    };
    for (at, token) in syntax.tokens.iter().enumerate() {
        let [second_before, before, next] =
            [at.checked_sub(2), at.checked_sub(1), Some(at + 1)].map(text);
        let continues_path = before == "::" && second_before != "use" && is_word(second_before);
        let starts_path = !continues_path && (next == "::" || before == "use" && next == "as");
        match library {
            Some(name) if starts_path && ["crate", "$crate"].contains(&token.text) => {
                edits.insert(token.end, &format!("::{name}"));
            }
            _ if starts_path && crates.iter().any(|it| it.name == token.text) => match before {
                "::" => edits.insert(syntax.tokens[at - 1].start, "crate"),
                _ => edits.insert(token.start, "crate::"),
            },
            _ => {}
        }
    }
    edits.apply()
}
