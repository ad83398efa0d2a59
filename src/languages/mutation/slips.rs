//! Finds the places where a person might have slipped.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Serialize;
use tree_sitter::Node;

use super::{Change, MutationRules};
use crate::languages::outline::Outline;
use crate::languages::syntax::{Syntax, children, descendants, is_word};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Slip {
    Comparison,
    Bound,
    Logic,
    Opposite,
    Sign,
    Constant,
    Index,
    Statement,
    SpecialCase,
    Overflow,
    Modulus,
}

impl Slip {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Comparison => "a wrong comparison",
            Self::Bound => "a bound off by one",
            Self::Logic => "a wrong condition",
            Self::Opposite => "the opposite word",
            Self::Sign => "a flipped sign",
            Self::Constant => "a changed constant",
            Self::Index => "a swapped index",
            Self::Statement => "a dropped statement",
            Self::SpecialCase => "a dropped special case",
            Self::Overflow => "32 bits for 64",
            Self::Modulus => "a forgotten modulus",
        }
    }
}

/// Operators that are mistaken for each other, either way.
const OPERATORS: [(&str, &str, Slip); 8] = [
    ("<", "<=", Slip::Comparison),
    (">", ">=", Slip::Comparison),
    ("==", "!=", Slip::Comparison),
    ("===", "!==", Slip::Comparison),
    ("&&", "||", Slip::Logic),
    ("and", "or", Slip::Logic),
    ("+", "-", Slip::Sign),
    ("+=", "-=", Slip::Sign),
];

const FUNCTIONS: [(&str, &str); 7] = [
    ("min", "max"),
    ("min_element", "max_element"),
    ("lower_bound", "upper_bound"),
    ("bisect_left", "bisect_right"),
    ("floor", "ceil"),
    ("any", "all"),
    ("front", "back"),
];

const KEYWORDS: [(&str, &str); 3] = [("true", "false"), ("True", "False"), ("break", "continue")];

/// From here on a constant is an infinity, a capacity or a modulus, and is made ten times smaller.
const LARGE: u128 = 1000;

pub fn find(outline: &Outline, rules: &MutationRules) -> Vec<(Slip, Vec<Change>)> {
    let syntax = outline.syntax;
    let mut finder = Finder {
        syntax,
        rules,
        found: Vec::new(),
    };
    let mut incidental = Vec::new();
    for node in descendants(syntax.whole_tree()) {
        if finder.is_incidental(node) {
            incidental.push(node.byte_range());
        } else if !node.has_error() {
            finder.visit(node);
        }
    }
    finder.swap_words();
    finder.narrow_types(outline);
    let is_incidental =
        |change: &Change| incidental.iter().any(|it| it.contains(&change.span.start));
    finder
        .found
        .retain(|(_, changes)| !changes.iter().all(is_incidental));
    finder.found
}

struct Finder<'a> {
    syntax: &'a Syntax<'a>,
    rules: &'a MutationRules,
    found: Vec<(Slip, Vec<Change>)>,
}

