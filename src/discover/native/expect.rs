//! `[expect]`: what a solution declares for each group, or as its score.

use std::collections::BTreeSet;

use super::{ProblemConfig, groups, unknown_solution};
use crate::discover::config::{ExpectKeys, Text};
use crate::discover::solutions::VERDICT_FOLDERS;
use crate::discover::suggestions::suggest;
use crate::model::{Expectation, Problem, Result, Rule, Verdict};
use crate::store::paths::is_within;

pub fn read(config: &ProblemConfig, problem: &mut Problem) -> Result<()> {
    for (name, keys) in &config.keys.expect {
        let mut solutions = problem.solutions.iter();
        let Some(index) = solutions.position(|solution| solution.name == *name.get_ref()) else {
            // When loose files are judged, the problem's own solutions are not loaded.
            match problem.solutions.is_empty() {
                true => continue,
                false => return Err(unknown_solution(name, config, problem)),
            }
        };
        if keys.score.is_some() && problem.scoring.is_none() {
            let cause = "a score is expected, but no group has points";
            return Err(config.fault(name, cause, "add a [groups.NAME] table"));
        }
        let by_folder = &problem.solutions[index].expectation;
        let by_folder = name.get_ref().contains('/').then(|| by_folder.clone());
        problem.solutions[index].expectation = expectation(keys, by_folder, config, problem)?;
    }
    Ok(())
}

fn expectation(
    keys: &ExpectKeys,
    by_folder: Option<Expectation>,
    config: &ProblemConfig,
    problem: &Problem,
) -> Result<Expectation> {
    let mut declared = Vec::new();
    for (group, verdict) in &keys.groups {
        groups::members(group, config, problem)?;
        declared.push((group.get_ref().as_str(), of_verdict(verdict, config)?));
    }
    let mut combined = match (by_folder, keys.score) {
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
    combined.rules.extend(keys.score.map(|score| Rule {
        score: Some((score.0, score.1)),
        ..Rule::default()
    }));
    Ok(combined)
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

/// Permits each declared failure in its own group, and requires AC on all other cases.
fn accepted_elsewhere(declared: &[(&str, Expectation)], problem: &Problem) -> Expectation {
    let rules = declared.iter().flat_map(|(_, declared)| &declared.rules);
    let allowed: BTreeSet<Verdict> = rules.flat_map(|rule| rule.permitted.clone()).collect();
    let mut labels = declared.iter().map(|(_, declared)| declared.label.as_str());
    let label = labels.find(|label| *label != "AC").unwrap_or("AC");
    let mut combined = Expectation::of(label, &[], &Vec::from_iter(allowed));
    let names: Vec<_> = declared.iter().map(|(name, _)| *name).collect();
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
