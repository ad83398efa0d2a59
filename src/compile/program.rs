//! A built program, and how to start it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::class_archive::ClassArchive;
use super::identify::SCRIPTS;
use super::recipe::Recipe;
use super::resident::ResidentClasses;
use super::template::Values;
use super::{BuildFailure, Toolchain, messages, scripts, spare, warm};
use crate::model::{Data, Language, pattern};
use crate::sandbox::{Access, Job, Outcome, Quota};
use crate::store::{Cache, Digest};

#[derive(Debug)]
pub struct Program {
    pub key: Digest,
    pub language: Language,
    /// The source is only a function, which a generated driver calls.
    pub is_function: bool,
    pub note: Option<String>,
    pub debug: bool,
    /// The names of the user's own files, as a crash report would give them.
    pub file_names: Vec<String>,
    /// Files that a package adds to every solution, and that belong in its working folder.
    pub data_files: Vec<(PathBuf, Data)>,
    pub leaves_spares: bool,
    /// What the compiler printed, with paths from the current folder.
    pub warnings: Option<String>,
    /// The user's folder, if the build names its sources there.
    origin: Option<PathBuf>,
    pub(super) resident: ResidentClasses,
    pub(super) toolchain: Arc<Toolchain>,
    archive: Option<ClassArchive>,
    values: Values,
    build: PathBuf,
    sources: PathBuf,
    hidden: Vec<PathBuf>,
}

/// In a cache key, a program is represented by its build's key.
impl Serialize for Program {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.key.serialize(serializer)
    }
}

impl Program {
    pub(super) fn new(
        mut recipe: Recipe,
        build: PathBuf,
        hidden: Vec<PathBuf>,
        cache: &Cache,
    ) -> Result<Self, BuildFailure> {
        let mut values = recipe.values(&build);
        if let Some(binaries) = installed_binaries(&recipe.language, &build) {
            let entry = recipe.entry_point.name.as_deref();
            values.set("program", only_binary(binaries, entry)?);
        }
        if recipe.language.name == SCRIPTS && recipe.stage.runs_among_own_files {
            recipe.stage.data_files.extend(scripts::products(&build));
        }
        let names = recipe
            .stage
            .originals
            .iter()
            .filter_map(|path| path.file_name());
        Ok(Self {
            archive: ClassArchive::of(&recipe, cache),
            key: recipe.key,
            is_function: recipe.entry_point.is_function,
            debug: recipe.debug,
            file_names: names
                .map(|name| name.to_string_lossy().into_owned())
                .collect(),
            sources: recipe.folder_in(&build),
            warnings: std::fs::read_to_string(build.join(messages::WARNINGS))
                .ok()
                .map(|text| messages::from_here(&text, &recipe.stage)),
            origin: recipe.origin().map(|_| recipe.stage.folder.clone()),
            data_files: recipe.stage.data_files,
            leaves_spares: build.join(spare::MARKER).exists(),
            note: recipe.entry_point.note,
            language: recipe.language,
            resident: ResidentClasses::new(cache),
            toolchain: recipe.toolchain,
            values,
            build,
            hidden,
        })
    }

    pub(super) fn job(&self, quota: Quota, folder: &Path) -> Job {
        let values = self.run_values(quota, folder);
        Job {
            command: self.command(&values, &self.language.run),
            environment: environment(&self.language, &self.toolchain, &values, folder, self.debug),
            folder: folder.into(),
            quota,
        }
    }

    /// The placeholders' values for a real start in `folder`.
    pub(super) fn run_values(&self, quota: Quota, folder: &Path) -> Values {
        let mut values = self.values.clone();
        values
            .set_memory(quota.memory, quota.stack)
            .set("shared", folder)
            .set_all("archive", self.archive.iter().flat_map(|it| it.options("")))
            .set(warm::FORK, "");
        values
    }

    pub(super) fn command(&self, values: &Values, template: &[String]) -> Vec<OsString> {
        with_full_path(values.command(template), &self.toolchain)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.build
    }

    pub(super) fn access(&self, folder: &Path) -> Access {
        let own = [
            Some(self.build.as_path()),
            self.resident.folder_if_compiled(),
            self.archive.as_ref().and_then(ClassArchive::folder),
        ];
        Access {
            readable: self.toolchain.roots.clone(),
            hidden: self.hidden.clone(),
            always_readable: own.into_iter().flatten().map(Path::to_owned).collect(),
            writable: vec![folder.to_owned()],
        }
    }

    /// Its command and its language's variables, on top of the user's own environment.
    pub fn unconfined(&self, quota: Quota, folder: &Path) -> Command {
        let job = self.job(quota, folder);
        let mut command = Command::new(&job.command[0]);
        command.args(&job.command[1..]);
        let variables = job
            .environment
            .iter()
            .filter_map(|it| it.to_str()?.split_once('='));
        command.envs(
            variables
                .filter(|(name, _)| !["PATH", "HOME", "TMPDIR", "USER", "LANG"].contains(name)),
        );
        command
    }