impl Finder<'_> {
    fn add(&mut self, slip: Slip, span: Range<usize>, text: impl Into<String>) {
        let text = text.into();
        self.found.push((slip, vec![Change { span, text }]));
    }

    fn is_incidental(&self, node: Node) -> bool {
        let is_simple = ["expression_statement", "assert_statement"].contains(&node.kind());
        is_simple && {
            let tokens = self.syntax.texts_in(node.byte_range());
            let has = |run: &&[&str]| tokens.windows(run.len()).any(|it| it == *run);
            !tokens.contains(&"{") && self.rules.incidental.iter().any(has)
        }
    }

    fn visit(&mut self, node: Node) {
        let (rules, kind) = (self.rules, node.kind());
        if rules.operations.contains(&kind) {
            self.change_operators(node);
            self.drop_operands(node);
        } else if rules.numbers.contains(&kind) {
            for number in other_numbers(self.syntax.text(node)) {
                self.add(Slip::Constant, node.byte_range(), number);
            }
        } else if kind == rules.subscript {
            self.swap_indices(node);
        } else if kind == rules.negation
            && let Some(operand) = self.syntax.text(node).strip_prefix('-')
        {
            self.add(Slip::Sign, node.byte_range(), operand);
        } else if rules.conditionals.contains(&kind) {
            self.drop_branch(node);
        }
        if rules.droppable.contains(&kind) {
            self.drop_statement(node);
        }
        // A literal bound is changed as a constant.
        let bound = (rules.loop_bound)(self.syntax, node);
        if let Some(bound) = bound.filter(|it| !rules.numbers.contains(&it.kind())) {
            let text = self.syntax.text(bound);
            self.add(Slip::Bound, bound.byte_range(), format!("{text} - 1"));
            // For `i < n`, the comparison `<=` is the same slip.
            if node.child_by_field_name("condition").is_none() {
                self.add(Slip::Bound, bound.byte_range(), format!("{text} + 1"));
            }
        }
    }

    fn change_operators(&mut self, node: Node) {
        // A macro's arguments have no tree, and only spaces tell an operator from a bracket there.
        let is_parsed = node.child(0).is_some_and(|first| first.is_named());
        for token in node.children(&mut node.walk()).filter(|it| !it.is_named()) {
            let (span, text) = (token.byte_range(), self.syntax.text(token));
            let is_spaced = self.syntax.source.get(span.end) == Some(&b' ');
            for (one, other, slip) in OPERATORS {
                if let Some(text) =
                    counterpart(text, (one, other)).filter(|_| is_parsed || is_spaced)
                {
                    // The space keeps `a+-b` from becoming `a--b`.
                    let is_joined = matches!(self.syntax.source.get(span.end), Some(b'+' | b'-'));
                    self.add(
                        slip,
                        span.clone(),
                        format!("{text}{}", if is_joined { " " } else { "" }),
                    );
                }
            }
            if text == "+=" && is_parsed {
                self.add(Slip::Statement, span, "=");
            }
        }
    }

    fn drop_operands(&mut self, node: Node) {
        let [left, right] = ["left", "right"].map(|side| self.syntax.field_text(node, side));
        match self.syntax.field_text(node, "operator") {
            "&&" | "||" | "and" | "or" => {
                self.add(Slip::Logic, node.byte_range(), left);
                self.add(Slip::Logic, node.byte_range(), right);
            }
            "%" if right
                .parse()
                .ok()
                .is_none_or(|modulus: u128| modulus >= LARGE) =>
            {
                self.add(Slip::Modulus, node.byte_range(), left);
                self.drop_added_modulus(node, right);
            }
            _ => {}
        }
    }

    /// `(a - b + MOD) % MOD` without the term that keeps it from being negative.
    fn drop_added_modulus(&mut self, remainder: Node, modulus: &str) {
        let bracketed = remainder.child_by_field_name("left");
        if let Some(sum) = bracketed.and_then(|it| it.named_child(0))
            && let [left, "+", right] =
                ["left", "operator", "right"].map(|field| self.syntax.field_text(sum, field))
            && let Some(rest) = [(left, right), (right, left)]
                .iter()
                .find(|it| it.1 == modulus)
        {
            self.add(Slip::Modulus, sum.byte_range(), rest.0);
        }
    }

    fn swap_indices(&mut self, node: Node) {
        let Some((array, index)) = array_and_index(node) else {
            return;
        };
        let text = self.syntax.text(index);
        if array.kind() == node.kind()
            && let Some((table, row)) = array_and_index(array)
        {
            let [table, row] = [table, row].map(|it| self.syntax.text(it));
            if row != text {
                self.add(
                    Slip::Index,
                    node.byte_range(),
                    format!("{table}[{text}][{row}]"),
                );
            }
        } else if is_word(text) {
            // Those of the same statement are surely in scope.
            let mut around = std::iter::successors(Some(node), Node::parent);
            let is_body = |parent: Node| self.rules.bodies.contains(&parent.kind());
            let statement = around.find(|it| it.parent().is_none_or(is_body));
            let subscripts =
                descendants(statement.unwrap_or(node)).filter(|it| it.kind() == node.kind());
            let line = node.start_position().row;
            let nearby = subscripts.filter(|it| it.start_position().row.abs_diff(line) <= 1);
            let indices = nearby
                .filter_map(array_and_index)
                .map(|(_, it)| self.syntax.text(it));
            let others: BTreeSet<_> = indices.filter(|it| is_word(it) && *it != text).collect();
            for other in others.into_iter().take(2) {
                self.add(Slip::Index, index.byte_range(), other);
            }
        }
    }

    fn drop_branch(&mut self, node: Node) {
        let Some(mut condition) = node.child_by_field_name("condition") else {
            return;
        };
        if ["condition_clause", "parenthesized_expression"].contains(&condition.kind()) {
            condition = children(condition).pop().unwrap_or(condition);
        }
        let tokens = self.syntax.texts_in(condition.byte_range());
        if condition.kind() != "declaration"
            && !tokens.contains(&"let")
            && !tokens.contains(&"__name__")
        {
            self.add(
                Slip::SpecialCase,
                condition.byte_range(),
                self.rules.false_literal,
            );
        }
    }

    fn drop_statement(&mut self, node: Node) {
        let statement = match node.parent() {
            Some(parent) if parent.kind() == "expression_statement" => parent,
            _ if node.kind().ends_with("_statement") => node,
            _ => return,
        };
        let tokens = self.syntax.texts_in(statement.byte_range());
        if let [name, "=", ..] | ["this", ".", name, "=", ..] = tokens[..]
            && self.rules.checks_initialization
            && !self.is_declared_with_value(name)
        {
            return;
        }
        if !statement.has_error() {
            let is_modulus = tokens
                .get(1..)
                .is_some_and(|rest| rest.contains(&"%=") && !rest.contains(&"{"));
            let slip = if is_modulus {
                Slip::Modulus
            } else {
                Slip::Statement
            };
            self.add(slip, statement.byte_range(), self.rules.empty_statement);
        }
    }

    fn is_declared_with_value(&self, name: &str) -> bool {
        let ends_type =
            |token: &str| is_word(token) && token != "else" || ["]", ">"].contains(&token);
        let mut triples = self.syntax.tokens.array_windows();
        triples.any(|[kind, own, next]| {
            own.text == name && [":", "="].contains(&next.text) && ends_type(kind.text)
        })
    }

    fn swap_words(&mut self) {
        for [before, word, next] in self.syntax.tokens.array_windows() {
            let is_call = next.text == "(" && !["def", "fn"].contains(&before.text);
            let mut pairs = KEYWORDS.iter().chain(FUNCTIONS.iter().filter(|_| is_call));
            if let Some(other) = pairs.find_map(|pair| counterpart(word.text, *pair)) {
                self.add(Slip::Opposite, word.span(), other);
            }
        }
    }

    fn narrow_types(&mut self, outline: &Outline) {
        let wide = self.wide_tokens();
        if self.rules.mixes_integers {
            let alone = wide
                .iter()
                .cloned()
                .chain(self.uses_of_aliases(outline, &wide));
            let alone: Vec<_> = alone.map(|change| (Slip::Overflow, vec![change])).collect();
            self.found.extend(alone);
        }
        if !wide.is_empty() {
            self.found.push((Slip::Overflow, wide));
        }
    }

    fn wide_tokens(&self) -> Vec<Change> {
        let tokens = &self.syntax.tokens;
        let texts = self.syntax.texts_in(0..self.syntax.source.len());
        let (mut changes, mut at) = (Vec::new(), 0);
        while let Some(token) = tokens.get(at) {
            let mut types = self.rules.wide_types.iter();
            let kind = types.find(|(wide, _)| texts[at..].starts_with(wide));
            let literal = || {
                let mut suffixes = self.rules.wide_suffixes.iter();
                let digits = suffixes.find_map(|suffix| token.text.strip_suffix(suffix))?;
                digits.parse::<i32>().is_ok().then_some((1, digits))
            };
            let narrowed = kind
                .map(|(wide, narrow)| (wide.len(), *narrow))
                .or_else(literal);
            if let Some((length, text)) = narrowed {
                let span = token.start..tokens[at + length - 1].end;
                changes.push(Change {
                    span,
                    text: text.to_owned(),
                });
            }
            at += narrowed.map_or(1, |(length, _)| length);
        }
        changes
    }

    /// Each `ll` after `using ll = long long`.
    fn uses_of_aliases(&self, outline: &Outline, wide: &[Change]) -> Vec<Change> {
        let mut uses = Vec::new();
        for alias in &outline.declarations {
            let Some(kind) = wide.iter().find(|it| alias.span.contains(&it.span.start)) else {
                continue;
            };
            let tokens = self.syntax.tokens_in(alias.span.clone()).iter();
            let others = tokens.filter(|it| !kind.span.contains(&it.start));
            let others: Vec<_> = others.map(|it| it.text).collect();
            let is_alias = matches!(
                others[..],
                ["using", _, "=", ";"] | ["typedef", _, ";"] | ["#define", _]
            );
            if is_alias && alias.name != kind.text {
                let later = self
                    .syntax
                    .tokens_in(alias.span.end..self.syntax.source.len());
                let named = later.iter().filter(|it| it.text == alias.name);
                uses.extend(named.map(|it| Change {
                    span: it.span(),
                    text: kind.text.clone(),
                }));
            }
        }
        uses
    }
}

