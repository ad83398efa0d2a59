//! Finds the lines under a statement's `Constraints`.

use super::StatedRule;
use crate::inputs::parse::{LONGEST_LINE, MOST_LINES, without_bullet};

/// What may follow the constraints, on the pages of judges.
const LATER_HEADINGS: [&str; 19] = [
    "follow up",
    "follow-up",
    "followup",
    "note",
    "notes",
    "hint",
    "example",
    "examples",
    "input",
    "inputs",
    "input format",
    "output",
    "sample input",
    "partial score",
    "scoring",
    "subtasks",
    "topics",
    "accepted",
    "seen this question in a real interview before?",
];

/// The words of a line, if it may be a heading: `### Input`, `**Follow up:** Could you...`
pub fn heading(line: &str) -> String {
    let label = line.split([':', '：']).next().unwrap_or(line);
    let is_decoration = |it: char| "#*_".contains(it) || it.is_whitespace() || it.is_ascii_digit();
    label.trim_matches(is_decoration).to_lowercase()
}

pub fn constraints(statement: &str) -> Vec<StatedRule> {
    let is_start = |line: &&str| {
        matches!(heading(line).as_str(), "constraints" | "constraint")
            && !line.starts_with(char::is_lowercase)
    };
    let mut lines = statement.lines().skip_while(|line| !is_start(line));
    let beside_heading = lines.next().and_then(|line| line.split_once(':'));
    let first = beside_heading.map(|(_, rest)| rest.trim_matches('*'));
    let is_end =
        |line: &&str| line.starts_with("##") || LATER_HEADINGS.contains(&heading(line).as_str());
    let lines: Vec<_> = (first
        .into_iter()
        .chain(lines.take_while(|line| !is_end(line))))
    .map(cleaned)
    .collect();
    // Among lines without bullets, `- 10^4 <= x` starts with a sign.
    let has_bullets = lines
        .iter()
        .find(|it| !it.is_empty())
        .is_some_and(|it| it.starts_with("- "));
    let (mut rules, mut is_nested) = (Vec::new(), false);
    for line in &lines {
        let text = match line.strip_prefix("- ") {
            Some(rest) if !has_bullets => format!("-{rest}"),
            _ => without_bullet(line).to_owned(),
        };
        let is_preamble = text.ends_with("such that:") || text.ends_with("guaranteed that:");
        let is_rule = text.contains(char::is_alphanumeric) && !text.ends_with('?') && !is_preamble;
        is_nested &= !text.is_empty();
        let introduces_list = text.ends_with(':') && !is_preamble;
        if is_rule {
            let text = text.trim_start_matches(['?', '#', ' ']);
            // One character too many keeps a line that was cut from being read.
            let text = text.chars().take(LONGEST_LINE + 1).collect();
            rules.push(StatedRule {
                doubt: is_nested.then(|| "it depends on a line above it".to_owned()),
                ..StatedRule::new(text)
            });
        }
        is_nested |= introduces_list;
    }
    rules.truncate(MOST_LINES);
    rules
}

/// Without Markdown's backticks, invisible characters, and the tags of a statement in HTML.
pub fn cleaned(line: &str) -> String {
    let line = line
        .replace("<sup>", "^{")
        .replace("<sub>", "_{")
        .replace("</sup>", "}")
        .replace("</sub>", "}");
    let is_noise = |it: char| matches!(it, '`' | '\u{200b}'..='\u{200d}' | '\u{feff}' | '\u{fffd}');
    let words = line.split(|it: char| it.is_whitespace() || it.is_control());
    let words = words
        .map(|word| word.replace(is_noise, ""))
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
