//! Everything that goes into one build, settled before any compiler runs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry_point::EntryPoint;
use super::scripts;
use super::stage::Stage;
use super::template::Values;
use super::toolchain::which;
use super::{
    BuildFailure, BuildRequest, EXECUTABLE, Toolchain, Toolchains, identify, messages, support,
};
use crate::model::{Error, Language, Result};
use crate::sandbox::{Features, SPARE_SOURCE};
use crate::store::walk::Entry;
use crate::store::{Cache, Digest};

pub struct Recipe {
    pub key: Digest,
    pub language: Language,
    pub toolchain: Arc<Toolchain>,
    pub stage: Stage,
    pub flags: Vec<String>,
    pub debug: bool,
    pub entry_point: EntryPoint,
    /// The build of the crates that `judge.toml` lists, if the program uses them.
    pub crates: Option<PathBuf>,
}

impl Recipe {
    pub fn new(
        request: BuildRequest,
        toolchains: &Toolchains,
        features: Features,
        cache: &Cache,
    ) -> Result<Result<Self, BuildFailure>> {
        if let Err(error) = Entry::at(&request.source.path).and_then(|it| it.require_readable()) {
            return unreadable(error).map(Err);
        }
        let found = identify(request.source, request.languages)
            .and_then(|language| toolchains.find_row(language, request.languages));
        let (language, toolchain) = match found {
            Ok(found) => found,
            Err(reason) => return Ok(Err(BuildFailure::NoToolchain(reason))),
        };
        let language = &language;
        let toolchain = scripts::toolchain(request, language, toolchains).unwrap_or(toolchain);
        let stage = match Stage::gather(request, language, features.landlock) {
            Ok(stage) => stage,
            Err(error) => return unreadable(error).map(Err),
        };
        Ok(Self::from_stage(
            request, language, toolchain, stage, toolchains, features, cache,
        ))
    }

    fn from_stage(
        request: BuildRequest,
        language: &Language,
        mut toolchain: Arc<Toolchain>,
        mut stage: Stage,
        toolchains: &Toolchains,
        features: Features,
        cache: &Cache,
    ) -> Result<Self, BuildFailure> {
        let mut entry_point = EntryPoint::find(request, language, &mut stage, cache)
            .map_err(|message| BuildFailure::CompileError(messages::from_here(&message, &stage)))?;
        if language.name == EXECUTABLE
            && let Some((name, arguments)) = shebang(&stage.files[&entry_point.main])
        {
            toolchain =
                interpreter(&name, request, toolchains).map_err(BuildFailure::NoToolchain)?;
            entry_point.interpreter_arguments = arguments;
        }
        let debug_flags = if request.debug {
            &language.debug_flags[..]
        } else {
            &[]
        };
        let flags = [&language.flags, &request.source.flags, debug_flags].concat();

        let places = stage.places();
        let name = |path: &PathBuf| places(path).into_os_string();
        let files = stage
            .files
            .iter()
            .map(|(path, content)| (name(path), Digest::of_bytes(content)));
        let roles = [&stage.folder, &entry_point.main]
            .into_iter()
            .chain(&entry_point.sources)
            .chain(stage.used_library());
        let layout = (
            files.collect::<Vec<_>>(),
            roles.map(name).collect::<Vec<_>>(),
            &entry_point.name,
        );
        let origin = (request.debug && !language.source_map_flags.is_empty())
            .then(|| stage.folder.as_os_str());
        let key = Digest::of(&(
            "build",
            origin,
            language,
            &toolchain,
            layout,
            &flags,
            request.debug,
            features,
            SPARE_SOURCE,
            [&language.compile, &language.run].map(|command| support::files_for(command)),
        ));
        Ok(Self {
            key,
            language: language.clone(),
            toolchain,
            stage,
            flags,
            debug: request.debug,
            entry_point,
            crates: None,
        })
    }

