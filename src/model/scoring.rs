//! How verdicts add up to points.

/// A group of cases. The root holds the whole problem.
#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    pub name: String,
    pub points: Option<f64>,
    pub aggregation: Aggregation,
    /// The names of its own cases.
    pub cases: Vec<String>,
    pub groups: Vec<Group>,
    /// Groups that must pass for this one to score.
    pub depends_on: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aggregation {
    AllOrNothing,
    Sum,
    Min,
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
