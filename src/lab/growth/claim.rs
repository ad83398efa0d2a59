//! The complexity that a solution's opening comment claims.

use serde::Serialize;

use super::{Class, Fit};
use crate::model::{MIB, Source};
use crate::store::text;

const LINE_COMMENTS: [&str; 4] = ["//", "#", "--", ";"];
const BLOCK_COMMENTS: [(&str, &str); 5] = [
    ("/*", "*/"),
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("{-", "-}"),
    ("(*", "*)"),
];

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Claim {
    /// As written: `O(n²)`.
    pub text: String,
    /// `None` if the measurement neither confirms nor refutes the claim.
    pub agrees: Option<bool>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Claims {
    pub time: Option<String>,
    pub memory: Option<String>,
}

impl Claim {
    pub fn new(text: String, fit: &Fit) -> Self {
        let agrees = parse_class(&text)
            .zip(fit.class)
            .and_then(|pair| match pair {
                (claimed, measured) if claimed == measured => Some(true),
                (claimed, _) if Some(claimed) == fit.alternative => None,
                (Class::Constant, Class::Linear) => None,
                _ => Some(false),
            });
        Self { text, agrees }
    }

    /// Whether the claim is constant and the measurement linear. Claims leave out the cost of
    /// reading the input, which a measurement includes.
    pub fn is_below_reading(&self, fit: &Fit) -> bool {
        (parse_class(&self.text), fit.class) == (Some(Class::Constant), Some(Class::Linear))
    }
}

/// The claims in a solution's opening comment. A folder or a binary has none.
pub fn of(source: &Source) -> Claims {
    let text = text::read(&source.path, MIB).unwrap_or_default();
    claims_in(opening_comment(&text))
}

/// The text before the first line of code.
fn opening_comment(text: &str) -> &str {
    let mut rest = text.trim_start();
    loop {
        let block = (BLOCK_COMMENTS.iter())
            .find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close));
        rest = match block {
            Some((_, after)) => after,
            None if LINE_COMMENTS.iter().any(|mark| rest.starts_with(mark)) => {
                rest.split_once('\n').map_or("", |(_, after)| after)
            }
            None => return &text[..text.len() - rest.len()],
        }
        .trim_start();
    }
}

/// Parses `O(n) time, O(1) space`, `O(n) time and space` and `Time: O(n)`. A bound without a label
/// is taken to be time.
fn claims_in(comment: &str) -> Claims {
    let (mut claims, mut unlabelled) = (Claims::default(), None);
    for line in comment.lines() {
        let (mut rest, mut labels_come_first) = (line, None);
        while let Some((before, bound, after)) = split_at_bound(rest) {
            let label = match *labels_come_first.get_or_insert(Subjects::of(before).any()) {
                true => before,
                false => after.split(['(', ',', ';', '.']).next().unwrap_or_default(),
            };
            let subjects = Subjects::of(label);
            let slots = [
                (subjects.time, &mut claims.time),
                (subjects.memory, &mut claims.memory),
                (!subjects.any(), &mut unlabelled),
            ];
            for (_, slot) in slots.into_iter().filter(|(applies, _)| *applies) {
                slot.get_or_insert_with(|| bound.to_owned());
            }
            rest = after;
        }
    }
    claims.time = claims.time.or(unlabelled);
    claims
}

/// Which costs a label mentions.
struct Subjects {
    time: bool,
    memory: bool,
}

impl Subjects {
    fn of(label: &str) -> Self {
        let label = label.to_lowercase();
        Self {
            time: label.contains("time"),
            memory: label.contains("space") || label.contains("memory"),
        }
    }

    fn any(&self) -> bool {
        self.time || self.memory
    }
}

/// Splits `line` into the text before its first `O(...)`, that bound, and the text after it.
fn split_at_bound(line: &str) -> Option<(&str, &str, &str)> {
    let mut starts = line.match_indices("O(").map(|(start, _)| start);
    let start = starts.find(|start| !line[..*start].ends_with(char::is_alphanumeric))?;
    let mut depth = 0;
    let length = line[start..].find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ')' && depth == 0
    })?;
    let (bound, after) = line[start..].split_at(length + 1);
    Some((&line[..start], bound, after))
}

fn parse_class(bound: &str) -> Option<Class> {
    let letters = bound[1..].to_lowercase().replace("**", "^");
    let letters = letters.replace([' ', '(', ')', '*', '·', '×'], "");
    Some(match letters.as_str() {
        // Logarithmic time is too small to tell from constant time.
        "1" | "logn" => Class::Constant,
        "n" => Class::Linear,
        "nlogn" | "nlgn" => Class::Linearithmic,
        "n²" | "n^2" | "nn" => Class::Quadratic,
        "n³" | "n^3" | "nnn" => Class::Cubic,
        other if other.contains("^n") || other.contains(['ⁿ', '!']) => Class::Exponential,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn claimed(text: &str) -> [String; 2] {
        let claims = claims_in(opening_comment(text));
        [claims.time, claims.memory].map(Option::unwrap_or_default)
    }

    #[test]
    fn claims_are_read_as_people_write_them() {
        for (text, time, memory) in [
            (
                "//! A DP.\n//!\n//! O(n²) time, O(n) space.\nfn",
                "O(n²)",
                "O(n)",
            ),
            (
                "\"\"\"Sorts.\n\nO(n log(n)) time and memory\n\"\"\"",
                "O(n log(n))",
                "O(n log(n))",
            ),
            (
                "/* Space: O(1), time complexity: O(2^n) */",
                "O(2^n)",
                "O(1)",
            ),
            ("#!/bin/sh\n# O(n), by a scan\n", "O(n)", ""),
            ("// each query is O(1)\n// O(n) time\n", "O(n)", ""),
            ("// FOO(n)\nint x; // O(n) time", "", ""),
        ] {
            assert_eq!(claimed(text), [time, memory], "{text}");
        }
    }

    #[test]
    fn a_claim_is_refuted_only_by_what_was_seen() {
        let fit = Fit {
            class: Some(Class::Linear),
            alternative: Some(Class::Linearithmic),
            ..Fit::default()
        };
        let claims = ["O(N)", "O(n * n)", "O(n log n)", "O(1)", "O(n + m)"];
        let agreement = claims.map(|text| Claim::new(text.to_owned(), &fit).agrees);
        assert_eq!(agreement, [Some(true), Some(false), None, None, None]);
    }

    proptest! {
        #![proptest_config(crate::model::seeded(200))]

        #[test]
        fn a_claim_is_a_piece_of_the_text(text in r#"(//|/\*|\*/|"""|O\(|\(|\)|n²|time|space| |\n){0,20}"#) {
            for claim in claimed(&text) {
                prop_assert!(text.contains(&claim));
            }
        }
    }
}
