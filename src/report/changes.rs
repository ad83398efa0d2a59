//! What changed since a baseline, as sentences that every format shares.

use super::summary::Status;
use super::text::one_line;
use super::words;
use crate::model::{Change, ChangeKind, Report};

const MAX_CASES_NAMED: usize = 3;

/// A line for each change, and one that sums them up. Nothing without a baseline.
pub fn lines(report: &Report) -> Vec<(Status, String)> {
    let Some(changes) = &report.changes else {
        return Vec::new();
    };
    let status = |change: &Change| match change.kind {
        ChangeKind::NewlyFails => Status::Fail,
        ChangeKind::Slower | ChangeKind::Gone | ChangeKind::NewlyPasses | ChangeKind::New => {
            Status::Ok
        }
    };
    let mut lines: Vec<_> = changes
        .iter()
        .map(|it| (status(it), one_line(&describe(it))))
        .collect();
    let counts = changes.chunk_by(|one, other| one.kind == other.kind);
    let counts: Vec<_> = counts
        .map(|alike| format!("{} {}", alike.len(), label(alike[0].kind)))
        .collect();
    lines.push(match (report.fails(), counts.join(", ")) {
        (true, counts) => (Status::Fail, format!("since the baseline: {counts}")),
        (false, counts) if counts.is_empty() => {
            (Status::Ok, "no change since the baseline".to_owned())
        }
        (false, counts) => (
            Status::Ok,
            format!("no new failure since the baseline: {counts}"),
        ),
    });
    lines
}

fn label(kind: ChangeKind) -> &'static str {
    match kind {
        ChangeKind::NewlyFails => "newly failing",
        ChangeKind::Slower => "slower",
        ChangeKind::NewlyPasses => "newly passing",
        ChangeKind::New => "new",
        ChangeKind::Gone => "gone",
    }
}

fn describe(change: &Change) -> String {
    let (label, problem) = (label(change.kind), &change.problem);
    let mut cases = change.cases[..change.cases.len().min(MAX_CASES_NAMED)].join(", ");
    if let more @ 1.. = change.cases.len().saturating_sub(MAX_CASES_NAMED) {
        cases += &format!(" and {more} more");
    }
    let Some(solution) = &change.solution else {
        return match change.cases.len() {
            0 => format!("{label}: the problem {problem}"),
            count => format!(
                "{label}: {} of {problem}: {cases}",
                words::count(count, "case")
            ),
        };
    };
    let mut text = format!("{label}: {problem}/{solution}");
    let place = if cases.is_empty() {
        cases
    } else {
        format!(" on {cases}")
    };
    match (change.before, change.now) {
        (Some(before), Some(now)) if change.kind == ChangeKind::Slower => {
            let [before, now] = [before, now].map(|it| words::time(it.cpu_ms.unwrap_or_default()));
            text += &format!(": {now}{place}, was {before}");
        }
        (Some(before), Some(now)) => {
            text += &format!(": {}{place}, was {}", now.verdict, before.verdict)
        }
        (None, Some(now)) if change.kind == ChangeKind::NewlyFails => {
            text += &format!(": {}{place}; it is new", now.verdict)
        }
        (None, Some(now)) => text += &format!(": {}", now.verdict),
        (_, None) => {}
    }
    text + match change.source_changed {
        Some(true) => "; its source changed",
        Some(false) => "; same source",
        None => "",
    }
}
