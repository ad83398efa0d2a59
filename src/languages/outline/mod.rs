//! What a source file defines, and where. Ranges count tokens.

mod braces;
mod indents;

use std::ops::Range;

use super::tokens::{Token, closers, tokenize};
use crate::model::Dialect;

/// Scopes that nest deeper than this are not looked into.
const MAX_DEPTH: usize = 32;

pub struct Outline<'a> {
    pub dialect: Dialect,
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    closers: Vec<usize>,
    pub scopes: Vec<Scope<'a>>,
    pub functions: Vec<Function<'a>>,
    /// Variables, aliases, imports and macros, outside functions.
    pub declarations: Vec<Declaration<'a>>,
    /// What a Python file does when it is run.
    pub statements: Vec<Range<usize>>,
}

/// A class, a struct, an `impl`, a module or a namespace.
pub struct Scope<'a> {
    pub name: &'a str,
    pub keyword: &'a str,
    pub parent: Option<usize>,
    pub header: Range<usize>,
    pub body: Range<usize>,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub scope: Option<usize>,
    /// From its first modifier to its name.
    pub prefix: Range<usize>,
    /// Inside the parentheses.
    pub parameters: Range<usize>,
    /// From its parameters' end to its own.
    pub body: Range<usize>,
    pub is_private: bool,
}

pub struct Declaration<'a> {
    pub name: &'a str,
    pub scope: Option<usize>,
    pub tokens: Range<usize>,
}

impl Scope<'_> {
    pub fn is_type(&self) -> bool {
        !["namespace", "mod"].contains(&self.keyword)
    }
}

impl<'a> Outline<'a> {
    pub fn of(dialect: Dialect, text: &'a str) -> Self {
        let tokens = tokenize(dialect, text);
        let everything = 0..tokens.len();
        let mut outline = Self {
            dialect,
            text,
            closers: closers(&tokens),
            tokens,
            scopes: Vec::new(),
            functions: Vec::new(),
            declarations: Vec::new(),
            statements: Vec::new(),
        };
        match dialect {
            Dialect::Python => outline.scan_indents(everything, None),
            _ => outline.scan_braces(everything, None),
        }
        outline
    }

    /// The text of a token; empty past the end.
    pub fn at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The tokens of a range that are not inside brackets. An opening bracket stands for its group.
    pub fn outer(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| Some(self.closers.get(index)? + 1);
        std::iter::successors(Some(range.start), next).take_while(move |&index| index < range.end)
    }

    pub fn find(&self, range: Range<usize>, texts: &[&str]) -> Option<usize> {
        self.outer(range).find(|&it| texts.contains(&self.at(it)))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.text == word)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.scopes.iter().any(|scope| scope.name == name)
            || self.declarations.iter().any(|it| it.name == name)
    }

    /// The bytes of the text that some tokens cover.
    pub fn span(&self, range: Range<usize>) -> Range<usize> {
        match self.tokens.get(range) {
            Some(tokens @ [first, ..]) => first.offset..tokens[tokens.len() - 1].span().end,
            _ => 0..0,
        }
    }

    /// The names of a scope and of those around it, outermost first.
    pub fn path(&self, scope: Option<usize>) -> Vec<&'a str> {
        let scopes = std::iter::successors(scope, |&scope| self.scopes[scope].parent);
        let mut names: Vec<_> = scopes.map(|scope| self.scopes[scope].name).collect();
        names.retain(|name| !name.is_empty());
        names.reverse();
        names
    }

    pub fn class_of(&self, function: &Function) -> Option<&Scope<'a>> {
        Some(&self.scopes[function.scope?]).filter(|scope| scope.is_type())
    }

    pub fn has_modifier(&self, function: &Function, modifier: &str) -> bool {
        self.find(function.prefix.clone(), &[modifier]).is_some()
    }

    pub fn main_functions(&self) -> impl Iterator<Item = &Function<'a>> {
        self.functions.iter().filter(|function| {
            let parameters = &self.tokens[function.parameters.clone()];
            let starts = match self.dialect {
                Dialect::Java => parameters.is_empty() || self.takes_strings(parameters),
                Dialect::Cpp | Dialect::Rust => self.path(function.scope).is_empty(),
                Dialect::Python => false,
            };
            function.name == "main" && starts
        })
    }

    fn takes_strings(&self, parameters: &[Token]) -> bool {
        let has = |texts| parameters.iter().any(|token| token.is_any(texts));
        has(&["String"]) && has(&["[", "."]) && !has(&[","])
    }

    /// What lies between the bracket at `open` and the one that closes it.
    fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.closers[open].max(open + 1)
    }

    /// Returns the new scope's index, unless it lies too deep to be scanned.
    fn add_scope(&mut self, scope: Scope<'a>) -> Option<usize> {
        let depth = std::iter::successors(scope.parent, |&it| self.scopes[it].parent).count();
        self.scopes.push(scope);
        (depth < MAX_DEPTH).then_some(self.scopes.len() - 1)
    }

    fn declare(&mut self, name: &'a str, scope: Option<usize>, tokens: Range<usize>) {
        self.declarations.push(Declaration {
            name,
            scope,
            tokens,
        });
    }
}
