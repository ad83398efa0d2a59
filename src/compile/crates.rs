//! Rust with Cargo's help: the crates that `judge.toml` lists for lone files, and a package's binaries.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::recipe::Recipe;
use super::runner::{temporary_fault, temporary_folder};
use super::{BuildFailure, BuildRequest, Builder};
use crate::model::{Crates, Data, Event, Observer, Result, Source};
use crate::store::{Digest, walk};

const MANIFEST: &str = "Cargo.toml";

/// For a file `src/bin/NAME.rs` of a Cargo package, that package with just this binary.
pub fn as_binary_of_package(source: &Source) -> Option<Source> {
    let file = source
        .path
        .canonicalize()
        .ok()
        .filter(|it| it.extension() == Some(OsStr::new("rs")))?;
    let package = file
        .parent()
        .filter(|it| it.ends_with("src/bin"))?
        .ancestors()
        .nth(2)?;
    let manifest: toml::Table = toml::from_slice(&fs::read(package.join(MANIFEST)).ok()?).ok()?;
    let mut listed = manifest
        .get("bin")
        .and_then(toml::Value::as_array)
        .into_iter()
        .flatten();
    let is_this = |binary: &&toml::Value| {
        binary
            .get("path")
            .and_then(toml::Value::as_str)
            .is_some_and(|it| package.join(it) == file)
    };
    let listed = listed
        .find(is_this)
        .and_then(|binary| binary.get("name")?.as_str());
    let name = listed.or(file.file_stem()?.to_str())?;
    let folder = source.path.canonicalize().ok()?;
    let overlay = source
        .overlay
        .iter()
        .map(|(path, data)| (folder.with_file_name(path), data.clone()));
    Some(Source {
        path: package.to_owned(),
        entry: Some(name.to_owned()),
        flags: vec![format!("--bin={name}")],
        overlay: overlay.collect(),
        ..source.clone()
    })
}

/// The files of each crate that is given by a path, by their absolute paths.
pub fn local_files(crates: &Crates) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in crates.values().filter_map(folder_of) {
        let entries = walk::sorted(walk::tree(folder, |entry| entry.name != "target")?);
        files.extend(
            entries
                .into_iter()
                .map(|entry| entry.path)
                .filter(|path| path.is_file()),
        );
    }
    Ok(files)
}

fn folder_of(dependency: &toml::Value) -> Option<&Path> {
    Some(Path::new(dependency.get("path")?.as_str()?))
}

/// The usual name of a package's library: `ac-library-rs` has `ac_library`.
fn library_of(package: &str) -> String {
    package.trim_end_matches("-rs").replace('-', "_")
}

fn renamed_package(dependency: &toml::Value) -> Option<&str> {
    dependency.get("package")?.as_str()
}

/// Names a dependency to Cargo, even if another crate depends on another version of it.
fn package_spec(name: &str, dependency: &toml::Value) -> String {
    let package = renamed_package(dependency).unwrap_or(name);
    let requirement = dependency.get("version").unwrap_or(dependency).as_str();
    let version = requirement
        // A short version never matches a pre-release.
        .filter(|it| !it.contains('-'))
        .unwrap_or_default()
        .trim_start_matches(['=', '^', '~', ' ']);
    // Compatible versions agree up to their first number that is not 0, and Cargo picks one of them.
    let numbers: Vec<u64> = version.split('.').map_while(|it| it.parse().ok()).collect();
    match numbers[..] {
        [0, minor, ..] if minor > 0 => format!("{package}@0.{minor}"),
        [major, ..] if major > 0 => format!("{package}@{major}"),
        _ => package.to_owned(),
    }
}