    /// A run's standard error, without what only concerns the build.
    pub fn stderr(&self, outcome: &Outcome) -> String {
        let text = self.without_build_paths(&crate::store::text::lossless(&outcome.stderr));
        if !self.debug {
            return text;
        }
        // A sanitizer lists the frames of the system's libraries too, which bury the user's own.
        let is_frame = |line: &str| line.trim_start().starts_with('#') && line.contains(" 0x");
        let is_foreign = |line: &&str| {
            is_frame(line)
                && !self
                    .file_names
                    .iter()
                    .any(|name| line.contains(&format!("{name}:")))
        };
        let is_summary = |line: &&str| line.starts_with("SUMMARY: AddressSanitizer: ABRT");
        text.split_inclusive('\n')
            .filter(|line| !is_foreign(line) && !is_summary(line))
            .collect()
    }

    /// Shortens paths in the cache, and those in a debug build, to the user's own file names.
    pub fn without_build_paths(&self, text: &str) -> String {
        let cut = |text: &str, folder: &Path| text.replace(&format!("{}/", folder.display()), "");
        let text = cut(&cut(text, &self.sources), &self.build.join("src"));
        self.origin
            .iter()
            .fold(text, |text, folder| cut(&text, folder))
    }

    pub fn ran_out_of_memory(&self, outcome: &Outcome) -> bool {
        outcome.refused_memory || stderr_matches(self.language.out_of_memory.as_deref(), outcome)
    }

    pub fn left_exception_uncaught(&self, outcome: &Outcome) -> bool {
        stderr_matches(self.language.uncaught.as_deref(), outcome)
    }
}

fn stderr_matches(regex: Option<&str>, outcome: &Outcome) -> bool {
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    !stderr.is_empty() && regex.is_some_and(|regex| pattern(regex).is_match(&stderr))
}

/// What a tool such as `cargo install` put in `{out}/bin`, where it was to make a `{program}`. For
/// any other build, a `bin` folder is the program's own business.
fn installed_binaries(language: &Language, build: &Path) -> Option<Vec<PathBuf>> {
    let runs_program = language.run.iter().any(|word| word.contains("{program}"));
    if !runs_program || build.join("out/program").exists() {
        return None;
    }
    let entries = build.join("out/bin").read_dir().ok()?;
    Some(entries.flatten().map(|entry| entry.path()).collect())
}

fn only_binary(mut binaries: Vec<PathBuf>, entry: Option<&str>) -> Result<PathBuf, BuildFailure> {
    if binaries.len() > 1 {
        binaries.retain(|path| path.ends_with(entry.unwrap_or("main")));
    }
    let fault = "the package builds several binaries; keep one, or call the one to judge `main`";
    binaries
        .pop()
        .ok_or_else(|| BuildFailure::CompileError(fault.to_owned()))
}

/// Resolves a bare program name at the start of a command on the toolchain's `PATH`.
pub(super) fn with_full_path(mut command: Vec<OsString>, toolchain: &Toolchain) -> Vec<OsString> {
    match command.first_mut() {
        Some(name) if Path::new(name).is_relative() => {
            let mut paths = std::env::split_paths(&toolchain.search_path())
                .map(|folder| folder.join(&name))
                .collect::<Vec<_>>();
            paths.retain(|path| path.is_file());
            *name = paths.first().map_or(name.clone(), OsString::from);
        }
        Some(_) => {}
        None => command.push(OsString::new()),
    }
    command
}

/// The whole environment of a compiler or a program.
pub(super) fn environment(
    language: &Language,
    toolchain: &Toolchain,
    values: &Values,
    home: &Path,
    debug: bool,
) -> Vec<OsString> {
    let mut variables = std::collections::BTreeMap::from([
        ("PATH", toolchain.search_path()),
        ("HOME", home.into()),
        ("TMPDIR", home.into()),
        // Otherwise a program that asks for its user's name reads `/etc/passwd`, which is hidden.
        ("USER", "judge".into()),
        ("LANG", "C.UTF-8".into()),
        ("ONLINE_JUDGE", "true".into()),
    ]);
    for (name, value) in toolchain.variables() {
        variables.insert(name, value);
    }
    let own = language
        .env
        .iter()
        .chain(language.debug_env.iter().filter(|_| debug));
    variables.extend(own.map(|(name, template)| (name.as_str(), values.word(template))));
    variables
        .into_iter()
        .map(|(name, value)| [name.into(), value].join("=".as_ref()))
        .collect()
}
