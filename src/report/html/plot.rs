//! Each run's time against the limit: a row per solution, on a logarithmic axis.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::model::{ProblemResult, SolutionResult};
use crate::report::summary::{CaseStatus, runs};
use crate::report::text::{clip_start, one_line};
use crate::report::words;

const WIDTH: usize = 960;
const LEFT: f64 = 280.0;
const RIGHT: f64 = 930.0;
const ROW_HEIGHT: usize = 24;
/// Shorter runs are drawn at this time.
const SHORTEST_MS: f64 = 0.1;

pub fn times(problem: &ProblemResult) -> Markup {
    let mut solutions: Vec<_> = problem.solutions.iter().collect();
    solutions.retain(|solution| runs(solution).next().is_some());
    if solutions.is_empty() {
        return html! {};
    }
    let axis = TimeAxis::covering(problem);
    let (bottom, limit) = (
        ROW_HEIGHT * (solutions.len() + 1),
        axis.x(problem.time_limit_ms),
    );
    html! {
        figure {
            svg.plot viewBox={ "0 0 " (WIDTH) " " (bottom + ROW_HEIGHT) } role="img"
                aria-label="The CPU time of each run, against the limit" {
                @for tick in axis.ticks() {
                    line.tick x1=(axis.x(tick)) x2=(axis.x(tick)) y1=(ROW_HEIGHT) y2=(bottom) {}
                    text x=(axis.x(tick)) y=(bottom + 16) text-anchor="middle" { (time_label(tick)) }
                }
                line.limit x1=(limit) x2=(limit) y1=(ROW_HEIGHT - 4) y2=(bottom) {}
                text x=(limit) y="14" text-anchor="middle" { "limit " (time_label(problem.time_limit_ms)) }
                @for (index, solution) in solutions.iter().enumerate() {
                    (row(solution, &axis, ROW_HEIGHT * (index + 1) + ROW_HEIGHT / 2))
                }
            }
            figcaption.quiet { "CPU time of each run, on a logarithmic scale" }
        }
    }
}

fn row(solution: &SolutionResult, axis: &TimeAxis, y: usize) -> Markup {
    // Runs that land on one pixel are one dot, and the worst are drawn last.
    let dots = runs(solution).map(|case| (CaseStatus::of(case), axis.x(case.cpu_ms)));
    html! {
        text x=(LEFT - 14.0) y=(y + 4) text-anchor="end" { (clip_start(&one_line(&solution.name), 36)) }
        @for (status, x) in BTreeSet::from_iter(dots).into_iter().rev() {
            circle.(status.css_class()) cx=(x) cy=(y) r="4" {}
        }
    }
}

fn time_label(milliseconds: f64) -> String {
    match milliseconds {
        ..1e3 => format!("{} ms", words::number(milliseconds)),
        _ => format!("{} s", words::number(milliseconds / 1e3)),
    }
}

struct TimeAxis {
    decades: f64,
}

impl TimeAxis {
    fn covering(problem: &ProblemResult) -> Self {
        let times = problem
            .solutions
            .iter()
            .flat_map(runs)
            .map(|case| case.cpu_ms);
        let longest = times.fold(problem.time_limit_ms, f64::max);
        Self {
            decades: (2.0 * longest / SHORTEST_MS).log10().clamp(1.0, 9.0),
        }
    }

    fn x(&self, milliseconds: f64) -> u32 {
        let fraction = (milliseconds / SHORTEST_MS).max(1.0).log10() / self.decades;
        (LEFT + (RIGHT - LEFT) * fraction.min(1.0)).round() as u32
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.decades as i32).map(|decade| SHORTEST_MS * 10_f64.powi(decade))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_decade_is_as_wide_as_the_next() {
        let axis = TimeAxis { decades: 5.0 };
        let places = [0.0, 0.1, 1.0, 10.0, 1e4, 1e9].map(|time| axis.x(time));
        assert_eq!(places, [280, 280, 410, 540, 930, 930]);
        let labels: Vec<_> = axis.ticks().map(time_label).collect();
        assert_eq!(labels, ["0.1 ms", "1 ms", "10 ms", "100 ms", "1 s", "10 s"]);
    }
}
