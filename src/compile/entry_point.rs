//! Finds where a staged program starts, and stages its driver if it needs one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::BuildRequest;
use super::identify::NODE_MODULES;
use super::imports::Imports;
use super::stage::Stage;
use crate::languages::{self, OtherFile};
use crate::model::Language;
use crate::store::{Cache, Digest, judge_identity};

const MAIN_STEMS: [&str; 2] = ["__main__", "main"];

/// Paths are those of [`Stage::files`].
#[derive(Default)]
pub struct EntryPoint {
    /// `{source}` and `{sources}`.
    pub main: PathBuf,
    pub sources: Vec<PathBuf>,
    /// `{entry}`: the class to start, or the binary of a package.
    pub name: Option<String>,
    /// From a `#!` line.
    pub interpreter_arguments: Vec<String>,
    pub is_function: bool,
    pub note: Option<String>,
}

impl EntryPoint {
    /// The error is a message for the verdict CE.
    pub fn find(
        request: BuildRequest,
        language: &Language,
        stage: &mut Stage,
        cache: &Cache,
    ) -> Result<Self, String> {
        let (main, sources) = own_files(request, language, stage, cache)?;
        let name = request.source.entry.clone();
        let guess = note_on_guess(request, language, stage, &main);
        let mut entry_point = Self {
            name: name.filter(|name| !main.ends_with(name)),
            main,
            sources,
            ..Self::default()
        };
        entry_point.prepare(request, language, stage, cache)?;
        entry_point.note = entry_point.note.or(guess);
        Ok(entry_point)
    }

    /// Replaces the main file by what its language makes of it.
    fn prepare(
        &mut self,
        request: BuildRequest,
        language: &Language,
        stage: &mut Stage,
        cache: &Cache,
    ) -> Result<(), String> {
        let (signature, Some(source)) = (request.signature, stage.files.get(&self.main)) else {
            return Ok(());
        };
        let Some(dialect) = language.dialect else {
            return match signature
                .filter(|it| stage.files.len() == 1 && languages::is_lone_method(source, Some(it)))
            {
                Some(signature) => Err(no_driver(request, language, &signature.name)),
                None => Ok(()),
            };
        };
        if languages::runs_as_written(dialect, source, signature) {
            return Ok(());
        }
        let name = self.main.file_name().unwrap_or_default().to_string_lossy();
        let others = match signature {
            Some(_) => self.other_files(language, stage),
            None => Vec::new(),
        };
        let key = ("prepare", dialect, &name, source, &others, signature);
        let prepared = cached(cache, key, || {
            languages::prepare(dialect, &name, source, &others, signature)
        })?;

        stage.files.remove(&self.main);
        self.sources.retain(|path| *path != self.main);
        for file in [prepared.solution].into_iter().chain(prepared.driver) {
            let path = self.main.with_file_name(file.name);
            if !file.is_included {
                self.sources.push(path.clone());
            }
            stage.files.insert(path, file.content);
        }
        self.main.set_file_name(prepared.main);
        self.name = prepared.entry.or(self.name.take());
        (self.is_function, self.note) = (prepared.is_function, prepared.note);
        Ok(())
    }

    /// The program's code outside its main file.
    fn other_files<'a>(&self, language: &Language, stage: &'a Stage) -> Vec<OtherFile<'a>> {
        if stage.files.len() == 1 {
            return Vec::new();
        }
        let is_imported = imported(language, stage, stage.code.iter());
        let others = stage.code.iter().filter(|path| **path != self.main);
        let others = others.filter_map(|path| {
            let is_imported = !stage.own.contains(path) || is_imported(path);
            (is_imported || self.sources.contains(path)).then(|| OtherFile {
                content: &stage.files[path],
                is_imported,
            })
        });
        others.collect()
    }
}

/// A program's main file, and all its own sources. The error is a message for the verdict CE.
pub fn own_files(
    request: BuildRequest,
    language: &Language,
    stage: &Stage,
    cache: &Cache,
) -> Result<(PathBuf, Vec<PathBuf>), String> {
    let sources = own_sources(request, language, stage);
    Ok((
        main_file(request, language, stage, &sources, cache)?,
        sources,
    ))
}

/// Parsing takes longer than the rest of an unchanged build, so its results are kept in the cache.
fn cached<T: Serialize + DeserializeOwned>(
    cache: &Cache,
    key: impl Serialize,
    parse: impl FnOnce() -> T,
) -> T {
    let key = Digest::of(&(judge_identity(), key));
    cache.load(key).unwrap_or_else(|| {
        let result = parse();
        cache.save(key, &result);
        result
    })
}

/// The program's own files in its language. A lone file is one whatever its extension.
fn own_sources(request: BuildRequest, language: &Language, stage: &Stage) -> Vec<PathBuf> {
    let lone = stage.own.first().filter(|_| request.source.path.is_file());
    let is_source = |path: &&PathBuf| {
        let own = request.languages.of_file(path);
        let inside = path.strip_prefix(&stage.folder).unwrap_or(path);
        let is_declared = request.source.entry.as_deref().map(Path::new) == Some(inside);
        let is_installed = inside.iter().any(|part| part == NODE_MODULES);
        Some(*path) == lone
            || is_declared
            || (own.is_some_and(|own| own.name == language.name) && !is_installed)
    };
    let sources: Vec<_> = stage.own.iter().filter(is_source).cloned().collect();
    if sources.is_empty() && request.source.language.is_some() {
        // A package may state a language that the extensions do not show: Python 2 in `.py` files.
        let has_language = |path: &&PathBuf| request.languages.of_file(path).is_some();
        return stage.own.iter().filter(has_language).cloned().collect();
    }
    sources
}

