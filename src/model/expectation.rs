//! What a solution declares that it will get.

use std::fmt;

use glob::{MatchOptions, Pattern};

use super::Verdict;

const BRUTE_FORCE_LABEL: &str = "brute force";

#[derive(Debug, Clone, PartialEq)]
pub struct Expectation {
    /// As reports show it: `AC`, `WA`, `TLE`, `MLE`, `RE`, `rejected`, or a package's own word.
    pub label: String,
    /// All of them must hold.
    pub rules: Vec<Rule>,
}

/// One declaration. The default one asks for nothing.
#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    /// `None` is every case.
    pub scope: Option<Scope>,
    /// Every case in scope gets one of these.
    pub permitted: Vec<Verdict>,
    /// Unless this is empty, some case in scope gets one of these.
    pub required: Vec<Verdict>,
    /// The lowest and highest score of the problem, or of each group that the scope names.
    pub score: Option<(f64, f64)>,
    /// The problem's grader passes the solution, with a score other than this, the best one.
    pub short_of: Option<f64>,
    /// The checker says this about some case in scope.
    pub message: Option<String>,
}

/// A group, a case, or a glob over their names, with `*` and `{a,b}`.
#[derive(Debug, Clone, PartialEq)]
pub struct Scope {
    text: String,
    patterns: Vec<Pattern>,
}

impl Expectation {
    pub fn accepted() -> Self {
        Self::of("AC", &[], &[])
    }

    /// Right wherever it finishes.
    pub fn brute_force() -> Self {
        Self::of(
            BRUTE_FORCE_LABEL,
            &[],
            &[Verdict::TimeLimit, Verdict::MemoryLimit],
        )
    }

    pub fn is_brute_force(&self) -> bool {
        self.label == BRUTE_FORCE_LABEL
    }

    /// For a survey, in which any verdict is a result.
    pub fn anything() -> Self {
        Self {
            label: "any".to_owned(),
            rules: vec![Rule::default()],
        }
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
        Self {
            label: label.to_owned(),
            rules: vec![Rule::of(required, tolerated)],
        }
    }

    /// Whether every case must get AC.
    pub fn is_accepted(&self) -> bool {
        let only_accepts = |rule: &Rule| rule.permitted.iter().all(|&it| it == Verdict::Accepted);
        (self.rules.iter()).any(|rule| rule.scope.is_none() && only_accepts(rule))
    }

    /// Whether `case` may get `verdict`.
    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        let allows = |rule: &Rule| rule.permitted.contains(&verdict) || !rule.covers(case);
        Rule::ANY.contains(&verdict) && self.rules.iter().all(allows)
    }

    /// Whether some rule is about a group that holds `case`.
    pub fn names_group_of(&self, case: &str) -> bool {
        let mut scopes = self.rules.iter().flat_map(|rule| &rule.scope);
        scopes.any(|scope| scope.covers(case))
    }

    /// Whether it may fail by time or memory, so that its verdicts depend on the machine.
    pub fn is_machine_dependent(&self) -> bool {
        [Verdict::TimeLimit, Verdict::MemoryLimit]
            .iter()
            .any(|verdict| {
                let mut everywhere = self.rules.iter().filter(|rule| rule.scope.is_none());
                everywhere.all(|rule| rule.permitted.contains(verdict))
            })
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            scope: None,
            permitted: Self::ANY.to_vec(),
            required: Vec::new(),
            score: None,
            short_of: None,
            message: None,
        }
    }
}

impl Rule {
    /// All that a solution can declare for a case.
    pub const ANY: [Verdict; 6] = [
        Verdict::Accepted,
        Verdict::WrongAnswer,
        Verdict::TimeLimit,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
        Verdict::RuntimeError,
    ];

    /// Some case gets one of `required`; the others get those, AC, or one of `tolerated`.
    pub fn of(required: &[Verdict], tolerated: &[Verdict]) -> Self {
        Self {
            permitted: [&[Verdict::Accepted], required, tolerated].concat(),
            required: required.to_vec(),
            ..Self::default()
        }
    }

