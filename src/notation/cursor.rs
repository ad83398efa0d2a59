//! A position in a text, with the parsers that the notation and the plain form share.

use std::fmt::Display;
use std::num::IntErrorKind;

use super::Value;
use crate::model::{Error, Type};

pub const QUOTES: [char; 4] = ['"', '\'', '“', '‘'];

pub type ParseResult<T> = Result<T, ParseError>;

/// An error at a byte offset. Its line and column are computed only if it is reported, since
/// another way of parsing the text may still succeed.
#[derive(Debug)]
pub struct ParseError {
    pub offset: usize,
    /// A whole number is too large for its type.
    pub is_overflow: bool,
    error: Error,
}

impl ParseError {
    pub fn located_in(self, text: &str) -> Error {
        self.error.at_offset(text, self.offset)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    pub offset: usize,
}

/// White space, including the zero-width spaces in text copied from web pages.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::at(text, 0)
    }

    pub fn at(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Skips blanks, and returns the next character without consuming it.
    pub fn peek(&mut self) -> Option<char> {
        let bytes = self.text.as_bytes();
        while self.offset < bytes.len() {
            match bytes[self.offset] {
                b' ' | b'\n' => self.offset += 1,
                visible @ b'!'..=b'~' => return Some(visible as char),
                _ => match self.rest().chars().next() {
                    Some(blank) if is_blank(blank) => self.offset += blank.len_utf8(),
                    other => return other,
                },
            }
        }
        None
    }

    pub fn at_end(&mut self) -> bool {
        self.peek().is_none()
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = matches!(self.peek(), Some(next) if next == wanted);
        if found {
            self.offset += wanted.len_utf8();
        }
        found
    }

    /// Consumes characters while they are `wanted`, without first skipping blanks.
    pub fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest
            .find(|character| !wanted(character))
            .unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    pub fn word(&mut self) -> &'a str {
        self.peek();
        self.take(|character| character.is_alphanumeric() || character == '_')
    }

    /// Consumes the next word if it is one of `words`, in any letter case.
    pub fn eat_word(&mut self, words: &[&str]) -> bool {
        let mut after = *self;
        let next = after.word();
        let found = words.iter().any(|word| word.eq_ignore_ascii_case(next));
        if found {
            *self = after;
        }
        found
    }

    /// Consumes `Input:` or the like.
    pub fn eat_label(&mut self, label: &str) -> bool {
        let mut after = *self;
        let found = after.eat_word(&[label]) && after.eat_in_line(':');
        if found {
            *self = after;
        }
        found
    }

    fn eat_in_line(&mut self, wanted: char) -> bool {
        self.take(|character| character != '\n' && is_blank(character));
        self.rest().starts_with(wanted) && self.eat(wanted)
    }

    /// Consumes `name =` or `name[] =`.
    pub fn argument_name(&mut self) -> Option<&'a str> {
        let mut after = *self;
        let name = after.word();
        if !name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            return None;
        }
        while after.eat_in_line('[') {
            after.take(char::is_alphanumeric);
            after.eat_in_line(']').then_some(())?;
        }
        after.eat_in_line('=').then(|| {
            *self = after;
            name
        })
    }

    pub fn error(&self, cause: impl Display, fix: impl Display) -> ParseError {
        ParseError {
            offset: self.offset,
            is_overflow: false,
            error: Error::new(cause, fix),
        }
    }

    /// An error that says `what` was expected here, and quotes what was found.
    pub fn expected(mut self, what: impl Display, fix: impl Display) -> ParseError {
        if self.at_end() {
            self.offset = self.text.trim_end_matches(is_blank).len();
            return self.error(format!("expected {what}, but the text ends"), fix);
        }
        let mut characters = self.rest().chars();
        let first = characters.next().into_iter();
        let others =
            characters.take_while(|&character| !is_blank(character) && !",]})".contains(character));
        let found: String = first.chain(others).take(30).collect();
        self.error(format!("expected {what}, found `{found}`"), fix)
    }

    /// Fails unless only blanks remain.
    pub fn finish(mut self, fix: &str) -> ParseResult<()> {
        if self.at_end() {
            Ok(())
        } else {
            Err(self.expected("nothing more", fix))
        }
    }

    /// Consumes the characters that could form a number. Works on bytes, to be fast in a debug
    /// build too.
    fn numeral(&mut self) -> &'a str {
        let (bytes, start) = (self.text.as_bytes(), self.offset);
        while self.offset < bytes.len()
            && matches!(bytes[self.offset], b'0'..=b'9' | b'-' | b'+' | b'.' | b'a'..=b'z' | b'A'..=b'Z')
        {
            self.offset += 1;
        }
        &self.text[start..self.offset]
    }

    fn number<T: std::str::FromStr>(&mut self) -> Result<T, T::Err> {
        // Typeset statements use a real minus sign.
        if self.eat('−') {
            format!("-{}", self.numeral()).parse()
        } else {
            self.numeral().parse()
        }
    }

    pub fn integer(&mut self, kind: &Type) -> ParseResult<i64> {
        let start = *self;
        let is_long = matches!(kind, Type::Long);
        let what = if is_long { "a long" } else { "an int" };
        match self.number::<i64>().map_err(|error| *error.kind()) {
            Ok(number) if is_long || number as i32 as i64 == number => Ok(number),
            Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
                let (bits, fix) = match is_long {
                    true => (64, "correct it, or make it a `string` in the signature"),
                    false => (32, "correct it, or make it a `long` in the signature"),
                };
                Err(ParseError {
                    is_overflow: true,
                    ..start.expected(format!("{what} in the range of {bits} bits"), fix)
                })
            }
            Err(_) => Err(start.expected(what, "write a whole number, as in -12")),
        }
    }

    pub fn double(&mut self) -> ParseResult<Value> {
        let start = *self;
        match self.number::<f64>() {
            Ok(number) if number.is_finite() => Ok(Value::Double(number)),
            _ => Err(start.expected("a double", "write a finite number, as in 2.5")),
        }
    }

    /// An integer if it is written as one, and else a double.
    pub fn any_number(&mut self) -> ParseResult<Value> {
        let start = *self;
        self.number().map(Value::Integer).or_else(|_| {
            *self = start;
            self.double()
                .map_err(|_| start.expected("a value", "write it as in JSON"))
        })
    }

    pub fn boolean(&mut self) -> ParseResult<Value> {
        let start = *self;
        self.peek();
        match self.numeral().to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(Value::Bool(true)),
            "false" | "0" => Ok(Value::Bool(false)),
            _ => Err(start.expected("a bool", "write `true` or `false`")),
        }
    }

    /// Parses one entry of a tree in level order: a node's value, or `null`.
    pub fn tree_slot(&mut self) -> ParseResult<Value> {
        if matches!(self.peek(), Some('n' | 'N')) && self.eat_word(&["null", "none", "nil", "n"]) {
            return Ok(Value::Null);
        }
        self.integer(&Type::Int).map(Value::Integer)
    }

    /// Builds a tree from level-order `slots`, dropping trailing nulls. A node without a parent is
    /// an error at this cursor.
    pub fn tree(&self, mut slots: Vec<Value>) -> ParseResult<Value> {
        while slots.last() == Some(&Value::Null) {
            slots.pop();
        }
        let mut open_slots = 1_usize;
        for (index, slot) in slots.iter().enumerate() {
            if open_slots == 0 {
                let cause = format!("item {} of this tree has no parent", index + 1);
                return Err(self.error(cause, "list it level by level; a `null` has no children"));
            }
            open_slots = if *slot == Value::Null {
                open_slots - 1
            } else {
                open_slots + 1
            };
        }
        Ok(Value::Array(slots))
    }

    /// Converts `text` to a `char` value, or reports an error at this cursor.
    pub fn char_value(&self, text: &str) -> ParseResult<Value> {
        match text.as_bytes() {
            &[character] => Ok(Value::Char(character.into())),
            _ => Err(self.expected(
                "one ASCII character",
                "correct it, or make it a `string` in the signature",
            )),
        }
    }

    /// Parses a string in any of the `QUOTES`, with the escapes of JSON and Python.
    pub fn quoted(&mut self) -> ParseResult<String> {
        let close = match self.peek() {
            Some('“') => '”',
            Some('‘') => '’',
            Some(quote @ ('"' | '\'')) => quote,
            _ => return Err(self.expected("text in quotes", r#"write it as in "a""#)),
        };
        let start = *self;
        self.offset += close.len_utf8();
        let mut text = String::new();
        loop {
            text.push_str(
                self.take(|character| character != close && character != '\\' && character != '\n'),
            );
            if self.rest().starts_with('\\') {
                text.push(self.escape()?);
            } else if self.rest().starts_with(close) {
                self.offset += close.len_utf8();
                return Ok(text);
            } else {
                let fix = r"close it on the same line; write a line break as \n";
                return Err(start.error("this quote is never closed", fix));
            }
        }
    }

    fn escape(&mut self) -> ParseResult<char> {
        let start = *self;
        let code = self.rest().as_bytes().get(1).copied();
        self.offset += 2;
        let character = match code {
            Some(same @ (b'"' | b'\'' | b'\\' | b'/')) => Some(same.into()),
            Some(b'n') => Some('\n'),
            Some(b't') => Some('\t'),
            Some(b'r') => Some('\r'),
            Some(b'b') => Some('\x08'),
            Some(b'f') => Some('\x0c'),
            Some(b'x') => self.hex(2).and_then(|unit| char::from_u32(unit.into())),
            Some(b'u') => self.utf16(),
            _ => None,
        };
        character.ok_or_else(|| start.expected("an escape", r"write a backslash as \\"))
    }

    fn utf16(&mut self) -> Option<char> {
        let first = self.hex(4)?;
        char::from_u32(first.into()).or_else(|| {
            self.rest().starts_with("\\u").then(|| self.offset += 2)?;
            char::decode_utf16([first, self.hex(4)?]).next()?.ok()
        })
    }

    fn hex(&mut self, length: usize) -> Option<u16> {
        let digits = self
            .rest()
            .get(..length)
            .filter(|digits| !digits.starts_with('+'))?;
        self.offset += length;
        u16::from_str_radix(digits, 16).ok()
    }
}
