//! Sorts the cases into the folders of `data/`.
//!
//! The format has one level of groups, and the cases of a group are all worth the same. So a folder
//! holds a scored group, or those of its cases that have one worth, or else a top folder of cases.

use std::collections::HashMap;

use super::{Contents, ExportedCase, names};
use crate::model::{Aggregation, Group};
use crate::store::order::is_sample;
use crate::store::paths::is_within;

pub const SAMPLE: &str = "sample";
pub const SECRET: &str = "secret";

#[derive(Clone)]
pub struct Folder<'a> {
    /// Under `data/`.
    pub path: String,
    /// The scored group of its cases, and what each is worth there.
    pub group: Option<(&'a Group, f64)>,
    pub points: f64,
    /// `AllOrNothing`, `Sum` or `Min`.
    pub aggregation: Aggregation,
    /// Each with its name in the folder.
    pub cases: Vec<(String, &'a ExportedCase<'a>)>,
    /// The folders that must pass for this one to score.
    pub requires: Vec<String>,
}

/// What the cases of one folder have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Sample,
    /// A group's name, and the bits of a case's worth if the group is summed.
    Scored(&'a str, Option<u64>),
    Unscored(&'a str),
}

pub fn arrange<'a>(contents: &'a Contents<'a>) -> Vec<Folder<'a>> {
    let problem = contents.problem;
    let groups: Vec<_> = problem.scoring.iter().flat_map(Group::all).collect();
    let mut worths = HashMap::new();
    for &group in &groups {
        worths.extend(group.worths().map(|(case, worth)| (case, (group, worth))));
    }
    let (mut keys, mut members) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for case in &contents.cases {
        let name = case.definition.name.as_str();
        if !problem.is_advisory(name) {
            let key = Key::of(name, worths.get(name).copied());
            keys.extend((!members.contains_key(&key)).then_some(key));
            members.entry(key).or_default().push(case);
        }
    }
    let folder = |path: String, key: Key| {
        let group = worths.get(members[&key][0].definition.name.as_str());
        Folder::new(path, key.name(), group.copied(), &members[&key])
    };
    keys.retain(|key| *key != Key::Sample);
    // The format lets a group require only earlier ones.
    if !contents.is_legacy() {
        keys.sort_by_cached_key(|key| dependencies(key.name(), &groups).len());
    }
    let samples = members
        .get(&Key::Sample)
        .map(|_| folder(SAMPLE.to_owned(), Key::Sample));
    let mut folders = Vec::from_iter(samples);
    match keys[..] {
        // A package must have secret cases.
        [] => folders.push(folder(SECRET.to_owned(), Key::Sample)),
        [key @ Key::Unscored("")] => folders.push(folder(SECRET.to_owned(), key)),
        _ => {
            let names = keys
                .iter()
                .map(|key| Some(key.name()).filter(|it| !it.is_empty()));
            let names = names::in_order(names.map(|name| name.unwrap_or("other")));
            let named = names.iter().zip(&keys);
            folders.extend(named.map(|(name, key)| folder(format!("{SECRET}/{name}"), *key)));
        }
    }
    for index in 0..folders.len() {
        folders[index].requires = required(&folders[index], &folders, &groups);
    }
    match contents.is_legacy() {
        true => with_requirements_copied(&folders),
        false => folders,
    }
}

impl<'a> Key<'a> {
    fn of(case: &'a str, group: Option<(&'a Group, f64)>) -> Self {
        let is_free =
            |(group, worth): (&Group, f64)| worth == 0.0 && group.points.unwrap_or(0.0) == 0.0;
        match group {
            _ if is_sample(case) && group.is_none_or(is_free) => Self::Sample,
            Some((group, worth)) => {
                let is_summed = group.aggregation == Aggregation::Sum;
                Self::Scored(&group.name, is_summed.then_some(worth.to_bits()))
            }
            None => Self::Unscored(case.split_once('/').map_or("", |(top, _)| top)),
        }
    }

    fn name(self) -> &'a str {
        match self {
            Self::Sample => SAMPLE,
            Self::Scored(name, _) | Self::Unscored(name) => name,
        }
    }
}

impl<'a> Folder<'a> {
    fn new(
        path: String,
        prefix: &str,
        group: Option<(&'a Group, f64)>,
        cases: &[&'a ExportedCase<'a>],
    ) -> Self {
        let (points, aggregation) = match group {
            Some((group, worth)) if group.aggregation == Aggregation::Sum => {
                (worth * cases.len() as f64, Aggregation::Sum)
            }
            Some((group, _)) => {
                let total = || group.worths().map(|(_, worth)| worth).sum();
                (group.points.unwrap_or_else(total), group.aggregation)
            }
            None => (0.0, Aggregation::AllOrNothing),
        };
        let prefix = format!("{prefix}/");
        let names = cases.iter().map(|case| case.definition.name.as_str());
        let names = names::in_order(names.map(|name| name.strip_prefix(&prefix).unwrap_or(name)));
        Self {
            path,
            group,
            points: crate::model::rounded(points),
            aggregation,
            cases: names.into_iter().zip(cases.iter().copied()).collect(),
            requires: Vec::new(),
        }
    }

    /// The names that its cases have in the problem.
    pub fn case_names(&self) -> impl Iterator<Item = &str> {
        self.cases
            .iter()
            .map(|(_, case)| case.definition.name.as_str())
    }

    pub fn lies_in(&self, group: &str) -> bool {
        self.case_names().all(|case| is_within(case, group))
    }

    /// The path of the group that it is, or that it is part of.
    pub fn top(&self) -> &str {
        let end = self.path.match_indices('/').nth(1);
        end.map_or(self.path.as_str(), |(end, _)| &self.path[..end])
    }
}

/// The names of the groups that `group` depends on, and of those that they depend on.
fn dependencies<'a>(group: &'a str, groups: &[&'a Group]) -> Vec<&'a str> {
    let (mut open, mut names) = (vec![group], Vec::new());
    while let Some(name) = open.pop() {
        let named = groups.iter().filter(|group| group.name == name);
        for needed in named.flat_map(|group| &group.depends_on) {
            if !names.contains(&needed.as_str()) {
                names.push(needed.as_str());
                open.push(needed);
            }
        }
    }
    names
}

fn required(folder: &Folder, folders: &[Folder], groups: &[&Group]) -> Vec<String> {
    let names = folder
        .group
        .map_or(Vec::new(), |(it, _)| dependencies(&it.name, groups));
    let is_required = |other: &&Folder| {
        other
            .group
            .is_some_and(|(it, _)| names.contains(&it.name.as_str()))
    };
    let required = folders.iter().filter(is_required);
    required.map(|other| other.path.clone()).collect()
}

/// The legacy format has no dependencies. A group that has some becomes a copy of each, and then its
/// own cases; it scores the least of these.
fn with_requirements_copied<'a>(folders: &[Folder<'a>]) -> Vec<Folder<'a>> {
    let mut copied = Vec::new();
    for folder in folders {
        if folder.requires.is_empty() || folder.path == SAMPLE {
            copied.push(folder.clone());
            continue;
        }
        let required = folders
            .iter()
            .filter(|it| folder.requires.contains(&it.path));
        copied.extend(required.map(|other| Folder {
            path: format!("{}/needs-{}", folder.path, names::portable(&other.path)),
            points: folder.points,
            aggregation: Aggregation::AllOrNothing,
            ..other.clone()
        }));
        copied.push(Folder {
            path: format!("{}/own", folder.path),
            ..folder.clone()
        });
    }
    copied
}
