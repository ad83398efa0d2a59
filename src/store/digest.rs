//! Content hashes for cache keys, and a cheap test for whether a file has changed.

use std::fmt;
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::model::Data;

/// The first 128 bits of a BLAKE3 hash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest([u8; 16]);

impl Digest {
    /// Covers every field of `value`, so that a field added later joins the key by itself.
    pub fn of(value: &impl Serialize) -> Self {
        let bytes = postcard::to_stdvec(value).expect("keys are plain data");
        Self::of_bytes(&bytes)
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        blake3::hash(bytes).into()
    }

    pub fn of_data(data: &Data) -> io::Result<Self> {
        match data {
            Data::Bytes(bytes) => Ok(Self::of_bytes(bytes)),
            Data::File(path) => Self::of_reader(std::fs::File::open(path)?),
        }
    }

    pub fn of_reader(reader: impl Read) -> io::Result<Self> {
        let mut hasher = blake3::Hasher::new();
        Ok(hasher.update_reader(reader)?.finalize().into())
    }
}

impl From<blake3::Hash> for Digest {
    fn from(hash: blake3::Hash) -> Self {
        Self(std::array::from_fn(|index| hash.as_bytes()[index]))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:032x}", u128::from_be_bytes(self.0))
    }
}

/// Metadata that changes whenever a file does. It uses the ctime, which unlike the mtime cannot be
/// set back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    inode: u64,
    size: u64,
    changed: (i64, i64),
}

/// Tells this build of the judge from every other, for keys of what the judge itself works out.
pub fn judge_identity() -> (&'static str, Option<Stamp>) {
    static STAMP: OnceLock<Option<Stamp>> = OnceLock::new();
    let stamp = STAMP.get_or_init(|| Stamp::of(&std::env::current_exe().ok()?));
    (env!("CARGO_PKG_VERSION"), *stamp)
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self {
            inode: file.ino(),
            size: file.len(),
            changed: (file.ctime(), file.ctime_nsec()),
        })
    }
}
