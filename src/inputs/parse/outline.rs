//! Reads `input`, in AtCoder's notation, into a tree of lines and repeats.

use super::spelling::to_ascii;
use crate::model::{Error, Result};

const DEEPEST_BLOCK: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    /// With the subscripts that no repeat has taken yet.
    Token {
        name: String,
        subscripts: Vec<String>,
    },
    Line(Vec<Node>),
    /// `first` and `last` are subscripts. Without a `first`, it is a block, `last` times.
    Repeat {
        first: Option<String>,
        last: String,
        body: Vec<Node>,
        spacing: Spacing,
    },
    Dots,
}

/// How the items of a repeat within a line are set.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Spacing {
    Apart,
    /// `S_1...S_N`, which is a string if its items are characters.
    TouchingDots,
    /// `S_1S_2...S_N`
    Joined,
}

/// Each outermost node comes with the number of its line.
pub fn read(text: &str) -> Result<Vec<(usize, Node)>> {
    // Where a matrix starts with `A_{11}`, its subscripts have no commas.
    let text = match text.contains("_{11}") || text.contains("_{00}") {
        true => regex_lite::Regex::new(r"_\{(\w)(\w)\}")
            .expect("the pattern is valid")
            .replace_all(text, "_{$1,$2}"),
        false => text.into(),
    };
    let lines = text.lines().map(to_ascii).zip(1..);
    let lines = lines.filter(|(line, _)| !matches!(line.trim(), "" | "~~~"));
    block(&lines.collect::<Vec<_>>(), 0)
}

pub fn fault(line: usize, cause: impl std::fmt::Display) -> Error {
    let fix = "write names with blanks between them, and lists as `A_1 A_2 ... A_N`; docs/constraints.md has examples";
    Error::new(format!("cannot read `input`: {cause}"), fix).on_line(line, 1)
}

fn block(lines: &[(String, usize)], depth: usize) -> Result<Vec<(usize, Node)>> {
    let indent = |line: &str| line.chars().take_while(|it| it.is_whitespace()).count();
    let (mut nodes, mut rest) = (Vec::new(), lines);
    while let [(line, number), after @ ..] = rest {
        rest = after;
        let Some(count) = line.trim().strip_suffix("times:") else {
            nodes.push((
                *number,
                self::line(line).map_err(|cause| fault(*number, cause))?,
            ));
            continue;
        };
        let inner;
        (inner, rest) = rest.split_at(
            rest.iter()
                .take_while(|it| indent(&it.0) > indent(line))
                .count(),
        );
        if inner.is_empty() || depth == DEEPEST_BLOCK {
            let cause = format!(
                "`times:` needs indented lines below it, at most {DEEPEST_BLOCK} levels deep"
            );
            return Err(fault(*number, cause));
        }
        let repeat = Node::Repeat {
            first: None,
            last: count.to_owned(),
            body: block(inner, depth + 1)?
                .into_iter()
                .map(|(_, node)| node)
                .collect(),
            spacing: Spacing::Apart,
        };
        nodes.push((*number, repeat));
    }
    let unlike = |line| {
        fault(
            line,
            "the lines before and after the dots differ in more than a subscript",
        )
    };
    fold_dots(nodes, Spacing::Apart, false).map_err(unlike)
}

fn line(text: &str) -> Result<Node, String> {
    if text
        .chars()
        .all(|it| it.is_whitespace() || ".:".contains(it))
    {
        return Ok(Node::Dots);
    }
    let (mut nodes, mut rest, mut spacing) = (Vec::new(), text.trim(), Spacing::Apart);
    while !rest.is_empty() {
        let after = if rest.starts_with("..") {
            nodes.push((0, Node::Dots));
            rest.trim_start_matches('.')
        } else {
            let word = rest.split_whitespace().next().unwrap_or(rest);
            let (token, after) = token(rest).ok_or_else(|| format!("`{word}` is not a name"))?;
            nodes.push((0, token));
            if after.starts_with(char::is_alphabetic) {
                spacing = Spacing::Joined;
            } else if after.starts_with("..") && spacing == Spacing::Apart {
                spacing = Spacing::TouchingDots;
            }
            after
        };
        rest = after.trim_start();
    }
    let nodes = fold_dots(nodes, spacing, true);
    let nodes = nodes
        .map_err(|_| "the dots need the same name on both sides, with subscripts".to_owned())?;
    Ok(Node::Line(
        nodes.into_iter().map(|(_, node)| node).collect(),
    ))
}

