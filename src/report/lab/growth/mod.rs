//! How solutions grow: a table, and a plot on logarithmic axes.

mod html;
mod human;
mod plot;

use std::io::{self, Write};

use serde::Serialize;

use super::with_commas;
use crate::lab::growth::{Class, Fit, Growth, Trend};
use crate::model::REPORT_SCHEMA;
use crate::report::{json, words, write_lines};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum GrowthFormat {
    /// A table, and a plot of the times
    Human,
    /// Every point that was measured, for scripts
    Json,
    /// One page that works offline, with plots of time and memory
    Html,
}

#[derive(Serialize)]
struct GrowthJson<'a> {
    schema: u32,
    solutions: &'a [Growth],
}

pub fn write(format: GrowthFormat, solutions: &[Growth], out: &mut dyn Write) -> io::Result<()> {
    let problems: Vec<_> = solutions.chunk_by(|a, b| a.problem == b.problem).collect();
    match format {
        GrowthFormat::Human => write_lines(&human::lines(&problems), out),
        GrowthFormat::Json => {
            let schema = REPORT_SCHEMA;
            json::write(&GrowthJson { schema, solutions }, out)
        }
        GrowthFormat::Html => out.write_all(html::document(&problems).as_bytes()),
    }
}

const HEADINGS: [&str; 5] = ["solution", "time", "memory", "largest n", "claim"];

/// A solution's cells for the `HEADINGS` after the first.
fn cells(solution: &Growth) -> [String; 4] {
    let largest = match (solution.largest_n, solution.time.fit) {
        (Some(n), _) => with_commas(n),
        (None, fit) if fit.class.is_some() && fit.alternative.is_none() => "any".to_owned(),
        (None, _) => "?".to_owned(),
    };
    let claims = [&solution.time.claim, &solution.memory.claim];
    let agreement: Vec<_> = claims
        .into_iter()
        .flatten()
        .map(|claim| claim.agrees)
        .collect();
    let claim = match agreement[..] {
        [] => "",
        _ if agreement.contains(&Some(false)) => "differs",
        _ if agreement.contains(&None) => "unsure",
        _ => "agrees",
    };
    [
        class_label(&solution.time),
        class_label(&solution.memory),
        largest,
        claim.to_owned(),
    ]
}

/// A class with its measured exponent: `n^2 (2.03)`.
fn class_label(trend: &Trend) -> String {
    match (trend.fit.class, trend.fit.exponent) {
        (Some(class), Some(exponent)) if exponent != 0.0 && class != Class::Exponential => {
            format!("{} ({exponent:.2})", class.name())
        }
        (Some(class), _) => class.name().to_owned(),
        (None, _) => "?".to_owned(),
    }
}

/// Caveats on one solution that do not fit in the table.
fn remarks(solution: &Growth) -> Vec<String> {
    let mut remarks = Vec::from_iter(solution.message.clone());
    let Some(last) = solution.points.last() else {
        return remarks;
    };
    for (subject, Trend { fit, claim }) in [("time", &solution.time), ("memory", &solution.memory)]
    {
        let Some(class) = fit.class else {
            remarks.push(format!(
                "too little {subject} to measure up to n = {}",
                with_commas(last.n)
            ));
            continue;
        };
        if let Some(other) = fit.alternative.filter(|_| !may_hide_logarithm(fit)) {
            let (low, high) = (class.min(other).name(), class.max(other).name());
            remarks.push(format!("{subject} may be {low} or {high}"));
        }
        if let Some(claim) = claim.as_ref().filter(|claim| claim.agrees != Some(true)) {
            let caveat = if claim.is_below_reading(fit) {
                ", but reading the input takes n"
            } else {
                ""
            };
            remarks.push(format!("claims {} {subject}{caveat}", claim.text));
        }
    }
    remarks
}

/// Whether `n` could be `n log n`. That is true of nearly every linear time, so it gets one
/// footnote instead of a remark for each solution.
fn may_hide_logarithm(fit: &Fit) -> bool {
    (fit.class, fit.alternative) == (Some(Class::Linear), Some(Class::Linearithmic))
}

/// Notes that apply to all the solutions of a problem.
fn footnotes(solutions: &[Growth]) -> Vec<String> {
    let mut notes = vec![format!(
        "In brackets is the measured exponent. The largest n is an estimate for {} s and {} MiB.",
        words::number(solutions[0].time_limit_ms / 1e3),
        words::number(solutions[0].memory_limit_kib as f64 / 1024.0),
    )];
    if solutions
        .iter()
        .any(|solution| may_hide_logarithm(&solution.time.fit))
    {
        notes.push("A time of n cannot be told from n log n.".to_owned());
    }
    let beyond = solutions.iter().filter(|solution| solution.past_bounds);
    if let Some(n) = beyond
        .filter_map(|solution| Some(solution.points.last()?.n))
        .max()
    {
        let n = with_commas(n);
        notes.push(format!(
            "Sizes went past the problem's own bounds, up to n = {n}."
        ));
    }
    notes
}

/// The letter that stands for a solution in a plot.
fn series_letter(index: usize) -> char {
    let mut letters = ('a'..='z').chain('A'..='Z');
    letters.nth(index).unwrap_or('+')
}
