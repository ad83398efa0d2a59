//! `[groups]`: what cases are worth.

use std::collections::{BTreeSet, HashSet};

use super::Settings;
use crate::discover::config::{GroupKeys, Scoring, Text, suggest};
use crate::model::{Aggregation, Group, Problem, Result};
use crate::store::order;
use crate::store::paths::is_within;

pub fn read(settings: &Settings, problem: &mut Problem) -> Result<()> {
    let listed = settings.keys.groups.iter();
    let groups = listed.map(|(name, keys)| group(name, keys, settings, problem));
    let mut groups: Vec<_> = groups.collect::<Result<_>>()?;
    refuse_cycles(settings)?;
    groups.sort_by(|a, b| order::natural(&a.name, &b.name));
    problem.scoring = (!groups.is_empty()).then(|| Group {
        groups,
        ..Group::default()
    });
    Ok(())
}

/// The names of the cases in the group `name`, of which there must be some.
pub fn members(name: &Text, settings: &Settings, problem: &Problem) -> Result<Vec<String>> {
    let cases = || problem.cases.iter().map(|case| &case.name);
    let members = cases().filter(|case| is_within(case, name.get_ref()));
    let members: Vec<_> = members.cloned().collect();
    if members.is_empty() {
        let groups = cases().map(|case| case.rsplit_once('/').map_or(case.as_str(), |it| it.0));
        let fix = suggest(name.get_ref(), groups.collect::<BTreeSet<_>>());
        let cause = format!("no case is in the group `{}`", name.get_ref());
        return Err(settings.fault(name, cause, fix));
    }
    Ok(members)
}

fn group(name: &Text, keys: &GroupKeys, settings: &Settings, problem: &Problem) -> Result<Group> {
    let listed = || settings.keys.groups.keys().map(|it| it.get_ref().as_str());
    let own = name.get_ref();
    if !(keys.points.is_finite() && keys.points >= 0.0) {
        let cause = format!("`{own}` is worth {} points", keys.points);
        return Err(settings.fault(name, cause, "give it 0 points or more"));
    }
    if let Some(outer) = listed().find(|other| other != own && is_within(own, other)) {
        let cause = format!("`{own}` lies inside the group `{outer}`, and would score twice");
        return Err(settings.fault(name, cause, "list only one of the two"));
    }
    let is_unlisted = |needed: &&Text| !settings.keys.groups.contains_key(*needed);
    if let Some(needed) = keys.depends_on.iter().find(is_unlisted) {
        let cause = format!("there is no [groups.{}]", needed.get_ref());
        let fix = suggest(needed.get_ref(), listed());
        return Err(settings.fault(needed, cause, format!("list it, or: {fix}")));
    }
    Ok(Group {
        name: own.clone(),
        points: Some(keys.points),
        aggregation: match keys.scoring {
            Scoring::AllOrNothing => Aggregation::AllOrNothing,
            Scoring::Sum => Aggregation::Sum,
            Scoring::Min => Aggregation::Min,
        },
        cases: members(name, settings, problem)?,
        depends_on: keys.depends_on.iter().map(Text::to_string).collect(),
        ..Group::default()
    })
}

fn refuse_cycles(settings: &Settings) -> Result<()> {
    let groups = &settings.keys.groups;
    for (name, keys) in groups {
        let mut open: Vec<_> = keys.depends_on.iter().collect();
        let mut seen = HashSet::new();
        while let Some(needed) = open.pop() {
            if needed == name {
                let cause = format!("`{name}` depends on itself");
                return Err(settings.fault(needed, cause, "remove this dependency"));
            }
            if seen.insert(needed.get_ref()) {
                open.extend(&groups[needed].depends_on);
            }
        }
    }
    Ok(())
}
