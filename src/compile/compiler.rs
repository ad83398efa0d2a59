//! Running a compiler, confined, and moving what it made into the cache.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use walkdir::WalkDir;

use super::background::Product;
use super::class_archive::ClassArchive;
use super::identify::SCRIPTS;
use super::precompiled::Header;
use super::program::{environment, with_full_path};
use super::recipe::Recipe;
use super::runner::{temporary_fault, temporary_folder};
use super::template::Values;
use super::toolchain::{ToolOutput, run_unconfined};
use super::{Builder, messages, scripts, spare, support};
use crate::model::{Error, Language, MIB, Result, pattern};
use crate::sandbox::{Access, Job, Launch, Outcome, Quota, Role, Rules, Sandbox, Spool};
use crate::store::{Digest, text};

/// How GCC, clang, rustc and Free Pascal say that the linker failed.
const LINK_FAILURE: &str = "ld returned|linker command failed|linking with|Error while linking";

struct Compiled {
    leaves_spares: bool,
    message: String,
}

impl Builder {
    /// Returns the build's folder in the cache, or the compiler's error message.
    pub(super) fn compile(
        &self,
        recipe: &Recipe,
        hidden: &[PathBuf],
    ) -> Result<Result<PathBuf, String>> {
        // Compile outside the cache, because Cargo and Go look for settings in every folder above
        // their own.
        let (mut build_dir, mut notes) = (None, Vec::new());
        if !recipe.language.compile.is_empty() {
            let (scratch, destination) = (temporary_folder()?, self.cache.entry(recipe.key));
            let has_script = recipe.language.name == SCRIPTS;
            let root = match has_script {
                true => {
                    scripts::build_root(scratch.path(), &destination).map_err(temporary_fault)?
                }
                false => scratch.path().to_owned(),
            };
            let (_, root) = &*build_dir.insert((scratch, root));
            match self.run_compiler(recipe, root, hidden)? {
                Ok(compiled) => {
                    notes.extend(
                        compiled
                            .leaves_spares
                            .then(|| (spare::MARKER, String::new())),
                    );
                    let has_warning = compiled.message.to_lowercase().contains("warning");
                    notes.extend(has_warning.then(|| {
                        (
                            messages::WARNINGS,
                            messages::portable(&compiled.message, root),
                        )
                    }));
                }
                Err(message) => {
                    return Ok(Err(messages::from_here(
                        &messages::portable(&message, root),
                        &recipe.stage,
                    )));
                }
            }
            if has_script {
                scripts::relocate(root, &destination).map_err(temporary_fault)?;
            }
        }
        let entry = self.cache.scratch()?;
        let write_note = |(name, text): (&str, String)| fs::write(entry.path().join(name), text);
        (recipe.stage.write_to(&entry.path().join("src")))
            .and_then(|()| support::write_for(&recipe.language.run, entry.path()))
            .and_then(|()| {
                build_dir
                    .as_ref()
                    .map_or(Ok(()), |(_, root)| copy_products(root, entry.path()))
            })
            .and_then(|()| notes.into_iter().try_for_each(write_note))
            .map_err(|error| self.cache.fault(error))?;
        self.cache.publish(recipe.key, entry.path()).map(Ok)
    }

