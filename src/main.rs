//! A judge for competitive programming.
//!
//! Data flows one way: each module below uses only those after it in `docs/architecture.md`.

mod build;
mod check;
mod cli;
mod engine;
mod lab;
mod layout;
mod model;
mod notation;
mod report;
mod sandbox;
mod store;

fn main() {}
