//! The classes and the command of a resident JVM (see `sandbox/launcher/resident/`).

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::Toolchain;
use super::toolchain::run_unconfined;
use crate::model::{Dialect, Language};
use crate::sandbox::{Cancel, RESIDENT_SOURCES};
use crate::store::{Cache, Digest, locked};

/// How a `run` command must end for a resident JVM to take its options.
const CLASS_AND_PATH: [&str; 3] = ["-cp", "{out}", "{entry}"];
const RESIDENT: [&str; 6] = [
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "-cp",
    "{resident}",
    "judge_resident.Resident",
    "{out}",
    "{entry}",
];

/// The language's `run` command, changed to start a resident JVM from the folder `{resident}`.
pub fn command(language: &Language) -> Option<Vec<String>> {
    let options = language
        .run
        .strip_suffix(&CLASS_AND_PATH.map(String::from))?;
    (language.dialect == Some(Dialect::Java))
        .then(|| [options, &RESIDENT.map(String::from)].concat())
}

/// They are compiled only when a search needs them.
#[derive(Debug)]
pub struct ResidentClasses {
    cache: Cache,
    folder: OnceLock<Option<PathBuf>>,
}

impl ResidentClasses {
    pub fn new(cache: &Cache) -> Self {
        Self {
            cache: cache.clone(),
            folder: OnceLock::new(),
        }
    }

    pub fn folder_if_compiled(&self) -> Option<&Path> {
        self.folder.get()?.as_deref()
    }

    /// Returns `None` on any failure, as with a JDK older than 11. Every run is then a real start.
    pub fn folder(&self, toolchain: &Toolchain, cancel: &Cancel) -> Option<&Path> {
        let folder = self.folder.get_or_init(|| self.compile(toolchain, cancel));
        folder.as_deref()
    }

    fn compile(&self, toolchain: &Toolchain, cancel: &Cancel) -> Option<PathBuf> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = locked(&ONE_AT_A_TIME);
        let key = Digest::of(&("resident", RESIDENT_SOURCES, toolchain));
        self.cache.find(key).or_else(|| {
            let scratch = self.cache.scratch().ok()?;
            let mut command = Command::new(toolchain.tool.as_ref()?);
            command
                .args(["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1"])
                .args(["-XDstringConcat=inline", "-proc:none", "-d", "."])
                .current_dir(scratch.path())
                .env_clear()
                .env("LANG", "C.UTF-8");
            for (name, content) in RESIDENT_SOURCES {
                fs::write(scratch.path().join(name), content).ok()?;
                command.arg(name);
            }
            let ran = run_unconfined(command, Duration::from_secs(120), Some(cancel))?;
            ran.succeeded
                .then(|| self.cache.publish(key, scratch.path()).ok())?
        })
    }
}
