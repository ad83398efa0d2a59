//! Adds the results of cases up through the tree of groups.

use std::collections::{HashMap, HashSet};

use super::first_failure;
use crate::check::points_for;
use crate::model::{
    Aggregation, Awards, CaseResult, Group, GroupResult, Problem, Quorum, Scope, Verdict, at_most,
    rounded,
};

/// The score of a case or a group.
#[derive(Debug, Clone, Copy)]
pub struct Tally {
    pub score: f64,
    pub max: Option<f64>,
    pub passes: bool,
    verdict: Verdict,
    /// The index of its first case, in case order.
    position: usize,
}

/// The tally of each group whose cases, and those it depends on, were all judged.
#[derive(Default)]
pub struct Scores<'a> {
    root: Option<&'a Group>,
    total: Option<Tally>,
    groups: Vec<(&'a Group, Tally)>,
}

impl<'a> Scores<'a> {
    pub fn of(problem: &'a Problem, cases: &[CaseResult]) -> Self {
        let Some(root) = &problem.scoring else {
            return Self::default();
        };
        let names = cases.iter().map(|case| case.name.clone());
        let mut scorer = Scorer {
            positions: names.zip(0..).collect(),
            cases,
            by_name: root.all().into_iter().map(|it| (&*it.name, it)).collect(),
            all_accepted: HashMap::new(),
            groups: Vec::new(),
        };
        let total = scorer.group(root);
        let groups = scorer.groups;
        Self {
            root: Some(root),
            total,
            groups,
        }
    }

    pub fn total(&self) -> Option<Tally> {
        self.total
    }

    pub fn named_by(&self, scope: &Scope) -> Vec<Tally> {
        let named = self.groups.iter().filter(|(it, _)| scope.names(&it.name));
        named.map(|(_, tally)| *tally).collect()
    }

    /// Describes a group that scored more than it can.
    pub fn excess(&self) -> Option<String> {
        self.groups.iter().find_map(|(group, Tally { score, .. })| {
            let most = group.points.filter(|most| !at_most(*score, *most))?;
            let name = if self.is_root(group) {
                "the problem"
            } else {
                &group.name
            };
            Some(format!("{name} is worth {most}, but adds up to {score}"))
        })
    }

    fn is_root(&self, group: &Group) -> bool {
        self.root.is_some_and(|root| std::ptr::eq(root, group))
    }

    pub fn results(&self) -> Vec<GroupResult> {
        let shown = |group: &Group| !group.cases.is_empty() && !self.is_root(group);
        let groups = self.groups.iter().filter(|(group, _)| shown(group));
        let result = |(group, tally): &(&Group, Tally)| GroupResult {
            name: group.name.clone(),
            verdict: tally.verdict,
            score: tally.score,
            max_score: tally.max,
        };
        groups.map(result).collect()
    }
}

struct Scorer<'a, 'c> {
    cases: &'c [CaseResult],
    positions: HashMap<String, usize>,
    by_name: HashMap<&'a str, &'a Group>,
    /// For groups that others depend on: whether every case is AC, if all were judged.
    all_accepted: HashMap<&'a str, Option<bool>>,
    groups: Vec<(&'a Group, Tally)>,
}

impl<'a> Scorer<'a, '_> {
    fn group(&mut self, group: &'a Group) -> Option<Tally> {
        // Every member is visited, also after one that is not known.
        let mut members: Vec<_> = group.groups.iter().map(|it| self.group(it)).collect();
        members.extend(
            group
                .worths()
                .map(|(name, worth)| self.case(group, name, worth)),
        );
        let mut members: Vec<Tally> = members.into_iter().collect::<Option<_>>()?;
        members.sort_by_key(|member| member.position);
        let mut tally = combine(group, &members);
        if !self.dependencies_pass(group)? {
            (tally.score, tally.passes) = (0.0, false);
        }
        self.groups.push((group, tally));
        Some(tally)
    }

