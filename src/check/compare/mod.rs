//! The built-in comparison.
//!
//! The verdict takes one streaming pass over both texts, which keeps nothing but byte offsets.
//! Only a wrong output is read again, to turn those offsets into something a person can read.

mod any_order;
mod comparator;
mod excerpt;
mod hint;
mod reader;
mod scan;
#[cfg(test)]
mod tests;
mod token;

use std::io::{self, BufRead};

use crate::model::{Comparison, Difference, Mode};
use comparator::{Comparator, Mismatch};
use excerpt::Excerpt;
use reader::TokenReader;

/// Opens a text from its start. Called again for each pass.
pub type Open<'a> = &'a dyn Fn() -> io::Result<Box<dyn BufRead + 'a>>;

#[derive(Debug, PartialEq)]
pub enum Finding {
    Same,
    /// The output is accepted, but only because the tolerance covers integers too.
    SameButForIntegers,
    Different(Difference),
}

impl Finding {
    pub fn difference(&self) -> Option<&Difference> {
        match self {
            Self::Same | Self::SameButForIntegers => None,
            Self::Different(difference) => Some(difference),
        }
    }
}

pub fn compare(comparison: &Comparison, answer: Open, output: Open) -> io::Result<Finding> {
    let texts = TextPair { answer, output };
    if comparison.tolerance.is_none() || comparison.exact_integers.is_some() {
        return Ok(difference(comparison, texts)?.map_or(Finding::Same, Finding::Different));
    }
    // The stricter pass comes first, so that a right output is read only once.
    if texts.agree(comparison)? {
        return Ok(Finding::Same);
    }
    let tolerant = Comparison {
        exact_integers: Some(false),
        ..*comparison
    };
    Ok(difference(&tolerant, texts)?.map_or(Finding::SameButForIntegers, Finding::Different))
}

fn difference(comparison: &Comparison, texts: TextPair) -> io::Result<Option<Difference>> {
    let mut comparator = texts.comparator(comparison)?;
    let Some(first) = comparator.next_mismatch()? else {
        return Ok(None);
    };
    let (mismatch, more_lines) = if comparison.mode == Mode::AnyOrder {
        match any_order::mismatch(comparison, texts)? {
            Some(found) => (found.first, found.more_lines),
            None => return Ok(None),
        }
    } else {
        (first, comparator.count_later_differing_lines(first)?)
    };
    let length = comparator.bytes_read();
    let mut difference = describe(comparison.mode, texts, mismatch, more_lines)?;
    difference.hint = hint::find(comparison, texts, &difference, length)?;
    Ok(Some(difference))
}

#[derive(Clone, Copy)]
struct TextPair<'a, 'o> {
    answer: Open<'a>,
    output: Open<'o>,
}

impl<'a, 'o> TextPair<'a, 'o> {
    fn open(self, mode: Mode) -> io::Result<(TokenReader<'a>, TokenReader<'o>)> {
        Ok((
            TokenReader::open(self.answer, mode)?,
            TokenReader::open(self.output, mode)?,
        ))
    }

    fn comparator(self, comparison: &Comparison) -> io::Result<Comparator<'a, 'o>> {
        let (answer, output) = self.open(comparison.mode)?;
        Ok(Comparator::new(comparison, answer, output))
    }

    fn agree(self, comparison: &Comparison) -> io::Result<bool> {
        Ok(self.comparator(comparison)?.next_mismatch()?.is_none()
            || comparison.mode == Mode::AnyOrder
                && any_order::mismatch(comparison, self)?.is_none())
    }
}

/// Reads both texts again, to turn the offsets of a mismatch into lines, tokens and snippets.
fn describe(mode: Mode, texts: TextPair, at: Mismatch, more_lines: u64) -> io::Result<Difference> {
    let (answer, output) = texts.open(mode)?;
    let expected = Excerpt::read(answer, at.answer, at.common_prefix_len)?;
    let actual = Excerpt::read(output, at.output, at.common_prefix_len)?;
    let lines_align = !matches!(mode, Mode::Tokens | Mode::AnyOrder);
    // If the output stops short, report the first line that is missing from it.
    let position = if lines_align && expected.line > actual.line {
        &expected
    } else {
        &actual
    };
    // A last line that is merely too short is shown, whether or not a newline follows it.
    let snippet_to_show = |text: &Excerpt, other: &Excerpt| {
        let is_short_line = lines_align
            && text.line == other.line
            && !text.snippet.before.is_empty()
            && !other.snippet.token.is_empty();
        (!text.is_at_end || is_short_line).then(|| text.snippet.clone())
    };
    Ok(Difference {
        line: position.line,
        token: position.token,
        expected: snippet_to_show(&expected, &actual),
        actual: snippet_to_show(&actual, &expected),
        more_lines,
        hint: None,
    })
}
