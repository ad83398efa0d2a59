//! What `judge.toml` gives to every problem below it.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::{Config, JUDGE_FILE, JudgeKeys, limits_over};
use crate::model::{Comparison, Languages, Limits, Result};
use crate::store::paths;

static BUILT_IN: LazyLock<Arc<Languages>> = LazyLock::new(Arc::default);

#[derive(Clone)]
pub struct Defaults {
    pub limits: Limits,
    pub comparison: Comparison,
    pub library: Vec<PathBuf>,
    pub languages: Arc<Languages>,
}

impl Defaults {
    /// Those of the nearest `judge.toml` in `folder` or above it.
    pub fn ruling(folder: &Path) -> Result<Self> {
        let mut files = folder.ancestors().map(|above| above.join(JUDGE_FILE));
        let file = files.find(|file| paths::is_taken(file) && !is_planted(file));
        let config = match file {
            Some(file) => Config::<JudgeKeys>::read(file)?,
            None => Config::read(PathBuf::new())?,
        };
        let keys = &config.keys;
        Ok(Self {
            limits: limits_over(
                Limits::default(),
                keys.time_limit,
                keys.memory_limit,
                keys.output_limit,
            ),
            comparison: keys.compare.over(Comparison::default()),
            library: config.library(&keys.library)?,
            languages: languages(&config)?,
        })
    }
}

/// The file names commands to run, so one that another user left in `/tmp` must not count.
fn is_planted(file: &Path) -> bool {
    const STICKY_AND_OPEN: u32 = 0o1002;
    let folder = file.parent().and_then(|folder| folder.metadata().ok());
    let user = rustix::process::geteuid().as_raw();
    folder.is_some_and(|folder| folder.mode() & STICKY_AND_OPEN == STICKY_AND_OPEN)
        && file.symlink_metadata().is_ok_and(|it| it.uid() != user)
}

fn languages(config: &Config<JudgeKeys>) -> Result<Arc<Languages>> {
    if config.keys.languages.is_empty() {
        return Ok(BUILT_IN.clone());
    }
    // The typed rows cannot tell a key that was left out from one that was set to nothing.
    let mut whole: toml::Table = config.text.parse().unwrap_or_default();
    let changes = whole.remove("languages").and_then(|it| it.try_into().ok());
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
