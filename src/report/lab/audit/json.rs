//! The audit for scripts. Fields are only ever added.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{notes, original_text};
use crate::lab::audit::{Audit, Kind};
use crate::model::REPORT_SCHEMA;
use crate::store::text::lossless;

pub fn write(audits: &[Audit], out: &mut dyn Write) -> io::Result<()> {
    let problems: Vec<_> = audits.iter().map(problem).collect();
    crate::report::json::write(&json!({"schema": REPORT_SCHEMA, "problems": problems}), out)
}

fn problem(audit: &Audit) -> Value {
    let findings = audit.findings.iter().map(|finding| {
        json!({
            "kind": finding.kind.name(),
            "message": finding.message,
            "fix": finding.fix,
            "input": finding.input.as_deref().map(lossless),
            "saved": audit.saved_as(finding.fixed_by),
        })
    });
    let holes = audit.holes().map(|(solution, hole)| {
        json!({
            "solution": solution.name,
            "line": hole.line,
            "slip": hole.slip,
            "offset": hole.span.start,
            "was": original_text(solution, hole),
            "now": hole.now,
            "places": hole.places,
            "input": lossless(&hole.input),
            "verdict": hole.result.verdict,
            "saved": audit.saved_as(hole.closed_by),
        })
    });
    // Times differ from run to run, so they are left out unless they say something about the limit.
    let is_thin = audit.findings.iter().any(|it| it.kind == Kind::ThinMargin);
    let timing = audit
        .timing
        .as_ref()
        .filter(|it| is_thin || it.fastest_too_slow.is_some());
    let solutions =
        (audit.solutions.iter()).map(|it| json!({"name": it.name, "mutants": it.tally}));
    json!({
        "name": audit.name,
        "findings": Vec::from_iter(findings),
        "mutants": audit.tally(),
        "solutions": Vec::from_iter(solutions),
        "holes": Vec::from_iter(holes),
        "saved": Vec::from_iter(audit.new_cases.iter().flat_map(|it| &it.saved_as)),
        "timing": timing,
        "notes": notes(audit),
        "complete": audit.is_complete,
    })
}
