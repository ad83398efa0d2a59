//! The tests of the judge itself, through its real binary: a module for each area.
//!
//! ```ignore
//! #[test]
//! #[ignore = "slow"]      // only CI and `--include-ignored` run it
//! #[needs("g++", SPARES)] // programs on the PATH, or any other `Requirement`
//! fn a_claim_about_the_judge() {}
//! ```

// Replaces the built-in `#[test]`, whose tests cannot depend on what the machine has.
#[macro_use]
extern crate test_attribute;

mod runner;
mod support;
#[cfg(target_os = "linux")]
mod tracked;

mod advisory;
mod architecture;
mod audit;
mod bundle;
mod comparison;
mod constraints;
mod contest;
mod discovery;
mod encodings;
mod export;
#[cfg(target_os = "linux")]
mod faults;
mod functions;
mod growth;
mod install;
mod languages;
mod packages;
mod readme;
mod releases;
mod reports;
mod reuse;
#[cfg(target_os = "linux")]
mod sandbox;
mod scoring;
mod shards;
mod starting;
mod stone_game;
mod stress;
mod survey;
mod tools;
mod watch;
mod workflow;

fn main() -> std::process::ExitCode {
    workflow::run_as_solution_tests().unwrap_or_else(runner::run)
}
