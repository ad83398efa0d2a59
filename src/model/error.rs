//! Why something could not be judged.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq)]
pub enum Error {
    /// The user stopped the run.
    Interrupted,
    Fault(Box<Fault>),
}

/// A fault that a person can fix: where it is, what is wrong, and what to do.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub path: Option<PathBuf>,
    /// Line and column, counted from 1.
    pub position: Option<(usize, usize)>,
    pub cause: String,
    pub fix: String,
}

impl Error {
    pub fn new(cause: impl Display, fix: impl Display) -> Self {
        Self::Fault(Box::new(Fault {
            path: None,
            position: None,
            cause: cause.to_string(),
            fix: fix.to_string(),
        }))
    }

    pub fn at(path: impl AsRef<Path>, cause: impl Display, fix: impl Display) -> Self {
        Self::new(cause, fix).in_file(path)
    }

    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.path = Some(path.as_ref().to_owned());
        }
        self
    }

    pub fn on_line(mut self, line: usize, column: usize) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.position = Some((line, column));
        }
        self
    }

    /// Points at the byte `offset` of a file's `text`.
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let column = before[line_start..].chars().count() + 1;
        self.on_line(before.matches('\n').count() + 1, column)
    }

    pub fn io(path: impl AsRef<Path>, error: &io::Error) -> Self {
        let fix = match error.kind() {
            ErrorKind::NotFound => "check the name, and that it is not a broken link",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                "change its permissions, or use another place"
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space on that disk",
            ErrorKind::InvalidData => "save the file again as UTF-8",
            _ => "check the path, then try again",
        };
        Self::at(path, error, fix)
    }
}

/// The place and the cause; the fix is shown on a line of its own.
impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self::Fault(fault) = self else {
            return out.write_str("interrupted");
        };
        match (&fault.path, fault.position) {
            (Some(path), Some((line, column))) => {
                write!(out, "{}:{line}:{column}: ", path.display())?;
            }
            (Some(path), None) => write!(out, "{}: ", path.display())?,
            (None, Some((line, column))) => write!(out, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        out.write_str(&fault.cause)
    }
}

/// Names the file that an I/O error is about.
pub trait AtPath<T> {
    fn at_path(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at_path(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|error| Error::io(path, &error))
    }
}