    /// The same rule, for the cases of `scope` only.
    pub fn within(self, scope: &str) -> Self {
        Self {
            scope: Some(Scope::new(scope)),
            ..self
        }
    }

    pub fn covers(&self, case: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.covers(case))
    }
}

impl Scope {
    /// Braces multiply; past this many spellings, they are left as text.
    const MOST_SPELLINGS: usize = 4096;

    pub fn new(text: &str) -> Self {
        let text = text.trim_end_matches('/');
        let spellings = Self::spellings(text).unwrap_or_default();
        let patterns = spellings.iter().filter_map(|text| Pattern::new(text).ok());
        Self {
            text: text.to_owned(),
            patterns: patterns.collect(),
        }
    }

    /// Whether it matches `name` itself.
    pub fn names(&self, name: &str) -> bool {
        let options = MatchOptions {
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        let matches = |pattern: &Pattern| pattern.matches_with(name, options);
        self.text == name || self.patterns.iter().any(matches)
    }

    /// Whether it matches `name` or a folder above it.
    pub fn covers(&self, name: &str) -> bool {
        let mut parents = name.match_indices('/').map(|(end, _)| &name[..end]);
        self.names(name) || parents.any(|parent| self.names(parent))
    }

    fn spellings(text: &str) -> Option<Vec<String>> {
        let (mut open, mut done) = (vec![text.to_owned()], Vec::new());
        for _ in 0..Self::MOST_SPELLINGS {
            let Some(text) = open.pop() else {
                return Some(done);
            };
            let innermost = text.split_once('}').and_then(|(start, after)| {
                let (before, choices) = start.rsplit_once('{')?;
                Some((before, choices, after))
            });
            match innermost {
                Some((before, choices, after)) => {
                    let choices = choices.split(',').map(str::trim);
                    open.extend(choices.map(|choice| [before, choice, after].concat()));
                }
                None => done.push(text),
            }
        }
        None
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_scope_covers_what_it_names_and_all_below() {
        for (scope, name, covered) in [
            ("secret", "secret/a/1", true),
            ("secret/", "secret/1", true),
            ("secret/a", "secret/ab/1", false),
            ("secret/*-easy", "secret/01-easy", true),
            ("*-easy", "secret/01-easy", false),
            ("*/{a, b{1,2}}.py", "accepted/b2.py", true),
            ("*/{a,b{1,2}}.py", "accepted/b.py", false),
            ("n[1]", "n[1]/case", true),
        ] {
            assert_eq!(Scope::new(scope).covers(name), covered, "{scope} {name}");
        }
    }

    #[test]
    fn every_rule_that_covers_a_case_must_permit_its_verdict() {
        let mut slow = Expectation::of_folder("time_limit_exceeded").unwrap();
        slow.rules.push(Rule::of(&[], &[]).within("small"));
        assert!(slow.permits("large/1", Verdict::TimeLimit));
        assert!(!slow.permits("small/1", Verdict::TimeLimit));
        assert!(!slow.permits("large/1", Verdict::WrongAnswer));
        assert!(!slow.permits("large/1", Verdict::JudgeError));
    }

    #[test]
    fn only_time_and_memory_depend_on_the_machine() {
        let depends = |folder| {
            Expectation::of_folder(folder)
                .unwrap()
                .is_machine_dependent()
        };
        assert!(depends("time_limit_exceeded") && depends("memory_limit_exceeded"));
        assert!(depends("rejected"));
        assert!(!depends("accepted") && !depends("wrong_answer") && !depends("run_time_error"));
    }

    proptest! {
        #![proptest_config(crate::model::seeded(64))]

        #[test]
        fn any_text_is_a_scope_that_covers_itself(text in "[ab*{},\\[\\]]{1,24}") {
            let below = format!("{text}/1");
            prop_assert!(Scope::new(&text).covers(&below));
        }
    }
}
