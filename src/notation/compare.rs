//! Compares an output with the answer as typed values, and shows their first difference in the
//! notation.

use std::ops::Range;

use super::cursor::{Cursor, is_blank};
use super::{Value, any_order, read_answer};
use crate::model::{
    Comparison, Difference, Hint, Layout, Mode, Signature, Snippet, Tolerance, Type,
};
use crate::store::text::lossless;

const DEFAULT_TOLERANCE: f64 = 1e-5;
/// Doubles this close were probably just printed with too few digits.
const ROUNDING: Tolerance = Tolerance {
    absolute: 1e-4,
    relative: 1e-2,
};
/// How many characters a snippet keeps on each side of its token.
const CONTEXT: usize = 24;
const LONGEST_FLAW: usize = 80;

pub fn compare(
    signature: &Signature,
    comparison: &Comparison,
    plain_answer: &[u8],
    output: &[u8],
) -> Option<Difference> {
    let kind = signature.answer_type();
    let answer = lossless(plain_answer);
    let Ok(expected) = read_answer(signature, Cursor::new(&answer)) else {
        return Some(unparsable_output(&answer, &lossless(output), 0));
    };
    let actual = match str::from_utf8(output) {
        Ok(text) => read_answer(signature, Cursor::new(text)).map_err(|error| error.offset),
        Err(error) => Err(error.valid_up_to()),
    };
    match actual {
        Ok(actual) => {
            ValueComparator::new(signature, comparison).difference(kind, expected, actual)
        }
        Err(offset) => Some(unparsable_output(
            &expected.to_string(),
            &lossless(output),
            offset,
        )),
    }
}

/// A position in a value: the index at each level of nesting. An index one past the last item means
/// the closing bracket.
type Path = Vec<usize>;

#[derive(Clone, Copy)]
struct ValueComparator {
    tolerance: Tolerance,
    ignore_case: bool,
    any_order: bool,
    any_inner_order: bool,
}

/// `comparison` as it applies to the answers of `signature`: with the default tolerance, and without
/// a choice of order where the answer has no such list.
pub fn comparison_of_values(signature: &Signature, comparison: &Comparison) -> Comparison {
    let kind = signature.answer_type();
    let default = match comparison.mode {
        Mode::Exact => 0.0,
        _ => DEFAULT_TOLERANCE,
    };
    let is_list = kind.nesting() > 0 || *kind == Type::ListNode;
    // A node's neighbours are a set.
    let is_graph = kind.node().is_some_and(|it| it.layout == Layout::Adjacency);
    Comparison {
        mode: match comparison.mode {
            Mode::AnyOrder if !is_list => Mode::Lines,
            mode => mode,
        },
        tolerance: comparison.tolerance.or(Some(Tolerance::either(default))),
        any_inner_order: is_graph && comparison.mode != Mode::Exact
            || comparison.any_inner_order && (kind.nesting() > 1 || signature.methods().is_some()),
        ..*comparison
    }
}

impl ValueComparator {
    fn new(signature: &Signature, comparison: &Comparison) -> Self {
        let comparison = comparison_of_values(signature, comparison);
        Self {
            tolerance: comparison.tolerance.unwrap_or(Tolerance::either(0.0)),
            ignore_case: comparison.ignore_case,
            any_order: comparison.mode == Mode::AnyOrder,
            any_inner_order: comparison.any_inner_order,
        }
    }

    fn difference(self, kind: &Type, mut expected: Value, mut actual: Value) -> Option<Difference> {
        if self.any_inner_order {
            self.sort_inner_lists(&mut expected);
            self.sort_inner_lists(&mut actual);
        }
        let (expected, actual) = (&expected, &actual);
        let (in_expected, in_actual) = self.mismatch(expected, actual)?;
        let (expected_text, expected_span) = locate(expected, &in_expected);
        let (actual_text, actual_span) = locate(actual, &in_actual);
        let skip = prefix_to_skip(
            &expected_text[expected_span.clone()],
            &actual_text[actual_span.clone()],
        );
        let show = |text, span: Range<usize>| Some(snippet(text, span.start + skip..span.end));
        Some(Difference {
            line: 1,
            token: in_actual.first().map_or(1, |&index| index as u64 + 1),
            expected: show(&expected_text, expected_span),
            actual: show(&actual_text, actual_span),
            more_lines: 0,
            hint: self.hint(kind, expected, actual),
        })
    }

    fn hint(self, kind: &Type, expected: &Value, actual: &Value) -> Option<Hint> {
        let passes_with = |change: &dyn Fn(&mut Self)| {
            let mut comparator = self;
            change(&mut comparator);
            comparator.mismatch(expected, actual).is_none()
        };
        let has_text = matches!(kind.innermost(), Type::Char | Type::String);
        let has_doubles = *kind.innermost() == Type::Double;
        if has_text && passes_with(&|comparator| comparator.ignore_case = true) {
            Some(Hint::OnlyLetterCase)
        } else if has_doubles && passes_with(&|comparator| comparator.tolerance = ROUNDING) {
            Some(Hint::OnlyRounding)
        } else if matches!(kind, Type::Array(_))
            && passes_with(&|comparator| comparator.any_order = true)
        {
            Some(Hint::OnlyOrder)
        } else if kind.nesting() > 1 || *kind == Type::Json {
            let [mut expected, mut actual] = [expected, actual].map(Value::clone);
            self.sort_inner_lists(&mut expected);
            self.sort_inner_lists(&mut actual);
            let comparator = Self {
                any_order: kind.nesting() > 1,
                ..self
            };
            comparator
                .mismatch(&expected, &actual)
                .is_none()
                .then_some(Hint::OnlyInnerOrder)
        } else {
            None
        }
    }

