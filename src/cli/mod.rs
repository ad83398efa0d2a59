//! The command line: each command parses, calls, prints and picks the exit code.

mod add;
mod audit;
mod bundle;
mod clean;
mod completions;
mod context;
mod debugger;
mod doctor;
mod exec;
mod export;
mod growth;
mod input;
mod list;
mod listen;
mod man;
mod merge;
mod new;
mod options;
mod output;
mod run;
mod saved_report;
mod stress;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::context::Context;
use crate::model::{Error, Result};
use crate::report;

/// Judge competitive-programming solutions against their cases.
///
/// Drop a solution into solutions/, drop a case into cases/, and run `judge`.
#[derive(Parser)]
#[command(
    name = "judge",
    version,
    override_usage = "judge [OPTIONS] [TARGET]...\n       judge [-C DIR] <COMMAND>",
    after_help = "With no command, `judge` is `judge run`: see `judge run --help`.\n\n\
        Exit codes: 0 every solution got what it declares; 1 some did not;\n\
        2 could not judge; 130 interrupted."
)]
struct Cli {
    /// Work as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true)]
    folder: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge solutions; with no target, the whole workspace
    Run(run::Args),
    /// Show what was discovered, and what was passed over and why
    List(list::Args),
    /// Run one solution on standard input or on a case, or under a debugger
    Exec(exec::Args),
    /// Print a solution as one file to submit, with its library inlined
    Bundle(bundle::Args),
    /// Print a case's input or answer, or a new input
    Input(input::Args),
    /// Start a problem, with a stub or a pasted solution
    New(new::Args),
    /// Add cases from standard input: pasted examples, or an input for the reference to answer
    Add(add::Args),
    /// Receive problems from the Competitive Companion browser extension
    Listen(listen::Args),
    /// Find a small input on which a solution and the reference differ
    Stress(stress::Args),
    /// Measure how solutions' time and memory grow with the input
    Growth(growth::Args),
    /// Find the bugs that the cases would let through, and add the missing cases
    Audit(audit::Args),
    /// Write a problem as a Kattis package, for a contest system
    Export(export::Args),
    /// Join the JSON reports of a run's shards into any format
    Merge(merge::Args),
    /// Show which toolchains were found, and what the sandbox enforces
    Doctor(doctor::Args),
    /// Empty the cache
    Clean,
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Exit {
    /// Every solution got what it declares.
    Success = 0,
    /// Some solution did not.
    Failure = 1,
    /// Could not judge: wrong use, a broken problem, a JE.
    Trouble = 2,
    Interrupted = 130,
}

pub fn main() -> ExitCode {
    let exit = dispatch(Cli::parse_from(with_default_command(
        std::env::args_os().collect(),
    )));
    ExitCode::from(exit.unwrap_or_else(|error| report_error(&error)) as u8)
}

fn dispatch(cli: Cli) -> Result<Exit> {
    let context = &Context::new(cli.folder)?;
    match cli.command {
        Command::Run(args) => {
            let word = args.first_target();
            run::run(args, context).map_err(|error| with_nearest_command(error, word))
        }
        Command::List(args) => list::run(args, context),
        Command::Exec(args) => exec::run(args, context),
        Command::Bundle(args) => bundle::run(args, context),
        Command::Input(args) => input::run(args, context),
        Command::New(args) => new::run(args, context),
        Command::Add(args) => add::run(args, context),
        Command::Listen(args) => listen::run(args, context),
        Command::Stress(args) => stress::run(args, context),
        Command::Growth(args) => growth::run(args, context),
        Command::Audit(args) => audit::run(args, context),
        Command::Export(args) => export::run(args, context),
        Command::Merge(args) => merge::run(args, context),
        Command::Doctor(args) => doctor::run(args, context),
        Command::Clean => clean::run(context),
        Command::Completions(args) => completions::run(args, context),
        Command::Man(args) => man::run(args, context),
    }
}

/// With no command `judge` takes targets, so a mistyped command fails as a target that is missing.
fn with_nearest_command(mut error: Error, word: Option<String>) -> Error {
    if let (Error::Fault(fault), Some(word)) = (&mut error, word)
        && fault.cause.starts_with("there is no")
        && !std::path::Path::new(&word).exists()
    {
        let definition = Cli::command();
        let names = definition.get_subcommands().map(clap::Command::get_name);
        let distances = names.map(|name| (strsim::damerau_levenshtein(&word, name), name));
        if let Some((_, name)) = distances
            .filter(|(distance, name)| *distance <= name.len().div_ceil(4))
            .min()
        {
            fault.fix = format!("did you mean the command `judge {name}`?");
        }
    }
    error
}

fn report_error(error: &Error) -> Exit {
    let _ = report::write_error(error, &mut anstream::stderr());
    match error {
        Error::Interrupted => Exit::Interrupted,
        Error::Fault(_) => Exit::Trouble,
    }
}

/// Puts `run` in, unless what follows `-C DIR` is a command or asks about `judge` itself.
fn with_default_command(mut arguments: Vec<std::ffi::OsString>) -> Vec<std::ffi::OsString> {
    let word = |index: usize| {
        arguments
            .get(index)
            .and_then(|word| word.to_str())
            .unwrap_or_default()
    };
    let first = match word(1) {
        "-C" => word(3),
        joined if joined.starts_with("-C") => word(2),
        other => other,
    };
    let is_own = ["help", "-h", "--help", "-V", "--version"].contains(&first);
    if !is_own && !Command::has_subcommand(first) {
        arguments.insert(1.min(arguments.len()), "run".into());
    }
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_sound() {
        Cli::command().debug_assert();
    }
}