    fn run_compiler(
        &self,
        recipe: &Recipe,
        root: &Path,
        hidden: &[PathBuf],
    ) -> Result<Result<Compiled, String>> {
        let (language, quota, scratch) = (
            &recipe.language,
            quota(&recipe.language),
            root.join("scratch"),
        );
        (recipe.stage.write_to(&root.join("src")))
            .and_then(|()| support::write_for(&language.compile, root))
            .and_then(|()| fs::create_dir(root.join("out")))
            .and_then(|()| fs::create_dir(&scratch))
            .map_err(temporary_fault)?;
        let mut values = recipe.values(root);
        values
            .set_memory(quota.memory, quota.stack)
            .set("scratch", &scratch);
        if let Err(message) = self.fetch(recipe, root, &mut values)? {
            return Ok(Err(message));
        }

        let mut access = Access {
            readable: recipe.toolchain.roots.clone(),
            hidden: hidden.to_vec(),
            always_readable: recipe
                .stage
                .originals
                .iter()
                .filter(|_| recipe.stage.reads_originals)
                .cloned()
                .collect(),
            writable: vec![root.to_owned()],
        };
        if language
            .env
            .values()
            .chain(&language.compile)
            .any(|word| word.contains("{shared}"))
        {
            let shared = self
                .cache
                .open_entry(Digest::of(&("shared", &recipe.toolchain)))?;
            values.set("shared", &shared);
            access.writable.push(shared);
        }
        if let Some(archive) = ClassArchive::of(recipe, &self.cache) {
            values.set_all("archive", archive.options("-J"));
            match archive.folder() {
                Some(folder) => access.always_readable.push(folder.to_owned()),
                None => self
                    .background
                    .request(archive.key, Product::ClassArchive, recipe, hidden),
            }
        }
        let mut header = self.find_header(recipe, hidden);
        if header.is_some() {
            Header::stage_source(header.as_ref(), recipe, root).map_err(temporary_fault)?;
        }
        access
            .always_readable
            .extend(header.iter().map(|header| header.folder.clone()));
        let is_static = cfg!(target_os = "linux") && !recipe.debug;
        let mut link_flags = match is_static {
            true => &language.static_flags[..],
            false if cfg!(target_os = "macos") => &language.macos_flags,
            false => &[],
        };
        let mut object = is_static.then(|| self.spare_object(recipe)).flatten();
        access.always_readable.extend(object.clone());

        access.always_readable.extend(recipe.crates.clone());
        let rules = Rules::new(self.setup.features, &access)?;
        let mut sandbox = Sandbox::start(&self.setup, Role::Compiler, root.to_owned())?;
        let empty_input = Spool::new().map_err(temporary_fault)?;
        let mut first_message = None;
        // Online judges use neither our link flags, nor the spare object, nor the precompiled
        // header. If one of them may be what failed, retry without it.
        loop {
            values.set_all("static", link_flags);
            let spare_flags = object.iter().flat_map(|object| {
                Values::default()
                    .set("object", object)
                    .command(&language.spare_flags)
            });
            values.set_all("spare", spare_flags);
            let mut command = with_full_path(values.command(&language.compile), &recipe.toolchain);
            command.extend(
                header
                    .iter()
                    .flat_map(|header| ["-I".into(), OsString::from(&header.folder)]),
            );
            let job = Job {
                command,
                environment: environment(
                    language,
                    &recipe.toolchain,
                    &values,
                    &scratch,
                    recipe.debug,
                ),
                folder: recipe.folder_in(root).into(),
                quota,
            };
            let launch = Launch {
                job,
                rules: &rules,
                warm: None,
            };
            let outcome = sandbox.run(launch, &empty_input, None, false)?;
            let message = text::lossless(&outcome.stderr);
            if outcome.succeeded() {
                return Ok(Ok(Compiled {
                    leaves_spares: object.is_some(),
                    message,
                }));
            }
            let fallback = language.fallback.as_ref().filter(|fallback| {
                first_message.is_none() && pattern(&fallback.after).is_match(&message)
            });
            if object.is_some() && message.contains(spare::OBJECT) {
                object = None;
            } else if !link_flags.is_empty() && pattern(LINK_FAILURE).is_match(&message) {
                (link_flags, object) = (&[], None);
            } else if let Some(fallback) = fallback {
                let flags = recipe.flags.iter().map(OsString::from);
                values.set_all("flags", flags.chain(values.command(&fallback.flags)));
                first_message = Some(message);
            } else if header
                .take()
                .is_some_and(|header| header.spoiled(&message, &self.cache))
            {
                Header::stage_source(None, recipe, root).map_err(temporary_fault)?;
            } else {
                let message = first_message.unwrap_or(message);
                return compile_error_message(&outcome, &quota, message, root).map(Err);
            }
        }
    }

    /// Downloads a package's dependencies. What the command prints is kept as `{fetched}`.
    fn fetch(
        &self,
        recipe: &Recipe,
        root: &Path,
        values: &mut Values,
    ) -> Result<Result<(), String>> {
        let words = values.command(&recipe.language.fetch);
        let Some((program, arguments)) = words.split_first() else {
            return Ok(Ok(()));
        };
        let mut command = Command::new(program);
        command.args(arguments).current_dir(recipe.folder_in(root));
        let ran = run_unconfined(command, Duration::from_secs(600), Some(&self.setup.cancel));
        self.setup.cancel.check()?;
        match ran {
            Some(ran) if ran.succeeded => {
                let fetched = root.join("fetched.toml");
                fs::write(&fetched, ran.stdout).map_err(temporary_fault)?;
                values.set("fetched", fetched);
                Ok(Ok(()))
            }
            Some(ToolOutput { stderr, .. }) => Ok(Err(format!(
                "its dependencies could not be fetched:\n{stderr}"
            ))),
            None => Err(Error::at(
                &recipe.stage.folder,
                "fetching its dependencies did not finish",
                "check the network",
            )),
        }
    }
}

pub(super) fn quota(language: &Language) -> Quota {
    let time = Duration::from_secs(language.compile_seconds.unwrap_or(60).into());
    Quota {
        cpu: time,
        wall: time * 2,
        idle: time,
        memory: u64::from(language.compile_mib.unwrap_or(2048)) * MIB,
        stack: 64 * MIB,
        output: 1024 * MIB,
        folder: 2048 * MIB,
    }
}

/// The message for a CE verdict. A full disk is not the solution's fault, and is an error instead.
fn compile_error_message(
    outcome: &Outcome,
    quota: &Quota,
    message: String,
    root: &Path,
) -> Result<String> {
    let free_bytes =
        rustix::fs::statvfs(root).map_or(u64::MAX, |disk| disk.f_bavail * disk.f_frsize);
    if message.contains("No space left on device") && free_bytes < quota.output {
        return Err(temporary_fault(io::ErrorKind::StorageFull.into()));
    }
    Ok(match outcome.breach {
        Some(breach) => format!("the compiler {}\n{message}", breach.describe(quota)),
        None if message.trim().is_empty() => format!("the compiler {}", outcome.ending),
        None => message,
    })
}

/// Copies `out`, and the bytecode that Python keeps beside its sources. Copies regular files only,
/// and makes them executable, which a confined linker cannot.
fn copy_products(from: &Path, to: &Path) -> io::Result<()> {
    let walk = |folder| WalkDir::new(from.join(folder)).follow_root_links(false);
    let bytecode = walk("src").into_iter().flatten().filter(|entry| {
        let mut names = entry.path().iter().rev().take(2);
        names.any(|name| name == "__pycache__")
    });
    for entry in walk("out").into_iter().chain(bytecode.map(Ok)) {
        let entry = entry.map_err(io::Error::other)?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &target)?;
            fs::set_permissions(target, fs::Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}
