//! A judge for competitive programming. `docs/architecture.md` is the map of these modules.

mod check;
mod cli;
mod compile;
mod discover;
mod engine;
mod inputs;
mod lab;
mod languages;
mod model;
mod notation;
mod packages;
mod report;
mod sandbox;
mod scaffold;
mod store;

use std::process::ExitCode;

fn main() -> ExitCode {
    // The binary also plays two parts behind the scenes. They start before anything else does.
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let succeeded = match arguments.split_first() {
        Some((part, [])) if part == sandbox::LAUNCHER_ARGUMENT => sandbox::serve().is_ok(),
        Some((part, [])) if part == compile::PRECOMPILE_ARGUMENT => compile::precompile().is_some(),
        _ => {
            sandbox::reset_for_judge();
            return cli::main();
        }
    };
    if succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
