//! Finds the cases in text pasted from a statement.

use std::ops::Range;

use super::cursor::{Cursor, ParseResult, is_blank};
use super::signature::design_problem_error;
use super::{read_answer, read_input, to_plain};
use crate::model::{CaseText, Result, Signature};
use crate::store::text::require_decoded;

const SYNTAX_HELP: &str = "write each example as `Input: ...` and then `Output: ...`";

/// Headings that end an input or an output. The text under them is ignored.
const PROSE_HEADINGS: [&str; 8] = [
    "example",
    "examples",
    "explanation",
    "explaination",
    "constraints",
    "note",
    "follow",
    "hint",
];

#[derive(Debug, Clone, PartialEq)]
pub struct Example {
    pub input: String,
    pub output: String,
}

pub fn parse_examples(text: &str) -> Result<Vec<Example>> {
    let text = &normalize(text);
    let spans = find_decoded_examples(text)?;
    let examples = spans
        .into_iter()
        .map(|ExampleSpans { input, output }| Example {
            input: text[input].to_owned(),
            output: text[output].to_owned(),
        });
    Ok(examples.collect())
}

/// Parses the examples in `text`, and returns each one's input and answer in the plain form.
pub fn examples_to_plain(signature: &Signature, text: &str) -> Result<Vec<CaseText>> {
    let text = &normalize(text);
    let convert = |ExampleSpans { input, output }| {
        let input = read_input(signature, cursor_over(text, &input))?;
        let answer = read_answer(signature.answer_type(), cursor_over(text, &output))?;
        Ok(CaseText::new(to_plain(&input), to_plain(&[answer])))
    };
    let spans = find_decoded_examples(text)?;
    let cases: ParseResult<_> = spans.into_iter().map(convert).collect();
    cases.map_err(|error| error.located_in(text))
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

/// Fails on the input of a design problem: `["LRUCache","put"]`, then `[[2],[1,1]]`.
pub(super) fn reject_design_input(mut cursor: Cursor) -> ParseResult<()> {
    cursor.peek();
    let start = cursor;
    let is_class = |name: String| name.starts_with(char::is_uppercase);
    if cursor.eat('[') && cursor.quoted().is_ok_and(is_class) {
        while cursor.eat(',') && cursor.quoted().is_ok() {}
        let closed = cursor.eat(']');
        cursor.eat(',');
        if closed && cursor.eat('[') && cursor.eat('[') {
            return Err(design_problem_error(start));
        }
    }
    Ok(())
}

/// Normalizes the BOM, line endings and no-break spaces. Lines and columns stay as they were, for
/// error messages.
fn normalize(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    text.replace('\r', "\n").replace('\u{a0}', " ")
}

fn cursor_over<'a>(text: &'a str, range: &Range<usize>) -> Cursor<'a> {
    Cursor::at(&text[..range.end], range.start)
}

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Input,
    Output,
    Prose,
}

struct Heading {
    label: Label,
    span: Range<usize>,
}

/// Where one example's input and output are in the text.
struct ExampleSpans {
    input: Range<usize>,
    output: Range<usize>,
}

fn find_examples(text: &str) -> ParseResult<Vec<ExampleSpans>> {
    let headings = headings(text);
    let ends = headings.iter().skip(1).map(|next| next.span.start);
    let sections = headings.iter().zip(ends.chain([text.len()]));
    let mut sections = sections.filter(|(heading, _)| heading.label != Label::Prose);
    let mut spans = Vec::new();
    while let Some((first, first_end)) = sections.next() {
        let here = Cursor::at(text, first.span.start);
        if first.label == Label::Output {
            return Err(here.error("this `Output` has no `Input` before it", SYNTAX_HELP));
        }
        let next = sections
            .next()
            .filter(|(heading, _)| heading.label == Label::Output);
        let (second, second_end) =
            next.ok_or_else(|| here.error("this `Input` has no `Output` after it", SYNTAX_HELP))?;
        let input = trimmed(text, first.span.end..first_end);
        let output = trimmed(text, without_prose(text, second.span.end..second_end));
        let mut results = cursor_over(text, &output);
        if results.eat('[') && results.eat_word(&["null"]) {
            reject_design_input(cursor_over(text, &input))?;
        }
        spans.push(ExampleSpans { input, output });
    }
    match spans.is_empty() {
        true => Err(Cursor::new(text).error("there are no examples here", SYNTAX_HELP)),
        false => Ok(spans),
    }
}

fn headings(text: &str) -> Vec<Heading> {
    let mut headings = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let so_far = &text[..start + line.len()];
        let mut from = Some(start);
        while let Some(heading) = from.and_then(|from| heading(Cursor::at(so_far, from))) {
            let end = heading.span.end;
            from = match heading.label {
                Label::Input => find_label(&so_far[end..], "Output").map(|at| end + at),
                Label::Output => find_label(&so_far[end..], "Explanation").map(|at| end + at),
                Label::Prose => so_far[end..]
                    .trim_start()
                    .starts_with("Input")
                    .then_some(end),
            };
            headings.push(heading);
        }
        start += line.len();
    }
    headings
}

/// Parses a heading: `Input:`, `**Output :**`, `Example 2:`, or `Sample Input 1` alone on its line.
fn heading(mut line: Cursor) -> Option<Heading> {
    let start = line.offset;
    let is_decoration = |character| matches!(character, '*' | '#' | '>') || is_blank(character);
    line.take(is_decoration);
    let is_capital = line.peek()?.is_uppercase();
    line.eat_word(&["sample", "expected", "test"]);
    line.peek();
    let label = match line.take(char::is_alphabetic).to_lowercase().as_str() {
        "input" => Label::Input,
        "output" => Label::Output,
        word if PROSE_HEADINGS.contains(&word) && is_capital => Label::Prose,
        _ => return None,
    };
    line.take(|character| character == '-');
    line.eat_word(&["up"]);
    line.take(|character| character.is_ascii_digit() || is_decoration(character));
    if line.eat(':') || line.eat('：') {
        line.offset += if line.rest().starts_with("**") { 2 } else { 0 };
    } else if !(is_capital && line.at_end()) {
        return None;
    }
    Some(Heading {
        label,
        span: start..line.offset,
    })
}

/// The offset of `label:` in `line`, outside quotes.
fn find_label(line: &str, label: &str) -> Option<usize> {
    let mut cursor = Cursor::new(line);
    line.contains(label).then_some(())?;
    while let Some(next) = cursor.peek() {
        let start = cursor.offset;
        if cursor.eat_label(label) {
            return Some(start);
        } else if next == '"' {
            cursor.quoted().ok()?;
        } else if cursor.word().is_empty() {
            cursor.eat(next);
        }
    }
    None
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
