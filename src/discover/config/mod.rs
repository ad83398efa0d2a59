//! `problem.toml` and `judge.toml`, with errors that point at a line.

mod defaults;
mod keys;
#[cfg(test)]
mod schema;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::Spanned;

pub use defaults::Defaults;
pub use keys::*;

use super::suggestions::suggest;
use crate::model::{Error, MIB, Result};
use crate::store::{paths, settings};

pub const PROBLEM_FILE: &str = "problem.toml";
pub const JUDGE_FILE: &str = "judge.toml";

/// A parsed settings file. A missing file reads as an empty one.
pub struct Config<T> {
    pub keys: T,
    path: PathBuf,
    text: String,
}

pub type ProblemConfig = Config<ProblemKeys>;

impl<T: DeserializeOwned> Config<T> {
    pub fn read(path: PathBuf) -> Result<Self> {
        let text = match paths::is_taken(&path) {
            true => settings::read_toml(&path, MIB)?,
            false => String::new(),
        };
        match toml::from_str(&text) {
            Ok(keys) => Ok(Self { keys, path, text }),
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                let (cause, fix) = explain(error.message());
                Err(Error::at(path, cause, fix).at_offset(&text, offset))
            }
        }
    }
}

impl<T> Config<T> {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn fault<V>(&self, at: &Spanned<V>, cause: impl Display, fix: impl Display) -> Error {
        self.locate(at, Error::new(cause, fix))
    }

    /// Points `error` at the position of a value in this file.
    pub fn locate<V>(&self, at: &Spanned<V>, error: Error) -> Error {
        let error = error.in_file(&self.path);
        error.at_offset(&self.text, at.span().start)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line of this file that holds line `number` of a string.
    pub fn line_in(&self, string: &Text, number: usize) -> usize {
        let (before, written) = (&self.text[..string.span().start], &self.text[string.span()]);
        // TOML drops a line end that follows the opening quotes.
        let dropped = usize::from(written.get(3..4) == Some("\n"));
        let within = (dropped + number - 1).min(written.matches('\n').count());
        before.matches('\n').count() + 1 + within
    }

    pub fn library(&self, folders: &[Spanned<String>]) -> Result<Vec<PathBuf>> {
        let find = |folder: &Spanned<String>| {
            let path = paths::resolve(self.folder(), folder.get_ref());
            let cause = format!("there is no folder {}", path.display());
            let fix = "give a path relative to this file's folder";
            (path.is_dir().then_some(path)).ok_or_else(|| self.fault(folder, cause, fix))
        };
        folders.iter().map(find).collect()
    }
}

/// Rewrites a serde message as a cause and a fix. Serde quotes what it found, then each valid
/// choice.
fn explain(message: &str) -> (String, String) {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let found = quoted.next().unwrap_or_default();
    let choices: Vec<_> = quoted.collect();
    if message.starts_with("unknown variant") {
        (format!("unknown value `{found}`"), suggest(found, choices))
    } else if message.starts_with("unknown field") {
        let is_misplaced = !choices.contains(&"time_limit") && ProblemKeys::has(found);
        let fix = match is_misplaced {
            true => "move it above the first [table]".to_owned(),
            false => suggest(found, choices),
        };
        (format!("unknown key `{found}`"), fix)
    } else {
        let fix = "fix this line; docs/problems.md has an example of each key";
        (message.to_owned(), fix.to_owned())
    }
}
