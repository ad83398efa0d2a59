//! When an output counts as equal to the answer, and how it differs when it does not.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    /// Under a signature: the lists inside the answer may each come in any order.
    pub any_inner_order: bool,
    /// An output that differs from the answer may be right too, and a failure says so.
    pub several_answers: bool,
    /// Whether the answer's integers are exempt from the tolerance. If this is left open they are
    /// not, but an output that passes with another integer is reported.
    pub exact_integers: Option<bool>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Each line has the same tokens.
    #[default]
    Lines,
    /// The tokens are the same, whatever the layout.
    Tokens,
    /// The bytes are the same.
    Exact,
    /// As `Lines`, in any order of lines.
    AnyOrder,
    /// The tokens are the same, and so is every blank between them. Kattis packages ask for it.
    #[serde(skip_deserializing)]
    Spacing,
}

/// Two numbers are equal when either bound is met.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Tolerance {
    pub absolute: f64,
    /// As a share of the answer's size.
    pub relative: f64,
}

impl Tolerance {
    pub fn either(bound: f64) -> Self {
        Self {
            absolute: bound,
            relative: bound,
        }
    }

    pub fn admits(self, expected: f64, actual: f64) -> bool {
        let bound = self.absolute.max(self.relative * expected.abs());
        // 0.500001 is within 1e-6 of 0.5, although the nearest doubles are a hair further apart.
        let rounding = f64::EPSILON * expected.abs().max(actual.abs());
        (expected - actual).abs() <= bound + rounding.min(bound / 1024.0)
    }
}

/// The first place where an output departs from the answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// The line of the output, from 1.
    pub line: u64,
    /// The token in that line, from 1.
    pub token: u64,
    /// `None` where the text has ended.
    pub expected: Option<Snippet>,
    pub actual: Option<Snippet>,
    /// How many later lines differ too.
    pub more_lines: u64,
    pub hint: Option<Hint>,
}

/// A short stretch of one line, cut around the token that differs. Bytes that are not UTF-8
/// are written `\xFF`; blanks and control characters are kept for the report to show.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Snippet {
    pub before: String,
    /// Empty where the line has ended.
    pub token: String,
    pub after: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    NoOutput,
    OnlyLayout,
    OnlyLetterCase,
    OnlyRounding,
    OnlyOrder,
    OnlyInnerOrder,
    SeveralAnswers,
}
