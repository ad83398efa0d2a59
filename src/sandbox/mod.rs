//! Runs a program under limits and measures it. It knows nothing of problems.
//!
//! Three processes take part. The *judge* holds a [`Sandbox`] for each worker thread. Behind it is
//! a *launcher*: this binary, executed again, which starts, watches, ends and measures one
//! *program* at a time (or two that talk to each other). They speak over a socket.
//!
//! The launcher exists because a child's peak memory starts at its parent's size, because a small
//! process spawns quickly, and because it outlives a killed judge just long enough to clean up.

#![allow(unsafe_code)]

mod access;
mod cancel;
mod client;
mod features;
mod folder;
mod job;
mod launcher;
mod spool;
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
pub use job::{Breach, Ending, Interaction, Job, Outcome, Quota, Role};
pub use launcher::{LAUNCHER_ARGUMENT, SPARE_SOURCE, serve};
pub use spool::Spool;