    fn case(&self, group: &Group, name: &str, worth: f64) -> Option<Tally> {
        let position = self.position_if_judged(name)?;
        let case = &self.cases[position];
        let points = (case.verdict == Verdict::Accepted)
            .then(|| points_for(group.awards, worth, case.award));
        let failure_score = group.grader.map_or(0.0, |grader| grader.failure_score);
        let score = points.and_then(Result::ok).unwrap_or(failure_score);
        let unbounded = matches!(group.awards, Awards::Unbounded | Awards::Required);
        Some(Tally {
            score,
            max: (!unbounded).then_some(worth),
            passes: case.verdict == Verdict::Accepted,
            verdict: case.verdict,
            position,
        })
    }

    fn position_if_judged(&self, name: &str) -> Option<usize> {
        let position = *self.positions.get(name)?;
        (self.cases[position].verdict != Verdict::Skipped).then_some(position)
    }

    /// Follows dependencies of dependencies too.
    fn dependencies_pass(&mut self, group: &'a Group) -> Option<bool> {
        let mut open: Vec<_> = group.depends_on.iter().collect();
        let (mut seen, mut pass) = (HashSet::new(), true);
        while let Some(name) = open.pop() {
            if seen.insert(name) {
                let dependency = *self.by_name.get(name.as_str())?;
                pass &= self.is_all_accepted(dependency)?;
                open.extend(&dependency.depends_on);
            }
        }
        Some(pass)
    }

    fn is_all_accepted(&mut self, group: &'a Group) -> Option<bool> {
        if let Some(known) = self.all_accepted.get(&*group.name) {
            return *known;
        }
        let mut names = group.all().into_iter().flat_map(|it| &it.cases);
        let all_accepted = names.try_fold(true, |all_accepted, name| {
            let verdict = self.cases[self.position_if_judged(name)?].verdict;
            Some(all_accepted && verdict == Verdict::Accepted)
        });
        self.all_accepted.insert(&group.name, all_accepted);
        all_accepted
    }
}

/// `members` are in case order.
fn combine(group: &Group, members: &[Tally]) -> Tally {
    let maxima: Option<Vec<_>> = members.iter().map(|member| member.max).collect();
    let derived = maxima.map(|maxima| aggregate(group.aggregation, &maxima));
    let max = group.points.or(derived);

    let grader = group.grader.unwrap_or_default();
    let counted = match members.iter().position(|member| !member.passes) {
        Some(failure) if grader.stops_at_failure => &members[..=failure],
        _ => members,
    };
    let passes = match grader.passes_with {
        Quorum::All => counted.iter().all(|member| member.passes),
        Quorum::Any => counted.is_empty() || counted.iter().any(|member| member.passes),
        Quorum::None => true,
    };
    let full_marks = |member: &Tally| member.max.is_none_or(|max| at_most(max, member.score));
    let score = match group.aggregation {
        Aggregation::AllOrNothing if passes && counted.iter().all(full_marks) => max.unwrap_or(0.0),
        Aggregation::AllOrNothing => 0.0,
        aggregation => {
            let scores: Vec<_> = counted.iter().map(|member| member.score).collect();
            aggregate(aggregation, &scores)
        }
    };
    Tally {
        score: rounded(score),
        max: max.map(rounded),
        passes,
        verdict: first_failure(members.iter().map(|member| member.verdict)),
        position: members.first().map_or(0, |member| member.position),
    }
}

fn aggregate(aggregation: Aggregation, scores: &[f64]) -> f64 {
    let each = scores.iter().copied();
    let score = match aggregation {
        Aggregation::Sum | Aggregation::AllOrNothing => each.reduce(|sum, score| sum + score),
        Aggregation::Average => Some(each.sum::<f64>() / scores.len().max(1) as f64),
        Aggregation::Min => each.reduce(f64::min),
        Aggregation::Max => each.reduce(f64::max),
    };
    score.unwrap_or(0.0)
}
