//! Finds the cases in text pasted from a statement.

use std::ops::Range;

use super::cursor::{Cursor, ParseResult, is_blank};
use super::headings::{Heading, Label, headings};
use super::{plain_answer, plain_input};
use crate::model::{CaseText, Result, Signature};
use crate::store::text::require_decoded;

const SYNTAX_HELP: &str = "write each example as `Input: ...` and then `Output: ...`";

#[derive(Debug, Clone, PartialEq)]
pub struct Example {
    pub input: String,
    pub output: String,
}

/// Where one example's input and output are in the text.
struct ExampleSpans {
    input: Range<usize>,
    output: Range<usize>,
}

pub fn parse_examples(text: &str) -> Result<Vec<Example>> {
    examples_as_typed(None, text)
}

/// A signature checks each value, and shows where it ends and prose without a heading begins.
pub fn examples_as_typed(signature: Option<&Signature>, text: &str) -> Result<Vec<Example>> {
    let text = &normalize(text);
    let examples = find_decoded_examples(text)?.into_iter().map(|mut spans| {
        if let Some(signature) = signature {
            spans.read(signature, text)?;
        }
        Ok(Example {
            input: text[spans.input].to_owned(),
            output: text[spans.output].to_owned(),
        })
    });
    examples.collect()
}

/// Parses the examples in `text`, and returns each one's input and answer in the plain form.
pub fn examples_to_plain(signature: &Signature, text: &str) -> Result<Vec<CaseText>> {
    let text = &normalize(text);
    let examples = find_decoded_examples(text)?.into_iter();
    examples
        .map(|mut spans| spans.read(signature, text))
        .collect()
}

impl ExampleSpans {
    fn read(&mut self, signature: &Signature, text: &str) -> Result<CaseText> {
        Ok(CaseText {
            input: read_before_prose(text, &mut self.input, |cursor| {
                plain_input(signature, cursor)
            })?,
            answer: read_before_prose(text, &mut self.output, |cursor| {
                plain_answer(signature, cursor)
            })?,
        })
    }
}

/// If prose follows a complete value, narrows `span` to that value.
fn read_before_prose(
    text: &str,
    span: &mut Range<usize>,
    read: impl Fn(Cursor) -> ParseResult<Vec<u8>>,
) -> Result<Vec<u8>> {
    let read = |span: &Range<usize>| read(Cursor::at(&text[..span.end], span.start));
    read(span).or_else(|error| {
        let end = error.offset.clamp(span.start, span.end);
        let (value, rest) = (&text[span.start..end], &text[end..span.end]);
        let starts_line = value
            .trim_end_matches(|it| it != '\n' && is_blank(it))
            .ends_with('\n');
        let is_remark = rest.starts_with("//") || rest.starts_with('(');
        let has_words = rest.contains(char::is_alphabetic) && rest.contains([' ', ':', '。']);
        let is_argument = rest.lines().count() == 1 && Cursor::new(rest).argument_name().is_some();
        let narrowed = trimmed(text, span.start..end);
        match read(&narrowed) {
            Ok(plain) if (starts_line || is_remark) && has_words && !is_argument => {
                *span = narrowed;
                Ok(plain)
            }
            _ => Err(error.located_in(text)),
        }
    })
}

/// The prose around the examples may hold bytes that are not UTF-8; inputs and outputs may not.
fn find_decoded_examples(text: &str) -> Result<Vec<ExampleSpans>> {
    let spans = find_examples(text).map_err(|error| error.located_in(text))?;
    for ExampleSpans { input, output } in &spans {
        require_decoded(text, input.clone())?;
        require_decoded(text, output.clone())?;
    }
    Ok(spans)
}

/// Normalizes the BOM, line endings and no-break spaces. Lines and columns stay as they were, for
/// error messages.
fn normalize(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    text.replace('\r', "\n").replace('\u{a0}', " ")
}

