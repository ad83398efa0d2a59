//! What a solution declares that it will get.

use super::Verdict;

#[derive(Debug, Clone, PartialEq)]
pub struct Expectation {
    /// As reports show it: `AC`, `WA`, `TLE`, `MLE`, `RE`, `rejected`, or a package's own word.
    pub label: String,
    /// All of them must hold.
    pub rules: Vec<Rule>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    /// A group, a case or a glob over case names; `None` is every case.
    pub scope: Option<String>,
    /// Every case in scope gets one of these.
    pub permitted: Vec<Verdict>,
    /// Unless this is empty, some case in scope gets one of these.
    pub required: Vec<Verdict>,
    /// The lowest and highest score of the scope.
    pub score: Option<(f64, f64)>,
}

impl Expectation {
    pub fn accepted() -> Self {
        Self::of("AC", &[], &[])
    }

    /// What a folder of `solutions/` declares, if it is a verdict folder.
    pub fn of_folder(name: &str) -> Option<Self> {
        use Verdict::{MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
        Some(match name {
            "accepted" => Self::accepted(),
            "wrong_answer" => Self::of("WA", &[WrongAnswer], &[]),
            "time_limit_exceeded" => Self::of("TLE", &[TimeLimit], &[]),
            // On a slow machine, either limit can come first.
            "memory_limit_exceeded" => Self::of("MLE", &[MemoryLimit], &[TimeLimit]),
            "run_time_error" => Self::of("RE", &[RuntimeError], &[]),
            "rejected" => Self::of("rejected", &Verdict::FAILURES, &[]),
            _ => return None,
        })
    }

    /// Some case gets one of `required`; the others get those, AC, or one of `tolerated`.
    pub fn of(label: &str, required: &[Verdict], tolerated: &[Verdict]) -> Self {
        let rule = Rule {
            scope: None,
            permitted: [&[Verdict::Accepted], required, tolerated].concat(),
            required: required.to_vec(),
            score: None,
        };
        Self {
            label: label.to_owned(),
            rules: vec![rule],
        }
    }
}
