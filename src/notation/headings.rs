//! Finds the headings in text pasted from a statement.

use std::ops::Range;

use super::cursor::{Cursor, is_blank};

const INPUT: [&str; 4] = ["input", "输入", "入力", "入力例"];
const OUTPUT: [&str; 4] = ["output", "输出", "出力", "出力例"];
const EXAMPLE: [&str; 3] = ["example", "examples", "示例"];
/// Other headings that end an input or an output. The text under them is ignored.
const PROSE: [&str; 10] = [
    "constraints",
    "note",
    "follow",
    "hint",
    "解释",
    "提示",
    "进阶",
    "注意",
    "说明",
    "制約",
];
/// All that the spellings of `Explanation` have in common.
const EXPLANATION: &str = "expla";
/// The label of the button beside a sample.
const COPY: &str = "Copy";

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Input,
    Output,
    Example,
    Prose,
}

pub struct Heading {
    pub label: Label,
    pub span: Range<usize>,
    /// It says that an example follows, as `Sample Input 1` does. A mere `Input` may head a format.
    pub is_sample: bool,
    /// It is followed by a button that copies the sample.
    pub has_button: bool,
}

pub fn headings(text: &str) -> Vec<Heading> {
    let mut headings: Vec<Heading> = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let so_far = &text[..start + line.len()];
        let mut from = Some(start);
        while let Some(heading) = from.and_then(|from| heading(Cursor::at(so_far, from))) {
            let end = heading.span.end;
            from = match heading.label {
                Label::Input => find_label(&so_far[end..], "Output").map(|at| end + at),
                Label::Output if Cursor::at(so_far, end).eat_label("Output") => Some(end),
                Label::Output => find_label(&so_far[end..], "Explanation").map(|at| end + at),
                Label::Example | Label::Prose => so_far[end..]
                    .trim_start()
                    .starts_with("Input")
                    .then_some(end),
            };
            headings.push(heading);
        }
        if let Some(last) = headings.last_mut()
            && line.trim_matches(is_blank) == COPY
            && text[last.span.end..start].chars().all(is_blank)
            && !text[last.span.clone()].contains(':')
        {
            (last.span.end, last.has_button) = (so_far.len(), true);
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
    let is_capital = !line.peek()?.is_lowercase();
    let has_prefix = line.eat_word(&["sample", "expected", "test"]);
    line.peek();
    let word = line.take(char::is_alphabetic);
    let mut has_button = word.ends_with(COPY);
    let word = word.trim_end_matches(COPY).to_lowercase();
    let label = match word.as_str() {
        word if INPUT.contains(&word) => Label::Input,
        word if OUTPUT.contains(&word) => Label::Output,
        word if EXAMPLE.contains(&word) && is_capital => Label::Example,
        word if (PROSE.contains(&word) || word.starts_with(EXPLANATION)) && is_capital => {
            Label::Prose
        }
        _ => return None,
    };
    line.take(|character| character == '-');
    line.eat_word(&["up"]);
    line.take(|character| character.is_ascii_digit() || is_decoration(character));
    has_button |= line.eat_word(&[COPY]);
    if line.eat(':') || line.eat('：') {
        line.offset += if line.rest().starts_with("**") { 2 } else { 0 };
    } else if !((is_capital || has_button) && line.at_end()) {
        return None;
    }
    Some(Heading {
        label,
        span: start..line.offset,
        is_sample: has_prefix || word.ends_with('例'),
        has_button,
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
