//! What a statement promises where it introduces the arguments, as in "given a sorted array", and
//! does not repeat under `Constraints`. Right solutions rely on it.

use super::{StatedRule, pattern, prose};
use crate::model::{Parameter, Signature, Type};

/// From "given" to the end of the sentence, or to where the task starts.
const GIVEN: &str = r"\b[Gg]iven\b(.*?)(?:[.:] |\.?$|\b(?:return|find|remove|delete|convert|create|split|rearrange|want|task|need|if|such that)\b)";

#[derive(Clone, Copy)]
enum Promise {
    Sorted,
    Distinct,
    SearchTree,
    Binary,
    /// A shape that no rule can state.
    Other,
}

impl Promise {
    const ALL: [Self; 5] = [
        Self::Sorted,
        Self::Distinct,
        Self::SearchTree,
        Self::Binary,
        Self::Other,
    ];

    /// How the prose makes the promise.
    fn wording(self) -> &'static str {
        match self {
            Self::Sorted => {
                r"\b(?:a|two|three) sorted (?:\w+ ){0,2}(?:array|list)|\bsorted in [\w -]{1,30} order"
            }
            Self::Distinct => {
                r"\b(?:of|contains|containing) (?:n )?(?:distinct|unique) (?:positive )?(?:integers|numbers|elements|strings)|\b(?:distinct|unique) (?:integer )?array"
            }
            Self::SearchTree => r"(?i)\b(?:a|two) binary search tree",
            Self::Binary => r"\bbinary (?:array|matrix|grid|string)",
            Self::Other => r"\b(?:complete|perfect|full) binary tree|\bnon-overlapping",
        }
    }

    /// The words of a rule that says the same, or says it more exactly.
    fn topic(self) -> &'static str {
        match self {
            Self::Sorted => "sorted|creasing|scending",
            Self::Distinct => "distinct|unique|duplicate|different|permutation",
            Self::SearchTree => r"\b(?:is|be|are) (?:an? |valid |binary )*(?:search tree|BST)",
            Self::Binary => r"\] (?:is|<|==)|\], |consist|contain|binary|either|only",
            Self::Other => "complete|perfect|full|overlap",
        }
    }

    fn applies_to(self, kind: &Type) -> bool {
        match self {
            Self::Sorted | Self::Distinct => matches!(kind, Type::Array(_) | Type::ListNode),
            Self::SearchTree => *kind == Type::TreeNode,
            Self::Other => false,
            Self::Binary => kind.nesting() > 0 || *kind == Type::String,
        }
    }

    fn rule(self, name: &str, clause: &str) -> String {
        match self {
            Self::Sorted => {
                match pattern(r"sorted in (?:an? )?([\w -]+? order)").captures(clause) {
                    Some(order) => format!("{name} is sorted in {}", &order[1]),
                    None => format!("{name} is sorted"),
                }
            }
            Self::Distinct => format!("All values of {name} are distinct"),
            Self::SearchTree => format!("{name} is a binary search tree"),
            Self::Binary if clause.contains("binary string") => {
                format!("{name} is a binary string")
            }
            Self::Binary => format!("{name} is a binary array"),
            Self::Other => unreachable!("it applies to no argument"),
        }
    }

    /// A rule for each argument that `clause` makes the promise about. If it is unclear which those
    /// are, the clause itself becomes a `?` line.
    fn rules(self, clause: &str, signature: &Signature) -> Vec<StatedRule> {
        let parameters = signature.parameters.iter();
        let candidates: Vec<_> = parameters
            .filter(|it| self.applies_to(&it.written_type()))
            .collect();
        let is_named = |parameter: &&Parameter| prose::has_word(clause, &parameter.name);
        let named: Vec<_> = candidates.iter().copied().filter(is_named).collect();
        let subjects = if named.is_empty() { candidates } else { named };
        let is_plural = pattern(r"\b(?:arrays|lists|trees|binary strings)\b").is_match(clause);
        let may_mean_rows =
            !matches!(self, Self::Binary) && subjects.iter().any(|it| it.kind.nesting() > 1);
        if matches!(self, Self::Other) || subjects.len() > 1 && !is_plural || may_mean_rows {
            return vec![StatedRule {
                text: format!("Given {}", clause.trim_matches([' ', ','])),
                doubt: Some("only the prose says this".to_owned()),
            }];
        }
        let rules = subjects.iter().map(|it| self.rule(&it.name, clause));
        rules.map(StatedRule::new).collect()
    }
}

/// The promises of `statement` on which `rules` are silent.
pub fn missing(statement: &str, signature: &Signature, rules: &[StatedRule]) -> Vec<StatedRule> {
    if rules.is_empty() {
        return Vec::new();
    }
    let (prose, given) = (prose::before_examples(statement), pattern(GIVEN));
    let mut missing = Vec::new();
    for promise in Promise::ALL {
        let (wording, topic) = (pattern(promise.wording()), pattern(promise.topic()));
        if rules.iter().any(|rule| topic.is_match(&rule.text)) {
            continue;
        }
        for clause in given.captures_iter(&prose) {
            if wording.is_match(&clause[1]) {
                missing.extend(promise.rules(&clause[1], signature));
            }
        }
    }
    missing
}