fn main_file(
    request: BuildRequest,
    language: &Language,
    stage: &Stage,
    sources: &[PathBuf],
    cache: &Cache,
) -> Result<PathBuf, String> {
    if let Some(manifest) = &language.manifest {
        return Ok(stage.folder.join(manifest));
    }
    let declared = request.source.entry.as_deref();
    // Only a class need not be the name of a file.
    if let Some(name) = declared
        && named(sources, name).is_none()
        && !language.run.iter().any(|word| word == "{entry}")
    {
        return Err(format!("its entry point, {name}, is not among its sources"));
    }
    let conventional = MAIN_STEMS.iter().filter_map(|stem| named(sources, stem));
    let conventional = conventional.min_by_key(|path| path.components().count());
    match (
        declared
            .and_then(|name| named(sources, name))
            .or(conventional),
        sources,
    ) {
        (Some(main), _) | (None, [main]) => Ok(main.clone()),
        (None, []) => Err(format!("it holds no {} source", language.name)),
        (None, [first, ..]) => match &could_start(language, stage, sources, cache)[..] {
            [one, other, ..] if !request.source.path.is_file() => Err(ambiguity(one, other)),
            candidates => Ok(candidates.first().copied().unwrap_or(first).clone()),
        },
    }
}

/// Names the file that a folder is started from, unless the folder itself makes that plain.
fn note_on_guess(
    request: BuildRequest,
    language: &Language,
    stage: &Stage,
    main: &Path,
) -> Option<String> {
    let inside = main.strip_prefix(&stage.folder).ok()?;
    let stem = inside.with_extension("");
    let mut words = language.run.iter().chain(&language.compile);
    let is_guess = request.source.path.is_dir()
        && request.source.entry.is_none()
        && words.any(|word| word == "{source}" || word == "{entry}")
        && !MAIN_STEMS
            .iter()
            .any(|main| stem.as_os_str().eq_ignore_ascii_case(main));
    is_guess.then(|| format!("started from {}", inside.display()))
}

/// The least deeply nested source with this name or stem. Kotlin calls `main.kt`'s class `MainKt`.
fn named<'a>(sources: &'a [PathBuf], name: &str) -> Option<&'a PathBuf> {
    let kotlin_file = name.strip_suffix("Kt").map(|stem| format!("{stem}.kt"));
    let has_name = |path: &&PathBuf| {
        let (stem, file) = (path.file_stem(), path.file_name().unwrap_or_default());
        path.ends_with(name)
            || stem.is_some_and(|stem| stem.eq_ignore_ascii_case(name))
            || (kotlin_file.iter()).any(|kotlin_file| file.eq_ignore_ascii_case(kotlin_file))
    };
    let found = sources.iter().filter(has_name);
    found.min_by_key(|path| path.components().count())
}

/// The sources that no other imports, and that have an entry point.
fn could_start<'a>(
    language: &Language,
    stage: &Stage,
    sources: &'a [PathBuf],
    cache: &Cache,
) -> Vec<&'a PathBuf> {
    let is_imported = imported(language, stage, sources.iter());
    let has_entry_point = |source: &[u8]| match language.dialect {
        Some(dialect) => cached(cache, ("has entry point", dialect, source), || {
            languages::has_entry_point(dialect, source)
        }),
        // A compiler that is given every source finds the entry point itself.
        None => !language.compile.iter().any(|word| word == "{sources}"),
    };
    let can_start = |path: &&PathBuf| !is_imported(path) && has_entry_point(&stage.files[*path]);
    sources.iter().filter(can_start).collect()
}

/// A test of whether any of the `importers` names a file of the program's folder.
fn imported<'a>(
    language: &Language,
    stage: &'a Stage,
    importers: impl Iterator<Item = &'a PathBuf>,
) -> impl Fn(&Path) -> bool {
    let imports = Imports::of(language);
    let mut imported = BTreeSet::new();
    for importer in importers {
        for name in imports.names(importer, &stage.files[importer]) {
            let before_glob = Path::new(name.split('*').next().unwrap_or_default());
            let name = before_glob.file_name();
            imported.extend(
                name.filter(|_| name != importer.file_name())
                    .map(ToOwned::to_owned),
            );
        }
    }
    move |path| {
        let inside = path.strip_prefix(&stage.folder);
        inside.is_ok_and(|path| path.iter().any(|part| imported.contains(part)))
    }
}

fn no_driver(request: BuildRequest, language: &Language, method: &str) -> String {
    let driven = request.languages.iter().filter(|it| it.dialect.is_some());
    let driven: Vec<_> = driven.map(|it| it.name.as_str()).collect();
    format!(
        "it defines `{method}` and reads no input, but {} has no driver to call it. Make it a whole \
         program, or write it in one of: {}.",
        language.name,
        driven.join(", ")
    )
}

fn ambiguity(one: &Path, other: &Path) -> String {
    let [one, other] = [one, other].map(|path| path.file_name().unwrap_or_default().display());
    format!(
        "a folder is one program, and both {one} and {other} could be its entry point. \
         Call one of them `main`, or move them out of the folder."
    )
}
