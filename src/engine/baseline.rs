//! Compares a report with an earlier one.

use std::collections::{HashMap, HashSet};

use crate::model::{
    CaseResult, Change, ChangeKind, ComparedResult, ProblemResult, Report, SelectedProblem,
    SolutionResult, Source, Verdict,
};
use crate::store::{Digest, text, walk};

/// A case is clearly slower past this factor and this many milliseconds more, which load on the
/// machine does not explain.
const SLOWER_FACTOR: f64 = 1.5;
const SLOWER_SLACK_MS: f64 = 100.0;

/// Of a program's own files, whatever their line ends. `None` if one cannot be read, or is
/// too large for a source.
pub(super) fn digest_of(source: &Source) -> Option<String> {
    let is_own =
        |entry: &walk::Entry| entry.file_name() != "target" && !walk::is_installation(&entry.path);
    let files = match source.path.is_dir() {
        true => walk::sorted(walk::tree(&source.path, is_own).ok()?),
        false => vec![walk::Entry::at(&source.path).ok()?],
    };
    let digests = files
        .iter()
        .filter(|entry| entry.path.is_file())
        .map(|file| {
            let content = text::read_source(&file.path).ok()?;
            Some((file.file_name(), Digest::of_bytes(&content)))
        });
    Some(Digest::of(&digests.collect::<Option<Vec<_>>>()?).to_string())
}

/// Drops from `baseline` what still exists and was only not asked for, so that it is not called gone.
pub fn narrow(baseline: &mut Report, problems: &[SelectedProblem], has_targets: bool) {
    let is_lone = baseline.problems.len() == 1 && problems.len() == 1;
    baseline.problems.retain_mut(|before| {
        let Some(selected) = problems
            .iter()
            .find(|it| is_lone || it.problem.name == before.name)
        else {
            return !has_targets;
        };
        let asked: HashSet<_> = selected.solutions().iter().map(|it| &it.name).collect();
        let existing: HashSet<_> = selected
            .problem
            .solutions
            .iter()
            .map(|it| &it.name)
            .collect();
        before
            .solutions
            .retain(|it| asked.contains(&it.name) || !existing.contains(&it.name));
        if selected.selection.cases.is_partial() {
            let asked: HashSet<_> = selected.cases().iter().map(|it| &it.name).collect();
            for solution in &mut before.solutions {
                let had_failing_case = solution.cases.iter().any(|it| it.unexpected);
                solution.cases.retain(|it| asked.contains(&it.name));
                solution.fails_run &=
                    !had_failing_case || solution.cases.iter().any(|it| it.unexpected);
            }
        }
        true
    });
}

/// The worst kinds first.
pub fn changes(baseline: &Report, report: &Report) -> Vec<Change> {
    // A lone problem may be named after the folder that it was checked out in.
    let is_lone = baseline.problems.len() == 1 && report.problems.len() == 1;
    let is_same = |one: &ProblemResult, other: &ProblemResult| is_lone || one.name == other.name;
    let mut changes = Vec::new();
    for now in &report.problems {
        let before = baseline.problems.iter().find(|before| is_same(before, now));
        changes.extend(before.is_none().then(|| change(ChangeKind::New, now)));
        compare_problem(before, now, &mut changes);
    }
    for before in &baseline.problems {
        let is_broken = report
            .errors
            .0
            .iter()
            .any(|error| error.name == before.name);
        if !is_broken && !report.problems.iter().any(|now| is_same(before, now)) {
            changes.push(change(ChangeKind::Gone, before));
        }
    }
    changes.sort_by_key(|change| change.kind);
    changes
}

fn change(kind: ChangeKind, problem: &ProblemResult) -> Change {
    Change {
        kind,
        problem: problem.name.clone(),
        solution: None,
        cases: Vec::new(),
        before: None,
        now: None,
        source_changed: None,
    }
}

