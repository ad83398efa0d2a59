//! Source in, runnable program out.
//!
//! A build's cache key covers everything that goes into it: the staged files, the language's row
//! and the toolchain. A confined compiler can read no other file of the user's, so the key is
//! complete.

mod background;
mod class_archive;
mod compiler;
mod crates;
mod entry_point;
mod identify;
mod imports;
mod messages;
mod next_tool;
mod preamble;
mod precompiled;
mod program;
mod recipe;
mod resident;
mod runner;
mod scripts;
mod spare;
mod stage;
mod standalone;
mod support;
mod template;
mod toolchain;
mod warm;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub use background::{PRECOMPILE_ARGUMENT, precompile};
pub use identify::{EXECUTABLE, identify, is_binary, language_of_manifest, no_language, shebang};
pub use program::Program;
pub use runner::{Call, Runner, Side, WorkDir, temporary_fault};
pub use standalone::Standalone;
pub use toolchain::{Toolchain, Toolchains};
pub use warm::{Started, Starts};

use self::background::Background;
use self::recipe::Recipe;
use self::stage::Stage;
use crate::languages::bundle::Sources;
use crate::model::{Error, Event, Language, Languages, Observer, Result, Signature, Source};
use crate::sandbox::{Scratch, Setup};
use crate::store::{Cache, text, walk};

/// What to build.
#[derive(Clone, Copy)]
pub struct BuildRequest<'a> {
    pub source: &'a Source,
    pub languages: &'a Languages,
    /// If set, a solution that is only a function gets a driver for this signature.
    pub signature: Option<&'a Signature>,
    /// Where the cases are, which neither the compiler nor the program may read.
    pub hidden_paths: &'a [PathBuf],
    /// Build with sanitizers and debug checks.
    pub debug: bool,
}

/// Why a source gave no program. Unlike an error, this concerns only that source.
#[derive(Debug, Clone)]
pub enum BuildFailure {
    /// Holds the compiler's message.
    CompileError(String),
    /// Says what is missing, and how to install it.
    NoToolchain(String),
}

pub type Built = Result<Arc<Program>, BuildFailure>;

pub struct Builder {
    cache: Cache,
    setup: Setup,
    toolchains: Toolchains,
    background: Background,
    files_read: Mutex<BTreeSet<PathBuf>>,
    /// The folders that hold links to builds.
    aliases: Mutex<Vec<Scratch>>,
    building_crates: Mutex<()>,
}

impl Builder {
    pub fn new(cache: &Cache, setup: &Setup) -> Self {
        Self {
            cache: cache.clone(),
            setup: setup.clone(),
            toolchains: Toolchains::new(cache),
            background: Background::new(cache, setup.features),
            files_read: Mutex::default(),
            aliases: Mutex::default(),
            building_crates: Mutex::default(),
        }
    }

    pub fn build(&self, request: BuildRequest, observer: Observer) -> Result<Built> {
        Ok(self.build_program(request, observer)?.map(Arc::new))
    }

    fn build_program(
        &self,
        request: BuildRequest,
        observer: Observer,
    ) -> Result<Result<Program, BuildFailure>> {
        self.setup.cancel.check()?;
        let (path, binary) = (
            &request.source.path,
            crates::as_binary_of_package(request.source),
        );
        let request = BuildRequest {
            source: binary.as_ref().unwrap_or(request.source),
            ..request
        };
        let mut recipe =
            match Recipe::new(request, &self.toolchains, self.setup.features, &self.cache)? {
                Ok(recipe) => recipe,
                Err(failure) => return Ok(Err(failure)),
            };
        if let Err(failure) = self.add_crates(&mut recipe, request, observer)? {
            return Ok(Err(failure));
        }
        crate::store::locked(&self.files_read).extend(recipe.stage.originals.iter().cloned());
        let hidden = self.hidden(request.hidden_paths);
        let folder = match self.cache.find(recipe.key) {
            Some(folder) => folder,
            None => {
                if let Some(attempt) = self.skip_refused_tool(request, &recipe, observer)? {
                    return Ok(attempt);
                }
                let here = std::env::current_dir().unwrap_or_default();
                let shown = path.strip_prefix(here).unwrap_or(path);
                let name = &if shown == "" {
                    walk::name_of(path)
                } else {
                    walk::as_text(shown)
                };
                observer(Event::Compiling { name });
                match self.compile(&recipe, &hidden)? {
                    Ok(folder) => folder,
                    Err(message) => {
                        return self.after_compile_error(request, &recipe, message, observer);
                    }
                }
            }
        };
        let folder = self.without_colon(folder)?;
        Ok(Program::new(recipe, folder, hidden, &self.cache))
    }

    /// The files of a program and what they import, before any driver is added.
    pub fn sources(&self, request: BuildRequest, language: &Language) -> Result<Sources> {
        let binary = crates::as_binary_of_package(request.source);
        let request = BuildRequest {
            source: binary.as_ref().unwrap_or(request.source),
            ..request
        };
        let mut stage = Stage::gather(request, language, self.setup.features.landlock)?;
        let (main, mut units) = entry_point::own_files(request, language, &stage, &self.cache)
            .map_err(|cause| Error::at(&request.source.path, cause, "fix that first"))?;
        units.retain(|unit| *unit != main);
        if language.name == "rust" {
            for path in crates::local_files(&request.languages.crates)? {
                let content = text::read_bytes(&path, text::MAX_SOURCE_SIZE)?;
                stage.files.insert(path, content);
            }
        }
        Ok(Sources {
            files: stage.files,
            main,
            units,
            entry: request.source.entry.clone(),
            library: stage.library,
            kept: Vec::new(),
        })
    }

    /// Every source and header that went into a build so far.
    pub fn files_read(&self) -> BTreeSet<PathBuf> {
        crate::store::locked(&self.files_read).clone()
    }

    /// Starts precompiling headers and archiving classes in the background, for later builds. Call it once the results
    /// are out, so that it disturbs no timing.
    pub fn precompile_headers(&self) {
        self.background.start();
    }

    /// Runtimes get a build's folder in a search path, where a colon is the separator. So a folder
    /// with one in its path is reached through a link.
    fn without_colon(&self, build: PathBuf) -> Result<PathBuf> {
        if !build.to_string_lossy().contains(':') {
            return Ok(build);
        }
        let scratch = runner::temporary_folder()?;
        let link = scratch.path().join("build");
        std::os::unix::fs::symlink(build, &link).map_err(temporary_fault)?;
        crate::store::locked(&self.aliases).push(scratch);
        Ok(link)
    }

    /// Makes the precompiled files that builds have lacked, for a caller with many builds to come.
    pub fn precompile_now(&self) {
        self.background.perform_now(&self.setup);
    }

    fn hidden(&self, hidden_paths: &[PathBuf]) -> Vec<PathBuf> {
        // Loose cases are listed one by one, and there may be thousands: then hide their folders
        // instead.
        let hidden_paths: BTreeSet<_> = match hidden_paths.len() {
            ..64 => hidden_paths.iter().map(PathBuf::as_path).collect(),
            _ => hidden_paths
                .iter()
                .filter_map(|path| path.parent())
                .collect(),
        };
        let private = [self.cache.root().to_owned(), std::env::temp_dir()];
        let hidden_paths = hidden_paths.into_iter().map(PathBuf::from);
        hidden_paths
            .chain(private)
            .chain(std::env::home_dir())
            .collect()
    }
}
