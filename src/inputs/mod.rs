//! A described input: its rules are read once, and then validate, generate and shrink it.
//!
//! [`crate::model::description`] has the data; `docs/constraints.md` has the language.

mod arguments;
mod check;
mod generate;
mod graph;
mod nary_tree;
mod parse;
mod random;
mod reach;
mod show;
pub mod statement;
#[cfg(test)]
mod tests;
mod text;
mod view;

use std::fmt::{self, Display};
use std::sync::Arc;

#[cfg(test)]
pub use generate::tests::examples;
pub use generate::{
    Axis, Generator, Remover, contradiction, refuse_contradiction, to_integer, to_stored, unit,
};
pub use parse::{Shape, lines, read as read_description};
pub use random::{Random, Range};
pub use reach::{Bound, bounds};
pub use view::View;

use crate::model::description::{Columns, Description, Format, Id, Line, Rule};
use crate::model::{Result, Signature};
use crate::store::paths::is_within;

/// Why an input is invalid.
#[derive(Debug, Clone, PartialEq)]
pub struct Violation {
    /// What the input has: `N is 0`.
    pub cause: String,
    /// `None` if the input does not have the shape.
    pub rule: Option<Arc<Line>>,
    /// The line of a standard input, counted from 1.
    pub line: Option<usize>,
    /// The variable at fault, and the index in its column.
    pub value: Option<(Id, usize)>,
}

/// A description without groups.
pub fn describe(shape: Shape, constraints: &str) -> Result<Description> {
    parse::read(shape, &lines(constraints), &[])?.complete()
}

/// The description that allows any arguments of the right types.
pub fn of_signature(signature: &Signature) -> Description {
    describe(Shape::Signature(signature), "").expect("only text can be unreadable")
}

/// Reads an input by its shape alone. Arguments may be in the notation or in the plain form.
pub fn read(description: &Description, bytes: &[u8]) -> Result<Columns, Violation> {
    match &description.format {
        Format::Arguments(signature, arguments) => {
            arguments::read(description, signature, arguments, bytes)
        }
        Format::Text(parts) => text::read(&description.variables, parts, bytes),
    }
}

/// An input as programs read it.
pub fn write(description: &Description, columns: &Columns) -> Vec<u8> {
    match &description.format {
        Format::Arguments(signature, arguments) => {
            arguments::write(&description.variables, signature, arguments, columns)
        }
        Format::Text(parts) => text::write(&description.variables, parts, columns),
    }
}

/// Fails on the first of `rules` that is broken.
pub fn check<'a>(
    description: &Description,
    rules: impl IntoIterator<Item = &'a Rule>,
    columns: &Columns,
) -> Result<(), Violation> {
    let view = View::new(description, columns);
    let broken = rules
        .into_iter()
        .find_map(|rule| check::broken(&view, rule));
    broken.map_or(Ok(()), Err)
}

/// The problem's rules, and those of the groups that the case is in.
pub fn rules_for<'a>(description: &'a Description, case_name: &str) -> Vec<&'a Rule> {
    let groups = description
        .groups
        .iter()
        .filter(|(group, _)| is_within(case_name, group));
    description
        .rules
        .iter()
        .chain(groups.flat_map(|(_, rules)| rules))
        .collect()
}

pub fn validate(description: &Description, case_name: &str, bytes: &[u8]) -> Result<(), Violation> {
    let columns = read(description, bytes)?;
    check(description, rules_for(description, case_name), &columns).map_err(|mut violation| {
        if let (Format::Text(parts), Some(value)) = (&description.format, violation.value) {
            violation.line = text::line_of(&description.variables, parts, bytes, value);
        }
        violation
    })
}

impl Violation {
    fn new(cause: String) -> Self {
        Self {
            cause,
            rule: None,
            line: None,
            value: None,
        }
    }
}

/// ``line 2: A_i is 0, which breaks `1 <= A_i` ``
impl Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "line {line}: ")?;
        }
        out.write_str(&self.cause)?;
        match &self.rule {
            Some(rule) => write!(out, ", which breaks `{}`", rule.text),
            None => Ok(()),
        }
    }
}
