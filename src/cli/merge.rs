//! `judge merge`: the reports of a run's shards as the report of one run.

use std::path::{Path, PathBuf};

use super::output::{OutputFlags, check_destination};
use super::saved_report::read;
use super::{Context, Exit};
use crate::engine::shard;
use crate::model::{Error, Result};
use crate::report::RerunCommand;

#[derive(clap::Args)]
pub struct Args {
    /// The JSON report of every shard, in any order; or that of one whole run, to convert it
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(args: Args, _: &Context) -> Result<Exit> {
    if let Some(destination) = &args.output.output {
        check_not_among(destination, &args.reports)?;
        check_destination(destination, &[])?;
    }
    let read_named = |path: PathBuf| read(&path).map(|report| (path, report));
    let reports = args.reports.into_iter().map(read_named);
    let report = shard::merge(reports.collect::<Result<_>>()?)?;
    args.output.deliver(
        report,
        args.output.read_baseline()?,
        &RerunCommand::default(),
    )
}

fn check_not_among(destination: &Path, reports: &[PathBuf]) -> Result<()> {
    let real = |path: &Path| path.canonicalize().ok();
    if real(destination).is_some()
        && reports
            .iter()
            .any(|report| real(report) == real(destination))
    {
        return Err(Error::at(
            destination,
            "the result would overwrite a report that it is made from",
            "choose another name",
        ));
    }
    Ok(())
}
