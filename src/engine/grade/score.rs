//! Adds the results of cases up through the tree of groups.

use std::collections::{HashMap, HashSet};

use super::first_failure;
use crate::model::{
    Aggregation, Award, Awards, CaseResult, Group, GroupResult, Problem, Protocol, Quorum, Scope,
    Verdict, Worth,
};

/// What a case or a group came to.
#[derive(Debug, Clone, Copy)]
pub struct Tally {
    pub score: f64,
    pub max: Option<f64>,
    pub passes: bool,
    verdict: Verdict,
    /// Where it starts, in case order.
    position: usize,
}

/// The tally of each group whose cases, and those it depends on, were all judged.
#[derive(Default)]
pub struct Scores<'a> {
    total: Option<Tally>,
    groups: Vec<(&'a Group, Tally)>,
}

impl<'a> Scores<'a> {
    pub fn of(problem: &'a Problem, cases: &mut [CaseResult]) -> Self {
        let Some(root) = &problem.scoring else {
            cases.iter_mut().for_each(pass_or_fail);
            return Self::default();
        };
        let names = cases.iter().map(|case| case.name.clone());
        let mut tools = problem
            .tools
            .checkers
            .iter()
            .chain(&problem.tools.interactor);
        let mut adder = Adder {
            zero_is_wrong: tools.any(|tool| tool.protocol == Protocol::Testlib),
            positions: names.zip(0..).collect(),
            cases,
            by_name: root.all().into_iter().map(|it| (&*it.name, it)).collect(),
            clean: HashMap::new(),
            groups: Vec::new(),
        };
        let total = adder.group(root);
        let groups = adder.groups;
        Self { total, groups }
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
            let name = Some(&*group.name).filter(|name| !name.is_empty());
            let name = name.unwrap_or("the problem");
            Some(format!("{name} is worth {most}, but adds up to {score}"))
        })
    }

    pub fn results(&self) -> Vec<GroupResult> {
        let shown = |group: &Group| !group.cases.is_empty() && !group.name.is_empty();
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

/// Compares scores, forgiving what division and decimal fractions lose.
pub fn at_most(score: f64, bound: f64) -> bool {
    score <= bound || score - bound <= 1e-6
}

struct Adder<'a, 'c> {
    /// Kattis's tools give a verdict beside the score. In testlib, the score is the verdict.
    zero_is_wrong: bool,
    cases: &'c mut [CaseResult],
    positions: HashMap<String, usize>,
    by_name: HashMap<&'a str, &'a Group>,
    /// For groups that others depend on: whether every case is AC, if all were judged.
    clean: HashMap<&'a str, Option<bool>>,
    groups: Vec<(&'a Group, Tally)>,
}

impl<'a> Adder<'a, '_> {
    fn group(&mut self, group: &'a Group) -> Option<Tally> {
        // Every member is visited, also after one that is not known.
        let mut members: Vec<_> = group.groups.iter().map(|it| self.group(it)).collect();
        let even = even_worth(group);
        members.extend((0..group.cases.len()).map(|index| self.case(group, index, even)));
        let mut members: Vec<Tally> = members.into_iter().collect::<Option<_>>()?;
        members.sort_by_key(|member| member.position);
        let mut tally = combine(group, &members);
        if !self.dependencies_pass(group)? {
            (tally.score, tally.passes) = (0.0, false);
        }
        self.groups.push((group, tally));
        Some(tally)
    }

    fn case(&mut self, group: &Group, index: usize, even: f64) -> Option<Tally> {
        let position = self.judged(&group.cases[index])?;
        let case = &mut self.cases[position];
        let worth = match &group.worth {
            Worth::Even => even,
            Worth::Each(worth) => *worth,
            Worth::Listed(worths) => worths.get(index).copied().unwrap_or_default(),
        };
        let mut score = group.grader.map_or(0.0, |grader| grader.failure_score);
        if case.verdict == Verdict::Accepted {
            match awarded(group.awards, worth, case.award) {
                Ok(0.0) if self.zero_is_wrong && worth > 0.0 => case.verdict = Verdict::WrongAnswer,
                Ok(points) => score = points,
                Err(cause) => (case.verdict, case.message) = (Verdict::JudgeError, Some(cause)),
            }
        }
        let unbounded = matches!(group.awards, Awards::Unbounded | Awards::Required);
        Some(Tally {
            score,
            max: (!unbounded).then_some(worth),
            passes: case.verdict == Verdict::Accepted,
            verdict: case.verdict,
            position,
        })
    }

    fn judged(&self, name: &str) -> Option<usize> {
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
                pass &= self.is_clean(dependency)?;
                open.extend(&dependency.depends_on);
            }
        }
        Some(pass)
    }

    fn is_clean(&mut self, group: &'a Group) -> Option<bool> {
        if let Some(known) = self.clean.get(&*group.name) {
            return *known;
        }
        let mut names = group.all().into_iter().flat_map(|it| &it.cases);
        let clean = names.try_fold(true, |clean, name| {
            let verdict = self.cases[self.judged(name)?].verdict;
            Some(clean && verdict == Verdict::Accepted)
        });
        self.clean.insert(&group.name, clean);
        clean
    }
}

