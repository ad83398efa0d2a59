//! Parses the notation's literals: `[5,3,4,5]`, `piles = {5, 3, 4, 5}`.

use std::fmt::Display;

use super::cursor::{Cursor, ParseResult, QUOTES};
use super::nodes::Nodes;
use super::{Value, loose_name};
use crate::model::{Layout, NodeKind, Parameter, Type};

/// How deep a value may nest where its type does not say.
const MAX_DEPTH: usize = 200;

/// Parses unnamed values, separated by commas or line breaks.
pub fn positional(kinds: &[Type], mut cursor: Cursor) -> ParseResult<Vec<Value>> {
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
pub fn named(parameters: &[Parameter], first: Cursor) -> ParseResult<Vec<Value>> {
    by_name(parameters, first, &[]).or_else(|error| {
        // A solution may call its arguments otherwise than the statement does.
        let names = names_in(first);
        let is_renamed = names
            .iter()
            .any(|name| position_of(name, parameters).is_none());
        match is_renamed && names.len() == parameters.len() {
            true => by_name(parameters, first, &match_names(&names, parameters)),
            false => Err(error),
        }
    })
}

fn names_in(mut cursor: Cursor<'_>) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some(name) = cursor
        .argument_name()
        .filter(|_| json(&mut cursor, 0).is_ok())
    {
        names.push(name);
        let _ = cursor.eat(',') || cursor.eat(';');
    }
    names
}

/// The parameter for each of as many names. Unknown names take those that are left, in order.
pub fn match_names(names: &[&str], parameters: &[Parameter]) -> Vec<usize> {
    let known: Vec<_> = names
        .iter()
        .map(|name| position_of(name, parameters))
        .collect();
    let mut left = (0..parameters.len()).filter(|index| !known.contains(&Some(*index)));
    known
        .iter()
        .filter_map(|index| index.or_else(|| left.next()))
        .collect()
}

/// `order` gives the parameter for each value, if its name does not.
fn by_name(parameters: &[Parameter], first: Cursor, order: &[usize]) -> ParseResult<Vec<Value>> {
    let (mut cursor, mut order) = (first, order.iter().copied());
    let mut values = vec![None; parameters.len()];
    let fix = || format!("the signature has {}", names(parameters));
    while !cursor.at_end() {
        let start = cursor;
        let Some(name) = cursor.argument_name() else {
            return Err(cursor.expected("`name = value`", fix()));
        };
        let Some(index) = order.next().or_else(|| position_of(name, parameters)) else {
            return Err(start.error(format!("there is no argument named `{name}`"), fix()));
        };
        if values[index].is_some() {
            return Err(start.error(format!("`{name}` is given twice"), "remove one"));
        }
        values[index] = Some(value(&parameters[index].written_type(), &mut cursor)?);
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

pub fn names(parameters: &[Parameter]) -> String {
    let names: Vec<_> = parameters
        .iter()
        .map(|parameter| format!("`{}`", parameter.name))
        .collect();
    match names.as_slice() {
        [] => "no arguments".to_owned(),
        _ => names.join(", "),
    }
}

/// Parses `2, nums = [1,2,_]` as `[1,2]`. `None` if the text does not start so.
pub fn prefix(kind: &Type, mut cursor: Cursor) -> Option<ParseResult<Value>> {
    let (start, Type::Array(item)) = (cursor, kind) else {
        return None;
    };
    let length = cursor
        .integer(&Type::Int)
        .ok()
        .filter(|_| cursor.eat(','))?;
    cursor.argument_name()?;
    let slots = list("a list", &mut cursor, |cursor| match cursor.eat('_') {
        true => Ok(None),
        false => value(item, cursor).map(Some),
    });
    Some(slots.and_then(|slots| {
        cursor.finish("remove it")?;
        let items: Vec<_> = slots
            .into_iter()
            .map_while(|it| it)
            .take(length as usize)
            .collect();
        match items.len() as i64 == length {
            true => Ok(Value::Array(items)),
            false => Err(start.error("the list has fewer items than this", "correct one of them")),
        }
    }))
}

pub fn value(kind: &Type, cursor: &mut Cursor) -> ParseResult<Value> {
    let what = format_args!("a value of type {kind}");
    match kind {
        Type::Int | Type::Long => Ok(Value::Integer(cursor.integer(kind)?)),
        Type::Double => cursor.double(),
        Type::Bool => cursor.boolean(),
        Type::String => text(cursor).map(Value::String),
        Type::Char => cursor.clone().char_value(&text(cursor)?),
        Type::Array(item) => list(what, cursor, |cursor| value(item, cursor)).map(Value::Array),
        Type::ListNode | Type::TreeNode if cursor.eat_word(&["null", "none"]) => {
            Ok(Value::Array(Vec::new()))
        }
        Type::ListNode => list(what, cursor, |cursor| value(&Type::Int, cursor)).map(Value::Array),
        Type::TreeNode => {
            cursor.peek();
            cursor.clone().tree(list(what, cursor, Cursor::tree_slot)?)
        }
        Type::Node(node) => structure(node, cursor),
        Type::Nested => nested(cursor, 0),
        Type::Json => json(cursor, 0),
    }
}

/// Links the nodes to check them, and describes them again, so that equal structures are equal values.
fn structure(kind: &'static NodeKind, cursor: &mut Cursor) -> ParseResult<Value> {
    cursor.peek();
    let (start, written, mut nodes) = (*cursor, json(cursor, 0)?, Nodes::default());
    let described = nodes
        .build(kind, &written)
        .and_then(|first| match kind.layout {
            Layout::LinkedLevels => Ok(written),
            _ => nodes.describe(kind, first),
        });
    let fix = "write it as LeetCode does, or correct the signature";
    described.map_err(|flaw| start.error(format!("this {} has {flaw}", kind.name), fix))
}

fn nested(cursor: &mut Cursor, depth: usize) -> ParseResult<Value> {
    match cursor.peek() {
        Some('[') => deeper(cursor, depth, nested),
        _ => cursor.integer(&Type::Int).map(Value::Integer),
    }
}

/// Parses a value of whatever type it has.
fn json(cursor: &mut Cursor, depth: usize) -> ParseResult<Value> {
    match cursor.peek() {
        Some('[' | '{' | '(') => deeper(cursor, depth, json),
        Some(quote) if QUOTES.contains(&quote) => cursor.quoted().map(Value::String),
        Some('#') if cursor.eat('#') => Ok(Value::String("#".to_owned())),
        Some('n' | 'N') if cursor.eat_word(&["null", "none", "nil"]) => Ok(Value::Null),
        Some('t' | 'T' | 'f' | 'F') => cursor.boolean(),
        _ => cursor.any_number(),
    }
}

fn deeper(
    cursor: &mut Cursor,
    depth: usize,
    item: fn(&mut Cursor, usize) -> ParseResult<Value>,
) -> ParseResult<Value> {
    if depth == MAX_DEPTH {
        return Err(cursor.error(format!("lists nest at most {MAX_DEPTH} deep"), "flatten it"));
    }
    list("a list", cursor, |cursor| item(cursor, depth + 1)).map(Value::Array)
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

pub fn list<'a, T>(
    what: impl Display,
    cursor: &mut Cursor<'a>,
    mut item: impl FnMut(&mut Cursor<'a>) -> ParseResult<T>,
) -> ParseResult<Vec<T>> {
    let close = match cursor.peek() {
        Some('[') => ']',
        Some('{') => '}',
        Some('(') => ')',
        _ => {
            let fix = "put its items in brackets, as in [1,2]";
            return Err(cursor.expected(what, fix));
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
