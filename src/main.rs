//! A judge for competitive programming. `docs/architecture.md` is the map of these modules.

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

use std::process::ExitCode;

fn main() -> ExitCode {
    // The binary also plays two parts behind the scenes. They start before anything else does.
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let succeeded = match arguments.split_first() {
        Some((part, [])) if part == sandbox::LAUNCHER_ARGUMENT => sandbox::serve().is_ok(),
        Some((part, rest)) if part == build::PRECOMPILE_ARGUMENT => {
            build::precompile(rest).is_some()
        }
        _ => return cli::main(),
    };
    if succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
