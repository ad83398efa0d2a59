//! `[groups]`: what cases are worth, and which are only advisory.

use std::collections::{BTreeSet, HashSet};

use super::ProblemConfig;
use crate::discover::config::{GroupKeys, Scoring, Text};
use crate::discover::suggestions::suggest;
use crate::model::{Aggregation, Answer, Group, Problem, Result, Scope};
use crate::store::order;
use crate::store::paths::is_within;

pub fn read(config: &ProblemConfig, problem: &mut Problem) -> Result<()> {
    read_advisory(config, problem)?;
    let listed = config.keys.groups.iter().filter(|(_, keys)| !keys.advisory);
    let groups = listed.map(|(name, keys)| group(name, keys, config, problem));
    let mut groups: Vec<_> = groups.collect::<Result<_>>()?;
    refuse_cycles(config)?;
    groups.sort_by(|a, b| order::natural(&a.name, &b.name));
    let mut as_listed: Vec<_> = config.keys.groups.keys().collect();
    as_listed.sort_by_key(|name| name.span().start);
    as_listed.retain(|name| groups.iter().any(|group| group.name == *name.get_ref()));
    if as_listed
        .iter()
        .map(|name| name.get_ref())
        .ne(groups.iter().map(|group| &group.name))
    {
        problem.group_order = as_listed.into_iter().map(Text::to_string).collect();
    }
    problem.scoring = (!groups.is_empty()).then(|| Group {
        groups,
        ..Group::default()
    });
    Ok(())
}

/// The names of the cases in the group `name`. Fails if there are none.
pub fn members(name: &Text, config: &ProblemConfig, problem: &Problem) -> Result<Vec<String>> {
    let cases = || problem.cases.iter().map(|case| &case.name);
    let members = cases().filter(|case| is_within(case, name.get_ref()));
    let members: Vec<_> = members.cloned().collect();
    if members.is_empty() {
        let groups = cases().map(|case| {
            case.rsplit_once('/')
                .map_or(case.as_str(), |(group, _)| group)
        });
        let fix = suggest(name.get_ref(), groups.collect::<BTreeSet<_>>());
        let cause = format!("no case is in the group `{}`", name.get_ref());
        return Err(config.fault(name, cause, fix));
    }
    Ok(members)
}

fn read_advisory(config: &ProblemConfig, problem: &mut Problem) -> Result<()> {
    let advisory = config.keys.groups.iter().filter(|(_, keys)| keys.advisory);
    // Before any fault is found, since `judge add` gives an empty group its first case.
    let scopes = advisory.clone().map(|(name, _)| Scope::new(name.get_ref()));
    problem.advisory_groups = scopes.collect();
    for (name, keys) in advisory {
        members(name, config, problem)?;
        let mut dependencies = config.keys.groups.values().flat_map(|it| &it.depends_on);
        if keys.points != 0.0 || !keys.depends_on.is_empty() || dependencies.any(|it| it == name) {
            let cause = format!("`{name}` is advisory, so it takes no part in the score");
            let fix = "remove its `points`, and any `depends_on` in it or on it";
            return Err(config.fault(name, cause, fix));
        }
        if (problem.cases.iter()).all(|case| problem.is_advisory(&case.name)) {
            let cause = "every case is advisory, so no solution could fail";
            return Err(config.fault(name, cause, "add a case outside this group"));
        }
    }
    Ok(())
}

/// Refuses advisory cases whose answers would come from a solution that may be wrong on them.
pub fn check_advisory_answers(config: &ProblemConfig, problem: &Problem) -> Result<()> {
    let Some((name, reference)) = config
        .keys
        .reference
        .as_ref()
        .zip(problem.reference.as_ref())
    else {
        return Ok(());
    };
    let mut generated = problem
        .cases
        .iter()
        .filter(|case| case.answer == Answer::FromReference);
    match generated
        .find(|case| problem.is_advisory(&case.name) && !problem.can_answer(reference, &case.name))
    {
        Some(case) => Err(config.fault(
            name,
            format!(
                "`{name}` is to answer the advisory case {}, but need not be right on it",
                case.name
            ),
            "hold it to that group under [expect], or name another reference",
        )),
        None => Ok(()),
    }
}

fn group(
    name: &Text,
    keys: &GroupKeys,
    config: &ProblemConfig,
    problem: &Problem,
) -> Result<Group> {
    let listed = || config.keys.groups.keys().map(|key| key.get_ref().as_str());
    let own = name.get_ref();
    if !(keys.points.is_finite() && keys.points >= 0.0) {
        let cause = format!("`{own}` is worth {} points", keys.points);
        return Err(config.fault(name, cause, "give it 0 points or more"));
    }
    let mut advisory = problem.advisory_groups.iter().map(Scope::to_string);
    if let Some(inner) = advisory.find(|other| is_within(other, own)) {
        let cause = format!("`{own}` is scored, but holds the advisory group `{inner}`");
        return Err(config.fault(name, cause, "move the advisory cases out of it"));
    }
    if let Some(outer) = listed().find(|other| other != own && is_within(own, other)) {
        let cause = format!("`{own}` is inside the group `{outer}`, and would score twice");
        return Err(config.fault(name, cause, "list only one of the two"));
    }
    let is_unlisted = |dependency: &&Text| !config.keys.groups.contains_key(*dependency);
    if let Some(dependency) = keys.depends_on.iter().find(is_unlisted) {
        let cause = format!("there is no [groups.{}]", dependency.get_ref());
        let fix = suggest(dependency.get_ref(), listed());
        return Err(config.fault(
            dependency,
            cause,
            format!("add that table, or correct the name: {fix}"),
        ));
    }
    Ok(Group {
        name: own.clone(),
        points: Some(keys.points),
        aggregation: match keys.scoring {
            Scoring::AllOrNothing => Aggregation::AllOrNothing,
            Scoring::Sum => Aggregation::Sum,
            Scoring::Min => Aggregation::Min,
        },
        cases: members(name, config, problem)?,
        depends_on: keys.depends_on.iter().map(Text::to_string).collect(),
        ..Group::default()
    })
}

fn refuse_cycles(config: &ProblemConfig) -> Result<()> {
    let groups = &config.keys.groups;
    for (name, keys) in groups {
        let mut pending: Vec<_> = keys.depends_on.iter().collect();
        let mut seen = HashSet::new();
        while let Some(dependency) = pending.pop() {
            if dependency == name {
                let cause = format!("`{name}` depends on itself");
                return Err(config.fault(dependency, cause, "remove this dependency"));
            }
            if seen.insert(dependency.get_ref()) {
                pending.extend(&groups[dependency].depends_on);
            }
        }
    }
    Ok(())
}
