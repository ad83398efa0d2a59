//! Reads and writes a standard input.
//!
//! Each token must be on the line where the shape puts it, since solutions read by lines. Extra
//! blanks within a line, and blank lines at the end, are allowed.

use std::borrow::Cow;
use std::io::Write;

use super::show::name_at;
use super::{View, Violation};
use crate::model::description::{Columns, Expr, Id, Kind, Number, Part, Variable};

/// How many empty lists an input may hold beyond one for each of its bytes.
const SPARE_LISTS: usize = 1 << 20;

pub fn read(variables: &[Variable], parts: &[Part], bytes: &[u8]) -> Result<Columns, Violation> {
    let mut reader = Reader::new(variables, bytes, None);
    reader.parts(parts)?;
    let rest = bytes[reader.offset..].trim_ascii_start();
    if !rest.is_empty() {
        reader.offset = bytes.len() - rest.len();
        return Err(reader.expected("the end of the input"));
    }
    Ok(Columns(reader.columns))
}

/// The line that holds a value. Reading again is cheaper than keeping a line for every value.
pub fn line_of(
    variables: &[Variable],
    parts: &[Part],
    bytes: &[u8],
    value: (Id, usize),
) -> Option<usize> {
    let mut reader = Reader::new(variables, bytes, Some(value));
    reader.parts(parts).err()?.line
}

struct Reader<'a> {
    variables: &'a [Variable],
    bytes: &'a [u8],
    offset: usize,
    line_start: usize,
    columns: Vec<Vec<i64>>,
    starts: Vec<Vec<usize>>,
    positions: Vec<usize>,
    /// An empty list takes no bytes, so only this count ends a huge repeat of them.
    lists_left: usize,
    /// A variable and an index in its column, at which to fail.
    stop_at: Option<(Id, usize)>,
}

impl<'a> Reader<'a> {
    fn new(variables: &'a [Variable], bytes: &'a [u8], stop_at: Option<(Id, usize)>) -> Self {
        Self {
            variables,
            bytes,
            offset: 0,
            line_start: 0,
            columns: vec![Vec::new(); variables.len()],
            starts: vec![vec![0]; variables.len()],
            positions: Vec::new(),
            lists_left: bytes.len() + SPARE_LISTS,
            stop_at,
        }
    }

    fn parts(&mut self, parts: &[Part]) -> Result<(), Violation> {
        for part in parts {
            match part {
                Part::Scalar(id) => self.scalar(*id)?,
                Part::String { length, letter } => self.string(*length, *letter)?,
                Part::Repeat {
                    length,
                    count,
                    body,
                } => self.repeat(*length, count, body)?,
                Part::EndOfLine => self.end_of_line()?,
            }
        }
        Ok(())
    }

    fn scalar(&mut self, id: Id) -> Result<(), Violation> {
        self.skip_blanks();
        let kind = self.variables[id].kind;
        let rest = &self.bytes[self.offset..];
        let found = match kind {
            Kind::Real => real(token(rest)),
            Kind::Char => letter(token(rest)),
            _ => integer(rest),
        };
        let Some((value, length)) = found else {
            return Err(self.missing(id));
        };
        self.offset += length;
        self.push(id, value)
    }

    fn string(&mut self, length: Id, letter: Id) -> Result<(), Violation> {
        self.skip_blanks();
        let word = str::from_utf8(token(&self.bytes[self.offset..])).unwrap_or_default();
        if word.is_empty() {
            return Err(self.missing(length));
        }
        self.push_length(length, word.chars().count())?;
        self.offset += word.len();
        (word.chars()).try_for_each(|it| self.push(letter, u32::from(it).into()))
    }

    fn repeat(&mut self, length: Id, count: &Expr, body: &[Part]) -> Result<(), Violation> {
        let view = View::with_starts(self.variables, &self.columns, Cow::Borrowed(&self.starts));
        let count = match view.eval(count, &self.positions) {
            Some(Number::Integer(count)) => u32::try_from(count).ok(),
            _ => None,
        };
        let (Some(count), 1..) = (count, self.lists_left) else {
            let name = &self.variables[length].name;
            return Err(self.fault(format!("{name} is not a possible number of items")));
        };
        self.lists_left -= 1;
        self.push_length(length, count as usize)?;
        let depth = self.positions.len();
        self.positions.push(0);
        for position in 0..count as usize {
            self.positions[depth] = position;
            self.parts(body)?;
        }
        self.positions.pop();
        Ok(())
    }

    /// A line that would be empty may be left out.
    fn end_of_line(&mut self) -> Result<(), Violation> {
        self.skip_blanks();
        match self.bytes.get(self.offset) {
            Some(b'\n') => self.offset += 1,
            Some(_) if self.offset > self.line_start => {
                return Err(self.expected("the end of the line"));
            }
            _ => {}
        }
        self.line_start = self.offset;
        Ok(())
    }

    fn skip_blanks(&mut self) {
        while let Some(b' ' | b'\t' | b'\r') = self.bytes.get(self.offset) {
            self.offset += 1;
        }
    }

