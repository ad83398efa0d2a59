//! The plain form, which programs read: a number is a token, a string is a line, and an array is
//! its length and then its items.

use std::fmt::Write;

use super::cursor::{Cursor, ParseResult, QUOTES, is_blank};
use super::value::is_invisible;
use super::{Value, literal};
use crate::model::Type;

/// Writes `value` and a line end. A type without a plain form is written in the notation.
pub fn write_line(kind: &Type, value: &Value, out: &mut String) {
    match kind.has_plain_form() {
        true => write(value, out),
        false => drop(write!(out, "{value}")),
    }
    out.push('\n');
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
        Value::Char(character) if character.is_ascii_graphic() && !QUOTES.contains(character) => {
            out.push(*character);
        }
        _ => drop(write!(out, "{value}")),
    }
}

/// Whether `text` would change, or be mistaken for notation, if it were written unquoted.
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
enum StringEnd {
    Newline,
    Blank,
}

pub fn read(kinds: &[Type], cursor: Cursor) -> ParseResult<Vec<Value>> {
    let read_all = |string_end| {
        let mut cursor = cursor;
        let values = kinds
            .iter()
            .map(|kind| value(kind, string_end, &mut cursor));
        let values = values.collect::<ParseResult<_>>()?;
        cursor.finish("remove it, or correct the length before it")?;
        Ok(values)
    };
    // `3`, then `a b c`, has too few lines for three strings, so each word must be a string.
    read_all(StringEnd::Newline).or_else(|error| read_all(StringEnd::Blank).or(Err(error)))
}

pub fn read_one(kind: &Type, cursor: &mut Cursor) -> ParseResult<Value> {
    value(kind, StringEnd::Newline, cursor)
}

fn value(kind: &Type, string_end: StringEnd, cursor: &mut Cursor) -> ParseResult<Value> {
    match kind {
        Type::Node(_) | Type::Nested | Type::Json => literal::value(kind, cursor),
        Type::Array(_) if !kind.has_plain_form() => literal::value(kind, cursor),
        Type::Int | Type::Long => Ok(Value::Integer(cursor.integer(kind)?)),
        Type::Double => cursor.double(),
        Type::Bool => cursor.boolean(),
        Type::Char => char_value(cursor),
        Type::String => string(string_end, cursor).map(Value::String),
        Type::Array(item) => {
            length_prefixed(cursor, |at| value(item, string_end, at)).map(Value::Array)
        }
        Type::ListNode => {
            length_prefixed(cursor, |at| value(&Type::Int, string_end, at)).map(Value::Array)
        }
        Type::TreeNode => {
            cursor.peek();
            cursor
                .clone()
                .tree(length_prefixed(cursor, Cursor::tree_slot)?)
        }
    }
}

fn char_value(cursor: &mut Cursor) -> ParseResult<Value> {
    let next = cursor.peek();
    let start = *cursor;
    match next {
        Some('"') => start.char_value(&cursor.quoted()?),
        Some(character) => {
            cursor.eat(character);
            start.char_value(character.encode_utf8(&mut [0; 4]))
        }
        None => start.char_value(""),
    }
}

fn string(string_end: StringEnd, cursor: &mut Cursor) -> ParseResult<String> {
    let text = match (cursor.peek(), string_end) {
        (Some('"'), _) => return cursor.quoted(),
        (None, _) => return Err(cursor.expected("a string", r#"write an empty one as """#)),
        (_, StringEnd::Newline) => cursor.take(|character| character != '\n'),
        (_, StringEnd::Blank) => cursor.take(|character| !is_blank(character)),
    };
    Ok(text.trim_end_matches(is_blank).to_owned())
}

pub fn length_prefixed<'a, T>(
    cursor: &mut Cursor<'a>,
    mut item: impl FnMut(&mut Cursor<'a>) -> ParseResult<T>,
) -> ParseResult<Vec<T>> {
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
