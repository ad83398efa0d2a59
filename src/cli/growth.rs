//! `judge growth`.

use std::path::PathBuf;
use std::time::Duration;

use super::options::{InputFlags, MachineFlags, ProgramFlags};
use super::output::{check_destination, print, save};
use super::{Context, Exit};
use crate::discover::{self, Overrides, units};
use crate::lab::growth::{self, GrowthOptions};
use crate::model::{Error, Result};
use crate::report::lab::growth::{self as growth_report, GrowthFormat};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem, PROBLEM/SOLUTION, or a path [default: the whole workspace]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    #[command(flatten)]
    inputs: InputFlags,
    /// A program that tells whether the largest input is within the problem's bounds
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// About how long to measure each solution
    #[arg(long = "for", value_name = "TIME", default_value = "3s", value_parser = units::parse_time)]
    budget: Duration,
    /// The seed of every input
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// The largest SIZE to ask for
    #[arg(long, value_name = "N", default_value = "2000000", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    max_size: u64,
    /// How to show the results
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    format: GrowthFormat,
    /// Write them to FILE, and show the human report here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    problem: ProgramFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let overrides = Overrides {
        validator: args.validator,
        ..args.problem.overrides()
    };
    let request = (args.inputs).request(overrides, context.request(args.targets));
    let problems = discover::discover_programs(&request, &context.cache)?;
    if let Some(path) = &args.output {
        check_destination(path, &problems)?;
    }
    let options = GrowthOptions {
        budget: args.budget,
        seed: args.seed,
        max_size: args.max_size,
    };
    let settings = args.machine.settings();
    let solutions =
        context.with_engine(settings, |engine| growth::run(engine, &problems, options))?;

    let shown = args
        .output
        .as_ref()
        .map_or(args.format, |_| GrowthFormat::Human);
    print(|out| growth_report::write(shown, &solutions, out))?;
    if let Some(path) = &args.output {
        save(path, |out| {
            growth_report::write(args.format, &solutions, out)
        })?;
    }
    context.interrupt.check()?;
    if solutions.iter().all(|solution| solution.points.is_empty()) {
        let fix = "fix what the report names, or run `judge doctor`";
        return Err(Error::new("no solution could be measured", fix));
    }
    Ok(Exit::Success)
}
