//! Signatures and values as people type them.
//!
//! A value has two spellings. The *notation* is what statements use: `piles = [5,3,4,5]`. The
//! *plain form* is what programs read: `4`, then `5 3 4 5`. Cases and outputs may use either.
//! Every reader follows the signature's types, so none recurses deeper than a type nests.

mod any_order;
mod compare;
mod cursor;
mod examples;
pub mod matching;
mod plain;
mod signature;
#[cfg(test)]
mod tests;
mod typed;
mod value;

pub use compare::compare;
pub use examples::{examples_to_plain, parse_examples};
pub use plain::to_plain;
pub use signature::{loose_name, parse_signature, parse_type};
pub use value::Value;

use crate::model::{Result, Signature, Type};
use cursor::{Cursor, Reading};

/// The arguments that a case holds, however they are typed.
pub fn parse_input(signature: &Signature, text: &str) -> Result<Vec<Value>> {
    let mut cursor = Cursor::new(text);
    cursor.eat_label("Input");
    read_input(signature, cursor).map_err(|misread| misread.within(text))
}

pub fn parse_answer(signature: &Signature, text: &str) -> Result<Value> {
    let mut cursor = Cursor::new(text);
    cursor.eat_label("Output");
    read_answer(signature.answer_type(), cursor).map_err(|misread| misread.within(text))
}

pub fn input_to_plain(signature: &Signature, text: &str) -> Result<Vec<u8>> {
    Ok(to_plain(&parse_input(signature, text)?))
}

pub fn answer_to_plain(signature: &Signature, text: &str) -> Result<Vec<u8>> {
    Ok(to_plain(&[parse_answer(signature, text)?]))
}

/// A program's output as a checker should see it; `None` if it is no value of the answer's type.
pub fn output_to_plain(signature: &Signature, output: &[u8]) -> Option<Vec<u8>> {
    Some(to_plain(&[read_output(signature, output)?]))
}

/// As in `nums = [2,7], target = 9`.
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

fn read_input(signature: &Signature, cursor: Cursor) -> Reading<Vec<Value>> {
    if cursor.clone().argument_name().is_some() {
        return typed::named(&signature.parameters, cursor);
    }
    let kinds: Vec<_> = signature.parameters.iter().map(|it| &it.kind).collect();
    read_either_form(&kinds, cursor)
        .map_err(|misread| examples::refuse_calls(cursor).err().unwrap_or(misread))
}

fn read_answer(kind: &Type, mut cursor: Cursor) -> Reading<Value> {
    if *kind == Type::String && cursor.at_end() {
        return Ok(Value::String(String::new()));
    }
    Ok(read_either_form(&[kind], cursor)?.remove(0))
}

/// No text means two things: the plain form quotes any string that could pass for notation.
fn read_either_form(kinds: &[&Type], cursor: Cursor) -> Reading<Vec<Value>> {
    typed::in_order(kinds, cursor).or_else(|as_notation| {
        plain::read(kinds, cursor).map_err(|as_plain| {
            // The reader that got further is the one that the writer had in mind.
            let has_brackets = cursor.rest().contains(['[', '{']);
            match as_plain.offset.cmp(&as_notation.offset) {
                std::cmp::Ordering::Less => as_notation,
                std::cmp::Ordering::Equal if has_brackets => as_notation,
                _ => as_plain,
            }
        })
    })
}
