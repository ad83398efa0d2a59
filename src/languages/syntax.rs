//! A source's syntax tree and its tokens, from tree-sitter. Every position is a byte offset.

use std::ops::Range;

use tree_sitter::{Language, Node, Parser, Tree};

/// A tree-sitter grammar, and the kinds of its nodes that decide what a token is.
pub struct Grammar {
    pub language: fn() -> Language,
    pub comments: &'static [&'static str],
    /// Each of these is one token, so that nothing in it is taken for code.
    pub literals: &'static [&'static str],
    /// Code inside a literal.
    pub interpolations: &'static [&'static str],
    /// Code that the grammar leaves as one piece of text.
    pub macro_bodies: &'static [&'static str],
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    pub end: usize,
    is_in_macro: bool,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }
}

pub struct Syntax<'a> {
    pub source: &'a [u8],
    /// In order, without comments.
    pub tokens: Vec<Token<'a>>,
    comments: Vec<Range<usize>>,
    grammar: &'static Grammar,
    tree: Tree,
    /// The tree as first parsed, with the bodies that `recover_definitions` empties.
    whole_tree: Tree,
}

impl<'a> Syntax<'a> {
    pub fn parse(grammar: &'static Grammar, source: &'a [u8]) -> Self {
        let tree = parse_tree(grammar, source);
        let mut syntax = Self {
            source,
            tokens: Vec::new(),
            comments: Vec::new(),
            grammar,
            tree: tree.clone(),
            whole_tree: tree.clone(),
        };
        syntax.add_tokens(tree.root_node(), None);
        syntax.tokens.sort_by_key(|token| token.start);
        syntax
    }

    /// If the tree has errors, parses again with the functions' bodies emptied. A macro or new
    /// syntax in one body can otherwise derail the parser for the rest of the file. A body is a
    /// pair of braces that follows a `)` with none of the `scope_keywords` between them.
    pub fn recover_definitions(mut self, scope_keywords: &[&str]) -> Self {
        if !self.has_errors() {
            return self;
        }
        let (mut open_braces, mut follows_parameters) = (Vec::new(), false);
        let mut bodies: Vec<Range<usize>> = Vec::new();
        for token in self.tokens.iter().filter(|token| !token.is_in_macro) {
            if token.text == "{" {
                open_braces.push(follows_parameters.then_some(token.end));
            } else if token.text == "}"
                && let Some(Some(start)) = open_braces.pop()
            {
                bodies.truncate(bodies.partition_point(|inner| inner.start < start));
                bodies.push(start..token.start);
            }
            follows_parameters = match token.text {
                ")" => true,
                "{" | "}" | ";" => false,
                word => follows_parameters && !scope_keywords.contains(&word),
            };
        }
        let mut emptied = self.source.to_vec();
        for span in bodies.iter().chain(&self.comments) {
            emptied[span.clone()].fill(b' ');
        }
        self.tree = parse_tree(self.grammar, &emptied);
        self
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn whole_tree(&self) -> Node<'_> {
        self.whole_tree.root_node()
    }

    /// An error may be the grammar's and not the author's, so it must never decide a verdict.
    pub fn has_errors(&self) -> bool {
        self.root().has_error()
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.text_in(node.byte_range())
    }

    /// The text of a node's child; empty if there is none.
    pub fn field_text(&self, node: Node, field: &str) -> &'a str {
        let child = node.child_by_field_name(field);
        child.map_or("", |child| self.text(child))
    }

    pub fn tokens_in(&self, span: Range<usize>) -> &[Token<'a>] {
        let index = |offset| self.tokens.partition_point(|token| token.start < offset);
        let tokens = self.tokens.get(index(span.start)..index(span.end));
        tokens.unwrap_or_default()
    }

    pub fn texts_in(&self, span: Range<usize>) -> Vec<&'a str> {
        self.tokens_in(span).iter().map(|it| it.text).collect()
    }

    pub fn find_in(&self, span: Range<usize>, text: &str) -> Option<&Token<'a>> {
        self.tokens_in(span).iter().find(|it| it.text == text)
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.tokens.iter().any(|token| token.text == text)
    }

    /// The tokens at which `test` holds. It sees the tokens before a place, and those from there on.
    pub fn search(&self, test: impl Fn(&[&str], &[&str]) -> bool) -> Vec<Token<'a>> {
        let texts = self.texts_in(0..self.source.len());
        let found = (0..texts.len()).filter(|&at| test(&texts[..at], &texts[at..]));
        found.map(|at| self.tokens[at]).collect()
    }

    pub fn line_of(&self, offset: usize) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.source[..offset]).count()
    }

    /// Text that is not UTF-8 can only be a literal or a name that no signature has.
    fn text_in(&self, span: Range<usize>) -> &'a str {
        str::from_utf8(&self.source[span]).unwrap_or("\"\"")
    }

    /// `macro_start` is the offset of the macro body from which `root` was parsed.
    fn add_tokens(&mut self, root: Node, macro_start: Option<usize>) {
        let (grammar, offset) = (self.grammar, macro_start.unwrap_or(0));
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            let (start, end) = (offset + node.start_byte(), offset + node.end_byte());
            let is_any = |kinds: &[&str]| node.is_named() && kinds.contains(&node.kind());
            if is_any(grammar.comments) {
                self.comments.push(start..end);
            } else if is_any(grammar.macro_bodies) && macro_start.is_none() {
                // In a macro's body, `#` is an operator and starts no directive.
                let body = self.source[start..end].iter();
                let body: Vec<_> = body.map(|&it| if it == b'#' { b' ' } else { it }).collect();
                self.add_tokens(parse_tree(grammar, &body).root_node(), Some(start));
            } else if is_any(grammar.literals) || node.child_count() == 0 {
                let text = self.text_in(start..end);
                if !text.trim().is_empty() {
                    self.tokens.push(Token {
                        text,
                        start,
                        end,
                        is_in_macro: macro_start.is_some(),
                    });
                }
                let is_code = |child: &Node| grammar.interpolations.contains(&child.kind());
                pending.extend(node.children(&mut node.walk()).filter(is_code));
            } else {
                pending.extend(node.children(&mut node.walk()));
            }
        }
    }
}

fn parse_tree(grammar: &Grammar, source: &[u8]) -> Tree {
    let mut parser = Parser::new();
    let language = (grammar.language)();
    (parser.set_language(&language)).expect("the grammar fits this version of tree-sitter");
    (parser.parse(source, None)).expect("a parser with a language always gives a tree")
}

/// A node's named children, without comments.
pub fn children(node: Node) -> Vec<Node> {
    let mut children: Vec<_> = node.named_children(&mut node.walk()).collect();
    children.retain(|child| child.is_error() || !child.is_extra());
    children
}

/// A node and all the named nodes below it.
pub fn descendants(node: Node) -> impl Iterator<Item = Node> {
    let mut pending = vec![node];
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        pending.extend(children(node));
        Some(node)
    })
}

/// Whether a token is a name or a keyword.
pub fn is_word(text: &str) -> bool {
    let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    text.starts_with(|first: char| !first.is_numeric()) && text.chars().all(is_letter)
}
