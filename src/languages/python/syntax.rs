//! Outlines Python, where the entry point is the code at the top level.

use std::collections::HashSet;

use tree_sitter::Node;

use super::types;
use crate::languages::outline::{
    Function, Nested, Outline, Parameter, Receiver, Role, ScopeId, ScopeKind, Visibility,
};
use crate::languages::syntax::{Grammar, Syntax, children, descendants, is_word};
use crate::languages::types::DeclaredType;

const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_python::LANGUAGE.into(),
    comments: &["comment", "line_continuation"],
    literals: &["string"],
    interpolations: &["interpolation"],
    macro_bodies: &[],
};

pub fn parse(source: &[u8]) -> Syntax<'_> {
    Syntax::parse(&GRAMMAR, source)
}

pub fn outline<'a>(syntax: &'a Syntax<'a>) -> Outline<'a> {
    let mut outline = Outline::build(syntax, visit);
    // Syntax errors may hide statements.
    outline.has_entry_point = !outline.entry_code.is_empty() || syntax.has_errors();
    outline.input_reads = input_reads(syntax);
    outline
}

fn visit<'a>(outline: &mut Outline<'a>, node: Node<'a>, scope: Option<ScopeId>) -> Nested<'a> {
    let syntax = outline.syntax;
    match node.kind() {
        "decorated_definition" => return Some((node, scope)),
        "class_definition" => {
            let name = syntax.field_text(node, "name");
            return outline.open_scope(node, name, ScopeKind::Class, scope);
        }
        "function_definition" => {
            let function = function(syntax, node, scope)?;
            // The interpreter calls special methods, and a thread calls `run`.
            if function.name.starts_with("__") || function.name == "run" {
                let class = outline.class_name(scope);
                (outline.implicit_code).extend(class.map(|it| (it, function.code.clone())));
            }
            outline.functions.push(function);
        }
        // An alias is declared, so that `from sys import stdin as source` is followed.
        "import_statement" | "import_from_statement" => {
            for import in children(node) {
                if import.kind() == "aliased_import" {
                    outline.declare(syntax.field_text(import, "alias"), scope, import);
                }
            }
        }
        "decorator" | "future_import_statement" => {}
        _ => add_statement(outline, node, scope),
    }
    None
}

/// Docstrings, constants and aliases such as `read = sys.stdin.readline` do not make a program.
fn add_statement<'a>(outline: &mut Outline<'a>, node: Node<'a>, scope: Option<ScopeId>) {
    let syntax = outline.syntax;
    let tokens = syntax.texts_in(node.byte_range());
    if let Some((name, value)) = assignment(syntax, node) {
        let calls = value.kind() != "lambda" && descendants(value).any(|it| it.kind() == "call");
        if !calls || scope.is_some() {
            return outline.declare(name, scope, node);
        }
    }
    let is_setting = tokens.iter().take(3).any(|it| *it == "setrecursionlimit");
    if scope.is_none() && !is_setting && tokens.iter().any(|it| is_word(it)) {
        outline.entry_code.push(node.byte_range());
        if !syntax.field_text(node, "condition").contains("__name__") {
            outline.load_code.push(node.byte_range());
        }
    }
}

/// The two sides of `name = value`.
fn assignment<'a>(syntax: &Syntax<'a>, statement: Node<'a>) -> Option<(&'a str, Node<'a>)> {
    let node = statement
        .named_child(0)
        .filter(|it| it.kind() == "assignment")?;
    let name = Some(syntax.field_text(node, "left")).filter(|name| is_word(name))?;
    Some((name, node.child_by_field_name("right")?))
}

fn function<'a>(syntax: &Syntax<'a>, node: Node, scope: Option<ScopeId>) -> Option<Function<'a>> {
    let name = node.child_by_field_name("name")?;
    let mut function = Function::at(syntax, node, name, scope);
    let docstring = docstring(syntax, node).unwrap_or_default();
    let parameters = children(node.child_by_field_name("parameters")?).into_iter();
    (function.parameters).extend(parameters.filter_map(|it| parameter(syntax, it, docstring)));
    let first = function.parameters.first();
    let decorated = node
        .parent()
        .filter(|it| it.kind() == "decorated_definition");
    let is_static = decorated.is_some_and(|it| {
        syntax
            .find_in(it.start_byte()..node.start_byte(), "staticmethod")
            .is_some()
    });
    let is_receiver = |it: &Parameter| {
        matches!(it.name, "self" | "cls") || matches!(it.name, "this" | "_") && !is_static
    };
    if scope.is_some() && first.is_some_and(is_receiver) {
        function.parameters.remove(0);
        function.receiver = Receiver::Instance;
    }
    if scope.is_some() && function.name == "__init__" {
        function.role = Role::Constructor;
    }
    if function.name.starts_with('_') {
        function.visibility = Visibility::Private;
    }
    function.result = declared_type(syntax.field_text(node, "return_type"), docstring, ":rtype:");
    function.never_returns_value = syntax.find_in(node.byte_range(), "return").is_none();
    Some(function)
}

fn docstring<'a>(syntax: &Syntax<'a>, function: Node) -> Option<&'a str> {
    let body = function.child_by_field_name("body")?;
    let first = syntax.tokens_in(body.byte_range()).first()?;
    Some(first.text)
}

fn parameter<'a>(syntax: &Syntax<'a>, node: Node, docstring: &'a str) -> Option<Parameter<'a>> {
    let tokens = syntax.texts_in(node.byte_range());
    let name = *tokens.iter().find(|token| is_word(token))?;
    let annotation = syntax.field_text(node, "type");
    Some(Parameter {
        name,
        declared: declared_type(annotation, docstring, &format!(":type {name}:")),
        is_optional: node.child_by_field_name("value").is_some() || tokens[0].starts_with('*'),
        is_generic: false,
    })
}

/// Older solutions give their types in the docstring, as in `:type nums: List[int]`.
fn declared_type<'a>(annotation: &'a str, docstring: &'a str, label: &str) -> DeclaredType<'a> {
    match docstring.split_once(label) {
        Some((_, rest)) if annotation.is_empty() => {
            let line = rest.lines().next().unwrap_or_default();
            types::read(line.split(" Do not").next().unwrap_or(line))
        }
        _ => types::read(annotation),
    }
}

fn input_reads(syntax: &Syntax) -> Vec<usize> {
    let mut reads = Vec::new();
    // A line that is read and dropped only keeps a console open.
    let mut dropped = HashSet::new();
    for node in descendants(syntax.root()) {
        if node.kind() == "expression_statement"
            && let Some(call) = node.named_child(0)
            && syntax.field_text(call, "function") == "input"
        {
            dropped.insert(call.start_byte());
        } else if node.kind() == "assignment" && syntax.field_text(node, "right") == "input" {
            reads.push(node.start_byte());
        }
    }
    let found = syntax.search(|before, rest| match rest {
        ["input" | "raw_input" | "open", "(", ..] => before.last() != Some(&"def"),
        ["stdin" | "__stdin__" | "fileinput" | "\"/dev/stdin\"", ..]
        | ["read" | "FileIO", "(", "0", ..] => true,
        _ => false,
    });
    let offsets = found.iter().map(|token| token.start);
    reads.extend(offsets.filter(|offset| !dropped.contains(offset)));
    reads
}