fn find_examples(text: &str) -> ParseResult<Vec<ExampleSpans>> {
    let headings = headings(text);
    let ends = headings
        .iter()
        .skip(1)
        .map(|next| next.span.start)
        .chain([text.len()]);
    let sections = headings
        .iter()
        .zip(ends)
        .map(|(heading, end)| (heading, heading.span.end..end));
    // Before its examples, a statement may describe the formats under the same headings.
    let opens_examples = |it: &Heading| it.label == Label::Example || it.is_sample || it.has_button;
    let examples_start = headings
        .iter()
        .find(|it| opens_examples(it))
        .map_or(0, |it| it.span.start);
    let mut sections: Vec<_> = sections
        .filter(|(it, _)| matches!(it.label, Label::Input | Label::Output))
        .collect();
    // Some statements repeat a label.
    sections.dedup_by(|next, first| {
        let is_repeated =
            next.0.label == first.0.label && trimmed(text, first.1.clone()).is_empty();
        if is_repeated {
            first.1 = next.1.clone();
        }
        is_repeated
    });
    let early = sections.partition_point(|(it, _)| it.span.start < examples_start);
    let is_described = |(_, body): &(_, Range<usize>)| has_sentence(&text[body.clone()]);
    if early < sections.len() && sections[..early].iter().all(is_described) {
        sections.drain(..early);
    }
    let (mut sections, mut spans) = (sections.into_iter(), Vec::new());
    while let Some((first, input)) = sections.next() {
        let here = Cursor::at(text, first.span.start);
        if first.label == Label::Output {
            return Err(here.error("this `Output` has no `Input` before it", SYNTAX_HELP));
        }
        let next = sections
            .next()
            .filter(|(heading, _)| heading.label == Label::Output);
        let (second, output) =
            next.ok_or_else(|| here.error("this `Input` has no `Output` after it", SYNTAX_HELP))?;
        let output = match second.is_sample {
            true => before_explanation(text, without_prose(text, output), second.has_button),
            false => without_prose(text, output),
        };
        spans.push(ExampleSpans {
            input: trimmed(text, input),
            output: trimmed(text, output),
        });
    }
    match spans.is_empty() {
        true => Err(Cursor::new(text).error("there are no examples here", SYNTAX_HELP)),
        false => Ok(spans),
    }
}

fn has_sentence(text: &str) -> bool {
    let words = text
        .split_whitespace()
        .filter(|word| word.starts_with(char::is_alphabetic));
    let is_closed = text
        .lines()
        .any(|line| line.trim_end().ends_with(['.', ':']));
    (words.count() >= 4 && is_closed) || text.contains('。')
}

/// AtCoder explains a sample after a blank line, under no heading. Elsewhere an output may have blank
/// lines, so without AtCoder's button the rest is cut only if it alone has sentences.
fn before_explanation(text: &str, range: Range<usize>, has_button: bool) -> Range<usize> {
    let range = trimmed(text, range);
    match text[range.clone()].split_once("\n\n") {
        Some((output, rest)) if has_button || has_sentence(rest) && !has_sentence(output) => {
            range.start..range.start + output.len()
        }
        _ => range,
    }
}

/// Cuts off the prose after an output. An output that starts on its label's line ends at the first
/// blank line outside brackets.
fn without_prose(text: &str, range: Range<usize>) -> Range<usize> {
    let mut end = range.start;
    let mut is_inside_list = false;
    if text[..end].ends_with('\n') {
        return range;
    }
    for line in text[range.clone()].split_inclusive('\n') {
        let content = line.trim_matches(is_blank);
        if content.is_empty() && end == range.start {
            return range;
        } else if content.is_empty() && !is_inside_list {
            break;
        } else if !content.is_empty() {
            is_inside_list = content.ends_with([',', '[', '{']);
        }
        end += line.len();
    }
    range.start..end
}

/// Narrows `range` to exclude surrounding blanks and Markdown backticks.
fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let is_margin = |character| character == '`' || is_blank(character);
    let body = text[range.clone()].trim_start_matches(is_margin);
    let start = range.end - body.len();
    let body = body.split("\n```").next().unwrap_or(body);
    match body.trim_end_matches(is_margin).len() {
        0 => range.start..range.start,
        length => start..start + length,
    }
}
