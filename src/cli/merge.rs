//! `judge merge`: the reports of a run's shards as the report of one run.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::error::Category;

use super::output::{OutputFlags, check_destination};
use super::{Context, Exit};
use crate::engine::shard;
use crate::model::{Error, REPORT_SCHEMA, Report, Result};
use crate::report::RerunCommand;
use crate::store::text;

/// Some twenty million runs.
const LARGEST_REPORT: u64 = 4 << 30;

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
    args.output.deliver(&report, &RerunCommand::default())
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

fn read(path: &Path) -> Result<Report> {
    #[derive(Deserialize)]
    struct Version {
        schema: u32,
    }

    let text = text::read(path, LARGEST_REPORT)?;
    let Version { schema } =
        serde_json::from_str(&text).map_err(|error| unreadable(path, &error))?;
    if schema != REPORT_SCHEMA {
        let cause = format!("the report has schema {schema}, and this judge reads {REPORT_SCHEMA}");
        return Err(Error::at(
            path,
            cause,
            "use one version of judge on every machine",
        ));
    }
    serde_json::from_str(&text).map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &Path, error: &serde_json::Error) -> Error {
    match error.classify() {
        Category::Eof => Error::at(
            path,
            "the report is empty or cut short",
            "look for an error in the run that wrote it, then run it again",
        ),
        _ => Error::at(
            path,
            format!("this is not a report: {error}"),
            "give what `judge --format json` wrote, without its standard error",
        ),
    }
}