    #[inline]
    fn push(&mut self, id: Id, value: i64) -> Result<(), Violation> {
        if self.stop_at == Some((id, self.columns[id].len())) {
            return Err(self.fault(String::new()));
        }
        self.columns[id].push(value);
        Ok(())
    }

    fn push_length(&mut self, id: Id, length: usize) -> Result<(), Violation> {
        let start = self.starts[id][self.columns[id].len()];
        self.starts[id].push(start + length);
        self.push(id, length as i64)
    }

    #[cold]
    fn missing(&self, id: Id) -> Violation {
        let name = name_at(self.variables, id, &self.positions);
        let what = match self.variables[id].kind {
            Kind::Real => format!("the number {name}"),
            Kind::Char => format!("the character {name}"),
            Kind::Length => format!("the string {}", name.trim_matches('|')),
            _ => format!("the integer {name}"),
        };
        Violation {
            value: Some((id, self.columns[id].len())),
            ..self.expected(&what)
        }
    }

    #[cold]
    fn expected(&self, what: &str) -> Violation {
        let rest = &self.bytes[self.offset..];
        let found = match token(rest) {
            [] if rest.trim_ascii().is_empty() => "the end of the input".to_owned(),
            [] => "the end of the line".to_owned(),
            token => {
                let start = String::from_utf8_lossy(&token[..token.len().min(40)]);
                format!("`{}`", start.escape_debug())
            }
        };
        self.fault(format!("expected {what}, found {found}"))
    }

    #[cold]
    fn fault(&self, cause: String) -> Violation {
        let newlines = memchr::memchr_iter(b'\n', &self.bytes[..self.offset]);
        Violation {
            line: Some(newlines.count() + 1),
            ..Violation::new(cause)
        }
    }
}

fn token(bytes: &[u8]) -> &[u8] {
    let end = bytes.iter().position(u8::is_ascii_whitespace);
    &bytes[..end.unwrap_or(bytes.len())]
}

/// The integer that `bytes` start with, and its length. `+1`, `01` and `-0` are none.
#[inline]
fn integer(bytes: &[u8]) -> Option<(i64, usize)> {
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let (mut magnitude, mut end) = (0u64, sign);
    while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
        magnitude = magnitude
            .wrapping_mul(10)
            .wrapping_add((digit - b'0').into());
        end += 1;
    }
    // Nineteen digits cannot wrap around.
    let is_integer = (1..=19).contains(&(end - sign))
        && (bytes[sign] != b'0' || end == 1)
        && bytes.get(end).is_none_or(u8::is_ascii_whitespace);
    let value = match sign {
        0 => i64::try_from(magnitude).ok(),
        _ => 0i64.checked_sub_unsigned(magnitude),
    };
    value.filter(|_| is_integer).map(|value| (value, end))
}

fn real(token: &[u8]) -> Option<(i64, usize)> {
    let value: f64 = fast_float2::parse(token).ok()?;
    (value.is_finite()).then(|| (value.to_bits() as i64, token.len()))
}

fn letter(token: &[u8]) -> Option<(i64, usize)> {
    let letter: char = str::from_utf8(token).ok()?.parse().ok()?;
    Some((u32::from(letter).into(), token.len()))
}

pub fn write(variables: &[Variable], parts: &[Part], columns: &Columns) -> Vec<u8> {
    let mut writer = Writer {
        variables,
        values: Values::of(columns),
        out: Vec::new(),
    };
    writer.parts(parts);
    writer.out
}

/// Hands out the values of each column in order.
pub(super) struct Values<'a>(Vec<std::slice::Iter<'a, i64>>);

impl<'a> Values<'a> {
    pub fn of(columns: &'a Columns) -> Self {
        Self(columns.0.iter().map(|column| column.iter()).collect())
    }

    pub fn next(&mut self, id: Id) -> i64 {
        self.0[id].next().copied().unwrap_or_default()
    }

    pub fn letter(&mut self, id: Id) -> char {
        super::show::letter(self.next(id))
    }

    pub fn string(&mut self, length: Id, letter: Id) -> String {
        (0..self.next(length))
            .map(|_| self.letter(letter))
            .collect()
    }
}

struct Writer<'a> {
    variables: &'a [Variable],
    values: Values<'a>,
    out: Vec<u8>,
}

impl Writer<'_> {
    fn parts(&mut self, parts: &[Part]) {
        for part in parts {
            match *part {
                Part::Scalar(id) => {
                    let value = self.values.next(id);
                    match self.variables[id].kind {
                        Kind::Real => self.token(f64::from_bits(value as u64)),
                        Kind::Char => self.token(super::show::letter(value)),
                        _ => self.token(value),
                    }
                }
                Part::String { length, letter } => {
                    let word = self.values.string(length, letter);
                    self.token(word);
                }
                Part::Repeat {
                    length, ref body, ..
                } => (0..self.values.next(length)).for_each(|_| self.parts(body)),
                Part::EndOfLine => self.out.push(b'\n'),
            }
        }
    }

    fn token(&mut self, token: impl std::fmt::Display) {
        if self.out.last().is_some_and(|&last| last != b'\n') {
            self.out.push(b' ');
        }
        // Writing to a `Vec` cannot fail.
        let _ = write!(self.out, "{token}");
    }
}
