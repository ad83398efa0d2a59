//! Signatures and values as people type them.
//!
//! A value has two spellings. The *notation* is what statements use: `piles = [5,3,4,5]`. The
//! *plain form* is what programs read: `4`, then `5 3 4 5`. Cases and outputs may use either.
//! Parsing is driven by the signature's types, so it never recurses deeper than a type nests.

mod any_order;
mod compare;
mod cursor;
mod examples;
mod literal;
pub mod matching;
mod plain;
mod signature;
#[cfg(test)]
mod tests;

mod value;

pub use compare::compare;
pub use examples::{examples_to_plain, parse_examples};
pub use plain::to_plain;
pub use signature::{loose_name, parse_signature, parse_type};
pub use value::Value;

use crate::model::{Result, Signature, Type};
use cursor::{Cursor, ParseResult};

/// Parses a case's arguments, from either the notation or the plain form.
pub fn parse_input(signature: &Signature, text: &str) -> Result<Vec<Value>> {
    let mut cursor = Cursor::new(text);
    cursor.eat_label("Input");
    read_input(signature, cursor).map_err(|error| error.located_in(text))
}

pub fn parse_answer(signature: &Signature, text: &str) -> Result<Value> {
    let mut cursor = Cursor::new(text);
    cursor.eat_label("Output");
    read_answer(signature.answer_type(), cursor).map_err(|error| error.located_in(text))
}

pub fn input_to_plain(signature: &Signature, text: &str) -> Result<Vec<u8>> {
    Ok(to_plain(&parse_input(signature, text)?))
}

pub fn answer_to_plain(signature: &Signature, text: &str) -> Result<Vec<u8>> {
    Ok(to_plain(&[parse_answer(signature, text)?]))
}

/// Converts a program's output to the plain form, for a checker. `None` if the output does not
/// parse as the answer's type.
pub fn output_to_plain(signature: &Signature, output: &[u8]) -> Option<Vec<u8>> {
    Some(to_plain(&[read_output(signature, output)?]))
}

/// Prints a plain-form input in the notation: `nums = [2,7], target = 9`.
pub fn show_input(signature: &Signature, plain: &[u8]) -> Option<String> {
    let values = parse_input(signature, str::from_utf8(plain).ok()?).ok()?;
    let named = signature.parameters.iter().zip(values);
    let named = named.map(|(parameter, value)| format!("{} = {value}", parameter.name));
    Some(named.collect::<Vec<_>>().join(", "))
}

pub fn show_answer(signature: &Signature, plain_or_notation: &[u8]) -> Option<String> {
    Some(read_output(signature, plain_or_notation)?.to_string())
}

fn read_output(signature: &Signature, output: &[u8]) -> Option<Value> {
    let cursor = Cursor::new(str::from_utf8(output).ok()?);
    read_answer(signature.answer_type(), cursor).ok()
}

fn read_input(signature: &Signature, cursor: Cursor) -> ParseResult<Vec<Value>> {
    if cursor.clone().argument_name().is_some() {
        return literal::named(&signature.parameters, cursor);
    }
    let kinds: Vec<_> = signature
        .parameters
        .iter()
        .map(|parameter| &parameter.kind)
        .collect();
    read_either_form(&kinds, cursor)
        .map_err(|error| examples::reject_design_input(cursor).err().unwrap_or(error))
}

fn read_answer(kind: &Type, mut cursor: Cursor) -> ParseResult<Value> {
    if *kind == Type::String && cursor.at_end() {
        return Ok(Value::String(String::new()));
    }
    Ok(read_either_form(&[kind], cursor)?.remove(0))
}

/// Tries the notation, then the plain form. No text is ambiguous, because the plain form quotes any
/// string that could be mistaken for notation.
fn read_either_form(kinds: &[&Type], cursor: Cursor) -> ParseResult<Vec<Value>> {
    literal::positional(kinds, cursor).or_else(|as_notation| {
        plain::read(kinds, cursor).map_err(|as_plain| {
            // Report the error of the parser that got further: that is the form the writer meant.
            let has_brackets = cursor.rest().contains(['[', '{']);
            match as_plain.offset.cmp(&as_notation.offset) {
                std::cmp::Ordering::Less => as_notation,
                std::cmp::Ordering::Equal if has_brackets => as_notation,
                _ => as_plain,
            }
        })
    })
}
