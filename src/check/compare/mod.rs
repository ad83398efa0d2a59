//! The built-in comparison.
//!
//! The verdict takes one streaming pass over both texts, which keeps nothing but byte offsets.
//! Only a wrong output is read again, to turn those offsets into something a person can read.

mod any_order;
mod excerpt;
mod hint;
mod reader;
mod scan;
#[cfg(test)]
mod tests;
mod token;
mod walk;

use std::io::{self, BufRead};

use crate::model::{Comparison, Difference, Mode};
use excerpt::Excerpt;
use reader::Reader;
use walk::{Mismatch, Walk};

/// Opens a text at its start, as often as it is called.
pub type Open<'a> = &'a dyn Fn() -> io::Result<Box<dyn BufRead + 'a>>;

/// How `output` differs from `answer`, or `None` if it is right.
pub fn compare(
    comparison: &Comparison,
    answer: Open,
    output: Open,
) -> io::Result<Option<Difference>> {
    let texts = Texts { answer, output };
    let mut walk = texts.walk(comparison)?;
    let Some(first) = walk.next_mismatch()? else {
        return Ok(None);
    };
    let (mismatch, more_lines) = if comparison.mode == Mode::AnyOrder {
        match any_order::mismatch(comparison, texts)? {
            Some(found) => found,
            None => return Ok(None),
        }
    } else {
        (first, walk.count_later_lines(first)?)
    };
    let length = walk.bytes_read();
    let mut difference = describe(comparison.mode, texts, mismatch, more_lines)?;
    difference.hint = hint::find(comparison, texts, &difference, length)?;
    Ok(Some(difference))
}

#[derive(Clone, Copy)]
struct Texts<'a, 'o> {
    answer: Open<'a>,
    output: Open<'o>,
}

impl<'a, 'o> Texts<'a, 'o> {
    fn open(self, mode: Mode) -> io::Result<(Reader<'a>, Reader<'o>)> {
        Ok((
            Reader::open(self.answer, mode)?,
            Reader::open(self.output, mode)?,
        ))
    }

    fn walk(self, comparison: &Comparison) -> io::Result<Walk<'a, 'o>> {
        let (answer, output) = self.open(comparison.mode)?;
        Ok(Walk::new(comparison, answer, output))
    }

    fn agree(self, comparison: &Comparison) -> io::Result<bool> {
        Ok(self.walk(comparison)?.next_mismatch()?.is_none()
            || comparison.mode == Mode::AnyOrder
                && any_order::mismatch(comparison, self)?.is_none())
    }
}

fn describe(mode: Mode, texts: Texts, at: Mismatch, more_lines: u64) -> io::Result<Difference> {
    let (answer, output) = texts.open(mode)?;
    let expected = Excerpt::read(answer, at.answer, at.shared)?;
    let actual = Excerpt::read(output, at.output, at.shared)?;
    let lines_align = !matches!(mode, Mode::Tokens | Mode::AnyOrder);
    // Where the output stops short, the line to name is the first one that it lacks.
    let place = if lines_align && expected.line > actual.line {
        &expected
    } else {
        &actual
    };
    // A last line that is merely too short is shown, whether or not a newline follows it.
    let shown = |text: &Excerpt, other: &Excerpt| {
        let is_short_line = lines_align
            && text.line == other.line
            && !text.snippet.before.is_empty()
            && !other.snippet.token.is_empty();
        (!text.ended || is_short_line).then(|| text.snippet.clone())
    };
    Ok(Difference {
        line: place.line,
        token: place.token,
        expected: shown(&expected, &actual),
        actual: shown(&actual, &expected),
        more_lines,
        hint: None,
    })
}
