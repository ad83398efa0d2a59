//! Outlines C++, Java and Rust, where a definition ends at a `;` or with a block.

use std::ops::Range;

use super::super::tokens::{Kind, tokenize};
use super::{Function, Outline, Scope};
use crate::model::Dialect;

/// Words that take parentheses in a header without being the function's name.
const NOT_NAMES: [&str; 6] = [
    "noexcept",
    "throw",
    "decltype",
    "requires",
    "alignas",
    "__attribute__",
];

/// What the tokens before a `{` make of it.
enum Block {
    Scope {
        keyword: usize,
    },
    Function {
        name: usize,
        open: usize,
    },
    /// It belongs to a statement that goes on after it.
    Part,
    /// Java's `static { }`, or a Rust macro.
    Other,
}

impl<'a> Outline<'a> {
    pub(super) fn scan_braces(&mut self, range: Range<usize>, scope: Option<usize>) {
        let is_class = scope.is_some_and(|scope| self.scopes[scope].keyword == "class");
        let mut is_private = self.dialect == Dialect::Cpp && is_class;
        let (mut start, mut is_assigning) = (range.start, false);
        for index in self.outer(range).collect::<Vec<_>>() {
            match self.at(index) {
                ";" => self.add_variables(start..index + 1, scope),
                ":" if matches!(self.at(start), "public" | "private" | "protected")
                    && index == start + 1 =>
                {
                    is_private = self.at(start) != "public";
                }
                "{" if !is_assigning => match self.classify(start..index) {
                    Block::Part => {
                        is_assigning = self.find(start..index, &["="]).is_some();
                        continue;
                    }
                    block => self.add_block(block, start..index, scope, is_private),
                },
                _ if self.tokens[index].kind == Kind::Directive => self.add_macro(index),
                _ => continue,
            }
            (start, is_assigning) = (self.closers[index] + 1, false);
        }
    }

    /// The outer tokens of a header, less those in `<>`.
    fn skeleton(&self, header: Range<usize>) -> Vec<usize> {
        let mut depth = 0_usize;
        let is_outside = |&index: &usize| {
            let before = self.at(index.wrapping_sub(1));
            match self.at(index) {
                "<" if before != "operator" && before != "<" => depth += 1,
                ">" if before != "-" && depth > 0 => depth -= 1,
                _ => return depth == 0,
            }
            false
        };
        self.outer(header).filter(is_outside).collect()
    }

    fn classify(&self, header: Range<usize>) -> Block {
        let skeleton = self.skeleton(header.clone());
        let find = |texts: &[&str]| {
            skeleton
                .iter()
                .copied()
                .find(|&it| texts.contains(&self.at(it)))
        };
        if let Some(name) = find(&["operator"]).filter(|_| self.dialect == Dialect::Cpp) {
            let open = self.find(name..header.end, &["("]);
            return open.map_or(Block::Other, |open| Block::Function { name, open });
        }
        if find(&["="]).is_some() {
            return Block::Part;
        }
        let keyword = find(match self.dialect {
            Dialect::Rust => &["fn", "use", "impl", "mod", "struct", "enum", "trait"],
            Dialect::Java => &["class", "interface", "enum", "record"],
            _ => &["class", "struct", "union", "enum", "namespace", "extern"],
        });
        let function = self.function_in(&skeleton);
        match (self.dialect, keyword.map(|it| (it, self.at(it))), function) {
            (Dialect::Rust, Some((_, "use")), _) => Block::Part,
            (Dialect::Rust, Some((keyword, "fn")), _) => {
                let open = skeleton
                    .into_iter()
                    .find(|&it| it > keyword && self.at(it) == "(");
                let name = keyword + 1;
                open.map_or(Block::Other, |open| Block::Function { name, open })
            }
            (Dialect::Rust, None, _) => Block::Other,
            (Dialect::Cpp, _, Some(name)) if self.starts_initializer(name, header.end) => {
                Block::Part
            }
            (Dialect::Cpp, Some((keyword, _)), Some(name)) if name < keyword => {
                Block::Scope { keyword }
            }
            (Dialect::Cpp, _, Some(name)) | (_, None, Some(name)) => Block::Function {
                name,
                open: name + 1,
            },
            (_, Some((keyword, _)), _) if self.at(keyword + 1) == "(" => Block::Function {
                name: keyword,
                open: keyword + 1,
            },
            (_, Some((keyword, _)), _) => Block::Scope { keyword },
            (Dialect::Cpp, None, None) => Block::Part,
            (_, None, None) => Block::Other,
        }
    }

