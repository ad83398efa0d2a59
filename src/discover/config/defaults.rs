//! The defaults that a `judge.toml` sets for every problem below it.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::{Config, JUDGE_FILE, JudgeKeys, override_limits};
use crate::model::{Comparison, Languages, Limits, Result};
use crate::store::{paths, walk};

static BUILT_IN: LazyLock<Arc<Languages>> = LazyLock::new(Arc::default);

#[derive(Clone)]
pub struct Defaults {
    pub limits: Limits,
    pub comparison: Comparison,
    pub library: Vec<PathBuf>,
    pub languages: Arc<Languages>,
    pub kept_from_bundles: Vec<String>,
    /// The language of new solutions, by its name or an extension.
    pub language: Option<String>,
    /// The file that a new solution starts from, by its language's name or an extension.
    pub templates: BTreeMap<String, PathBuf>,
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
            languages: with_crates(languages(&config)?, &config),
            kept_from_bundles: keys.bundle.keep.clone(),
            language: keys.language.clone(),
            templates: (keys.templates.iter())
                .map(|(name, path)| {
                    (
                        name.clone(),
                        paths::resolve(config.folder(), path.get_ref()),
                    )
                })
                .collect(),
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

fn with_crates(mut languages: Arc<Languages>, config: &Config<JudgeKeys>) -> Arc<Languages> {
    for (name, dependency) in &config.keys.crates {
        let mut dependency = dependency.clone();
        if let Some(toml::Value::String(path)) = dependency.get_mut("path") {
            *path = walk::as_text(paths::resolve(config.folder(), &path));
        }
        Arc::make_mut(&mut languages)
            .crates
            .insert(name.clone(), dependency);
    }
    languages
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