fn compare_problem(before: Option<&ProblemResult>, now: &ProblemResult, changes: &mut Vec<Change>) {
    let earlier = before.iter().flat_map(|problem| &problem.solutions);
    let mut unmatched: HashMap<_, _> = earlier.clone().map(|it| (&it.name, it)).collect();
    for solution in &now.solutions {
        let pair = Pair {
            before: unmatched.remove(&solution.name),
            now: solution,
        };
        let kinds = pair.differences().into_iter();
        let kinds = kinds.filter(|(kind, _)| before.is_some() || *kind != ChangeKind::New);
        changes.extend(kinds.map(|(kind, cases)| pair.describe(change(kind, now), &cases)));
    }
    for gone in earlier.filter(|it| unmatched.contains_key(&it.name)) {
        changes.push(Change {
            solution: Some(gone.name.clone()),
            ..change(ChangeKind::Gone, now)
        });
    }
    let Some(before) = before else { return };
    for (kind, with, without) in [
        (ChangeKind::New, now, before),
        (ChangeKind::Gone, before, now),
    ] {
        let known: HashSet<_> = case_names(without).collect();
        let cases: Vec<_> = case_names(with)
            .filter(|name| !known.contains(name))
            .cloned()
            .collect();
        if !cases.is_empty() && !known.is_empty() {
            changes.push(Change {
                cases,
                ..change(kind, now)
            });
        }
    }
}

fn case_names(problem: &ProblemResult) -> impl Iterator<Item = &String> {
    let fullest = problem.solutions.iter().max_by_key(|it| it.cases.len());
    fullest
        .into_iter()
        .flat_map(|it| &it.cases)
        .map(|case| &case.name)
}

/// One solution in both reports.
struct Pair<'a> {
    before: Option<&'a SolutionResult>,
    now: &'a SolutionResult,
}

impl<'a> Pair<'a> {
    /// Each kind of change, with the cases that show it.
    fn differences(&self) -> Vec<(ChangeKind, Vec<&'a CaseResult>)> {
        let now = self.now;
        let failing = now.cases.iter().filter(|case| case_fails(now, case));
        let Some(before) = self.before else {
            // In a survey, a newcomer's failure is only a result.
            let kind = if now.fails_run {
                ChangeKind::NewlyFails
            } else {
                ChangeKind::New
            };
            return vec![(kind, failing.collect())];
        };
        let earlier: HashMap<_, _> = before.cases.iter().map(|case| (&case.name, case)).collect();
        // A solution that failed anyway is not blamed for a case that it never ran.
        let is_news = |case: &&CaseResult| match earlier.get(&case.name) {
            Some(old) if old.verdict != Verdict::Skipped => !case_fails(before, old),
            _ => !fails(before),
        };
        let newly_failing: Vec<_> = failing.filter(is_news).collect();
        let stopped_compiling =
            now.verdict == Verdict::CompileError && before.verdict != now.verdict;
        let mut differences = Vec::new();
        if !newly_failing.is_empty() || stopped_compiling || fails(now) && !fails(before) {
            differences.push((ChangeKind::NewlyFails, newly_failing));
        } else if fails(before) && !fails(now) && now.verdict != Verdict::Skipped {
            differences.push((ChangeKind::NewlyPasses, Vec::new()));
        }
        let is_slower = |case: &&CaseResult| {
            earlier.get(&case.name).is_some_and(|old| {
                [old.verdict, case.verdict] == [Verdict::Accepted; 2]
                    && case.cpu_ms > old.cpu_ms * SLOWER_FACTOR + SLOWER_SLACK_MS
            })
        };
        let mut slower: Vec<_> = now.cases.iter().filter(is_slower).collect();
        slower.sort_by(|one, other| other.cpu_ms.total_cmp(&one.cpu_ms));
        differences.extend((!slower.is_empty()).then_some((ChangeKind::Slower, slower)));
        differences
    }

    fn describe(&self, change: Change, cases: &[&CaseResult]) -> Change {
        let result = |solution: &SolutionResult| {
            let own = cases
                .first()
                .and_then(|first| solution.cases.iter().find(|it| it.name == first.name));
            ComparedResult {
                verdict: own.map_or(solution.verdict, |it| it.verdict),
                cpu_ms: own.map(|it| it.cpu_ms),
            }
        };
        let digests = self
            .before
            .and_then(|it| it.source_digest.as_ref())
            .zip(self.now.source_digest.as_ref());
        Change {
            solution: Some(self.now.name.clone()),
            cases: cases.iter().map(|case| case.name.clone()).collect(),
            before: self.before.map(result),
            now: Some(result(self.now)),
            source_changed: digests.map(|(before, now)| before != now),
            ..change
        }
    }
}

/// A surveyed solution declares nothing, so it is held to AC.
fn fails(solution: &SolutionResult) -> bool {
    solution.fails_run || solution.author.is_some() && is_failure(solution.verdict)
}

fn case_fails(solution: &SolutionResult, case: &CaseResult) -> bool {
    case.unexpected || solution.author.is_some() && !case.advisory && is_failure(case.verdict)
}

fn is_failure(verdict: Verdict) -> bool {
    !matches!(verdict, Verdict::Accepted | Verdict::Skipped)
}
