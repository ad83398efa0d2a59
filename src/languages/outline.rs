//! What a source file defines and where, in terms that hold for every language. Spans count bytes.

use std::ops::Range;

use tree_sitter::Node;

use super::syntax::{Syntax, children};
use super::types::DeclaredType;

/// An index into [`Outline::scopes`].
pub type ScopeId = usize;

/// A node whose children are outlined next, and the scope that they are in.
pub type Nested<'a> = Option<(Node<'a>, Option<ScopeId>)>;

pub struct Outline<'a> {
    pub syntax: &'a Syntax<'a>,
    pub scopes: Vec<Scope<'a>>,
    pub functions: Vec<Function<'a>>,
    /// Variables, aliases, imports and macros, outside functions.
    pub declarations: Vec<Declaration<'a>>,
    /// Code that runs without being named once some type is, such as an operator.
    pub implicit_code: Vec<(&'a str, Range<usize>)>,
    pub has_entry_point: bool,
    /// What runs when the file is started as a program.
    pub entry_code: Vec<Range<usize>>,
    /// What runs, or may run, whenever the file is part of a program. It includes code that the
    /// parser could not place.
    pub load_code: Vec<Range<usize>>,
    /// The offsets at which standard input is read.
    pub input_reads: Vec<usize>,
}

pub struct Scope<'a> {
    pub name: &'a str,
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    pub header: Range<usize>,
    /// With its braces.
    pub body: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScopeKind {
    /// Also a struct, an enum, an interface or an `impl`.
    Class,
    /// Also a module.
    Namespace,
}

#[derive(Default)]
pub struct Function<'a> {
    pub name: &'a str,
    pub name_span: Range<usize>,
    pub scope: Option<ScopeId>,
    pub role: Role,
    pub visibility: Visibility,
    pub receiver: Receiver,
    /// Without `self`.
    pub parameters: Vec<Parameter<'a>>,
    pub result: DeclaredType<'a>,
    /// Its body shows that it returns no value, whatever it declares.
    pub never_returns_value: bool,
    /// From its parameters to its end.
    pub code: Range<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Ordinary,
    Constructor,
    Main,
    Test,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Visibility {
    Private,
    #[default]
    Unmarked,
    Public,
}

/// What a function is called on.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Receiver {
    #[default]
    None,
    Instance,
    /// The definition could not be parsed: a driver calls it as is usual in its language.
    Unknown,
}

#[derive(Default)]
pub struct Parameter<'a> {
    /// Empty if it has none.
    pub name: &'a str,
    pub declared: DeclaredType<'a>,
    pub is_optional: bool,
    /// The caller chooses its type.
    pub is_generic: bool,
}

pub struct Declaration<'a> {
    pub name: &'a str,
    pub scope: Option<ScopeId>,
    pub span: Range<usize>,
}

impl<'a> Outline<'a> {
    /// Calls `visit` on each top-level node in order, and on the children of what it returns.
    pub fn build(
        syntax: &'a Syntax<'a>,
        mut visit: impl FnMut(&mut Self, Node<'a>, Option<ScopeId>) -> Nested<'a>,
    ) -> Self {
        let mut outline = Self {
            syntax,
            scopes: Vec::new(),
            functions: Vec::new(),
            declarations: Vec::new(),
            implicit_code: Vec::new(),
            has_entry_point: false,
            entry_code: Vec::new(),
            load_code: Vec::new(),
            input_reads: Vec::new(),
        };
        let (mut pending, mut nested) = (Vec::new(), Some((syntax.root(), None)));
        loop {
            if let Some((parent, scope)) = nested {
                pending.extend(children(parent).into_iter().rev().map(|it| (it, scope)));
            }
            let Some((node, scope)) = pending.pop() else {
                return outline;
            };
            nested = match node.is_error() {
                true => Some((node, scope)),
                false => visit(&mut outline, node, scope),
            };
        }
    }

    /// Adds the scope that `node` defines, if it has a body.
    pub fn open_scope(
        &mut self,
        node: Node<'a>,
        name: &'a str,
        kind: ScopeKind,
        parent: Option<ScopeId>,
    ) -> Nested<'a> {
        let body = node.child_by_field_name("body")?;
        self.scopes.push(Scope {
            name,
            kind,
            parent,
            header: node.start_byte()..body.start_byte(),
            body: body.byte_range(),
        });
        Some((body, Some(self.scopes.len() - 1)))
    }

    /// The top-level class of this name, for languages in which methods stand apart from their class.
    pub fn class_named(&mut self, name: &'a str) -> ScopeId {
        let is_it = |scope: &Scope| scope.name == name && scope.parent.is_none();
        self.scopes.iter().position(is_it).unwrap_or_else(|| {
            self.scopes.push(Scope {
                name,
                kind: ScopeKind::Class,
                parent: None,
                header: 0..0,
                body: 0..0,
            });
            self.scopes.len() - 1
        })
    }

    pub fn declare(&mut self, name: &'a str, scope: Option<ScopeId>, node: Node) {
        let span = node.byte_range();
        self.declarations.push(Declaration { name, scope, span });
    }

    /// For languages that start at `main`. Any `main(` counts as an entry point, and if macros hide
    /// its definition then all of the file may run.
    pub fn start_at_main(&mut self) {
        let is_main = |_: &[&str], rest: &[&str]| rest.starts_with(&["main", "("]);
        self.has_entry_point = !self.syntax.search(is_main).is_empty();
        self.entry_code = self.main_functions().map(|it| it.code.clone()).collect();
        if self.has_entry_point && self.entry_code.is_empty() {
            self.entry_code.push(0..self.syntax.source.len());
        }
    }

    pub fn main_functions(&self) -> impl Iterator<Item = &Function<'a>> {
        self.functions.iter().filter(|it| it.role == Role::Main)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.scopes.iter().any(|scope| scope.name == name)
            || self.declarations.iter().any(|it| it.name == name)
    }

    /// A scope and those around it, innermost first.
    pub fn enclosing(&self, scope: Option<ScopeId>) -> impl Iterator<Item = &Scope<'a>> {
        std::iter::successors(scope, |&id| self.scopes[id].parent).map(|id| &self.scopes[id])
    }

    /// The names of a scope and of those around it, outermost first.
    pub fn path(&self, scope: Option<ScopeId>) -> Vec<&'a str> {
        let mut names: Vec<_> = self.enclosing(scope).map(|scope| scope.name).collect();
        names.retain(|name| !name.is_empty());
        names.reverse();
        names
    }

    /// The scope, if it is a class.
    pub fn class(&self, scope: Option<ScopeId>) -> Option<&Scope<'a>> {
        Some(&self.scopes[scope?]).filter(|scope| scope.kind == ScopeKind::Class)
    }

    pub fn class_name(&self, scope: Option<ScopeId>) -> Option<&'a str> {
        self.class(scope).map(|class| class.name)
    }
}

impl<'a> Function<'a> {
    /// The function that `node` defines, with only its name and its place filled in.
    pub fn at(syntax: &Syntax<'a>, node: Node, name: Node, scope: Option<ScopeId>) -> Self {
        Self {
            name: syntax.text(name),
            name_span: name.byte_range(),
            scope,
            code: name.end_byte()..node.end_byte(),
            ..Self::default()
        }
    }
}
