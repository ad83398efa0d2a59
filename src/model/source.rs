//! Programs before they are built, and the bytes that they read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Bytes on disk or in memory.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Data {
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

/// In a cache key, data is only named; its content is hashed beside it.
impl serde::Serialize for Data {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.path().map(Path::as_os_str).serialize(serializer)
    }
}

impl Data {
    pub fn bytes(bytes: impl AsRef<[u8]>) -> Self {
        Self::Bytes(bytes.as_ref().into())
    }

    /// In bytes, as stored. A file that cannot be read has none.
    pub fn size(&self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |file| file.len()),
            Self::Bytes(bytes) => bytes.len() as u64,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Bytes(_) => None,
        }
    }
}

/// One program: a source file, an executable file, or a folder.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Source {
    /// An absolute path.
    pub path: PathBuf,
    /// A row of the language table, where the extension is not to decide.
    pub language: Option<String>,
    /// The file or class to start from, where a folder leaves it open.
    pub entry: Option<String>,
    /// Files laid over the program's own, by their path from its folder (`../params.h` too).
    /// Those in its language are compiled with it.
    pub overlay: Vec<(PathBuf, Data)>,
    /// Folders in which to look for headers and modules.
    pub library: Vec<PathBuf>,
    /// Text to replace in every file, such as `{{max_n}}` by `500`.
    pub substitutions: Vec<(String, String)>,
    /// Whether each run finds the program's files in its working folder, as on Kattis.
    pub runs_among_own_files: bool,
    /// Compiler flags, after the language's own.
    pub flags: Vec<String>,
}

impl Source {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            ..Self::default()
        }
    }

    pub fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }
}
