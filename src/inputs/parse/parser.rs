//! The state in which one line of `constraints` is read, and the outline of a line.
//!
//! The grammar is spread over this folder, as methods that give `None` where they do not apply.
//! A line is understood only if every token is used: no word is skipped for being unknown.

use std::sync::Arc;

use super::scope::{Hints, Scope};
use super::term::Term;
use super::tokens::{Class, Token, matched};
use crate::model::description::{Line, Relation, Rule};

pub type Comparison = (Term, Relation, Term);

pub struct Parser<'a> {
    pub scope: &'a mut Scope,
    pub hints: &'a mut Hints,
    pub line: Arc<Line>,
    pub tokens: Vec<Token>,
    pub position: usize,
    /// How deep the expression being read is nested.
    pub nesting: usize,
    /// From `for i != 0`, or `(1 <= i <= N)`.
    pub conditions: Vec<Comparison>,
    /// Whether the line says `over all test cases`.
    pub spans_cases: bool,
    pub rules: Vec<Rule>,
    furthest: usize,
    complaint: Option<String>,
}

const ALL_CASES: [&str; 2] = [
    "over|across|in|for all the? test? cases|testcases|tests",
    "in a|one|each single? input|file",
];

impl<'a> Parser<'a> {
    pub fn new(
        scope: &'a mut Scope,
        hints: &'a mut Hints,
        line: Arc<Line>,
        tokens: Vec<Token>,
    ) -> Self {
        Self {
            scope,
            hints,
            line,
            tokens,
            position: 0,
            nesting: 0,
            conditions: Vec::new(),
            spans_cases: false,
            rules: Vec::new(),
            furthest: 0,
            complaint: None,
        }
    }

    /// The rules of the whole line, or why it has none.
    pub fn read(mut self) -> Result<Vec<Rule>, String> {
        self.drop_remarks();
        self.take_conditions();
        (self.furthest, self.complaint) = (0, None);
        match self.clauses() {
            Some(()) => Ok(self.rules),
            None => Err(self.failure()),
        }
    }

    pub fn failure(&mut self) -> String {
        let complaint = self.complaint.take();
        complaint.unwrap_or_else(|| match self.tokens.get(self.furthest) {
            Some(token) => format!("`{}` is not understood here", token.text),
            None => "something is missing at its end".to_owned(),
        })
    }

    fn clauses(&mut self) -> Option<()> {
        loop {
            let forms = [
                Self::row_definition,
                Self::comparisons,
                Self::whole_input,
                Self::sentence,
            ];
            forms.iter().find_map(|form| {
                self.attempt(|parser| {
                    form(parser)?;
                    (parser.at_end() || parser.sees(",|;|.|and")).then_some(())
                })
            })?;
            self.eat(",|;|.? and?");
            if self.at_end() {
                return Some(());
            }
        }
    }

    /// Drops what only says the rule again, as `(i.e., ...)` does.
    fn drop_remarks(&mut self) {
        for remark in ["(|,? i . e .?", ", ie .", ",? which means|indicates"] {
            let start = self.find(remark).map(|found| found.start);
            let is_last = |&start: &usize| {
                !self.tokens[start].is("(")
                    || self.closing(start) >= self.tokens.len().checked_sub(2)
            };
            if let Some(start) = start.filter(is_last) {
                self.tokens.truncate(start);
            }
        }
        for pattern in ALL_CASES {
            if let Some(found) = self.find(pattern) {
                self.tokens.drain(found);
                self.spans_cases = true;
            }
        }
        while self.tokens.pop_if(|last| last.is(",|;")).is_some() {}
        // In `S_i is # or .`, the dot is a character.
        if let [.., before, last] = &self.tokens[..]
            && last.is(".")
            && !before.is("or|and|is")
        {
            self.tokens.pop();
        }
        while self.eat(",") {}
    }

    pub fn find(&self, pattern: &str) -> Option<std::ops::Range<usize>> {
        (0..self.tokens.len()).find_map(|at| Some(at..at + matched(&self.tokens[at..], pattern)?))
    }

    /// The position of the bracket that closes the one at `start`.
    pub fn closing(&self, start: usize) -> Option<usize> {
        let mut depth = 0;
        (start..self.tokens.len()).find(|&at| {
            depth +=
                i32::from(self.tokens[at].is("(|[|{")) - i32::from(self.tokens[at].is(")|]|}"));
            depth == 0
        })
    }

    pub fn at_end(&self) -> bool {
        self.position >= self.tokens.len()
    }

    pub fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.position)
    }

    pub fn sees(&self, pattern: &str) -> bool {
        matched(&self.tokens[self.position..], pattern).is_some()
    }

    pub fn advance(&mut self, tokens: usize) {
        self.position += tokens;
        self.furthest = self.furthest.max(self.position);
    }

    pub fn eat(&mut self, pattern: &str) -> bool {
        let length = matched(&self.tokens[self.position..], pattern);
        length.map(|length| self.advance(length)).is_some()
    }

    pub fn eat_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.eat(pattern))
    }

    pub fn expect(&mut self, pattern: &str) -> Option<()> {
        self.eat(pattern).then_some(())
    }

    /// The value beside the first pattern of `table` that comes next.
    pub fn choose<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let found = table.iter().find(|(pattern, _)| self.eat(pattern));
        found.map(|(_, value)| *value)
    }

    pub fn word(&mut self) -> Option<String> {
        let word = self
            .peek()
            .filter(|it| it.class == Class::Word)?
            .text
            .clone();
        self.advance(1);
        Some(word)
    }

    /// Runs `parse`. If it fails, takes back the tokens that it read and the rules that it made.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (position, rules) = (self.position, self.rules.len());
        let parsed = parse(self);
        if parsed.is_none() {
            self.position = position;
            self.rules.truncate(rules);
        }
        parsed
    }

    /// Fails with a reason. The first reason is the one reported.
    pub fn refuse<T>(&mut self, complaint: impl Into<String>) -> Option<T> {
        self.complaint.get_or_insert(complaint.into());
        None
    }
}
