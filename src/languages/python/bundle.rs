//! Embeds the modules that a Python program imports, with a finder for them. So each keeps its own
//! namespace, and still runs only when it is imported.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::languages::bundle::Sources;
use crate::languages::syntax::{Syntax, children, descendants};
use crate::store::paths::parent;

#[derive(Clone, Copy)]
struct Module<'a> {
    /// A folder with no `__init__.py` has none.
    source: &'a [u8],
    is_package: bool,
}

pub fn bundle(sources: &Sources) -> Result<Vec<Vec<u8>>, String> {
    let main = &sources.files[&sources.main];
    let syntax = super::syntax::parse(main);
    let (mut modules, mut pending) = (BTreeMap::new(), imports(&syntax, ""));
    while let Some(name) = pending.pop() {
        if modules.contains_key(&name) {
            continue;
        }
        pending.extend(name.rsplit_once('.').map(|(package, _)| package.to_owned()));
        if let Some(module) = find(sources, &name) {
            let package = if module.is_package {
                &name
            } else {
                name.rsplit_once('.').map_or("", |it| it.0)
            };
            pending.extend(imports(&super::syntax::parse(module.source), package));
            modules.insert(name, module);
        }
    }
    if modules.is_empty() {
        return Ok(vec![main.clone()]);
    }

    let is_utf8 = str::from_utf8(main).is_ok();
    let mut loader = format!("{}\n\n_bundle({{\n", include_str!("templates/bundle.py"));
    for (name, Module { source, is_package }) in modules {
        let is_package = if is_package { "True" } else { "False" };
        loader += &format!("{name:?}: ({is_package}, {}),\n", literal(source, is_utf8));
    }
    loader += "})\n\n";
    let (head, rest) = main.split_at(start_of_code(&syntax));
    Ok(vec![[head, loader.as_bytes(), rest].concat()])
}

/// The absolute names that a module of `package` may import. In `from a import b`, `a.b` may be one.
fn imports(syntax: &Syntax, package: &str) -> Vec<String> {
    let mut names = Vec::new();
    for node in descendants(syntax.root()) {
        let listed = || {
            let listed = node
                .children_by_field_name("name", &mut node.walk())
                .collect::<Vec<_>>();
            listed
                .into_iter()
                .map(|it| syntax.text(it.child_by_field_name("name").unwrap_or(it)))
        };
        if node.kind() == "import_statement" {
            names.extend(listed().map(String::from));
        } else if node.kind() == "import_from_statement" {
            let written = syntax.field_text(node, "module_name");
            let own = written.trim_start_matches('.');
            let mut base: Vec<_> = package.split('.').collect();
            base.truncate(match written.len() - own.len() {
                0 => 0,
                dots => (base.len() + 1).saturating_sub(dots),
            });
            base.extend(own.split_terminator('.'));
            let module = base.join(".");
            names.extend(listed().map(|name| format!("{module}.{name}")));
            names.push(module);
        } else if node.kind() == "assignment" && syntax.field_text(node, "left") == "__all__" {
            // `from package import *` imports the submodules that are listed here.
            let strings = descendants(node).filter(|it| it.kind() == "string_content");
            names.extend(strings.map(|it| format!("{package}.{}", syntax.text(it))));
        }
    }
    names
}

fn find<'a>(sources: &'a Sources, name: &str) -> Option<Module<'a>> {
    let path = PathBuf::from_iter(name.split('.'));
    if name.split('.').any(str::is_empty) || sources.is_kept(&path) {
        return None;
    }
    let folders = || {
        [parent(&sources.main)]
            .into_iter()
            .chain(sources.library.iter().map(|it| &**it))
    };
    let in_file = |folder: &Path| {
        let files = [
            (path.join("__init__.py"), true),
            (path.with_extension("py"), false),
        ];
        files.into_iter().find_map(|(name, is_package)| {
            let file = sources
                .find(folder, name)
                .filter(|file| *file != sources.main)?;
            Some(Module {
                source: &sources.files[file],
                is_package,
            })
        })
    };
    let is_folder = |folder: &Path| {
        sources
            .files
            .keys()
            .any(|file| file.starts_with(folder.join(&path)))
    };
    let namespace = || {
        folders().any(is_folder).then_some(Module {
            source: b"",
            is_package: true,
        })
    };
    folders().find_map(in_file).or_else(namespace)
}

/// The source as a Python literal: as it is written, where that is possible.
fn literal(source: &[u8], is_in_utf8_file: bool) -> String {
    let is_plain =
        |text: &&str| (is_in_utf8_file || text.is_ascii()) && !text.contains(['\0', '\r']);
    let text = str::from_utf8(source).ok().filter(is_plain);
    let quotes = ["'''", "\"\"\""]
        .into_iter()
        .find(|it| text.is_some_and(|text| !text.contains(it)));
    match text.zip(quotes) {
        Some((text, quotes)) => format!(
            "r{quotes}{}\n{quotes}",
            text.strip_suffix('\n').unwrap_or(text)
        ),
        None => format!("b'{}'", source.escape_ascii()),
    }
}

/// Where the loader can go: after the comments, the docstring and the `__future__` imports.
fn start_of_code(syntax: &Syntax) -> usize {
    let is_preamble = |node: &tree_sitter::Node| {
        node.kind() == "future_import_statement"
            || node.child(0).is_some_and(|it| it.kind() == "string")
    };
    let first = children(syntax.root())
        .into_iter()
        .find(|node| !is_preamble(node));
    first.map_or(0, |node| node.start_byte())
}
