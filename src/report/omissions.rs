//! What a run left out, as sentences that every format shares.

use std::collections::BTreeMap;

use super::summary::Status;
use super::text::one_line;
use super::words;
use crate::model::{Report, Unjudged};

const MAX_FILES_NAMED: usize = 20;

/// A line for each error, and for each file that was passed over.
pub fn lines(report: &Report) -> Vec<(Status, String)> {
    let errors = report.errors.0.iter();
    let mut lines: Vec<_> = errors
        .map(|error| (Status::Fail, headline(error)))
        .collect();
    // A survey's table has no room for why a solution was skipped.
    let mut reasons = BTreeMap::new();
    for solution in report
        .solutions()
        .filter(|it| it.author.is_some() && Status::of(it) == Status::Skip)
    {
        *reasons
            .entry(solution.message.as_deref().unwrap_or_default())
            .or_insert(0) += 1;
    }
    for (reason, count) in reasons {
        lines.push((
            Status::Skip,
            one_line(&format!("{}: {reason}", words::count(count, "solution"))),
        ));
    }
    for file in report.passed_over.iter().take(MAX_FILES_NAMED) {
        let line = format!("{} was passed over: {}", file.path, file.reason);
        lines.push((Status::Skip, one_line(&line)));
    }
    if let more @ 1.. = report.passed_over.len().saturating_sub(MAX_FILES_NAMED) {
        lines.push((Status::Skip, format!("and {more} more: see `judge list`")));
    }
    lines
}

pub fn headline(error: &Unjudged) -> String {
    let cause = error.cause.lines().next().unwrap_or_default();
    let cause = cause.trim_end_matches(':');
    let file = error
        .path
        .as_deref()
        .and_then(|path| path.rsplit('/').next());
    one_line(&match file.filter(|file| !error.name.ends_with(file)) {
        Some(file) => format!("{}: {file}: {cause}", error.name),
        None => format!("{}: {cause}", error.name),
    })
}
