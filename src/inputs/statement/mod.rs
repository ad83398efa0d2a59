//! Takes a description from a pasted statement. Nothing in a statement makes this fail: a rule
//! that cannot be read, or that a known input breaks, becomes a `?` line.

mod atcoder;
mod exponents;
mod promises;
mod prose;
mod sections;
mod widening;

use std::io::Read;

pub use atcoder::samples as atcoder_samples;
pub use widening::widen_to_bounds;

use super::Violation;
use super::parse::{self, Shape};
use crate::model::description::{Description, Format, Kind, Line};
use crate::model::{Data, Signature};
use crate::store::text;

/// What a problem says about its inputs so far.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    pub signature: Option<&'a Signature>,
    pub input: Option<&'a str>,
    pub constraints: &'a str,
    /// Examples and stored cases, which are taken to be valid.
    pub inputs: &'a [Data],
}

/// What a statement adds to that.
#[derive(Debug, Default, PartialEq)]
pub struct Stated {
    pub input: Option<String>,
    pub rules: Vec<StatedRule>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct StatedRule {
    pub text: String,
    /// Why it is a `?` line.
    pub doubt: Option<String>,
}

impl StatedRule {
    fn new(text: String) -> Self {
        Self { text, doubt: None }
    }

    /// Its line in `constraints`.
    pub fn line(&self) -> String {
        let mark = if self.doubt.is_some() { "? " } else { "" };
        format!("{mark}{}", self.text)
    }
}

pub fn has_constraints(statement: &str) -> bool {
    !sections::constraints(statement).is_empty()
}

pub fn read(statement: &str, known: Known) -> Stated {
    let statement = atcoder::joined_formulas(statement);
    let mut rules = sections::constraints(&statement);
    exponents::restore(&mut rules, known.signature);
    if let Some(signature) = known.signature {
        rules.splice(..0, prose::definitions(&statement, signature, &rules));
        rules.extend(promises::missing(&statement, signature, &rules));
        prose::mark_directed(&statement, &mut rules);
        prose::doubt_positions(&statement, &mut rules);
    }
    let old = parse::lines(known.constraints);
    let mut seen: Vec<_> = old
        .iter()
        .map(|it| it.text.trim_start_matches(['?', ' ']).to_owned())
        .collect();
    rules.retain(|rule| {
        let is_new = !seen.contains(&rule.text);
        seen.push(rule.text.clone());
        is_new
    });
    let has_shape = known.signature.is_some() || known.input.is_some();
    let input = atcoder::input_format(&statement).filter(|_| !has_shape);
    let text_shape = known.input.or(input.as_deref()).map(Shape::Text);
    let shape = known.signature.map(Shape::Signature).or(text_shape);
    let mut settled = rules.clone();
    let no_format = || Err("the problem has no `input` or `signature`".to_owned());
    match shape.map_or_else(no_format, |shape| {
        match known.signature.and_then(Signature::special_input) {
            Some(special) => Err(format!("rules cannot describe {special}")),
            None => settle(shape, &old, &mut settled, known.inputs),
        }
    }) {
        Ok(()) => Stated {
            input,
            rules: settled,
        },
        Err(doubt) => {
            rules
                .iter_mut()
                .for_each(|rule| rule.doubt = Some(doubt.clone()));
            Stated { input: None, rules }
        }
    }
}

/// Gives up rules until the rest can be read and every input keeps them. Fails if the shape itself
/// is at fault.
fn settle(
    shape: Shape,
    old: &[Line],
    rules: &mut Vec<StatedRule>,
    inputs: &[Data],
) -> Result<(), String> {
    // The new rules are numbered after the old, which are not ours to change.
    let first = old.last().map_or(0, |line| line.number) + 1;
    loop {
        let new = rules.iter().zip(first..).map(|(rule, number)| Line {
            text: rule.line(),
            path: None,
            number,
        });
        let lines: Vec<_> = old.iter().cloned().chain(new).collect();
        let reading = parse::read(shape, &lines, &[])
            .map_err(|error| format!("the format is not understood: {error}"))?;
        let description = reading.description;
        let unread = reading
            .unread
            .into_iter()
            .filter(|(line, _)| line.number >= first);
        let mut faults: Vec<_> = unread.map(|(line, cause)| (line.number, cause)).collect();
        if faults.is_empty() {
            let mut new = description.clone();
            // The rules of the shape itself have no line.
            new.rules
                .retain(|rule| rule.line.number >= first || rule.line.number == 0);
            match inputs.iter().find_map(|it| violation(&new, it, first)) {
                Some(Violation {
                    rule: Some(line),
                    cause,
                    ..
                }) if line.number >= first => {
                    faults.push((line.number, format!("in a case, {cause}")));
                }
                Some(violation) => {
                    let remedy = retyping(&description, &violation)
                        .filter(|it| rules.iter().all(|rule| rule.text != *it));
                    let remedy = remedy
                        .ok_or_else(|| format!("a case does not have the format: {violation}"))?;
                    rules.push(StatedRule::new(remedy));
                }
                None => {
                    let lines =
                        super::contradiction(&description, &description.rules).unwrap_or_default();
                    match lines.iter().map(|line| line.number).max() {
                        Some(last) if last >= first => {
                            faults.push((last, "it contradicts other rules".to_owned()))
                        }
                        _ => return Ok(()),
                    }
                }
            }
        }
        for (number, doubt) in faults {
            rules[number - first].doubt = Some(doubt);
        }
    }
}

/// An argument that does not parse, or that breaks an old rule, is reported when it is judged.
fn violation(description: &Description, input: &Data, first_new: usize) -> Option<Violation> {
    let mut bytes = Vec::new();
    text::open(input, false)
        .ok()?
        .read_to_end(&mut bytes)
        .ok()?;
    let violation = super::validate(description, "", &bytes).err()?;
    let is_new = violation
        .rule
        .as_ref()
        .is_some_and(|line| line.number >= first_new);
    (is_new || matches!(description.format, Format::Text(_))).then_some(violation)
}

/// The rule that makes a string of a token that was taken for an integer, and is none.
fn retyping(description: &Description, violation: &Violation) -> Option<String> {
    let variable = &description.variables[violation.value?.0];
    let is_token = violation.rule.is_none() && !violation.cause.contains("found the end");
    (is_token && variable.kind == Kind::Long).then(|| format!("{} is a string", variable.name))
}

fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the pattern is valid")
}
