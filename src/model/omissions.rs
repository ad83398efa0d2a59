//! What a run left out: problems that could not be judged, and files that were passed over.

use serde::{Deserialize, Serialize};

use super::{Error, Result};

/// An error that stopped one problem, or one part of it, while the rest of the run went on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unjudged {
    /// The problem, or the file or folder that belongs to none.
    pub name: String,
    pub path: Option<String>,
    /// Line and column, counted from 1.
    pub position: Option<(usize, usize)>,
    pub cause: String,
    pub fix: String,
}

/// The errors that a run has outlived.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Errors(pub Vec<Unjudged>);

/// A file that looks like a solution or a case, and was not used as one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnusedFile {
    /// From the folder in which the run was started.
    pub path: String,
    pub reason: String,
}

impl Errors {
    /// The value of `result`, or `None` after recording its error under `name`. An interruption
    /// concerns the whole run, and is passed on.
    pub fn isolate<T>(&mut self, name: &str, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) => self.record(name, error).map(|()| None),
        }
    }

    pub fn record(&mut self, name: &str, error: Error) -> Result<()> {
        let Error::Fault(fault) = error else {
            return Err(error);
        };
        self.0.push(Unjudged {
            name: name.to_owned(),
            path: fault.path.map(|path| path.to_string_lossy().into_owned()),
            position: fault.position,
            cause: fault.cause,
            fix: fault.fix,
        });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails with the first error, for a command that needs all that it was asked for.
    pub fn require_none(&self) -> Result<()> {
        self.0.first().map_or(Ok(()), |first| Err(first.error()))
    }
}

impl Unjudged {
    pub fn error(&self) -> Error {
        Error::Fault(Box::new(super::Fault {
            path: self.path.as_ref().map(Into::into),
            position: self.position,
            cause: self.cause.clone(),
            fix: self.fix.clone(),
        }))
    }
}
