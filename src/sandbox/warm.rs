//! The kinds of warm start: the ways in which a run can skip its program's start-up.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

/// Permission for a warm start. The launcher uses it only where it pays, and the [`Outcome`] says
/// whether it did.
///
/// [`Outcome`]: super::Outcome
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum WarmStart {
    /// A static program that is linked with [`SPARE_SOURCE`](super::SPARE_SOURCE).
    Spare,
    /// A Python interpreter. `command` replaces as many words at the start of the job's command,
    /// and first executes the source that it reads from descriptor 3.
    Fork { command: Vec<OsString> },
    /// A Java program. `command` starts a resident JVM, which is given the words of the job's
    /// command that follow the first `fixed_words`.
    Resident {
        command: Vec<OsString>,
        fixed_words: usize,
    },
}
