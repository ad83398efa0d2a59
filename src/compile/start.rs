//! Where a staged program begins.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::BuildRequest;
use super::imports::Imports;
use super::stage::Stage;
use crate::languages;
use crate::model::{Dialect, Language};
use crate::store::text;

/// Paths are those of [`Stage::files`].
#[derive(Default)]
pub struct Start {
    /// `{source}` and `{sources}`.
    pub main: PathBuf,
    pub sources: Vec<PathBuf>,
    /// The class, or the binary of a package.
    pub entry: Option<String>,
    /// From a `#!` line.
    pub interpreter_arguments: Vec<String>,
    pub is_function: bool,
    pub note: Option<String>,
}

impl Start {
    /// The error is a message for the verdict CE.
    pub fn find(order: BuildRequest, language: &Language, stage: &Stage) -> Result<Self, String> {
        let in_language = |path: &&PathBuf| {
            order
                .languages
                .of_file(path)
                .is_some_and(|own| own.name == language.name)
        };
        // A lone file is a source whatever its extension.
        let lone = stage.own.first().filter(|_| order.source.path.is_file());
        let others = stage
            .own
            .iter()
            .filter(in_language)
            .filter(|path| Some(*path) != lone);
        let sources: Vec<_> = lone.into_iter().chain(others).cloned().collect();

        let entry = order.source.entry.as_deref();
        let named = |name: &str| {
            let has_name = |path: &&PathBuf| {
                path.ends_with(name)
                    || path
                        .file_stem()
                        .is_some_and(|stem| stem.eq_ignore_ascii_case(name))
            };
            sources
                .iter()
                .filter(has_name)
                .min_by_key(|path| path.components().count())
        };
        // Only Java's entry, a class, need not be the name of a file.
        if let Some(name) = entry.filter(|name| {
            named(name).is_none()
                && !language.run.iter().any(|word| word == "{entry}")
                && language.manifest.is_none()
        }) {
            return Err(format!("its entry point, {name}, is not among its sources"));
        }
        let by_name = entry
            .into_iter()
            .chain(["__main__", "main"])
            .find_map(named);
        let main = match (&language.manifest, by_name, &sources[..]) {
            (Some(manifest), ..) => stage.folder.join(manifest),
            (_, Some(main), _) | (_, _, [main]) => main.clone(),
            (_, _, []) => return Err(format!("it holds no {} source", language.name)),
            (_, _, [first, ..]) => match &could_start(language, stage, &sources)[..] {
                [one, other, ..] if lone.is_none() => return Err(ambiguity(one, other)),
                candidates => candidates.first().copied().unwrap_or(first).clone(),
            },
        };
        let entry = entry
            .filter(|entry| !main.ends_with(entry))
            .map(String::from);
        Ok(Self {
            main,
            sources,
            entry,
            ..Self::default()
        })
    }

    /// Lets the main file be read: Java needs its class found, and a lone function a driver.
    pub fn prepare(
        &mut self,
        dialect: Dialect,
        order: BuildRequest,
        stage: &mut Stage,
    ) -> Result<(), String> {
        let name = self
            .main
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let bytes = stage.files.remove(&self.main).unwrap_or_default();
        let original = text::decode(bytes.clone());
        let prepared = languages::prepare(dialect, &name, &original, order.signature)?;
        // These take text that is not UTF-8, and then its bytes matter.
        let takes_any_encoding = match dialect {
            Dialect::Cpp => true,
            Dialect::Python => original
                .lines()
                .take(2)
                .any(|line| line.starts_with('#') && line.contains("coding")),
            Dialect::Java | Dialect::Rust => false,
        };
        self.sources.retain(|path| *path != self.main);
        for (name, text) in prepared.files {
            let path = self.main.with_file_name(&name);
            // A C++ driver includes the other files.
            if dialect != Dialect::Cpp || name == prepared.source {
                self.sources.push(path.clone());
            }
            let is_kept = takes_any_encoding && text == original;
            stage.files.insert(
                path,
                if is_kept {
                    bytes.clone()
                } else {
                    text.into_bytes()
                },
            );
        }
        self.main.set_file_name(prepared.source);
        self.entry = prepared.entry.or(self.entry.take());
        (self.is_function, self.note) = (prepared.is_function, prepared.note);
        Ok(())
    }
}

/// The sources that have an entry point, and that no other imports.
fn could_start<'a>(language: &Language, stage: &Stage, sources: &'a [PathBuf]) -> Vec<&'a PathBuf> {
    let imports = Imports::of(language);
    let names = sources.iter().flat_map(|path| {
        let names = imports.names(path, &stage.files[path]).into_iter();
        names
            .map(|name| PathBuf::from(name.split('*').next().unwrap_or_default()))
            .filter(|name| name.file_name() != path.file_name())
    });
    let imported: BTreeSet<_> = names
        .filter_map(|name| Some(name.file_name()?.to_owned()))
        .collect();
    let is_imported = |path: &Path| {
        path.strip_prefix(&stage.folder)
            .is_ok_and(|path| path.iter().any(|part| imported.contains(part)))
    };
    let has_entry_point = |path: &Path| match language.dialect {
        Some(dialect) => {
            languages::has_entry_point(dialect, &text::decode(stage.files[path].clone()))
        }
        // A compiler that is given every source finds the entry point itself.
        None => !language.compile.iter().any(|word| word == "{sources}"),
    };
    sources
        .iter()
        .filter(|path| has_entry_point(path) && !is_imported(path))
        .collect()
}

fn ambiguity(one: &Path, other: &Path) -> String {
    let [one, other] = [one, other].map(|path| path.file_name().unwrap_or_default().display());
    format!(
        "a folder is one program, and both {one} and {other} could be its start. \
         Call one of them `main`, or move them out of the folder."
    )
}
