//! Reads the JSON report of an earlier run.

use std::path::Path;

use serde::Deserialize;
use serde_json::error::Category;

use crate::model::{Error, REPORT_SCHEMA, Report, Result};
use crate::store::text;

/// Some twenty million runs.
const LARGEST_REPORT: u64 = 4 << 30;

pub fn read(path: &Path) -> Result<Report> {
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
