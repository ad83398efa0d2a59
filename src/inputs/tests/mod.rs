mod formats;
mod properties;
mod rules;
mod statements;

use super::{Shape, describe, validate};
use crate::model::Result;
use crate::model::description::Description;
use crate::notation::parse_signature;

/// `shape` is a list of parameters if it has a type in it, or a class, and else the text of `input`.
fn try_describe(shape: &str, constraints: &str) -> Result<Description> {
    match parse_signature(shape).or_else(|_| parse_signature(&format!("f({shape}) -> int"))) {
        Ok(signature) if shape.contains(": ") => {
            describe(Shape::Signature(&signature), constraints)
        }
        _ => describe(Shape::Text(shape), constraints),
    }
}

#[track_caller]
fn described(shape: &str, constraints: &str) -> Description {
    try_describe(shape, constraints).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn complaint(shape: &str, constraints: &str, input: &str) -> Option<String> {
    let verdict = validate(&described(shape, constraints), "1", input.as_bytes());
    verdict.err().map(|violation| violation.to_string())
}

/// Each spelling accepts `valid`, and rejects each of `invalid` by a rule.
#[track_caller]
fn assert_means(shape: &str, spellings: &[&str], valid: &str, invalid: &[&str]) {
    for rule in spellings {
        assert_eq!(complaint(shape, rule, valid), None, "{rule}");
        for input in invalid {
            let complaint = complaint(shape, rule, input).unwrap_or_default();
            assert!(
                complaint.contains("which breaks"),
                "{rule} on {input}: {complaint}"
            );
        }
    }
}
