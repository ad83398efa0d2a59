//! A survey as a table of authors by problems, which every format shares.

use std::collections::HashMap;

use super::summary::runs;
use super::words;
use crate::model::{ProblemResult, Report, SolutionResult, Verdict};
use crate::store::order;

pub struct Survey<'a> {
    pub problems: &'a [ProblemResult],
    /// In the natural order of the authors' names.
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    pub author: &'a str,
    /// By problem: the best of the author's solutions.
    pub cells: Vec<Option<&'a SolutionResult>>,
}

/// How many of the solutions that ran on a case passed it.
pub struct PassRate<'a> {
    pub case: &'a str,
    pub passed: usize,
    pub tried: usize,
}

impl<'a> Survey<'a> {
    pub fn of(report: &'a Report) -> Self {
        let (problems, mut cells) = (&report.problems[..], HashMap::new());
        for (index, problem) in problems.iter().enumerate() {
            for solution in &problem.solutions {
                let author = solution.author.as_deref().unwrap_or(&solution.name);
                let row = cells
                    .entry(author)
                    .or_insert_with(|| vec![None; problems.len()]);
                if row[index].is_none_or(|known| rank(known) < rank(solution)) {
                    row[index] = Some(solution);
                }
            }
        }
        let mut rows: Vec<_> = cells
            .into_iter()
            .map(|(author, cells)| Row { author, cells })
            .collect();
        rows.sort_by(|one, other| {
            order::natural(one.author, other.author).then(one.author.cmp(other.author))
        });
        Self { problems, rows }
    }

    pub fn is_scored(&self) -> bool {
        self.problems.iter().any(is_scored)
    }

    /// For one problem, `3/4`: the authors who solved it, of those who tried.
    pub fn solvers(&self, problem: usize) -> String {
        let tried = self.rows.iter().filter_map(|row| row.cells[problem]);
        format!(
            "{}/{}",
            tried.clone().filter(|it| is_accepted(it)).count(),
            tried.count()
        )
    }
}

impl Row<'_> {
    pub fn solved(&self) -> usize {
        self.cells
            .iter()
            .flatten()
            .filter(|it| is_accepted(it))
            .count()
    }

    pub fn score(&self) -> f64 {
        self.cells.iter().flatten().filter_map(|it| it.score).sum()
    }
}

impl PassRate<'_> {
    pub fn percent(&self) -> usize {
        // Only all is 100%, and only none is 0%.
        let rounded = (200 * self.passed / self.tried.max(1)).div_ceil(2);
        rounded.clamp(
            self.passed.min(1),
            99 + usize::from(self.passed == self.tried),
        )
    }
}

pub fn is_scored(problem: &ProblemResult) -> bool {
    problem
        .solutions
        .iter()
        .any(|solution| solution.score.is_some())
}

pub fn is_accepted(solution: &SolutionResult) -> bool {
    solution.verdict == Verdict::Accepted
}

pub fn passed(solution: &SolutionResult) -> usize {
    runs(solution)
        .filter(|case| case.verdict == Verdict::Accepted)
        .count()
}

/// Better solutions have greater ranks.
pub fn rank(solution: &SolutionResult) -> (f64, bool, usize) {
    (
        solution.score.unwrap_or_default(),
        is_accepted(solution),
        passed(solution),
    )
}

/// `AC`, `WA 3/5` for the cases passed, or `TLE 30` for the score.
pub fn cell(solution: Option<&SolutionResult>) -> String {
    match solution {
        None => "-".to_owned(),
        Some(it) if let Some(score) = it.score => {
            format!("{} {}", it.verdict, words::number(score))
        }
        Some(it) if is_accepted(it) || it.cases.is_empty() => it.verdict.to_string(),
        Some(it) => format!("{} {}/{}", it.verdict, passed(it), it.cases.len()),
    }
}

/// In case order.
pub fn pass_rates(problem: &ProblemResult) -> Vec<PassRate<'_>> {
    let fullest = problem
        .solutions
        .iter()
        .map(|it| &it.cases[..])
        .max_by_key(|it| it.len());
    let cases = fullest.unwrap_or_default().iter().enumerate();
    cases
        .map(|(index, case)| {
            let verdicts = problem
                .solutions
                .iter()
                .filter_map(|it| Some(it.cases.get(index)?.verdict));
            let tried = verdicts.filter(|it| *it != Verdict::Skipped);
            let passed = tried.clone().filter(|it| *it == Verdict::Accepted).count();
            PassRate {
                case: &case.name,
                passed,
                tried: tried.count(),
            }
        })
        .collect()
}
