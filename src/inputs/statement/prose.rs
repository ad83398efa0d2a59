//! What the rules of a statement leave to its prose.

use super::sections::{cleaned, heading};
use super::{StatedRule, pattern};
use crate::model::{Parameter, Signature};

struct Statement<'a> {
    signature: &'a Signature,
    prose: String,
    rules: String,
}

/// The lines that define what `rules` take for granted.
pub fn definitions(
    statement: &str,
    signature: &Signature,
    rules: &[StatedRule],
) -> Vec<StatedRule> {
    let statement = Statement {
        signature,
        prose: before_examples(statement),
        rules: Vec::from_iter(rules.iter().map(|rule| rule.text.as_str())).join("\n"),
    };
    let parameters = signature.parameters.iter().filter(|_| !rules.is_empty());
    let lines = parameters.flat_map(|it| statement.row(it).into_iter().chain(statement.sizes(it)));
    lines.map(StatedRule::new).collect()
}

/// The text that states the task, on one line.
pub fn before_examples(statement: &str) -> String {
    let lines = statement
        .lines()
        .take_while(|line| !heading(line).starts_with("example"));
    Vec::from_iter(lines.map(cleaned)).join(" ")
}

pub fn has_word(text: &str, word: &str) -> bool {
    text.split(|it: char| !it.is_alphanumeric() && it != '_')
        .any(|it| it == word)
}

impl Statement<'_> {
    /// Whether the rules use `name`, and it is no parameter.
    fn needs(&self, name: &str) -> bool {
        let mut parameters = self.signature.parameters.iter();
        has_word(&self.rules, name) && !name.is_empty() && parameters.all(|it| it.name != name)
    }

    /// `edges[i] = [u_i, v_i]`. Several forms for one array, as with queries, define nothing.
    fn row(&self, parameter: &Parameter) -> Option<String> {
        let name = regex_lite::escape(&parameter.name);
        let row = pattern(&format!(
            r"\b({name}(?:\[[a-z]\])?) ?==? ?[\[(]([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+)[\])]"
        ));
        let mut forms: Vec<_> = row.captures_iter(&self.prose).collect();
        forms.dedup_by(|a, b| a[2].replace(' ', "") == b[2].replace(' ', ""));
        let [form] = &forms[..] else { return None };
        let is_needed = name.starts_with("edges")
            || !self.rules.contains(&format!("{}.length", &form[1])) && form[1].ends_with(']')
            || form[2].split([',', ' ']).any(|it| self.needs(it));
        (is_needed && !row.is_match(&self.rules)).then(|| format!("{} = [{}]", &form[1], &form[2]))
    }

    /// The `n` of `an n x n grid` and of `nums of length n`; and that a grid is a rectangle.
    fn sizes(&self, parameter: &Parameter) -> Vec<String> {
        let name = regex_lite::escape(&parameter.name);
        let wordings = [
            format!(r"\b([a-z]) ?[x×*] ?([a-z]) (?:[\w-]+ ){{0,4}}{name}\b"),
            format!(r"\b{name},? (?:\w+ ){{0,2}}of (?:size|dimensions?) ([a-z]) ?[x×*] ?([a-z])\b"),
            format!(
                r"\b{name},? (?:and \w+,? |both |each )*of (?:the same |equal )?(?:length|size) ([a-z])(?:[.,]| [a-z]{{2}})"
            ),
            format!(r"\b{name} of ([a-z]) (?:\w+ )?(?:integers|strings|elements)"),
        ];
        let found = wordings
            .iter()
            .find_map(|it| pattern(it).captures(&self.prose));
        let sizes: Vec<_> = found
            .iter()
            .flat_map(|it| it.iter().skip(1).flatten())
            .collect();
        let is_undefined = |size: &str| {
            let equation = format!(r"\b{size} ==? |[^<>!]= (\d \* )?{size}\b|is {size}\b");
            self.needs(size) && !pattern(&equation).is_match(&self.rules)
        };
        let lengths = sizes.iter().map(|it| it.as_str()).zip(["", "[i]"]);
        let lengths = lengths.filter(|(size, _)| is_undefined(size));
        let mut lines: Vec<_> = lengths
            .map(|(size, row)| format!("{size} == {name}{row}.length"))
            .collect();
        let is_grid = sizes.len() == 2 && parameter.kind.nesting() == 2
            || ["grid", "matrix", "mat", "board"].contains(&name.as_str())
                && parameter.kind.nesting() > 0
            || self.rules.contains(&format!("{name}[0].length"));
        let width = pattern(&format!(
            r"{name}\[[a-z]\]\.length ==?|[^<>]= {name}\[[a-z]\]\.length"
        ));
        if is_grid && !width.is_match(&(lines.join("\n") + &self.rules)) {
            lines.push(format!("{name}[i].length == {name}[0].length"));
        }
        lines
    }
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

/// Rules count an argument's items from 0, so `a[1]` may be another item than the statement means.
pub fn doubt_positions(statement: &str, rules: &mut [StatedRule]) {
    let position = pattern(r"\w\[[1-9n]\]");
    if statement.contains("1-indexed") && !statement.contains("0-indexed") {
        for rule in rules
            .iter_mut()
            .filter(|rule| position.is_match(&rule.text))
        {
            rule.doubt = Some("the statement may count from 1".to_owned());
        }
    }
}
