//! A value of any type that a signature can name, and how the notation prints it.

use std::fmt::{self, Display, Write};

/// Lists and trees are flat arrays, so a long one needs no recursion to print, compare or drop.
#[derive(Debug, Clone, PartialEq, PartialOrd)]
pub enum Value {
    /// An `int` or a `long`.
    Integer(i64),
    /// Always finite.
    Double(f64),
    Bool(bool),
    /// Always ASCII, which is what a `char` holds in every language.
    Char(char),
    String(String),
    /// An array, a linked list, or a tree in level order.
    Array(Vec<Value>),
    /// A missing child in a tree.
    Null,
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(out),
            Self::Double(number) => write!(out, "{number:?}"),
            Self::Bool(truth) => truth.fmt(out),
            Self::Char(character) => write_quoted(character.encode_utf8(&mut [0; 4]), out),
            Self::String(text) => write_quoted(text, out),
            Self::Null => out.write_str("null"),
            Self::Array(items) => {
                out.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.write_char(',')?;
                    }
                    item.fmt(out)?;
                }
                out.write_char(']')
            }
        }
    }
}

/// Drivers decode exactly these escapes: `\"`, `\\`, `\n` and `\uXXXX`.
fn write_quoted(text: &str, out: &mut fmt::Formatter) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' => write!(out, "\\{character}")?,
            '\n' => out.write_str("\\n")?,
            _ if is_invisible(character) => write!(out, "\\u{:04x}", u32::from(character))?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char('"')
}

pub(super) fn is_invisible(character: char) -> bool {
    character != ' ' && (character.is_control() || super::cursor::is_blank(character))
}
