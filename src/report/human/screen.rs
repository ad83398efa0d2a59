//! `--watch`: one screen, with what the last save changed on top.

use super::{badge, failure, grid};
use crate::model::{ChangeKind, Report, SolutionResult};
use crate::report::style::{QUIET, paint};
use crate::report::summary::{Status, Summary, failures};
use crate::report::text::labelled;
use crate::report::{RerunCommand, changes, omissions};

/// At most `height` lines. `report.changes` are since the save before.
pub fn lines(report: &Report, rerun: &RerunCommand, height: usize) -> Vec<String> {
    let labelled = |lines: &[(Status, String)]| {
        Vec::from_iter(
            lines
                .iter()
                .flat_map(|(status, line)| labelled(&badge(*status), line)),
        )
    };
    let mut changed = changes::lines(report);
    changed.pop();
    changed.truncate(height / 6);

    // The problems and failures that have just run come first.
    let has_run = |solution: &SolutionResult| {
        solution.cases.is_empty() || solution.cases.iter().any(|case| !case.cached)
    };
    let is_news = |problem: &str, solution: &str| {
        let mut changes = report.changes.iter().flatten();
        changes.any(|it| {
            it.kind == ChangeKind::NewlyFails
                && it.problem == problem
                && it.solution.as_deref() == Some(solution)
        })
    };
    let mut failed: Vec<_> = failures(report).collect();
    failed.sort_by_key(|(problem, solution)| {
        (!is_news(&problem.name, &solution.name), !has_run(solution))
    });
    let mut problems: Vec<_> = report.problems.iter().collect();
    problems.sort_by_key(|problem| {
        !problem
            .solutions
            .iter()
            .any(|it| !it.cases.is_empty() && has_run(it))
    });
    let is_fresh = failed
        .first()
        .is_some_and(|(_, solution)| has_run(solution));

    let mut explanations: Vec<_> = failed
        .iter()
        .map(|(problem, solution)| failure::lines(problem, solution, rerun))
        .collect();
    let mut grids: Vec<_> = problems.into_iter().map(grid::lines).collect();
    let latest = if is_fresh {
        &mut explanations
    } else {
        &mut grids
    };
    let latest = Vec::from_iter(latest.drain(..latest.len().min(1)));
    let mut sections = [
        vec![labelled(&changed)],
        latest,
        grids,
        explanations,
        vec![labelled(&omissions::lines(report))],
    ]
    .concat();
    sections.retain(|section| !section.is_empty());

    let summary = Summary::of(report);
    let totals = labelled(&[(summary.status(), summary.to_string())]);
    let (mut lines, room) = (
        sections.join(&String::new()),
        height.saturating_sub(totals.len() + 1).max(2),
    );
    if lines.len() > room {
        let note = format!(
            "      … {} more lines; `judge` without --watch shows them",
            lines.len() - room + 1
        );
        lines.splice(room - 1.., [paint(QUIET, &note)]);
    }
    [lines, vec![String::new()], totals].concat()
}
