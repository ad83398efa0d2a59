//! Runs a program under limits and measures it. It knows nothing of problems.
//!
//! Three processes take part. The *judge* holds a [`Sandbox`] for each worker thread. Each sandbox
//! talks over a socket to a *launcher*: this binary, executed again. The launcher starts, monitors,
//! kills and measures one *program* at a time, or a solution and its interactor.
//!
//! There are three reasons for the launcher. A child's peak memory starts at its parent's size, so
//! the parent must be small. A small process also spawns faster. And the launcher outlives a killed
//! judge just long enough to clean up.

#![allow(unsafe_code)]

mod access;
mod cancel;
mod client;
mod features;
mod folder;
mod inherited;
mod job;
mod launcher;
mod scratch;
mod spool;
mod warm;
mod wire;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod system;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod system;

pub use access::{Access, Rules};
pub use cancel::Cancel;
pub use client::{Launch, Sandbox, Setup};
pub use features::{Confinement, Features};
pub use folder::WorkingFolder;
pub use inherited::{HardLimit, ignores_hangups, reset_for_judge};
pub use job::{Breach, Ending, Interaction, Job, MAX_STACK, Outcome, Quota, Refusal, Role};
pub use launcher::{LAUNCHER_ARGUMENT, RESIDENT_SOURCES, SPARE_SOURCE, serve};
pub use scratch::Scratch;
pub use spool::Spool;
pub use warm::WarmStart;
