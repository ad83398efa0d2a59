//! Parses the notation's literals: `[5,3,4,5]`, `piles = {5, 3, 4, 5}`.

use super::cursor::{Cursor, ParseResult, QUOTES};
use super::{Value, loose_name};
use crate::model::{Parameter, Type};

/// Parses unnamed values, separated by commas or line breaks.
pub fn positional(kinds: &[&Type], mut cursor: Cursor) -> ParseResult<Vec<Value>> {
    let mut values = Vec::new();
    for kind in kinds {
        if !values.is_empty() {
            cursor.eat(',');
        }
        // An unquoted word is left to the plain-form parser, which takes its whole line.
        if matches!(kind, Type::Char | Type::String) {
            cursor.clone().quoted()?;
        }
        values.push(value(kind, &mut cursor)?);
    }
    cursor.finish("remove it, or correct the signature")?;
    Ok(values)
}

/// Parses `name = value` for each parameter, in any order.
pub fn named(parameters: &[Parameter], mut cursor: Cursor) -> ParseResult<Vec<Value>> {
    let mut values = vec![None; parameters.len()];
    let first = cursor;
    while !cursor.at_end() {
        let start = cursor;
        let Some(name) = cursor.argument_name() else {
            return Err(cursor.expected("`name = value`", known_names(parameters)));
        };
        let Some(index) = position_of(name, parameters) else {
            let cause = format!("there is no argument named `{name}`");
            return Err(start.error(cause, known_names(parameters)));
        };
        if values[index].is_some() {
            return Err(start.error(format!("`{name}` is given twice"), "remove one"));
        }
        values[index] = Some(value(&parameters[index].kind, &mut cursor)?);
        let _ = cursor.eat(',') || cursor.eat(';');
    }
    let given = values.into_iter().zip(parameters);
    let given = given.map(|(value, Parameter { name, .. })| {
        let fix = format!("add `{name} = ...`");
        value.ok_or_else(|| first.error(format!("the argument `{name}` is missing"), fix))
    });
    given.collect()
}

fn position_of(name: &str, parameters: &[Parameter]) -> Option<usize> {
    let names = || parameters.iter().map(|parameter| &parameter.name);
    let exact = names().position(|own| own == name);
    exact.or_else(|| names().position(|own| loose_name(own) == loose_name(name)))
}

fn known_names(parameters: &[Parameter]) -> String {
    let names: Vec<_> = parameters
        .iter()
        .map(|parameter| format!("`{}`", parameter.name))
        .collect();
    match names.as_slice() {
        [] => "remove it: the signature has no arguments".to_owned(),
        _ => format!("the signature has {}", names.join(", ")),
    }
}

fn value(kind: &Type, cursor: &mut Cursor) -> ParseResult<Value> {
    match kind {
        Type::Int | Type::Long => Ok(Value::Integer(cursor.integer(kind)?)),
        Type::Double => cursor.double(),
        Type::Bool => cursor.boolean(),
        Type::String => text(cursor).map(Value::String),
        Type::Char => cursor.clone().char_value(&text(cursor)?),
        Type::Array(item) => list(kind, cursor, |cursor| value(item, cursor)).map(Value::Array),
        Type::ListNode | Type::TreeNode if cursor.eat_word(&["null", "none"]) => {
            Ok(Value::Array(Vec::new()))
        }
        Type::ListNode => list(kind, cursor, |cursor| value(&Type::Int, cursor)).map(Value::Array),
        Type::TreeNode => {
            cursor.peek();
            cursor.clone().tree(list(kind, cursor, Cursor::tree_slot)?)
        }
    }
}

/// Parses a quoted string, or a bare word that is not a keyword such as `null`.
fn text(cursor: &mut Cursor) -> ParseResult<String> {
    let is_word = cursor
        .peek()
        .is_some_and(|first| first.is_alphabetic() && !QUOTES.contains(&first));
    if is_word && !cursor.clone().eat_word(&["null", "none", "true", "false"]) {
        return Ok(cursor.word().to_owned());
    }
    cursor.quoted()
}

fn list<'a>(
    kind: &Type,
    cursor: &mut Cursor<'a>,
    item: impl Fn(&mut Cursor<'a>) -> ParseResult<Value>,
) -> ParseResult<Vec<Value>> {
    let close = match cursor.peek() {
        Some('[') => ']',
        Some('{') => '}',
        Some('(') => ')',
        _ => {
            let fix = "put its items in brackets, as in [1,2]";
            return Err(cursor.expected(format!("a value of type {kind}"), fix));
        }
    };
    cursor.offset += 1;
    let mut items = Vec::new();
    while !cursor.eat(close) {
        items.push(item(cursor)?);
        if !cursor.eat(',') && cursor.peek() != Some(close) {
            let fix = "put a comma between items, and close each bracket";
            return Err(cursor.expected(format!("`,` or `{close}`"), fix));
        }
    }
    Ok(items)
}