fn even_worth(group: &Group) -> f64 {
    let points = group.points.unwrap_or_default();
    if group.aggregation != Aggregation::Sum {
        return points;
    }
    let given: f64 = group.groups.iter().filter_map(|it| it.points).sum();
    (points - given).max(0.0) / group.cases.len().max(1) as f64
}

/// The score of an accepted case, or why its award is impossible.
fn awarded(awards: Awards, worth: f64, award: Option<Award>) -> Result<f64, String> {
    let refuse = |what: &str| Err(format!("the checker gave {what}"));
    let (given, unit, most) = match (awards, award) {
        (Awards::Required, None | Some(Award::Share(_))) => {
            return refuse("no points, which a group without a maximum needs");
        }
        (_, None) => return Ok(worth),
        (Awards::Unbounded | Awards::Required, Some(Award::Points(points))) => {
            let possible = points.is_finite() && (points >= 0.0 || awards == Awards::Unbounded);
            return if possible {
                Ok(points)
            } else {
                refuse(&format!("{points} points"))
            };
        }
        // One checker serves all cases, samples too.
        _ if worth == 0.0 => return Ok(0.0),
        (Awards::Refused, _) => return refuse("a score, but this group only passes or fails"),
        (_, Some(Award::Share(share))) => (share, worth, 1.0),
        (Awards::Percent, Some(Award::Points(percent))) => (percent, worth / 100.0, 100.0),
        (Awards::Points, Some(Award::Points(points))) => (points, 1.0, worth),
    };
    if given >= 0.0 && at_most(given, most) {
        Ok(given.min(most) * unit)
    } else {
        refuse(&format!("{given} out of {}", rounded(most)))
    }
}

/// Without scoring, partly right is wrong, and points have no scale.
fn pass_or_fail(case: &mut CaseResult) {
    match (case.verdict, case.award) {
        (Verdict::Accepted, Some(Award::Share(share))) if share < 1.0 => {
            case.verdict = Verdict::WrongAnswer;
        }
        (Verdict::Accepted, Some(Award::Points(points))) => {
            let cause = format!("the checker gave {points} points, but the problem has no scores");
            (case.verdict, case.message) = (Verdict::JudgeError, Some(cause));
        }
        _ => {}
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
        _ if group.grader.is_some() && !passes => grader.failure_score,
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

/// To nine places, so that seven sevenths of 100 are 100.
fn rounded(score: f64) -> f64 {
    let rounded = (score * 1e9).round() / 1e9;
    // Adding zero turns -0 into 0.
    if score.abs() < 1e6 {
        rounded + 0.0
    } else {
        score
    }
}
