//! `--watch`: one screen, with what the last save changed on top.

use super::{badge, failure, grid};
use crate::model::{ProblemResult, Report, SolutionResult};
use crate::report::style::{CAUTION, QUIET, paint};
use crate::report::summary::{Status, Summary, failures, runs};
use crate::report::text::{labelled, width};
use crate::report::{RerunCommand, changes, omissions};

/// The room on a terminal, and what a screen shows besides its report.
pub struct Screen<'a> {
    pub rows: usize,
    pub columns: usize,
    /// The report of the save before.
    pub previous: Option<&'a Report>,
    /// Those of this run, which clearing the terminal has erased.
    pub warnings: &'a [String],
}

/// What the last save did to a solution, the most notable first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Changed,
    RanAgain,
    Nothing,
}

impl Screen<'_> {
    /// `report.changes` are since the previous report.
    pub fn lines(&self, report: &Report, rerun: &RerunCommand) -> Vec<String> {
        let summary = Summary::of(report);
        let totals = with_badges(&[(summary.status(), summary.to_string())]);
        let mut lines = self.sections(report, rerun).join(&String::new());
        let room = self.rows.saturating_sub(self.rows_of(&totals) + 1);
        if self.rows_of(&lines) > room {
            let note = |count: usize| {
                let text =
                    format!("      … {count} more lines; `judge` without --watch shows them");
                paint(QUIET, &text)
            };
            let mut used = self.rows_of(&[note(lines.len())]);
            let fitting = lines.iter().take_while(|line| {
                used += self.rows_of(std::slice::from_ref(*line));
                used <= room
            });
            let hidden = lines.split_off(fitting.count());
            lines.push(note(hidden.len()));
        }
        [lines, vec![String::new()], totals].concat()
    }

    /// All that there is to show, the most recent first.
    fn sections(&self, report: &Report, rerun: &RerunCommand) -> Vec<Vec<String>> {
        let mut changed = changes::lines(report);
        changed.pop();
        changed.truncate(self.rows / 6);
        let mut omitted = omissions::lines(report);
        if self.previous.is_some_and(|it| it.errors != report.errors) {
            changed.append(&mut omitted);
        }

        let on_problem = |problem: &ProblemResult| {
            let effects = problem.solutions.iter().map(|it| self.effect(problem, it));
            effects.min().unwrap_or(Effect::Nothing)
        };
        let mut problems = Vec::from_iter(&report.problems);
        problems.sort_by_key(|problem| on_problem(problem));
        let mut failed = Vec::from_iter(failures(report));
        failed.sort_by_key(|(problem, solution)| self.effect(problem, solution));
        let is_failure_latest = failed.first().is_some_and(|(problem, solution)| {
            self.effect(problem, solution) == on_problem(problems[0])
        });

        let mut explanations: Vec<_> = failed
            .iter()
            .map(|(problem, solution)| failure::lines(problem, solution, rerun))
            .collect();
        let mut grids: Vec<_> = problems.into_iter().map(grid::lines).collect();
        let latest = if is_failure_latest {
            &mut explanations
        } else {
            &mut grids
        };
        let latest = Vec::from_iter(latest.drain(..latest.len().min(1)));
        let label = paint(CAUTION, "warning:") + " ";
        let warnings = self.warnings.iter().flat_map(|text| labelled(&label, text));
        let mut sections = [
            vec![with_badges(&changed)],
            latest,
            vec![warnings.collect()],
            grids,
            explanations,
            vec![with_badges(&omitted)],
        ]
        .concat();
        sections.retain(|section| !section.is_empty());
        sections
    }

    fn effect(&self, problem: &ProblemResult, now: &SolutionResult) -> Effect {
        let problems = self.previous.into_iter().flat_map(|it| &it.problems);
        let mut earlier = problems
            .filter(|it| it.name == problem.name)
            .flat_map(|it| &it.solutions);
        let is_same = |before: &SolutionResult| {
            before.name == now.name
                && before.source_digest == now.source_digest
                && before.verdict == now.verdict
                && before.message == now.message
        };
        if !earlier.any(is_same) {
            Effect::Changed
        } else if runs(now).any(|case| !case.cached) {
            Effect::RanAgain
        } else {
            Effect::Nothing
        }
    }

    /// The terminal wraps a long line, such as a compiler's.
    fn rows_of(&self, lines: &[String]) -> usize {
        let rows = |line: &String| width(line).div_ceil(self.columns).max(1);
        lines.iter().map(rows).sum()
    }
}

fn with_badges(lines: &[(Status, String)]) -> Vec<String> {
    lines
        .iter()
        .flat_map(|(status, line)| labelled(&badge(*status), line))
        .collect()
}
