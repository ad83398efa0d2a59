//! Finds the rules in a statement: its `Constraints`, and the names that its prose defines.

use super::{StatedRule, pattern};
use crate::inputs::parse::without_bullet;
use crate::model::Signature;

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
            let text = text.trim_start_matches(['?', '#', ' ']).to_owned();
            rules.push(StatedRule {
                doubt: is_nested.then(|| "it depends on a line above it".to_owned()),
                ..StatedRule::new(text)
            });
        }
        is_nested |= introduces_list;
    }
    rules
}

/// Without Markdown's backticks, invisible characters, and the tags of a statement in HTML.
fn cleaned(line: &str) -> String {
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

/// The names that `rules` use and only the prose defines: the `u_i` of `edges[i] = [u_i, v_i]`, and
/// the `n` of `an n x n grid` and of `nums of length n`.
pub fn definitions(
    statement: &str,
    signature: &Signature,
    rules: &[StatedRule],
) -> Vec<StatedRule> {
    let prose = statement
        .lines()
        .take_while(|line| !heading(line).starts_with("example"));
    let prose = prose.map(cleaned).collect::<Vec<_>>().join(" ");
    let stated = rules
        .iter()
        .map(|rule| rule.text.as_str())
        .collect::<Vec<_>>()
        .join("\n");
    let is_parameter = |name: &str| signature.parameters.iter().any(|it| it.name == name);
    let is_used = |name: &str| {
        stated
            .split(|it: char| !it.is_alphanumeric() && it != '_')
            .any(|it| it == name)
    };
    let is_undefined = |name: &str| {
        let equation = format!(r"\b{name} ==? |[^<>!]= (\d \* )?{name}\b|is {name}\b");
        is_used(name) && !is_parameter(name) && !pattern(&equation).is_match(&stated)
    };
    let mut found = Vec::new();
    for parameter in &signature.parameters {
        let name = regex_lite::escape(&parameter.name);
        let row = pattern(&format!(
            r"\b({name}(?:\[[a-z]\])?) ?==? ?[\[(]([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+)[\])]"
        ));
        let mut rows: Vec<_> = row.captures_iter(&prose).collect();
        rows.dedup_by(|a, b| a[2].replace(' ', "") == b[2].replace(' ', ""));
        // Several forms for one array, as with queries of several types, define nothing.
        if let ([row], false) = (&rows[..], row.is_match(&stated))
            && (parameter.name.starts_with("edges")
                || row[2]
                    .split([',', ' '])
                    .any(|it| !it.is_empty() && is_used(it) && !is_parameter(it)))
        {
            found.push(format!("{} = [{}]", &row[1], &row[2]));
        }
        let sizes = [
            format!(r"\b([a-z]) ?[x×*] ?([a-z]) (?:[\w-]+ ){{0,4}}{name}\b"),
            format!(r"\b{name},? (?:\w+ ){{0,2}}of (?:size|dimensions?) ([a-z]) ?[x×*] ?([a-z])\b"),
            format!(
                r"\b{name},? (?:and \w+,? |both |each )*of (?:the same |equal )?(?:length|size) ([a-z])(?:[.,]| [a-z]{{2}})"
            ),
            format!(r"\b{name} of ([a-z]) (?:\w+ )?(?:integers|strings|elements)"),
        ];
        let size = sizes.iter().find_map(|it| pattern(it).captures(&prose));
        let lengths = size
            .iter()
            .flat_map(|size| size.iter().skip(1).flatten().zip(["", "[i]"]));
        let lengths = lengths.filter(|(size, _)| is_undefined(size.as_str()));
        found.extend(
            lengths
                .map(|(size, row)| format!("{} == {}{row}.length", size.as_str(), parameter.name)),
        );
    }
    found.into_iter().map(StatedRule::new).collect()
}

/// In a directed graph, an edge and its reverse are not repeated edges. Only the prose says which
/// kind of graph it is.
pub fn mark_directed(statement: &str, rules: &mut [StatedRule]) {
    let is_directed = pattern(r"\b(directed|unidirectional|one-way)\b").is_match(statement)
        && !pattern(r"\b(undirected|bi-?directional)\b").is_match(statement);
    let repeats =
        pattern(r"no .*(repeated|duplicate|multiple|parallel) (edges|roads|connections)\.?$");
    for rule in rules
        .iter_mut()
        .filter(|rule| is_directed && repeats.is_match(&rule.text))
    {
        rule.text = format!("{} (directed)", rule.text.trim_end_matches('.'));
    }
}
