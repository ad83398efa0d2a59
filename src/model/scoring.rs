//! How verdicts add up to points.

/// A group of cases. The root holds the whole problem.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Group {
    pub name: String,
    /// The most it can score. Left out, that follows from its cases and groups.
    pub points: Option<f64>,
    pub aggregation: Aggregation,
    /// The names of its own cases, whether or not they are selected.
    pub cases: Vec<String>,
    pub groups: Vec<Group>,
    /// Groups that must get AC on every case for this one to score.
    pub depends_on: Vec<String>,
    pub worth: Worth,
    pub awards: Awards,
    pub grader: Option<Grader>,
}

/// How the scores of a group's cases and groups become its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Aggregation {
    /// All of its points if every member has full marks, else none.
    AllOrNothing,
    #[default]
    Sum,
    Min,
    Max,
    Average,
}

/// What each of a group's own cases scores when it is accepted.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Worth {
    /// An equal part of the group's points where they are summed; otherwise all of them.
    #[default]
    Even,
    Each(f64),
    /// In the order of [`Group::cases`].
    Listed(Vec<f64>),
}

/// What a group makes of a checker's [`Award`]. One that it cannot take is a JE.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub enum Awards {
    /// Points count as they are, up to the worth of the case.
    #[default]
    Points,
    /// Points are a percentage of the worth of the case.
    Percent,
    /// Any number of points may replace the worth of the case.
    Unbounded,
    /// As `Unbounded`, and every accepted case must get some.
    Required,
    Refused,
}

/// The default grader of legacy Kattis packages. As in problemtools, a group that does not
/// pass still has the score of its members.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Grader {
    pub passes_with: Quorum,
    /// Whether the members after the first failing one are left out.
    pub stops_at_failure: bool,
    /// The score of a case that fails.
    pub failure_score: f64,
}

/// How many of a group's members must pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Quorum {
    #[default]
    All,
    Any,
    None,
}

/// What a checker awards to one case.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Award {
    /// testlib's `quitp`, or Kattis's `score.txt`. The problem's scoring says what it is worth.
    Points(f64),
    /// From 0 to 1: testlib's `_pc(n)` as a percentage, or Kattis's `score_multiplier.txt`.
    Share(f64),
}

impl Group {
    /// This group and all those within it, parents first.
    pub fn all(&self) -> Vec<&Self> {
        let within = self.groups.iter().flat_map(Self::all);
        std::iter::once(self).chain(within).collect()
    }

    /// Each of its own cases, with what that scores when it is accepted.
    pub fn worths(&self) -> impl Iterator<Item = (&str, f64)> {
        let even = self.even_worth();
        self.cases.iter().enumerate().map(move |(index, case)| {
            let worth = match &self.worth {
                Worth::Even => even,
                Worth::Each(worth) => *worth,
                Worth::Listed(worths) => worths.get(index).copied().unwrap_or_default(),
            };
            (case.as_str(), worth)
        })
    }

    fn even_worth(&self) -> f64 {
        let points = self.points.unwrap_or_default();
        if self.aggregation != Aggregation::Sum {
            return points;
        }
        let given: f64 = self.groups.iter().filter_map(|group| group.points).sum();
        (points - given).max(0.0) / self.cases.len().max(1) as f64
    }
}

/// Compares scores, forgiving what division and decimal fractions lose.
pub fn at_most(score: f64, bound: f64) -> bool {
    score <= bound || score - bound <= 1e-6
}

/// To nine places, so that seven sevenths of 100 are 100.
pub fn rounded(score: f64) -> f64 {
    let rounded = (score * 1e9).round() / 1e9;
    // Adding zero turns -0 into 0.
    if score.abs() < 1e6 {
        rounded + 0.0
    } else {
        score
    }
}
