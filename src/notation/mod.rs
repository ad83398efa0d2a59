//! Signatures and values as people type them.
//!
//! A value has two spellings. The *notation* is what statements use: `piles = [5,3,4,5]`. The
//! *plain form* is what programs read: `4`, then `5 3 4 5`. Cases and outputs may use either.
//! Parsing is driven by the signature's types, so it never recurses deeper than a type nests,
//! or than a fixed limit where a type leaves that open.

mod any_order;
mod calls;
mod compare;
mod cursor;
mod examples;
mod exchange;
mod fit;
mod headings;
mod literal;
pub mod matching;
mod nodes;
mod plain;
mod signature;
mod statement;
#[cfg(test)]
mod tests;
mod value;

pub use calls::{Call, to_plain as calls_to_plain};
pub use compare::{compare, comparison_of_values};
pub use examples::{examples_as_typed, examples_to_plain, parse_examples};
pub use exchange::{Exchange, FLUSHED_CALLS};
pub use fit::{Fit, fit_signature, names_an_argument};
pub use signature::{loose_name, parse_signature, parse_type};
pub use statement::{answer_rules, mentions_hidden_api};
pub use value::Value;

use crate::model::{
    Difference, NodeAnswer, Parameter, ParameterRole, Result, Returns, Signature, Type,
};
use cursor::{Cursor, ParseResult};

/// Parses a method's arguments, from either the notation or the plain form.
pub fn parse_input(signature: &Signature, text: &str) -> Result<Vec<Value>> {
    read_arguments(signature, after_label("Input", text)).map_err(|error| error.located_in(text))
}

/// Parses the input of a design problem, likewise.
pub fn parse_calls<'a>(class: &'a Signature, text: &str) -> Result<Vec<Call<'a>>> {
    calls::read(class, after_label("Input", text)).map_err(|error| error.located_in(text))
}

pub fn arguments_to_plain(signature: &Signature, arguments: &[Value]) -> Vec<u8> {
    let mut text = String::new();
    for (parameter, value) in signature.parameters.iter().zip(arguments) {
        plain::write_line(&parameter.written_type(), value, &mut text);
    }
    text.into_bytes()
}

pub fn input_to_plain(signature: &Signature, text: &str) -> Result<Vec<u8>> {
    plain_input(signature, after_label("Input", text)).map_err(|error| error.located_in(text))
}

pub fn answer_to_plain(signature: &Signature, text: &str) -> Result<Vec<u8>> {
    plain_answer(signature, after_label("Output", text)).map_err(|error| error.located_in(text))
}

/// Converts a program's output to the plain form, for a checker. `None` if the output does not
/// parse as the answer's type.
pub fn output_to_plain(signature: &Signature, output: &[u8]) -> Option<Vec<u8>> {
    plain_answer(signature, Cursor::new(str::from_utf8(output).ok()?)).ok()
}

/// Whether an output is no answer because a number in it is too large for the answer's type.
pub fn overflows(signature: &Signature, output: &str) -> bool {
    // A result past 64 bits comes in angle brackets, as one of the wrong type does.
    let cursor = Cursor::new(output.trim().trim_matches(['<', '>']));
    read_answer(signature, cursor).is_err_and(|error| error.is_overflow)
}

/// Prints a plain-form input in the notation: `nums = [2,7], target = 9`.
pub fn show_input(signature: &Signature, plain: &[u8]) -> Option<String> {
    let text = str::from_utf8(plain).ok()?;
    if signature.methods().is_some() {
        return calls::read(signature, Cursor::new(text))
            .ok()
            .map(calls::show);
    }
    let named = signature
        .parameters
        .iter()
        .zip(parse_input(signature, text).ok()?);
    let named = named.map(|(parameter, value)| format!("{} = {value}", parameter.name));
    Some(named.collect::<Vec<_>>().join(", "))
}

pub fn show_answer(signature: &Signature, plain_or_notation: &[u8]) -> Option<String> {
    let cursor = Cursor::new(str::from_utf8(plain_or_notation).ok()?);
    Some(read_answer(signature, cursor).ok()?.to_string())
}

/// For a design problem: describes the call whose result differs, and the calls before it.
pub fn wrong_call(
    class: &Signature,
    plain_input: &[u8],
    difference: &Difference,
) -> Option<String> {
    let calls = calls::read(class, Cursor::new(str::from_utf8(plain_input).ok()?)).ok()?;
    calls::describe(&calls, difference.token as usize - 1)
}

