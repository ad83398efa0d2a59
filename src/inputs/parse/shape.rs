//! Makes the variables of a standard input from its outline.

use std::sync::Arc;

use super::lower::plus;
use super::outline::{Node, Spacing, fault};
use super::parser::Parser;
use super::scope::{Hints, Indexing, Scope, TokenType};
use super::term::Place;
use super::tokens::split;
use crate::inputs::show::{self, INDICES};
use crate::model::Result;
use crate::model::description::{Argument, Check, Expr, Id, Kind, Line, Part, Relation, Rule};

pub struct TextShape<'a> {
    pub scope: Scope,
    pub parts: Vec<Part>,
    /// The lengths of the strings that are spelled out letter by letter.
    pub rules: Vec<Rule>,
    hints: &'a Hints,
    /// The lists around what is being read.
    open: Vec<Id>,
}

impl<'a> TextShape<'a> {
    pub fn new(outline: &[(usize, Node)], hints: &'a Hints) -> Result<Self> {
        let mut shape = Self {
            scope: Scope::default(),
            parts: Vec::new(),
            rules: Vec::new(),
            hints,
            open: Vec::new(),
        };
        shape.scope.is_text = true;
        let mut parts = Vec::new();
        for (line, node) in outline {
            shape
                .add(node, &mut parts)
                .map_err(|cause| fault(*line, cause))?;
        }
        Ok(Self { parts, ..shape })
    }

    fn add(&mut self, node: &Node, parts: &mut Vec<Part>) -> Result<(), String> {
        match node {
            Node::Token { name, subscripts } => {
                let name = std::iter::once(name).chain(subscripts).cloned();
                let name = name.collect::<Vec<_>>().join("_");
                parts.push(self.token(&name, self.hints.tokens.get(&name).copied())?);
            }
            Node::Line(nodes) => {
                nodes.iter().try_for_each(|node| self.add(node, parts))?;
                parts.push(Part::EndOfLine);
            }
            Node::Repeat {
                first,
                last,
                body,
                spacing,
            } => parts.push(self.repeat(first.as_deref(), last, body, *spacing)?),
            Node::Dots => unreachable!("the outline has folded all dots"),
        }
        Ok(())
    }

    fn repeat(
        &mut self,
        first: Option<&str>,
        last: &str,
        body: &[Node],
        spacing: Spacing,
    ) -> Result<Part, String> {
        let is_block = first.is_none();
        let first = first.unwrap_or("1");
        let first = (first.parse::<i32>())
            .map_err(|_| format!("a list starts at `{first}`, not at a number"))?;
        let count = plus(self.earlier_value(last)?, 1 - i128::from(first));
        let indexing = Indexing {
            first: first.into(),
            is_block,
            count: Some(count.clone()),
        };
        if let [Node::Token { name, .. }] = body
            && (spacing == Spacing::Joined
                || spacing == Spacing::TouchingDots
                    && self.hints.tokens.get(name) >= Some(&TokenType::Char))
        {
            let length = self.scope.variables.len();
            let string = self.token(name, Some(TokenType::String))?;
            self.scope.indexing.insert(length, indexing);
            self.require_length(length, count);
            return Ok(string);
        }
        let name = show::expr(&self.scope.variables, &count);
        let length = self
            .scope
            .add(name, Kind::Length, self.open.last().copied());
        self.scope.indexing.insert(length, indexing);
        self.open.push(length);
        let mut parts = Vec::new();
        body.iter()
            .try_for_each(|node| self.add(node, &mut parts))?;
        self.open.pop();
        Ok(Part::Repeat {
            length,
            count,
            body: parts,
        })
    }

    fn require_length(&mut self, length: Id, count: Expr) {
        let variables = &self.scope.variables;
        let text = format!(
            "{} = {}",
            variables[length].name,
            show::expr(variables, &count)
        );
        self.rules.push(Rule {
            line: Arc::new(Line {
                text,
                ..Line::default()
            }),
            each: self.open.last().copied(),
            only_if: None,
            check: Check::Compare(Expr::Variable(length), Relation::Equal, count),
        });
    }

    /// The last subscript of a list, from what the input has given so far.
    fn earlier_value(&mut self, text: &str) -> Result<Expr, String> {
        let (mut hints, depth) = (Hints::default(), self.open.len());
        let mut parser = Parser::new(&mut self.scope, &mut hints, Arc::default(), split(text));
        let value = parser
            .expression()
            .filter(|_| parser.at_end())
            .and_then(|term| {
                let binding = parser.bind(&[&term])?;
                parser.lower(&term, &binding)
            });
        let value = value.ok_or_else(|| format!("in `{}`, {}", text.trim(), parser.failure()))?;
        let mut is_single = true;
        value.walk(&mut |part| {
            if let Expr::Variable(id) = part {
                is_single &= self.scope.lists(*id).len() <= depth
                    && self.scope.variables[*id].kind != Kind::Real;
            }
        });
        let cause = || format!("`{}` is not one whole number here", text.trim());
        is_single.then_some(value).ok_or_else(cause)
    }

    fn token(&mut self, name: &str, hint: Option<TokenType>) -> Result<Part, String> {
        if self.scope.declared(name).is_some() {
            return Err(format!("`{name}` stands in two places"));
        }
        let within = self.open.last().copied();
        let is_block = |list: &&Id| self.scope.indexing[*list].is_block;
        let blocks = self.open.iter().take_while(is_block).count();
        let lists = self.open.len() - blocks;
        let indexed = |count: usize| match &INDICES[..count] {
            [] => name.to_owned(),
            [index] => format!("{name}_{index}"),
            several => format!(
                "{name}_{{{}}}",
                several
                    .iter()
                    .map(char::to_string)
                    .collect::<Vec<_>>()
                    .join(",")
            ),
        };
        let (part, mut node) = if hint == Some(TokenType::String) {
            let length = self
                .scope
                .add(format!("|{}|", indexed(lists)), Kind::Length, within);
            let letter = self.scope.add(indexed(lists + 1), Kind::Char, Some(length));
            // Letters are numbered as the input's other lists are, or else from 1.
            let first = self
                .scope
                .indexing
                .values()
                .find(|it| !it.is_block)
                .map_or(1, |it| it.first.min(1));
            let indexing = Indexing {
                first,
                is_block: false,
                count: None,
            };
            self.scope.indexing.insert(length, indexing);
            (
                Part::String { length, letter },
                Argument::String { length, letter },
            )
        } else {
            let kind = match hint {
                Some(TokenType::Real) => Kind::Real,
                Some(_) => Kind::Char,
                None => Kind::Long,
            };
            let id = self.scope.add(indexed(lists), kind, within);
            self.scope.token_names.insert(id, name.to_owned());
            (Part::Scalar(id), Argument::Scalar(id))
        };
        for &length in self.open[blocks..].iter().rev() {
            let item = Box::new(node);
            node = Argument::Array { length, item };
        }
        let indices = vec![None; blocks];
        self.scope
            .names
            .push((name.to_owned(), Place { node, indices }));
        Ok(part)
    }
}
