//! `judge export`.

use std::path::PathBuf;

use super::options::MachineFlags;
use super::{Context, Exit, output};
use crate::discover;
use crate::model::Result;
use crate::report::text::one_line;
use crate::scaffold::export::{self, Destination, Version};
use crate::store::paths;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The problem: its name, or its folder
    problem: String,
    /// A new folder, or a new file that ends in .zip or .kpp
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The version of the package format
    #[arg(long, value_name = "VERSION", default_value = "2025-09")]
    format: Version,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = context.request(vec![args.problem]);
    let selected = discover::discover_problem(&request, &context.cache)?;
    export::check(&selected)?;
    let problem = &selected.problem;
    let destination = Destination::new(paths::resolve(&context.folder, &args.output), problem)?;
    let summary = context.with_engine(args.machine.settings(), |engine| {
        let package = export::package(&engine.contents(problem, args.format)?)?;
        destination.write(&package, engine.cancel())?;
        let warnings = selected
            .diagnostics
            .warnings
            .iter()
            .chain(&package.warnings);
        for warning in warnings.chain(&destination.warning()) {
            engine.warn(&format!("{}: {warning}", problem.name));
        }
        Ok(package.summary())
    })?;
    let path = one_line(&args.output.to_string_lossy());
    output::print(|out| writeln!(out, "Wrote {path}: {summary}"))?;
    Ok(Exit::Success)
}
