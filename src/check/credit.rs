//! What a checker's partial credit means for the verdict of a case.

use std::collections::HashMap;

use serde::Serialize;

use super::Ruling;
use crate::model::{Award, Awards, Problem, Protocol, Verdict, at_most, rounded};

/// The rule for one case.
#[derive(Debug, Clone, Serialize)]
pub enum Credit {
    /// The problem has no scores, so partly right is wrong.
    PassOrFail,
    Scored {
        /// How each group that holds the case takes awards, and what the case is worth there.
        scales: Vec<(Awards, f64)>,
        /// Kattis's tools give a verdict beside the score. In testlib, the score is the verdict.
        zero_is_wrong: bool,
    },
}

/// The rule for every case of a problem.
#[derive(Debug)]
pub struct Credits {
    by_case: HashMap<String, Credit>,
    /// For an input that is in no scored group.
    pub ungrouped: Credit,
}

impl Credits {
    pub fn of(problem: &Problem) -> Self {
        let Some(root) = &problem.scoring else {
            return Self {
                by_case: HashMap::new(),
                ungrouped: Credit::PassOrFail,
            };
        };

        let zero_is_wrong = problem
            .tools
            .judges()
            .any(|tool| tool.protocol == Protocol::Testlib);
        let mut scales = HashMap::<_, Vec<_>>::new();
        for group in root.all() {
            for (case, worth) in group.worths() {
                scales
                    .entry(case.to_owned())
                    .or_default()
                    .push((group.awards, worth));
            }
        }
        let scored = |scales| Credit::Scored {
            scales,
            zero_is_wrong,
        };
        Self {
            by_case: scales
                .into_iter()
                .map(|(case, scales)| (case, scored(scales)))
                .collect(),
            ungrouped: scored(Vec::new()),
        }
    }

    pub fn for_case(&self, name: &str) -> &Credit {
        self.by_case.get(name).unwrap_or(&self.ungrouped)
    }
}

impl Credit {
    /// The final ruling: WA for too little credit, and JE for an award that the case cannot take.
    pub fn resolve(&self, ruling: Ruling) -> Ruling {
        if !ruling.is_accepted() {
            return ruling;
        }
        match self.is_enough(ruling.award) {
            Ok(true) => ruling,
            Ok(false) => Ruling {
                verdict: Verdict::WrongAnswer,
                ..ruling
            },
            Err(cause) => Ruling {
                verdict: Verdict::JudgeError,
                message: Some(cause),
                ..ruling
            },
        }
    }

    fn is_enough(&self, award: Option<Award>) -> Result<bool, String> {
        match (self, award) {
            (Self::PassOrFail, None) => Ok(true),
            (Self::PassOrFail, Some(Award::Share(share))) => Ok(share >= 1.0),
            (Self::PassOrFail, Some(Award::Points(points))) => Err(format!(
                "the checker gave {points} points, but the problem has no scores"
            )),
            (
                Self::Scored {
                    scales,
                    zero_is_wrong,
                },
                _,
            ) => {
                let mut is_zero = scales.is_empty()
                    && matches!(award, Some(Award::Share(0.0) | Award::Points(0.0)));
                for &(awards, worth) in scales {
                    is_zero |= points_for(awards, worth, award)? == 0.0 && worth > 0.0;
                }
                Ok(!(is_zero && *zero_is_wrong))
            }
        }
    }
}

/// The score of an accepted case, or why its award is impossible.
pub fn points_for(awards: Awards, worth: f64, award: Option<Award>) -> Result<f64, String> {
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