    fn sort_inner_lists(self, value: &mut Value) {
        let Value::Array(lists) = value else { return };
        for list in lists {
            match list {
                Value::Array(items) if self.ignore_case => {
                    items.sort_by(|a, b| any_order::order(&lowercase(a), &lowercase(b)))
                }
                Value::Array(items) => items.sort_by(any_order::order),
                _ => {}
            }
        }
    }

    /// The paths of the first difference: in `expected`, then in `actual`.
    fn mismatch(self, expected: &Value, actual: &Value) -> Option<(Path, Path)> {
        if self.ignore_case {
            let comparator = Self {
                ignore_case: false,
                ..self
            };
            return comparator.mismatch(&lowercase(expected), &lowercase(actual));
        }
        let mut path = self.first_unequal(expected, actual)?;
        if let (true, Value::Array(expected), Value::Array(actual)) =
            (self.any_order, expected, actual)
        {
            let (missing, extra) = any_order::first_unmatched(expected, actual, self.tolerance)?;
            return Some((vec![missing], vec![extra]));
        }
        path.reverse();
        Some((path.clone(), path))
    }

    /// The path of the first difference, reversed: its innermost index comes first.
    fn first_unequal(self, expected: &Value, actual: &Value) -> Option<Path> {
        match (expected, actual) {
            (Value::Array(expected), Value::Array(actual)) => {
                let shared = expected.len().min(actual.len());
                for index in 0..shared {
                    if let Some(mut path) = self.first_unequal(&expected[index], &actual[index]) {
                        path.push(index);
                        return Some(path);
                    }
                }
                (expected.len() != actual.len()).then(|| vec![shared])
            }
            (Value::Double(expected), Value::Double(actual)) => {
                (!self.tolerance.admits(*expected, *actual)).then(Path::new)
            }
            // Where no type is known, a double may be written without its point.
            (Value::Integer(whole), Value::Double(_)) => {
                self.first_unequal(&Value::Double(*whole as f64), actual)
            }
            (Value::Double(_), Value::Integer(whole)) => {
                self.first_unequal(expected, &Value::Double(*whole as f64))
            }
            _ => (expected != actual).then(Path::new),
        }
    }
}

fn lowercase(value: &Value) -> Value {
    match value {
        Value::Char(character) => Value::Char(character.to_ascii_lowercase()),
        Value::String(text) => Value::String(text.to_lowercase()),
        Value::Array(items) => Value::Array(items.iter().map(lowercase).collect()),
        other => other.clone(),
    }
}

/// Prints `value` in the notation, and returns that text with the span that `path` points to.
fn locate(value: &Value, path: &[usize]) -> (String, Range<usize>) {
    let width = |value: &Value| value.to_string().len();
    let (mut part, mut start) = (value, 0);
    for &index in path {
        let Value::Array(items) = part else { break };
        let Some(item) = items.get(index) else {
            let end = start + width(part);
            return (value.to_string(), end - 1..end);
        };
        start += 1 + items[..index]
            .iter()
            .map(|item| width(item) + 1)
            .sum::<usize>();
        part = item;
    }
    (value.to_string(), start..start + width(part))
}

/// The length of two tokens' common prefix, if it is so long that it would hide their difference;
/// otherwise 0.
fn prefix_to_skip(expected: &str, actual: &str) -> usize {
    let same = expected
        .chars()
        .zip(actual.chars())
        .take_while(|(a, b)| a == b);
    let length = same.map(|(character, _)| character.len_utf8()).sum();
    if length > CONTEXT { length } else { 0 }
}

fn snippet(line: &str, token: Range<usize>) -> Snippet {
    let cut = line.floor_char_boundary(token.start.saturating_sub(CONTEXT));
    let token_end = line.floor_char_boundary(token.end.min(token.start + CONTEXT));
    let end = line.floor_char_boundary(token_end + CONTEXT);
    let mark = |is_cut| if is_cut { "…" } else { "" };
    Snippet {
        before: format!("{}{}", mark(cut > 0), &line[cut..token.start]),
        token: line[token.start..token_end].to_owned(),
        after: format!("{}{}", &line[token_end..end], mark(end < line.len())),
    }
}

/// The difference to report when parsing the output as the answer's type failed at `offset`.
fn unparsable_output(expected: &str, output: &str, offset: usize) -> Difference {
    let is_empty = Cursor::new(output).at_end();
    let offset = output.floor_char_boundary(offset);
    let line_start = output[..offset]
        .rfind('\n')
        .map_or(0, |newline| newline + 1);
    let line = output[line_start..].split('\n').next().unwrap_or_default();
    let start = offset - line_start;
    let end = line[start..]
        .find(is_blank)
        .map_or(line.len(), |at| start + at);
    let actual = match line.starts_with('<') && line.len() < LONGEST_FLAW {
        // Why a driver's result is no value, which is read whole.
        true => Snippet {
            before: String::new(),
            token: line.to_owned(),
            after: String::new(),
        },
        false => snippet(line, start..end),
    };
    Difference {
        line: output[..offset].matches('\n').count() as u64 + 1,
        token: line[..end].split_whitespace().count().max(1) as u64,
        expected: Some(snippet(expected, 0..expected.len())),
        actual: (!is_empty).then_some(actual),
        more_lines: 0,
        hint: is_empty.then_some(Hint::NoOutput),
    }
}
