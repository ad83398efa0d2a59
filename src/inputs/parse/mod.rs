//! Reads `input` and `constraints` into a [`Description`].
//!
//! Rules may stand in any order, though one may define a name that another uses, or change the
//! shape: `S consists of digits` makes `S` a string. So all are read again until nothing changes.

mod calls;
mod choices;
mod comparison;
mod conditions;
mod ellipsis;
mod expression;
mod graphs;
mod lower;
mod names;
mod order;
mod outline;
mod parser;
mod scope;
mod sentence;
mod shape;
mod signature;
mod spelling;
mod strings;
mod subject;
mod term;
mod tokens;

use std::sync::Arc;

use crate::model::description::{Description, Format, Line, Rule};
use crate::model::{Error, Result, Signature};
use parser::Parser;
use scope::{Hints, Scope};
use shape::TextShape;
use signature::SignatureShape;
use tokens::Token;

pub const MOST_LINES: usize = 200;
pub const LONGEST_LINE: usize = 500;
const MOST_ROUNDS: usize = 12;

/// What gives an input its variables.
#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Signature(&'a Signature),
    /// The text of `input`.
    Text(&'a str),
}

/// A description of the lines that could be read, and the reason for each that could not.
pub struct Reading {
    pub description: Description,
    pub unread: Vec<(Arc<Line>, String)>,
}

/// The lines of `constraints` that are not blank or comments.
pub fn lines(constraints: &str) -> Vec<Line> {
    let lines = constraints.lines().zip(1..).map(|(text, number)| Line {
        text: without_bullet(text).to_owned(),
        path: None,
        number,
    });
    lines
        .filter(|line| !line.text.is_empty() && !line.text.starts_with("# "))
        .collect()
}

pub fn without_bullet(line: &str) -> &str {
    let line = line.trim();
    let bullets = ["- ", "* ", "•", "・"];
    bullets
        .iter()
        .find_map(|it| line.strip_prefix(it))
        .unwrap_or(line)
        .trim_start()
}

/// Fails only on the shape, with the place in its text.
pub fn read(shape: Shape, lines: &[Line], groups: &[(String, Vec<Line>)]) -> Result<Reading> {
    let outline = match shape {
        Shape::Signature(_) => Vec::new(),
        Shape::Text(text) if text.len() > 4000 => return Err(outline::fault(1, "it is too long")),
        Shape::Text(text) => outline::read(text)?,
    };
    let build = |hints: &Hints| -> Result<_> {
        Ok(match shape {
            Shape::Signature(signature) => {
                let shape = SignatureShape::new(signature, hints);
                let format = Format::Arguments(signature.clone(), shape.arguments);
                (shape.scope, format, shape.rules)
            }
            Shape::Text(_) => {
                let shape = TextShape::new(&outline, hints)?;
                (shape.scope, Format::Text(shape.parts), shape.rules)
            }
        })
    };
    let spelled = match shape {
        Shape::Signature(_) => Vec::new(),
        Shape::Text(text) => tokens::tokenize(text),
    };
    let mut unchecked = Vec::new();
    let checked = tokenized(lines, &spelled, &mut unchecked);
    let (mut hints, mut unread) = (Hints::default(), Vec::new());
    let (mut scope, mut format, mut shape_rules) = build(&hints)?;
    for round in 1..=MOST_ROUNDS {
        let (earlier_hints, earlier_aliases) = (hints.clone(), scope.aliases.clone());
        unread.clear();
        let rules = [
            shape_rules.clone(),
            rules_of(&checked, &mut scope, &mut hints, &mut unread),
        ]
        .concat();
        if hints != earlier_hints && round < MOST_ROUNDS {
            (scope, format, shape_rules) = build(&hints)?;
        } else if std::mem::replace(&mut scope.known, rules) == scope.known
            && scope.aliases == earlier_aliases
        {
            break;
        }
    }
    // A group cannot change the shape, so its hints are dropped.
    let groups = groups.iter().map(|(name, lines)| {
        let checked = tokenized(lines, &spelled, &mut Vec::new());
        rules_of(&checked, &mut scope, &mut hints, &mut Vec::new());
        (
            name.clone(),
            rules_of(&checked, &mut scope, &mut hints, &mut unread),
        )
    });
    let description = Description {
        groups: groups.collect(),
        variables: scope.variables,
        format,
        rules: scope.known,
        row_lengths: scope.row_lengths,
        unchecked,
    };
    Ok(Reading {
        description,
        unread,
    })
}

/// A line that is past a limit has no tokens.
fn tokenized(
    lines: &[Line],
    format: &[Token],
    unchecked: &mut Vec<Arc<Line>>,
) -> Vec<(Arc<Line>, Option<Vec<Token>>)> {
    let mut checked = Vec::new();
    for line in lines {
        if let Some(text) = line.text.strip_prefix('?') {
            let text = text.trim_start().to_owned();
            unchecked.push(Arc::new(Line {
                text,
                ..line.clone()
            }));
        } else {
            let fits = checked.len() < MOST_LINES && line.text.len() <= LONGEST_LINE;
            let tokens = fits.then(|| ellipsis::rewrite(tokens::tokenize(&line.text), format));
            checked.push((Arc::new(line.clone()), tokens));
        }
    }
    checked
}

fn rules_of(
    lines: &[(Arc<Line>, Option<Vec<Token>>)],
    scope: &mut Scope,
    hints: &mut Hints,
    unread: &mut Vec<(Arc<Line>, String)>,
) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (line, tokens) in lines {
        let read = match tokens {
            Some(tokens) if rules.len() < 2000 => {
                Parser::new(scope, hints, line.clone(), tokens.clone()).read()
            }
            _ => Err(format!(
                "a description has at most {MOST_LINES} rules, of {LONGEST_LINE} bytes each"
            )),
        };
        match read {
            Ok(more) => rules.extend(more),
            Err(cause) => unread.push((line.clone(), cause)),
        }
    }
    rules
}

impl Reading {
    /// Fails on the first line that could not be read.
    pub fn complete(self) -> Result<Description> {
        let Some((line, cause)) = self.unread.first() else {
            return Ok(self.description);
        };
        let fix = "reword it as in docs/constraints.md, or start it with `?` to leave it unchecked";
        let start: String = line.text.chars().take(200).collect();
        let error = Error::new(format!("cannot read the rule `{start}`: {cause}"), fix)
            .on_line(line.number, 1);
        Err(line.path.iter().fold(error, Error::in_file))
    }
}
