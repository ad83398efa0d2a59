//! A program as another judge can build it: with its driver, and without our search paths.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::entry_point::EntryPoint;
use super::stage::Stage;
use super::{BuildRequest, Builder, EXECUTABLE, identify, is_binary};
use crate::languages::bundle::{Bundler, Sources};
use crate::model::{Dialect, Language};
use crate::notation::Exchange;

pub struct Standalone {
    pub language: Language,
    /// By their paths within the program's folder.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub main: PathBuf,
    /// The class to start.
    pub entry: Option<String>,
    /// For the compiler: the language's, and the program's own.
    pub flags: Vec<String>,
    pub is_function: bool,
}

impl Builder {
    /// Needs no toolchain. The error says why the program cannot stand alone.
    pub fn standalone(&self, request: BuildRequest) -> Result<Standalone, String> {
        let mut language = identify(request.source, request.languages)?;
        if language.name == EXECUTABLE && is_binary(&request.source.path) {
            return Err("it is a binary".to_owned());
        }
        let stage = Stage::gather(request, language, self.setup.features.landlock);
        let mut stage = stage.map_err(|error| error.to_string())?;
        let start = EntryPoint::find(request, language, &mut stage, &self.cache)?;
        if start.is_function && request.signature.is_some_and(Exchange::is_needed) {
            let reason = "its driver needs this judge to encode nodes, calls or a prefix";
            return Err(reason.to_owned());
        }
        let mut sources = Sources {
            files: stage.files,
            units: Vec::from_iter(start.sources.into_iter().filter(|it| *it != start.main)),
            main: start.main,
            entry: start.name,
            library: stage.library,
            kept: Vec::new(),
        };
        // Python finds its modules beside the main file, and its driver loads the solution from there.
        let needs_bundle = sources.files.len() > 1 && language.dialect != Some(Dialect::Python);
        if let Some(bundler) = Bundler::of(language).filter(|_| needs_bundle) {
            let bundle = (bundler.bundle)(&sources)?.into_iter().next();
            let other = bundler.language.and_then(|it| request.languages.named(it));
            language = other.unwrap_or(language);
            let extension = language.extensions.first().map_or("", String::as_str);
            sources.main = stage.folder.join("main").with_extension(extension);
            sources.files = [(sources.main.clone(), bundle.unwrap_or_default())].into();
        }
        sources.library.push(stage.folder);
        let place = |path: &Path| {
            let names = (sources.library.iter()).filter_map(|it| path.strip_prefix(it).ok());
            let name = names.min_by_key(|name| name.components().count());
            let outside = || {
                format!(
                    "it uses {}, outside its folder and the library",
                    path.display()
                )
            };
            name.map(Path::to_owned).ok_or_else(outside)
        };
        let files = (sources.files.into_iter()).map(|(path, content)| Ok((place(&path)?, content)));
        Ok(Standalone {
            language: language.clone(),
            files: files.collect::<Result<_, String>>()?,
            main: place(&sources.main)?,
            entry: sources.entry,
            flags: [&language.flags[..], &request.source.flags].concat(),
            is_function: start.is_function,
        })
    }
}
