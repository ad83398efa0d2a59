//! Outlines Python, where a definition ends with its indentation.

use std::ops::Range;

use super::super::tokens::Kind;
use super::{Function, Outline, Scope};

impl Outline<'_> {
    pub(super) fn scan_indents(&mut self, range: Range<usize>, scope: Option<usize>) {
        for statement in self.split(range) {
            let keyword = self.find(statement.clone(), &["def", "class"]);
            match (self.at(statement.start), keyword) {
                ("def" | "class" | "@", Some(keyword)) => {
                    self.add_definition(keyword, statement, scope)
                }
                ("import" | "from", _) => self.add_import(statement, scope),
                _ => self.add_statement(statement, scope),
            }
        }
    }

    /// The statements of a block, each with its decorators and all of its clauses.
    fn split(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let indent = |index: usize| self.tokens[index].indent;
        let level = self.outer(range.clone()).find_map(indent);
        let lines = self.outer(range.clone());
        let lines = lines.filter(|&index| indent(index).is_some() && indent(index) <= level);
        let (mut starts, mut is_decorated) = (Vec::new(), false);
        for line in lines {
            let first = &self.tokens[line];
            if !is_decorated && !first.is_any(&["else", "elif", "except", "finally"]) {
                starts.push(line);
            }
            is_decorated = first.text == "@";
        }
        starts.push(range.end);
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    fn add_definition(&mut self, keyword: usize, whole: Range<usize>, parent: Option<usize>) {
        let name = self.at(keyword + 1);
        if self.at(keyword) == "class" {
            let colon = self.find(keyword..whole.end, &[":"]).unwrap_or(keyword);
            let body = colon + 1..whole.end;
            let scope = Scope {
                name,
                keyword: "class",
                parent,
                header: whole.start..colon,
                body: body.clone(),
            };
            if let Some(scope) = self.add_scope(scope) {
                self.scan_indents(body, Some(scope));
            }
        } else if let Some(open) = self.find(keyword..whole.end, &["("]) {
            let parameters = self.inside(open);
            self.functions.push(Function {
                name,
                scope: parent,
                prefix: whole.start..keyword + 1,
                body: parameters.end.min(whole.end)..whole.end,
                parameters,
                is_private: name.starts_with('_'),
            });
        }
    }

    /// A renamed import is declared, so that `from sys import stdin as source` is followed.
    fn add_import(&mut self, statement: Range<usize>, scope: Option<usize>) {
        for index in statement
            .filter(|&it| self.at(it) == "as")
            .collect::<Vec<_>>()
        {
            self.declare(self.at(index + 1), scope, index - 1..index);
        }
    }

    /// Docstrings, constants and aliases such as `read = sys.stdin.readline` do nothing yet.
    fn add_statement(&mut self, statement: Range<usize>, scope: Option<usize>) {
        let (first, tokens) = (statement.start, &self.tokens[statement.clone()]);
        let calls = |pair: &[super::Token]| {
            pair[1].text == "(" && (pair[0].is_word() || pair[0].text == ")")
        };
        let is_quiet = !tokens.windows(2).any(calls) || self.at(first + 2) == "lambda";
        let is_setting = tokens
            .iter()
            .take(3)
            .any(|it| it.text == "setrecursionlimit");
        if self.at(first + 1) == "=" && (is_quiet || scope.is_some()) {
            self.declare(self.at(first), scope, statement);
        } else if scope.is_none() && !is_setting && tokens.iter().any(|it| it.kind != Kind::Literal)
        {
            self.statements.push(statement);
        }
    }
}
