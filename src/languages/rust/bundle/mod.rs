//! Inlines a Rust program's modules, and makes a module of each of the user's crates that it uses.
//!
//! A module is left out unless its name, or that of one of its macros, occurs in the rest. That is a
//! guess, so a bundle of everything is offered second.

mod crates;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tree_sitter::Node;

use self::crates::Crate;
use super::syntax::parse;
use crate::languages::bundle::Sources;
use crate::languages::edit::Edits;
use crate::languages::syntax::{Syntax, children, descendants};
use crate::store::paths::parent;

const MAX_DEPTH: usize = 64;

pub fn bundle(sources: &Sources) -> Result<Vec<Vec<u8>>, String> {
    let (root, crates) = (crates::root_of_binary(sources)?, crates::libraries(sources));
    let expand = |wanted: Option<&HashSet<String>>| {
        Inliner {
            sources,
            crates: &crates,
            wanted,
        }
        .program(root)
    };
    let mut wanted = HashSet::new();
    loop {
        let (pruned, known) = (expand(Some(&wanted))?, wanted.len());
        wanted.extend(
            parse(&pruned)
                .tokens
                .iter()
                .map(|token| token.text.to_owned()),
        );
        if wanted.len() == known {
            let mut bundles = vec![pruned, expand(None)?];
            bundles.dedup();
            return Ok(bundles);
        }
    }
}

struct Inliner<'a> {
    sources: &'a Sources,
    crates: &'a [Crate<'a>],
    /// The words that occur in the bundle so far. With `None`, nothing is left out.
    wanted: Option<&'a HashSet<String>>,
}

/// Where a piece of source lies in its crate.
#[derive(Clone)]
struct Place<'a> {
    /// `None` for the program's own crate.
    library: Option<&'a str>,
    file: &'a Path,
    /// Where the files of its modules are.
    folder: PathBuf,
    depth: usize,
}

/// A file, with its modules inlined.
#[derive(Default)]
struct Expanded {
    text: Vec<u8>,
    /// The name of each macro that it defines, and the body of each that a library exports.
    macros: Vec<(String, Option<String>)>,
}

impl<'a> Inliner<'a> {
    fn program(&self, root: &'a Path) -> Result<Vec<u8>, String> {
        let place = |library, file| Place {
            library,
            file,
            folder: parent(file).to_owned(),
            depth: 0,
        };
        let mut text = self.file(&place(None, root))?.text;
        for Crate { name, root } in self.crates.iter().filter(|it| self.is_wanted(&it.name)) {
            let library = self.file(&place(Some(name), root))?;
            text.extend(format!("\n#[allow(unused)]\nmod {name} {{\n").bytes());
            text.extend(library.text);
            // An exported macro would land in the program's root, so a copy is re-exported here.
            for (own, body) in library.macros.iter().filter(|(own, _)| self.is_wanted(own)) {
                let copies = body.iter().map(|body| {
                    format!(
                        "\nmacro_rules! {name}_{own}{body}\npub(crate) use {name}_{own} as {own};\n"
                    )
                });
                text.extend(copies.flat_map(String::into_bytes));
            }
            text.extend(b"}\n");
        }
        Ok(text)
    }

    fn is_wanted(&self, word: &str) -> bool {
        self.wanted.is_none_or(|wanted| wanted.contains(word))
    }

    fn file(&self, place: &Place<'a>) -> Result<Expanded, String> {
        if place.depth > MAX_DEPTH {
            return Err(format!("{} is a module of itself", place.file.display()));
        }
        let source = self.with_includes(place.file, 0)?;
        let source = crates::with_paths_from_root(&source, place.library, self.crates);
        let syntax = parse(&source);
        let (mut edits, mut macros) = (Edits::to(&source), Vec::new());
        self.items(&syntax, syntax.root(), place, &mut edits, &mut macros)?;
        Ok(Expanded {
            text: edits.apply(),
            macros,
        })
    }

    /// A file, with the text of each `include!` and `include_str!` in its place.
    fn with_includes(&self, file: &Path, depth: usize) -> Result<Vec<u8>, String> {
        let source = &self.sources.files[file];
        let (syntax, mut edits) = (parse(source), Edits::to(source));
        for call in descendants(syntax.root()).filter(|it| it.kind() == "macro_invocation") {
            let [name, "!", "(", path, ")"] = syntax.texts_in(call.byte_range())[..] else {
                continue;
            };
            let Some(included) = self.sources.find(parent(file), path.trim_matches('"')) else {
                continue;
            };
            if name == "include_str" {
                let text = String::from_utf8_lossy(&self.sources.files[included]);
                edits.replace(call.byte_range(), &format!("{text:?}"));
            } else if name == "include" && depth < MAX_DEPTH {
                // As an item, the call has a semicolon, which the items that replace it must not.
                let statement = call
                    .parent()
                    .filter(|it| it.kind() == "expression_statement");
                let semicolon = call
                    .next_sibling()
                    .filter(|it| it.kind() == "empty_statement");
                let end = statement.or(semicolon).unwrap_or(call).end_byte();
                let text = self.with_includes(included, depth + 1)?;
                edits.replace(
                    call.start_byte()..end,
                    &(String::from_utf8_lossy(&text) + "\n"),
                );
            }
        }
        Ok(edits.apply())
    }