fn after_label<'a>(label: &str, text: &'a str) -> Cursor<'a> {
    let mut cursor = Cursor::new(text);
    cursor.eat_label(label);
    cursor
}

fn plain_input(signature: &Signature, cursor: Cursor) -> ParseResult<Vec<u8>> {
    if signature.methods().is_some() {
        return Ok(calls::to_plain(&calls::read(signature, cursor)?));
    }
    Ok(arguments_to_plain(
        signature,
        &read_arguments(signature, cursor)?,
    ))
}

fn plain_answer(signature: &Signature, cursor: Cursor) -> ParseResult<Vec<u8>> {
    let mut text = String::new();
    plain::write_line(
        signature.answer_type(),
        &read_answer(signature, cursor)?,
        &mut text,
    );
    Ok(text.into_bytes())
}

fn read_arguments(signature: &Signature, cursor: Cursor) -> ParseResult<Vec<Value>> {
    let parameters = &signature.parameters;
    let values = if cursor.clone().argument_name().is_some() {
        literal::named(parameters, cursor)?
    } else {
        let kinds: Vec<_> = parameters.iter().map(Parameter::written_type).collect();
        read_either_form(&kinds, cursor)
            .map_err(|error| reject_calls(cursor).err().unwrap_or(error))?
    };
    for (parameter, value) in parameters.iter().zip(&values) {
        let (ParameterRole::NodeOf(of) | ParameterRole::CycleOf(of)) = parameter.role else {
            continue;
        };
        if !is_node_of(parameter.role, value, &values[of]) {
            let cause = format!(
                "`{} = {value}` is no node of `{}`",
                parameter.name, parameters[of].name
            );
            return Err(cursor.error(cause, "correct one of them"));
        }
    }
    Ok(values)
}

fn is_node_of(role: ParameterRole, value: &Value, structure: &Value) -> bool {
    match (role, value, structure) {
        (_, Value::Array(items), _) => items.iter().all(|it| is_node_of(role, it, structure)),
        (ParameterRole::CycleOf(_), Value::Integer(index), Value::Array(nodes)) => {
            (-1..nodes.len() as i64).contains(index)
        }
        (_, _, Value::Array(nodes)) => nodes.contains(value),
        _ => false,
    }
}

/// Fails on the input of a design problem, under the signature of a method.
fn reject_calls(mut cursor: Cursor) -> ParseResult<()> {
    cursor.peek();
    let start = cursor;
    let names = literal::list("", &mut cursor, Cursor::quoted).unwrap_or_default();
    cursor.eat(',');
    match names.first() {
        Some(class)
            if class.starts_with(char::is_uppercase) && cursor.eat('[') && cursor.eat('[') =>
        {
            Err(start.error(
                "these are the calls of a design problem, but the signature is a method's",
                signature::CLASS_HELP,
            ))
        }
        _ => Ok(()),
    }
}

fn read_answer(signature: &Signature, cursor: Cursor) -> ParseResult<Value> {
    let kind = signature.answer_type();
    match signature.returns {
        Returns::Prefix(_)
            if cursor.rest().contains('=')
                && let Some(prefix) = literal::prefix(kind, cursor) =>
        {
            prefix
        }
        Returns::Node(NodeAnswer::Index, _) if let Some(index) = index_in_words(cursor.rest()) => {
            Ok(Value::Integer(index))
        }
        _ => read_value(kind, cursor),
    }
}

/// LeetCode words an index as `tail connects to node index 1`, or as `no cycle`.
fn index_in_words(text: &str) -> Option<i64> {
    match text.lines().next()?.split_whitespace().collect::<Vec<_>>()[..] {
        ["no", _] => Some(-1),
        [.., "index", index] => index.parse().ok(),
        _ => None,
    }
}

fn read_value(kind: &Type, mut cursor: Cursor) -> ParseResult<Value> {
    if *kind == Type::String && cursor.at_end() {
        return Ok(Value::String(String::new()));
    }
    Ok(read_either_form(std::slice::from_ref(kind), cursor)?.remove(0))
}

/// Tries the notation, then the plain form. No text is ambiguous, because the plain form quotes any
/// string that could be mistaken for notation.
fn read_either_form(kinds: &[Type], cursor: Cursor) -> ParseResult<Vec<Value>> {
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
