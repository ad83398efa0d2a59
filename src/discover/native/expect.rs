//! `[expect]`: what a solution declares for each group, or as its score.

use std::collections::{BTreeMap, BTreeSet};

use super::{ProblemConfig, groups, unknown_solution};
use crate::discover::config::{ExpectKeys, Score, Text};
use crate::discover::solutions::VERDICT_FOLDERS;
use crate::discover::suggestions::suggest;
use crate::model::{Diagnostics, Expectation, Problem, Result, Rule, Scope, Solution, Verdict};
use crate::store::paths::is_within;

pub fn read(
    config: &ProblemConfig,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    // When loose files are judged, the problem's own solutions are not loaded.
    if problem.solutions.is_empty() {
        return Ok(());
    }
    let mut declarations = vec![Declaration::default(); problem.solutions.len()];
    let mut tables: Vec<_> = config.keys.expect.iter().collect();
    // A solution's own table comes last, so that it overrides those of globs.
    tables.sort_by_key(|(name, _)| {
        problem
            .solutions
            .iter()
            .any(|it| it.name == *name.get_ref())
    });
    for (name, keys) in tables {
        let named = solutions_named(name.get_ref(), problem);
        if named.is_empty() && !name.get_ref().contains(['*', '?', '[', '{']) {
            return Err(unknown_solution(name, config, problem));
        } else if named.is_empty() {
            (diagnostics.warnings).push(format!("[expect.\"{name}\"] matches no solution"));
        }
        let declaration = Declaration::read(name, keys, config, problem)?;
        for index in named {
            declarations[index]
                .groups
                .extend(declaration.groups.clone());
            declarations[index].score = declaration.score.or(declarations[index].score);
        }
    }
    for (index, declaration) in declarations.into_iter().enumerate() {
        if !declaration.groups.is_empty() || declaration.score.is_some() {
            let expectation = expectation(declaration, &problem.solutions[index], problem);
            problem.solutions[index].expectation = expectation;
        }
    }
    Ok(())
}

/// What the tables that name one solution say of it.
#[derive(Clone, Default)]
struct Declaration<'a> {
    groups: BTreeMap<&'a str, Expectation>,
    score: Option<Score>,
}

impl<'a> Declaration<'a> {
    fn read(
        name: &Text,
        keys: &'a ExpectKeys,
        config: &ProblemConfig,
        problem: &Problem,
    ) -> Result<Self> {
        if keys.score.is_some() && problem.scoring.is_none() {
            let cause = "a score is expected, but no group has points";
            return Err(config.fault(name, cause, "add a [groups.NAME] table"));
        }
        let groups = keys.groups.iter().map(|(group, verdict)| {
            groups::members(group, config, problem)?;
            Ok((group.get_ref().as_str(), of_verdict(verdict, config)?))
        });
        Ok(Self {
            groups: groups.collect::<Result<_>>()?,
            score: keys.score,
        })
    }
}

/// The index of the solution with exactly this name, or else those of all that it matches as a glob.
fn solutions_named(name: &str, problem: &Problem) -> Vec<usize> {
    let names = || {
        problem
            .solutions
            .iter()
            .map(|it| it.name.as_str())
            .enumerate()
    };
    if let Some((index, _)) = names().find(|(_, own)| *own == name) {
        return vec![index];
    }
    let glob = Scope::new(name);
    names()
        .filter(|(_, own)| glob.names(own))
        .map(|(index, _)| index)
        .collect()
}

fn expectation(declaration: Declaration, solution: &Solution, problem: &Problem) -> Expectation {
    let declared = Vec::from_iter(declaration.groups);
    let by_folder = solution
        .name
        .contains('/')
        .then(|| solution.expectation.clone());
    let mut combined = match (by_folder, declaration.score) {
        (Some(by_folder), _) => by_folder,
        (None, Some(_)) => Expectation {
            label: "partial".to_owned(),
            rules: vec![Rule::default()],
        },
        (None, None) => accepted_elsewhere(&declared, problem),
    };
    for (group, expectation) in declared {
        let rules = expectation.rules.into_iter();
        combined.rules.extend(rules.map(|rule| rule.within(group)));
    }
    combined.rules.extend(declaration.score.map(|score| Rule {
        score: Some((score.0, score.1)),
        ..Rule::default()
    }));
    combined
}

fn of_verdict(verdict: &Text, config: &ProblemConfig) -> Result<Expectation> {
    let word = verdict.get_ref();
    let mut folders = VERDICT_FOLDERS.iter();
    let folder = folders.find(|(code, folder)| code.eq_ignore_ascii_case(word) || folder == word);
    let expectation = folder.and_then(|(_, folder)| Expectation::of_folder(folder));
    expectation.ok_or_else(|| {
        let fix = suggest(word, VERDICT_FOLDERS.map(|(code, _)| code));
        config.fault(verdict, format!("unknown verdict `{word}`"), fix)
    })
}

/// Permits each declared failure in its own group, and requires AC on all other cases but the
/// advisory ones.
fn accepted_elsewhere(declared: &[(&str, Expectation)], problem: &Problem) -> Expectation {
    let rules = declared.iter().flat_map(|(_, declared)| &declared.rules);
    let allowed: BTreeSet<Verdict> = rules.flat_map(|rule| rule.permitted.clone()).collect();
    let mut labels = declared.iter().map(|(_, declared)| declared.label.as_str());
    let label = labels.find(|label| *label != "AC").unwrap_or("AC");
    let mut combined = Expectation::of(label, &[], &Vec::from_iter(allowed));
    let advisory: Vec<_> = problem
        .advisory_groups
        .iter()
        .map(Scope::to_string)
        .collect();
    let names = declared.iter().map(|(name, _)| *name);
    let names: Vec<_> = names.chain(advisory.iter().map(String::as_str)).collect();
    let cases = problem.cases.iter();
    let others = cases.filter_map(|case| widest_outside(&case.name, &names));
    let others = others.collect::<BTreeSet<_>>().into_iter();
    (combined.rules).extend(others.map(|scope| Rule::of(&[], &[]).within(scope)));
    combined
}

/// The largest group that contains `case` and shares no case with any of `groups`.
fn widest_outside<'a>(case: &'a str, groups: &[&str]) -> Option<&'a str> {
    let enclosing = case.match_indices('/').map(|(end, _)| &case[..end]);
    let is_disjoint =
        |scope: &str, group: &str| !is_within(scope, group) && !is_within(group, scope);
    (enclosing.chain([case])).find(|scope| groups.iter().all(|group| is_disjoint(scope, group)))
}
