//! The defaults that a `judge.toml` sets for every problem below it.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::{Config, JUDGE_FILE, JudgeKeys, override_limits};
use crate::model::{Comparison, Languages, Limits, Result};
use crate::store::paths;

static BUILT_IN: LazyLock<Arc<Languages>> = LazyLock::new(Arc::default);

#[derive(Clone)]
pub struct Defaults {
    pub limits: Limits,
    pub comparison: Comparison,
    pub library: Vec<PathBuf>,
    pub languages: Arc<Languages>,
    pub kept_from_bundles: Vec<String>,
}

impl Defaults {
    /// Reads the nearest `judge.toml` in `folder` or above it.
    pub fn nearest_to(folder: &Path) -> Result<Self> {
        let mut files = folder.ancestors().map(|above| above.join(JUDGE_FILE));
        let file = files.find(|file| paths::is_taken(file) && !is_untrusted(file));
        let config = match file {
            Some(file) => Config::<JudgeKeys>::read(file)?,
            None => Config::read(PathBuf::new())?,
        };
        let keys = &config.keys;
        Ok(Self {
            limits: override_limits(
                Limits::default(),
                keys.time_limit,
                keys.memory_limit,
                keys.output_limit,
            ),
            comparison: keys.compare.apply_to(Comparison::default()),
            library: config.library(&keys.library)?,
            languages: languages(&config)?,
            kept_from_bundles: keys.bundle.keep.clone(),
        })
    }
}

/// Whether another user owns `file` in a shared folder such as `/tmp`. A `judge.toml` names
/// commands to run, so such a file must be ignored.
fn is_untrusted(file: &Path) -> bool {
    const STICKY_WORLD_WRITABLE: u32 = 0o1002;
    let folder = file.parent().and_then(|folder| folder.metadata().ok());
    let user = rustix::process::geteuid().as_raw();
    folder.is_some_and(|folder| folder.mode() & STICKY_WORLD_WRITABLE == STICKY_WORLD_WRITABLE)
        && file
            .symlink_metadata()
            .is_ok_and(|metadata| metadata.uid() != user)
}

fn languages(config: &Config<JudgeKeys>) -> Result<Arc<Languages>> {
    if config.keys.languages.is_empty() {
        return Ok(BUILT_IN.clone());
    }
    // Parsed again as a raw table, because `Language` cannot tell an omitted key from an empty one.
    let mut table: toml::Table = config.text.parse().unwrap_or_default();
    let changes = table
        .remove("languages")
        .and_then(|value| value.try_into().ok());
    let languages = Languages::with_changes(changes.unwrap_or_default());
    languages.map(Arc::new).map_err(|error| {
        let message = error.to_string();
        let mut names = config.keys.languages.keys();
        match names.find(|name| message.starts_with(&format!("[languages.{}]", name.get_ref()))) {
            Some(name) => config.locate(name, error),
            None => error.in_file(&config.path),
        }
    })
}