fn counterpart(text: &str, (one, other): (&'static str, &'static str)) -> Option<&'static str> {
    (text == one)
        .then_some(other)
        .or((text == other).then_some(one))
}

fn array_and_index(subscript: Node) -> Option<(Node, Node)> {
    let [array, index] = children(subscript)[..] else {
        return None;
    };
    match (index.kind(), &children(index)[..]) {
        ("subscript_argument_list", [only]) => Some((array, *only)),
        ("subscript_argument_list" | "slice" | "range_expression", _) => None,
        _ => Some((array, index)),
    }
}

/// What a person might have typed for a literal, with the same suffix.
fn other_numbers(literal: &str) -> Vec<String> {
    let plain = literal.replace(['_', '\''], "");
    if let Some(unsigned) = plain.strip_prefix('-') {
        return other_numbers(unsigned)
            .iter()
            .map(|it| format!("-{it}"))
            .chain([unsigned.to_owned()])
            .collect();
    }
    if let Some((mantissa, exponent)) = plain.split_once(['e', 'E'])
        && let (Ok(_), Ok(exponent)) = (mantissa.parse::<f64>(), exponent.parse::<i32>())
    {
        // Too small an infinity, or too coarse an epsilon.
        let exponent = if (0..10).contains(&exponent) {
            exponent - 1
        } else {
            exponent / 2
        };
        return vec![format!("{mantissa}e{exponent}")];
    }
    let (digits, suffix) = plain.split_at(
        plain
            .find(|it: char| !it.is_ascii_digit())
            .unwrap_or(plain.len()),
    );
    let is_decimal = suffix.is_empty() || suffix.starts_with(['l', 'L', 'u', 'U', 'i', 'n']);
    let numbers = match digits.parse::<u128>() {
        Ok(0) if is_decimal => vec![1],
        Ok(number @ ..LARGE) if is_decimal => vec![number + 1, number - 1],
        Ok(number) if is_decimal => vec![number / 10],
        _ => Vec::new(),
    };
    numbers
        .iter()
        .map(|number| format!("{number}{suffix}"))
        .collect()
}
