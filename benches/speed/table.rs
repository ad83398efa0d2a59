//! The results, as a Markdown table with a line for each comparison.

use std::fmt;

use crate::timing::{Spread, Subject};

const HEAD: [&str; 5] = ["Workload", "`judge`", "Against", "Its figure", "Result"];

#[derive(Default)]
pub struct Table {
    lines: Vec<[String; 5]>,
    failed_rows: Vec<String>,
}

impl Table {
    /// The judge's time, against that of its baseline and of each of `others`.
    pub fn times(&mut self, workload: &str, judge: &Subject, others: &[Subject]) {
        let baseline = judge
            .baseline
            .iter()
            .map(|it| (&**it, as_long(judge.ratio_to(it))));
        let others = others.iter().map(|other| {
            let ratio = judge.ratio_to(other);
            let is_faster = ratio.median < 1.0;
            (
                other,
                if is_faster {
                    as_fast(other.ratio_to(judge))
                } else {
                    as_long(ratio)
                },
            )
        });
        let mut comparisons: Vec<_> = baseline
            .chain(others)
            .map(|(other, ratio)| [other.name.to_owned(), time(other), ratio])
            .collect();
        if comparisons.is_empty() {
            comparisons.push(Default::default());
        }
        let mut first_cells = [workload.to_owned(), time(judge)];
        for [against, its_time, ratio] in comparisons {
            let [workload, own_time] = std::mem::take(&mut first_cells);
            self.lines
                .push([workload, own_time, against, its_time, ratio]);
        }
    }

    /// A line that is no comparison of times.
    pub fn line(&mut self, cells: [&str; 5]) {
        self.lines.push(cells.map(str::to_owned));
    }

    pub fn fail(&mut self, row: &str, error: &dyn std::error::Error) {
        eprintln!("  failed: {error}");
        self.failed_rows.push(row.to_owned());
    }

    pub fn has_failures(&self) -> bool {
        !self.failed_rows.is_empty()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "| {} |\n|{}",
            HEAD.join(" | "),
            "---|".repeat(HEAD.len())
        )?;
        for line in &self.lines {
            writeln!(out, "| {} |", line.join(" | "))?;
        }
        if self.has_failures() {
            writeln!(out, "\n**Failed:** {}.", self.failed_rows.join(", "))?;
        }
        Ok(())
    }
}

fn as_long(ratio: Spread) -> String {
    format!("{}× as long{}", figure(ratio.median), range(ratio, 1.0))
}

fn as_fast(ratio: Spread) -> String {
    format!("{}× as fast{}", figure(ratio.median), range(ratio, 1.0))
}

/// The median, the range and the number of runs.
fn time(subject: &Subject) -> String {
    let (spread, runs) = (subject.spread(), subject.times.len());
    let (scale, unit) = if spread.median < 1.0 {
        (1000.0, "ms")
    } else {
        (1.0, "s")
    };
    format!(
        "{} {unit}{} ×{runs}",
        figure(spread.median * scale),
        range(spread, scale)
    )
}

/// To three digits, or whole.
pub fn figure(value: f64) -> String {
    let is_whole = value >= 100.0 || value.fract() == 0.0;
    let decimals = if is_whole {
        0
    } else {
        1 + usize::from(value < 10.0)
    };
    format!("{value:.decimals$}")
}

fn range(spread: Spread, scale: f64) -> String {
    if spread.least == spread.most {
        return String::new();
    }
    format!(
        " ({}–{})",
        figure(spread.least * scale),
        figure(spread.most * scale)
    )
}
