//! What to run, and what came of it.

use std::ffi::OsString;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    /// The program's absolute path, then its arguments.
    pub command: Vec<OsString>,
    /// The whole environment, as `NAME=value`.
    pub environment: Vec<OsString>,
    pub folder: OsString,
    pub quota: Quota,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Quota {
    pub cpu: Duration,
    /// CPU time plus time asleep. Waiting for a CPU, or being suspended, does not count.
    pub wall: Duration,
    /// The limit on time asleep, by itself.
    pub idle: Duration,
    pub memory: u64,
    pub stack: u64,
    /// The most bytes of standard output, and of any one file.
    pub output: u64,
    /// The most bytes of all files in the working folder together.
    pub folder: u64,
}

/// Compilers need a little more freedom than the programs that they build.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Program,
    Compiler,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    /// The most serious limit that the program exceeded. Check this before `ending`, which may only
    /// show that the launcher killed the program.
    pub breach: Option<Breach>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    /// The run was not a real start. `cpu` and `memory` then include an estimate for what it skipped.
    pub was_warm: bool,
    /// Standard error. The middle of a long one is cut out.
    pub stderr: Vec<u8>,
    /// The program asked for more memory at once than the machine has, and was refused.
    pub refused_memory: bool,
    /// The first file outside its folder that the program tried to write.
    pub refused_file: Option<String>,
    /// The program finished just over its CPU limit while other jobs ran, so it might pass if run
    /// alone.
    pub near_miss: bool,
    /// The program ended well, but its CPU time and its waiting for a CPU add up to more than its
    /// limit. If it stops by the clock, it might fail when run alone.
    pub crowded: bool,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.breach.is_none() && self.ending == Ending::Exit(0)
    }
}

/// What the launcher denied a program.
#[cfg_attr(target_os = "macos", expect(dead_code))]
pub enum Refusal {
    Memory,
    File(String),
}

/// A limit that was exceeded, from the most serious to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Breach {
    Memory,
    Output,
    Folder,
    Cpu,
    Idle,
    Tasks,
}

/// The limit on processes and threads together. A JVM on a large machine starts a few dozen.
pub const MAX_TASKS: u32 = 512;
pub const MAX_OPEN_FILES: u64 = 1024;
/// Every thread reserves as much as the first one's stack, and a machine may refuse more.
pub const MAX_STACK: u64 = 2 << 30;

impl Breach {
    pub fn describe(self, quota: &Quota) -> String {
        let size = |bytes: u64| match bytes {
            _ if bytes >= 1 << 20 => format!("{} MiB", bytes >> 20),
            _ if bytes >= 1 << 10 => format!("{} KiB", bytes >> 10),
            _ => format!("{bytes} bytes"),
        };
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match self {
            Self::Memory => format!("used more than {} of memory", size(quota.memory)),
            Self::Output => format!("wrote more than {}", size(quota.output)),
            Self::Folder => "filled its working folder".to_owned(),
            Self::Cpu => format!("used more than {} s of CPU time", seconds(quota.cpu)),
            Self::Idle => {
                let limit = seconds(quota.wall.min(quota.idle));
                format!("was idle, asleep or waiting, past the wall limit of {limit} s")
            }
            Self::Tasks => format!("started more than {MAX_TASKS} processes and threads"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let signal = match *self {
            Self::Exit(code) => return write!(out, "exited with code {code}"),
            Self::Signal(signal) => signal,
        };
        let meaning = match signal {
            libc::SIGSEGV | libc::SIGBUS => " (invalid memory access)",
            libc::SIGFPE => " (arithmetic error, such as a division by zero)",
            libc::SIGABRT => " (aborted)",
            libc::SIGILL => " (illegal instruction)",
            libc::SIGSYS => " (bad system call; a 32-bit program needs `--sandbox off`)",
            _ => "",
        };
        match signal_hook::low_level::signal_name(signal) {
            Some(name) => write!(out, "was killed by {name}{meaning}"),
            None => write!(out, "was killed by signal {signal}"),
        }
    }
}

/// The outcome of an interactive run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Interaction {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// The solution failed while the interactor was still waiting for it.
    pub solution_failed_first: bool,
    /// The last part of the exchange. The solution's lines start with `> `, the interactor's with
    /// `< `.
    pub transcript: Vec<u8>,
}
