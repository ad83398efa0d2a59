//! How much a solution may use.

use std::time::Duration;

use serde::Serialize;

pub const MIB: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Limits {
    /// User and system CPU time, over all threads and processes.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// In bytes. Left out, it follows the size of the answer.
    pub output: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: 256 * MIB,
            output: None,
        }
    }
}

impl Limits {
    pub fn output_for(&self, answer_size: u64) -> u64 {
        self.output.unwrap_or((64 * MIB).max(2 * answer_size))
    }
}

/// A time limit that follows from the slowest run of the solutions that must meet it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DerivedTime {
    pub factor: f64,
    /// The limit is rounded up to a multiple of this.
    pub resolution: Duration,
}