    fn items(
        &self,
        syntax: &Syntax,
        module: Node,
        place: &Place<'a>,
        edits: &mut Edits,
        macros: &mut Vec<(String, Option<String>)>,
    ) -> Result<(), String> {
        let is_library = place.library.is_some();
        for nodes in children(module).split_inclusive(|node| node.kind() != "attribute_item") {
            let Some((&node, attributes)) = nodes.split_last() else {
                continue;
            };
            let item = Item {
                syntax,
                node,
                attributes,
            };
            let name = syntax.field_text(node, "name");
            match node.kind() {
                _ if item.attribute(&["cfg", "(", "test", ")"]).is_some() => item.remove(edits),
                "inner_attribute_item" if is_library && place.depth == 0 => item.remove(edits),
                "use_declaration"
                    if (place.depth > 0 || is_library)
                        && let Some(names) = item.exported_names()
                        && !names.iter().any(|it| self.is_wanted(it)) =>
                {
                    item.remove(edits)
                }
                "extern_crate_declaration" if self.crates.iter().any(|it| it.name == name) => {
                    let import = item
                        .attribute(&["macro_use"])
                        .map(|_| format!("use crate::{name}::*;"));
                    edits.replace(item.start()..node.end_byte(), &import.unwrap_or_default());
                }
                "macro_definition" => {
                    let export = item.attribute(&["macro_export"]).filter(|_| is_library);
                    let body = export.map(|export| {
                        edits.replace(export.byte_range(), "");
                        syntax
                            .text(node)
                            .split_once('!')
                            .map_or("", |it| it.1)
                            .replacen(name, "", 1)
                    });
                    macros.push((name.to_owned(), body));
                }
                "mod_item" => self.module(&item, place, edits, macros)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn module(
        &self,
        item: &Item,
        place: &Place<'a>,
        edits: &mut Edits,
        macros: &mut Vec<(String, Option<String>)>,
    ) -> Result<(), String> {
        let (syntax, node) = (item.syntax, item.node);
        let name = syntax.field_text(node, "name");
        let mut inner = Place {
            folder: place.folder.join(name),
            depth: place.depth + 1,
            ..*place
        };
        if let Some(body) = node.child_by_field_name("body") {
            return self.items(syntax, body, &inner, edits, macros);
        }
        let path = item.attribute(&["path", "="]);
        let file = match path.map(|it| syntax.texts_in(it.byte_range())).as_deref() {
            Some([.., path, "]"]) => self
                .sources
                .find(parent(place.file), path.trim_matches('"')),
            _ => [format!("{name}.rs"), format!("{name}/mod.rs")]
                .iter()
                .find_map(|it| self.sources.find(&place.folder, it)),
        };
        // It may be under a `cfg` that is off. If not, the compiler will say that it is missing.
        let Some(file) = file else {
            return Ok(());
        };
        inner.file = file;
        if path.is_some() {
            inner.folder = parent(file).to_owned();
        }
        let expanded = self.file(&inner)?;
        if self.is_wanted(name) || expanded.macros.iter().any(|(name, _)| self.is_wanted(name)) {
            path.iter()
                .for_each(|path| edits.replace(path.byte_range(), ""));
            let text = String::from_utf8_lossy(expanded.text.trim_ascii());
            edits.replace(
                node.end_byte() - 1..node.end_byte(),
                &format!(" {{\n{text}\n}}"),
            );
            macros.extend(expanded.macros);
        } else {
            item.remove(edits);
        }
        Ok(())
    }
}

/// An item, and the attributes before it.
struct Item<'a> {
    syntax: &'a Syntax<'a>,
    node: Node<'a>,
    attributes: &'a [Node<'a>],
}

impl Item<'_> {
    fn attribute(&self, start: &[&str]) -> Option<&Node<'_>> {
        let matches = |node: &&Node| {
            self.syntax
                .texts_in(node.byte_range())
                .get(2..)
                .is_some_and(|it| it.starts_with(start))
        };
        self.attributes.iter().find(matches)
    }

    /// With its doc comments, which may not stand alone.
    fn start(&self) -> usize {
        let first = *self.attributes.first().unwrap_or(&self.node);
        let is_doc = |node: &Node| node.child_by_field_name("outer").is_some();
        let comments = std::iter::successors(first.prev_sibling(), Node::prev_sibling);
        comments
            .take_while(is_doc)
            .last()
            .unwrap_or(first)
            .start_byte()
    }

    fn remove(&self, edits: &mut Edits) {
        let end = self.node.end_byte();
        let ends_line = self.syntax.source.get(end) == Some(&b'\n');
        edits.replace(self.start()..end + usize::from(ends_line), "");
    }

    /// The names that a `pub use` gives. `None` for any other `use`, and for a glob.
    fn exported_names(&self) -> Option<Vec<&str>> {
        let tokens = self.syntax.texts_in(self.node.byte_range());
        let last_in_path = tokens
            .array_windows()
            .filter(|[_, next]| [";", ",", "}"].contains(next));
        let names: Vec<_> = last_in_path
            .map(|[name, _]| *name)
            .filter(|it| ![",", "}"].contains(it))
            .collect();
        (tokens.first() == Some(&"pub") && !names.iter().any(|it| ["*", "self", "_"].contains(it)))
            .then_some(names)
    }
}
