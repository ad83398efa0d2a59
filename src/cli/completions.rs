//! `judge completions`: a script that completes commands and flags in a shell.

use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Context, Exit, output};
use crate::model::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(args: Args, _: &Context) -> Result<Exit> {
    // Through a buffer, since `generate` panics if its stream is closed.
    let mut script = Vec::new();
    clap_complete::generate(
        args.shell,
        &mut with_flags_of_run(Cli::command()),
        "judge",
        &mut script,
    );
    output::print(|out| out.write_all(&script))?;
    Ok(Exit::Success)
}

/// `judge --fresh` is `judge run --fresh`.
fn with_flags_of_run(judge: Command) -> Command {
    let arguments = judge
        .find_subcommand("run")
        .into_iter()
        .flat_map(Command::get_arguments);
    let flags: Vec<_> = arguments
        .filter(|argument| !argument.is_positional())
        .cloned()
        .collect();
    judge.args(flags)
}
