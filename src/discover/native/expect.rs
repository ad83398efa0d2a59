//! `[expect]`: what a solution declares for each group, or as its score.

use std::collections::BTreeSet;

use super::{Settings, groups, unknown_solution};
use crate::discover::config::{ExpectKeys, Text, suggest};
use crate::discover::solutions::VERDICT_FOLDERS;
use crate::model::{Expectation, Problem, Result, Rule, Verdict};
use crate::store::paths::is_within;

pub fn read(settings: &Settings, problem: &mut Problem) -> Result<()> {
    for (name, keys) in &settings.keys.expect {
        let mut solutions = problem.solutions.iter();
        let Some(index) = solutions.position(|solution| solution.name == *name.get_ref()) else {
            // Loose files are judged without the solutions that the settings speak of.
            match problem.solutions.is_empty() {
                true => continue,
                false => return Err(unknown_solution(name, settings, problem)),
            }
        };
        if keys.score.is_some() && problem.scoring.is_none() {
            let cause = "a score is expected, but no group has points";
            return Err(settings.fault(name, cause, "add a [groups.NAME] table"));
        }
        let by_folder = &problem.solutions[index].expectation;
        let by_folder = name.get_ref().contains('/').then(|| by_folder.clone());
        problem.solutions[index].expectation = expectation(keys, by_folder, settings, problem)?;
    }
    Ok(())
}

fn expectation(
    keys: &ExpectKeys,
    by_folder: Option<Expectation>,
    settings: &Settings,
    problem: &Problem,
) -> Result<Expectation> {
    let mut declared = Vec::new();
    for (group, verdict) in &keys.groups {
        groups::members(group, settings, problem)?;
        declared.push((group.get_ref().as_str(), of_verdict(verdict, settings)?));
    }
    let mut whole = match (by_folder, keys.score) {
        (Some(by_folder), _) => by_folder,
        (None, Some(_)) => Expectation {
            label: "partial".to_owned(),
            rules: vec![Rule::default()],
        },
        (None, None) => accepted_elsewhere(&declared, problem),
    };
    for (group, expectation) in declared {
        let rules = expectation.rules.into_iter();
        whole.rules.extend(rules.map(|rule| rule.within(group)));
    }
    whole.rules.extend(keys.score.map(|score| Rule {
        score: Some((score.0, score.1)),
        ..Rule::default()
    }));
    Ok(whole)
}

fn of_verdict(verdict: &Text, settings: &Settings) -> Result<Expectation> {
    let word = verdict.get_ref();
    let mut folders = VERDICT_FOLDERS.iter();
    let folder = folders.find(|(code, folder)| code.eq_ignore_ascii_case(word) || folder == word);
    let expectation = folder.and_then(|(_, folder)| Expectation::of_folder(folder));
    expectation.ok_or_else(|| {
        let fix = suggest(word, VERDICT_FOLDERS.map(|(code, _)| code));
        settings.fault(verdict, format!("unknown verdict `{word}`"), fix)
    })
}

/// Allows the declared failures, in their own groups only.
fn accepted_elsewhere(declared: &[(&str, Expectation)], problem: &Problem) -> Expectation {
    let rules = declared.iter().flat_map(|(_, declared)| &declared.rules);
    let allowed: BTreeSet<Verdict> = rules.flat_map(|rule| rule.permitted.clone()).collect();
    let mut labels = declared.iter().map(|(_, declared)| declared.label.as_str());
    let label = labels.find(|label| *label != "AC").unwrap_or("AC");
    let mut whole = Expectation::of(label, &[], &Vec::from_iter(allowed));
    let names: Vec<_> = declared.iter().map(|(name, _)| *name).collect();
    let cases = problem.cases.iter();
    let others = cases.filter_map(|case| widest_outside(&case.name, &names));
    let others = others.collect::<BTreeSet<_>>().into_iter();
    (whole.rules).extend(others.map(|scope| Rule::of(&[], &[]).within(scope)));
    whole
}

/// The largest group around `case` that shares no case with any of `groups`.
fn widest_outside<'a>(case: &'a str, groups: &[&str]) -> Option<&'a str> {
    let around = case.match_indices('/').map(|(end, _)| &case[..end]);
    let is_apart = |scope: &str, group: &str| !is_within(scope, group) && !is_within(group, scope);
    (around.chain([case])).find(|scope| groups.iter().all(|group| is_apart(scope, group)))
}
