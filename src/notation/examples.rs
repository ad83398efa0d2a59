//! Finds the cases in text pasted from a statement.

use std::ops::Range;

use super::cursor::{Cursor, Reading, is_blank};
use super::signature::refuse_design;
use super::{read_answer, read_input, to_plain};
use crate::model::{Result, Signature};

const FORM: &str = "write each example as `Input: ...` and then `Output: ...`";

/// Headings that end an input or an output, and whose own text is of no use to us.
const PROSE: [&str; 8] = [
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
    let text = &tidy(text);
    let pairs = pairs(text).map_err(|misread| misread.within(text))?;
    let examples = pairs.into_iter().map(|[input, output]| Example {
        input: text[input].to_owned(),
        output: text[output].to_owned(),
    });
    Ok(examples.collect())
}

/// The input and the answer of each example.
pub fn examples_to_plain(signature: &Signature, text: &str) -> Result<Vec<(Vec<u8>, Vec<u8>)>> {
    let text = &tidy(text);
    let convert = |[input, output]: [Range<usize>; 2]| {
        let input = read_input(signature, cursor_over(text, &input))?;
        let answer = read_answer(signature.answer_type(), cursor_over(text, &output))?;
        Ok((to_plain(&input), to_plain(&[answer])))
    };
    let cases = pairs(text).and_then(|pairs| pairs.into_iter().map(convert).collect());
    cases.map_err(|misread| misread.within(text))
}

/// Fails on the input of a design problem: `["LRUCache","put"]`, then `[[2],[1,1]]`.
pub(super) fn refuse_calls(mut cursor: Cursor) -> Reading<()> {
    cursor.peek();
    let start = cursor;
    let is_class = |name: String| name.starts_with(char::is_uppercase);
    if cursor.eat('[') && cursor.quoted().is_ok_and(is_class) {
        while cursor.eat(',') && cursor.quoted().is_ok() {}
        let closed = cursor.eat(']');
        cursor.eat(',');
        if closed && cursor.eat('[') && cursor.eat('[') {
            return Err(refuse_design(start));
        }
    }
    Ok(())
}

/// Keeps every line and column where it was.
fn tidy(text: &str) -> String {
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

fn pairs(text: &str) -> Reading<Vec<[Range<usize>; 2]>> {
    let headings = headings(text);
    let ends = headings.iter().skip(1).map(|next| next.span.start);
    let sections = headings.iter().zip(ends.chain([text.len()]));
    let mut sections = sections.filter(|(heading, _)| heading.label != Label::Prose);
    let mut pairs = Vec::new();
    while let Some((first, first_end)) = sections.next() {
        let here = Cursor::at(text, first.span.start);
        if first.label == Label::Output {
            return Err(here.fault("this `Output` has no `Input` before it", FORM));
        }
        let next = sections.next().filter(|(it, _)| it.label == Label::Output);
        let (second, second_end) =
            next.ok_or_else(|| here.fault("this `Input` has no `Output` after it", FORM))?;
        let input = trimmed(text, first.span.end..first_end);
        let output = trimmed(text, without_prose(text, second.span.end..second_end));
        let mut results = cursor_over(text, &output);
        if results.eat('[') && results.eat_word(&["null"]) {
            refuse_calls(cursor_over(text, &input))?;
        }
        pairs.push([input, output]);
    }
    match pairs.is_empty() {
        true => Err(Cursor::new(text).fault("there are no examples here", FORM)),
        false => Ok(pairs),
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
                Label::Input => later_label(&so_far[end..], "Output").map(|at| end + at),
                Label::Output => later_label(&so_far[end..], "Explanation").map(|at| end + at),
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

/// `Input:`, `**Output :**`, `Example 2:`, or `Sample Input 1` alone on its line.
fn heading(mut line: Cursor) -> Option<Heading> {
    let start = line.offset;
    let is_decoration = |letter| matches!(letter, '*' | '#' | '>') || is_blank(letter);
    line.take(is_decoration);
    let is_capital = line.peek()?.is_uppercase();
    line.eat_word(&["sample", "expected", "test"]);
    line.peek();
    let label = match line.take(char::is_alphabetic).to_lowercase().as_str() {
        "input" => Label::Input,
        "output" => Label::Output,
        word if PROSE.contains(&word) && is_capital => Label::Prose,
        _ => return None,
    };
    line.take(|letter| letter == '-');
    line.eat_word(&["up"]);
    line.take(|letter| letter.is_ascii_digit() || is_decoration(letter));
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

/// Where `label:` stands in the rest of a line, outside quotes.
fn later_label(line: &str, label: &str) -> Option<usize> {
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

/// An output that starts beside its label ends at the first blank line outside brackets.
fn without_prose(text: &str, range: Range<usize>) -> Range<usize> {
    let mut end = range.start;
    let mut is_open = false;
    if text[..end].ends_with('\n') {
        return range;
    }
    for line in text[range.clone()].split_inclusive('\n') {
        let content = line.trim_matches(is_blank);
        if content.is_empty() && end == range.start {
            return range;
        } else if content.is_empty() && !is_open {
            break;
        } else if !content.is_empty() {
            is_open = content.ends_with([',', '[', '{']);
        }
        end += line.len();
    }
    range.start..end
}

/// Without the blanks and the Markdown around it.
fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let is_margin = |letter| letter == '`' || is_blank(letter);
    let body = text[range.clone()].trim_start_matches(is_margin);
    let start = range.end - body.len();
    let body = body.split("\n```").next().unwrap_or(body);
    match body.trim_end_matches(is_margin).len() {
        0 => range.start..range.start,
        length => start..start + length,
    }
}