impl Builder {
    /// If a lone Rust file names one of the listed crates, builds them all, and adds them to `recipe`.
    pub(super) fn add_crates(
        &self,
        recipe: &mut Recipe,
        request: BuildRequest,
        observer: Observer,
    ) -> Result<Result<(), BuildFailure>> {
        let crates = &request.languages.crates;
        let names = crates.keys().map(|name| library_of(name));
        let mut named = names.filter(|name| {
            recipe
                .stage
                .files
                .values()
                .any(|it| memchr::memmem::find(it, name.as_bytes()).is_some())
        });
        if recipe.language.name != "rust" || named.next().is_none() {
            return Ok(Ok(()));
        }
        let build = match self.build_crates(request, observer)? {
            Ok(build) => build,
            Err(BuildFailure::CompileError(message)) => {
                return Ok(Err(BuildFailure::CompileError(format!(
                    "the crates in judge.toml do not build:\n{message}"
                ))));
            }
            Err(failure) => return Ok(Err(failure)),
        };
        let products = build.join("out/release");
        for file in walk::children(&products)? {
            let (stem, extension) = file.name.rsplit_once('.').unwrap_or_default();
            if let (Some(name), "rlib" | "so" | "dylib") = (stem.strip_prefix("lib"), extension) {
                let renamed = crates.iter().find(|(_, dependency)| {
                    renamed_package(dependency).is_some_and(|it| library_of(it) == name)
                });
                let name = renamed.map_or(name.to_owned(), |(key, _)| key.replace('-', "_"));
                recipe
                    .flags
                    .push(format!("--extern={name}={}", file.path.display()));
            }
        }
        recipe
            .flags
            .push(format!("-Ldependency={}", products.join("deps").display()));
        recipe.key = Digest::of(&(recipe.key, &recipe.flags));
        recipe.crates = Some(build);
        Ok(Ok(()))
    }

    /// Builds a package that depends on the crates, as any package is built, and gives its folder.
    fn build_crates(
        &self,
        request: BuildRequest,
        observer: Observer,
    ) -> Result<Result<PathBuf, BuildFailure>> {
        let (mut dependencies, mut overlay) = (request.languages.crates.clone(), Vec::new());
        let mut flags = vec!["--package=judge-crates".to_owned()];
        for (name, dependency) in &mut dependencies {
            flags.push(format!("--package={}", package_spec(name, dependency)));
            if let Some(folder) = folder_of(dependency).map(Path::to_owned) {
                let inside = Path::new("crates").join(name);
                let files = local_files(&Crates::from_iter([(name.clone(), dependency.clone())]))?;
                let place = |file: &Path| inside.join(file.strip_prefix(&folder).unwrap_or(file));
                overlay.extend(
                    files
                        .into_iter()
                        .map(|file| (place(&file), Data::File(file))),
                );
                dependency["path"] = walk::as_text(&inside).into();
            }
        }
        let table = toml::Table::from_iter([("dependencies".to_owned(), dependencies.into())]);
        let manifest = format!(
            "[package]\nname = \"judge-crates\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n{table}"
        );
        let folder = temporary_folder()?;
        let write = |name, text: &str| fs::write(folder.path().join(name), text);
        write(MANIFEST, &manifest)
            .and(write("lib.rs", ""))
            .map_err(temporary_fault)?;

        let command = "{tool} build --release --quiet --offline --target-dir={out} --config={fetched} {flags}";
        let languages = request.languages.with(|language| {
            if language.manifest.as_deref() == Some(MANIFEST) {
                language.compile = command.split(' ').map(String::from).collect();
            }
        });
        let source = Source {
            overlay,
            flags,
            ..Source::at(folder.path())
        };
        let request = BuildRequest {
            source: &source,
            languages: &languages,
            signature: None,
            hidden_paths: &[],
            debug: false,
        };
        // Each lone file would otherwise build them for itself.
        let _one_at_a_time = crate::store::locked(&self.building_crates);
        let announce = |_: Event| {
            observer(Event::Compiling {
                name: "the crates in judge.toml",
            })
        };
        Ok(self
            .build(request, &announce)?
            .map(|program| program.folder().to_owned()))
    }
}