    /// The last name with parentheses after it, before any list of member initializers.
    fn function_in(&self, skeleton: &[usize]) -> Option<usize> {
        let ends_signature = |index: usize| {
            let around = [index.wrapping_sub(1), index, index + 1].map(|it| self.at(it));
            matches!(around, [")" | "noexcept", ":", next] if next != ":")
        };
        let signature = skeleton
            .iter()
            .copied()
            .take_while(|&it| !ends_signature(it));
        let is_name = |&index: &usize| {
            let token = &self.tokens[index];
            token.is_word() && !token.is_any(&NOT_NAMES) && self.at(index + 1) == "("
        };
        signature.filter(is_name).last()
    }

    /// Whether the brace at `open` is that of `Node() : next{nullptr}`.
    fn starts_initializer(&self, name: usize, open: usize) -> bool {
        self.at(self.closers[name + 1] + 1) == ":" && self.tokens[open - 1].is_word()
    }

    fn add_block(
        &mut self,
        block: Block,
        header: Range<usize>,
        scope: Option<usize>,
        is_private: bool,
    ) {
        let end = self.closers[header.end] + 1;
        match block {
            Block::Scope { keyword } => self.add_type(keyword, header, scope),
            Block::Function { name, open } => {
                let prefix = header.start..name;
                let parameters = self.inside(open);
                self.functions.push(Function {
                    name: self.at(name),
                    scope: self.qualifier(name).or(scope),
                    is_private: is_private || self.find(prefix.clone(), &["private"]).is_some(),
                    body: parameters.end.min(end)..end,
                    prefix,
                    parameters,
                });
            }
            Block::Part | Block::Other => {
                let name = match self.find(header.clone(), &["macro_rules"]) {
                    Some(keyword) => self.at(keyword + 2),
                    None => scope.map_or("", |scope| self.scopes[scope].name),
                };
                self.declare(name, scope, header.start..end);
            }
        }
    }

    /// The class of `bool Stone::stoneGame(...)`.
    fn qualifier(&self, name: usize) -> Option<usize> {
        let class = name
            .checked_sub(3)
            .filter(|&it| self.at(it + 1) == ":" && self.at(it + 2) == ":")?;
        self.scopes
            .iter()
            .rposition(|scope| scope.name == self.at(class))
    }

    fn add_type(&mut self, keyword: usize, header: Range<usize>, parent: Option<usize>) {
        // In `impl Trait for Type`, the type counts.
        let before_name = self.find(keyword..header.end, &["for"]).unwrap_or(keyword);
        let mut after = self.skeleton(before_name + 1..header.end).into_iter();
        let name = after.find(|&it| self.tokens[it].is_word());
        let body = self.inside(header.end);
        // As in `struct Reader { ... } in;`.
        if self.dialect == Dialect::Cpp && self.at(body.end + 2) == ";" {
            self.declare(self.at(body.end + 1), parent, header.start..body.end);
        }
        let scope = Scope {
            name: name.map_or("", |name| self.at(name)),
            keyword: match self.at(keyword) {
                "extern" => "namespace",
                keyword => keyword,
            },
            parent,
            header,
            body: body.clone(),
        };
        if let Some(scope) = self.add_scope(scope) {
            self.scan_braces(body, Some(scope));
        }
    }

    /// Takes each word that ends a declarator for a name that the statement declares.
    fn add_variables(&mut self, statement: Range<usize>, scope: Option<usize>) {
        let is_forward =
            ["struct", "class"].contains(&self.at(statement.start)) && statement.len() == 3;
        if is_forward && self.dialect == Dialect::Cpp {
            return;
        }
        let (mut is_value, mut names) = (false, Vec::new());
        for index in self.skeleton(statement.clone()) {
            let ends_name = match [self.at(index + 1), self.at(index + 2)] {
                [":", next] => next != ":",
                [next, _] => ["=", ";", ",", "(", "[", "{"].contains(&next),
            };
            if !is_value && ends_name && self.tokens[index].is_word() {
                names.push(self.at(index));
            }
            is_value = self.at(index) == "=" || (is_value && self.at(index) != ",");
        }
        for name in names {
            self.declare(name, scope, statement.clone());
        }
    }

    fn add_macro(&mut self, index: usize) {
        if let [keyword, name, ..] = tokenize(Dialect::Java, &self.at(index)[1..])[..]
            && keyword.text == "define"
        {
            self.declare(name.text, None, index..index + 1);
        }
    }
}