    /// For a debug build that names its sources where the user has them, the root of those.
    pub fn origin(&self) -> Option<&Path> {
        let depth = self.stage.places()(&self.stage.folder).components().count();
        let root = self.stage.folder.ancestors().nth(depth);
        root.filter(|_| self.debug && !self.language.source_map_flags.is_empty())
    }

    /// The placeholders' values for a build whose `src` and `out` lie in `root`.
    pub fn values(&self, root: &Path) -> Values {
        let (places, mut values) = (self.stage.places(), Values::default());
        let staged = |path: &PathBuf| root.join("src").join(places(path));
        let library: Vec<_> = self.stage.used_library().map(staged).collect();
        let library_flags = library.iter().flat_map(|folder| {
            Values::default()
                .set("folder", folder)
                .command(&self.language.library_flags)
        });
        let search_path = [staged(&self.stage.folder)]
            .into_iter()
            .chain(library.clone());
        let search_path: Vec<_> = search_path.map(PathBuf::into_os_string).collect();
        let source_map = self.origin().into_iter().flat_map(|origin| {
            Values::default()
                .set("src", root.join("src"))
                .set("origin", origin)
                .command(&self.language.source_map_flags)
        });
        let flags = self.flags.iter().map(OsString::from).chain(source_map);
        let tool = self.toolchain.tool.iter().map(OsString::from);
        values
            .set_all(
                "tool",
                tool.chain(
                    self.entry_point
                        .interpreter_arguments
                        .iter()
                        .map(OsString::from),
                ),
            )
            .set_all("bin", self.toolchain.bins.first())
            .set_all("flags", flags)
            .set_all("library", library_flags)
            .set("library_path", search_path.join(":".as_ref()))
            .set("source", staged(&self.entry_point.main))
            .set_all("sources", self.entry_point.sources.iter().map(staged))
            .set_all("entry", &self.entry_point.name)
            .set("module", places(&self.entry_point.main).with_extension(""))
            .set("src", root.join("src"))
            .set("support", root.join(support::FOLDER))
            .set("out", root.join("out"))
            .set("program", root.join("out/program"));
        values
    }

    /// The program's source folder, in a build whose `src` lies in `root`.
    pub fn folder_in(&self, root: &Path) -> PathBuf {
        root.join("src")
            .join(self.stage.places()(&self.stage.folder))
            .components()
            .collect()
    }
}

/// A program whose files cannot be read fails alone, like one that does not compile.
fn unreadable(error: Error) -> Result<BuildFailure> {
    let Error::Fault(fault) = &error else {
        return Err(error);
    };
    Ok(BuildFailure::CompileError(format!(
        "{error}\nfix: {}",
        fault.fix
    )))
}

/// The interpreter in a script's `#!` line, skipping any `env`, and its arguments.
fn shebang(script: &[u8]) -> Option<(String, Vec<String>)> {
    let line = script
        .strip_prefix(b"#!")?
        .split(|&byte| byte == b'\n')
        .next()?;
    let line = String::from_utf8_lossy(line);
    let mut words = line
        .split_whitespace()
        .skip_while(|word| word.ends_with("/env") || *word == "-S");
    Some((words.next()?.to_owned(), words.map(String::from).collect()))
}

fn interpreter(
    name: &str,
    request: BuildRequest,
    toolchains: &Toolchains,
) -> Result<Arc<Toolchain>, String> {
    // Prefer a language's row, which can find the real interpreter behind a version manager's shim.
    let bare = name.trim_end_matches(['2', '3']);
    let knows = |language: &&Language| {
        language
            .tools
            .iter()
            .any(|tool| tool.trim_end_matches('3') == bare)
    };
    match request.languages.iter().find(knows) {
        Some(language) => toolchains.find(&Language {
            tools: vec![name.to_owned()],
            ..language.clone()
        }),
        None => (which(name).map(|tool| Arc::new(Toolchain::of_program(&tool))))
            .ok_or_else(|| format!("{name} was not found; install it, or change the `#!` line")),
    }
}
