//! The judge's own bad days: signals, a damaged cache, a full disk, and input past all reason.

#![cfg(target_os = "linux")]

#[path = "../sandbox/rig/mod.rs"]
pub mod rig;
#[path = "../support/mod.rs"]
pub mod support;

mod cache;
mod excess;
mod signals;
mod streams;