/// `N`, `A_1`, `A_{N-1}`, `A_{1,W}`, `max_weight`, and what follows it.
fn token(text: &str) -> Option<(Node, &str)> {
    let run =
        |text: &str, allowed: fn(char) -> bool| text.find(|it| !allowed(it)).unwrap_or(text.len());
    text.starts_with(char::is_alphabetic).then_some(())?;
    let mut end = run(text, char::is_alphanumeric);
    while let Some(word) = text[end..]
        .strip_prefix('_')
        .filter(|it| run(it, char::is_lowercase) > 1)
    {
        end += 1 + run(word, char::is_alphanumeric);
    }
    let (subscripts, after) = match text[end..].strip_prefix('_') {
        None => ("", &text[end..]),
        Some(rest) if rest.starts_with('{') => {
            let mut depth = 0;
            let close = rest.find(|it| {
                depth += i32::from(it == '{') - i32::from(it == '}');
                depth == 0
            })?;
            (&rest[1..close], &rest[close + 1..])
        }
        Some(rest) => rest.split_at(match run(rest, char::is_numeric) {
            0 => run(rest, char::is_alphanumeric),
            digits => digits,
        }),
    };
    let subscripts = subscripts
        .split_terminator(',')
        .map(|it| it.replace(' ', ""));
    let token = Node::Token {
        name: text[..end].to_owned(),
        subscripts: subscripts.collect(),
    };
    Some((token, after))
}

/// Replaces each `Dots`, and the items around it, with a repeat. Along a line, it is the last
/// subscript that varies; down the lines, the first. Fails with the number beside the dots.
fn fold_dots(
    mut nodes: Vec<(usize, Node)>,
    spacing: Spacing,
    is_line: bool,
) -> Result<Vec<(usize, Node)>, usize> {
    nodes.dedup_by(|a, b| a.1 == Node::Dots && b.1 == Node::Dots);
    while let Some(dots) = nodes.iter().position(|(_, node)| *node == Node::Dots) {
        let item = |start: usize, period: usize| {
            let mut body: Vec<_> = nodes
                .get(start..start + period)?
                .iter()
                .map(|it| it.1.clone())
                .collect();
            let mut subscript = None;
            body.iter_mut()
                .try_for_each(|node| take_subscript(node, is_line, &mut subscript))?;
            Some((body, subscript?))
        };
        let matching = (1..=dots.min(16)).find_map(|period| {
            let (before, after) = (item(dots - period, period)?, item(dots + 1, period)?);
            (before.0 == after.0).then_some((period, before.0))
        });
        let (period, body) = matching.ok_or(nodes[dots].0)?;
        let subscript = |start: usize| item(start, period).filter(|it| it.0 == body).map(|it| it.1);
        let before = (1..).map_while(|count| subscript(dots.checked_sub(count * period)?));
        let after = (0..).map_while(|count| subscript(dots + 1 + count * period));
        let (mut before, mut after): (Vec<_>, Vec<_>) = (before.collect(), after.collect());
        let span = dots - before.len() * period..dots + 1 + after.len() * period;
        let repeat = Node::Repeat {
            first: before.pop(),
            last: after.pop().unwrap_or_default(),
            body,
            spacing,
        };
        let number = nodes[dots].0;
        nodes.splice(span, [(number, repeat)]);
    }
    Ok(nodes)
}

/// Takes one subscript off every token in `node`. Fails unless it is the same for all.
fn take_subscript(node: &mut Node, is_last: bool, taken: &mut Option<String>) -> Option<()> {
    match node {
        Node::Token { subscripts, .. } => {
            let subscript = match is_last {
                true => subscripts.pop()?,
                false => (!subscripts.is_empty()).then(|| subscripts.remove(0))?,
            };
            (*taken.get_or_insert_with(|| subscript.clone()) == subscript).then_some(())
        }
        Node::Line(body) => body
            .iter_mut()
            .try_for_each(|it| take_subscript(it, is_last, taken)),
        Node::Repeat {
            first: Some(_),
            last,
            body,
            ..
        } if !is_last => {
            body.iter_mut()
                .try_for_each(|it| take_subscript(it, is_last, taken))?;
            // Row 1 has `K_1` items and row N has `K_N`: each has its own `K`.
            let row = taken.as_ref()?;
            *last = last
                .replace(&format!("_{{{row}}}"), "_i")
                .replace(&format!("_{row}"), "_i");
            Some(())
        }
        Node::Repeat { .. } | Node::Dots => None,
    }
}
