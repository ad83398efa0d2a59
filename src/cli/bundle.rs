//! `judge bundle`.

use std::io::{self, IsTerminal};

use super::options::{MachineFlags, ProgramFlags};
use super::{Context, Exit, output};
use crate::discover::{Defaults, Request};
use crate::lab::bundle;
use crate::model::Result;
use crate::report::text::printable;
use crate::store::text::lossless;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// PROBLEM/SOLUTION, a problem that has one solution, or the path of a solution
    solution: String,
    /// Leave out headers, a module or a crate that the site has, such as atcoder/; may be repeated
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    #[command(flatten)]
    problem: ProgramFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = Request {
        overrides: args.problem.overrides(),
        ..context.request(vec![args.solution])
    };
    let (problem, solution) = &context.one_solution(&request)?;
    let mut kept = [
        args.keep,
        Defaults::nearest_to(&solution.source.path)?.kept_from_bundles,
    ]
    .concat();
    kept.retain(|name| !name.is_empty());
    let bundle = context.with_engine(args.machine.settings(), |engine| {
        bundle::run(engine, problem, solution, &kept)
    })?;
    let escaped = io::stdout()
        .is_terminal()
        .then(|| printable(&lossless(&bundle).replace('\t', "    ")));
    output::send(
        escaped.as_ref().map_or(&bundle, String::as_bytes),
        io::stdout(),
    )?;
    Ok(Exit::Success)
}
