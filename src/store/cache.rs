//! The cache: records and folders named by digest, shared by every judge on the machine.
//!
//! Entries appear atomically, by rename, and are verified against a checksum when read, so a
//! partial or damaged one is a miss. Everything in the cache can be made again.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::Digest;
use crate::model::{Error, Result};

/// Each format of the cache has its own folder, so that no version misreads another's. It also
/// keeps `judge clean` away from whatever else is in `JUDGE_CACHE_DIR`.
const FORMAT: &str = "judge-cache-1";
const CHECKSUM_FILE: &str = ".seal";

#[derive(Debug, Clone)]
pub struct Cache {
    root: PathBuf,
}

impl Cache {
    /// Finds where the cache belongs, without creating it.
    pub fn locate() -> Result<Self> {
        let base = match std::env::var_os("JUDGE_CACHE_DIR").filter(|path| !path.is_empty()) {
            Some(path) => std::path::absolute(path).ok(),
            None => etcetera::choose_base_strategy()
                .map(|folders| folders.cache_dir().join("stone-judge"))
                .ok(),
        };
        let fault = || Error::new("no folder for the cache", "set JUDGE_CACHE_DIR or HOME");
        Ok(Self {
            root: base.ok_or_else(fault)?.join(FORMAT),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn fault(&self, error: impl std::fmt::Display) -> Error {
        Error::at(
            &self.root,
            format!("cannot write to the cache: {error}"),
            "make room or run `judge clean`, or set JUDGE_CACHE_DIR to a folder you can write to",
        )
    }

    /// A folder of the cache, created if need be.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.root.join(name);
        let created = fs::DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&path);
        created.map_err(|error| self.fault(error))?;
        Ok(path)
    }

    /// A temporary folder from which an entry can be published.
    pub fn scratch(&self) -> Result<TempDir> {
        let builder = tempfile::Builder::new()
            .prefix("w")
            .tempdir_in(self.folder("scratch")?);
        builder.map_err(|error| self.fault(error))
    }

    /// Where the entry of `key` is, or will be once it is published.
    pub fn entry(&self, key: Digest) -> PathBuf {
        self.root.join("entries").join(key.to_string())
    }

    pub fn load<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        let path = self.entry(key);
        let bytes = fs::read(&path).ok()?;
        let (digest, body) = postcard::take_from_bytes::<Digest>(&bytes).ok()?;
        mark_used(&path);
        (digest == Digest::of_bytes(body)).then(|| postcard::from_bytes(body).ok())?
    }

    /// Saves a record, ignoring failures: a missing record is only computed again.
    pub fn save(&self, key: Digest, record: &impl Serialize) {
        let attempt = || {
            let body = postcard::to_stdvec(record).ok()?;
            let digest = postcard::to_stdvec(&Digest::of_bytes(&body)).ok()?;
            let mut file = tempfile::NamedTempFile::new_in(self.folder("entries").ok()?).ok()?;
            file.write_all(&[digest, body].concat()).ok()?;
            self.log_size(file.path());
            file.persist(self.entry(key)).ok()
        };
        attempt();
    }

    /// The folder published under `key`, if it still matches its checksum.
    pub fn find(&self, key: Digest) -> Option<PathBuf> {
        let path = self.find_unchecked(key)?;
        let checksum = fs::read_to_string(path.join(CHECKSUM_FILE)).ok()?;
        (checksum == checksum_of(&path).ok()?).then_some(path)
    }

    pub fn find_unchecked(&self, key: Digest) -> Option<PathBuf> {
        let path = self.entry(key);
        mark_used(&path);
        path.is_dir().then_some(path)
    }

    /// A folder with no checksum, for a tool that fills and verifies it itself, such as a
    /// compiler's own cache.
    pub fn open_entry(&self, key: Digest) -> Result<PathBuf> {
        self.find_unchecked(key)
            .map_or_else(|| self.folder(&format!("entries/{key}")), Ok)
    }

    /// Moves a finished folder, from within [`Self::scratch`], into the cache.
    pub fn publish(&self, key: Digest, folder: &Path) -> Result<PathBuf> {
        let (entries, trash) = (self.folder("entries")?, self.scratch()?);
        let attempt = || {
            // A build could have left a link under this name.
            let _ = fs::remove_file(folder.join(CHECKSUM_FILE));
            File::create_new(folder.join(CHECKSUM_FILE))?
                .write_all(checksum_of(folder)?.as_bytes())?;
            let lock = File::open(entries)?;
            lock.lock()?;
            // Another judge may have published this entry first, and may be using it.
            if let Some(path) = self.find(key) {
                return Ok(path);
            }
            let path = self.entry(key);
            let _ = fs::rename(&path, trash.path().join("damaged"));
            fs::rename(folder, &path)?;
            self.log_size(&path);
            Ok(path)
        };
        attempt().map_err(|error: io::Error| self.fault(error))
    }
}

/// A digest of the names, modes and contents of a folder's files.
fn checksum_of(folder: &Path) -> io::Result<String> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.map_err(io::Error::other)?;
        let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        if entry.file_type().is_file() && name != CHECKSUM_FILE {
            let file = File::open(entry.path())?;
            let is_executable = file.metadata()?.mode() & 0o100 != 0;
            files.push((
                name.as_os_str().to_owned(),
                is_executable,
                Digest::of_reader(file)?,
            ));
        }
    }
    Ok(Digest::of(&files).to_string())
}

/// Eviction takes an entry's modification time as the time of its last use.
fn mark_used(path: &Path) {
    let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
}
