//! The plain form, which programs read: a number is a token, a string is a line, and an array is
//! its length and then its items.

use std::fmt::Write;

use super::Value;
use super::cursor::{Cursor, QUOTES, Reading, is_blank};
use super::value::is_invisible;
use crate::model::Type;

/// Each value starts on a new line.
pub fn to_plain(values: &[Value]) -> Vec<u8> {
    let mut text = String::new();
    for value in values {
        write(value, &mut text);
        text.push('\n');
    }
    text.into_bytes()
}

fn write(value: &Value, out: &mut String) {
    // Writing to a `String` cannot fail.
    match value {
        Value::Array(items) => {
            let _ = write!(out, "{}", items.len());
            let mut separator = '\n';
            for item in items {
                out.push(separator);
                write(item, out);
                if !matches!(item, Value::Array(_) | Value::String(_)) {
                    separator = ' ';
                }
            }
        }
        Value::String(text) if !needs_quotes(text) => out.push_str(text),
        Value::Char(letter) if letter.is_ascii_graphic() && !QUOTES.contains(letter) => {
            out.push(*letter);
        }
        _ => drop(write!(out, "{value}")),
    }
}

/// Whether a line of just this text would lose something, or could be taken for notation.
fn needs_quotes(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    text.is_empty()
        || text.starts_with(' ')
        || text.ends_with(' ')
        || text.starts_with(QUOTES)
        || text.contains(is_invisible)
        || cursor.argument_name().is_some()
        || cursor.eat_label("Input")
        || cursor.eat_label("Output")
}

/// Where a string without quotes stops.
#[derive(Clone, Copy)]
enum Strings {
    Lines,
    Words,
}

pub fn read(kinds: &[&Type], cursor: Cursor) -> Reading<Vec<Value>> {
    let read_all = |strings| {
        let mut cursor = cursor;
        let values = kinds.iter().map(|kind| value(kind, strings, &mut cursor));
        let values = values.collect::<Reading<_>>()?;
        cursor.finish("remove it, or correct the length before it")?;
        Ok(values)
    };
    // `3`, then `a b c`, is too few lines for three strings, and can mean only one thing.
    read_all(Strings::Lines).or_else(|misread| read_all(Strings::Words).or(Err(misread)))
}

fn value(kind: &Type, strings: Strings, cursor: &mut Cursor) -> Reading<Value> {
    match kind {
        Type::Int | Type::Long => Ok(Value::Integer(cursor.integer(kind)?)),
        Type::Double => cursor.double(),
        Type::Bool => cursor.boolean(),
        Type::Char => letter(cursor),
        Type::String => string(strings, cursor).map(Value::String),
        Type::Array(item) => counted(cursor, |at| value(item, strings, at)).map(Value::Array),
        Type::ListNode => counted(cursor, |at| value(&Type::Int, strings, at)).map(Value::Array),
        Type::TreeNode => {
            cursor.peek();
            cursor.clone().tree(counted(cursor, Cursor::slot)?)
        }
    }
}

fn letter(cursor: &mut Cursor) -> Reading<Value> {
    let next = cursor.peek();
    let start = *cursor;
    match next {
        Some('"') => start.letter(&cursor.quoted()?),
        Some(letter) => {
            cursor.eat(letter);
            start.letter(letter.encode_utf8(&mut [0; 4]))
        }
        None => start.letter(""),
    }
}

fn string(strings: Strings, cursor: &mut Cursor) -> Reading<String> {
    let text = match (cursor.peek(), strings) {
        (Some('"'), _) => return cursor.quoted(),
        (None, _) => return Err(cursor.expected("a string", r#"write an empty one as """#)),
        (_, Strings::Lines) => cursor.take(|letter| letter != '\n'),
        (_, Strings::Words) => cursor.take(|letter| !is_blank(letter)),
    };
    Ok(text.trim_end_matches(is_blank).to_owned())
}

fn counted<'a>(
    cursor: &mut Cursor<'a>,
    item: impl Fn(&mut Cursor<'a>) -> Reading<Value>,
) -> Reading<Vec<Value>> {
    const FIX: &str = "write the items in brackets, or their number and then the items";
    let start = *cursor;
    let length = cursor.integer(&Type::Long).ok();
    let Some(length) = length.and_then(|length| usize::try_from(length).ok()) else {
        return Err(start.expected("a list, or its length", FIX));
    };
    let mut items = Vec::new();
    while items.len() < length {
        if cursor.at_end() {
            let missing = format!("item {} of {length}", items.len() + 1);
            return Err(cursor.expected(missing, FIX));
        }
        items.push(item(cursor)?);
    }
    Ok(items)
}
