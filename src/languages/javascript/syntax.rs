//! Outlines JavaScript and TypeScript, where the entry point is the code at the top level.

use tree_sitter::Node;

use super::types;
use crate::languages::outline::{
    Function, Nested, Outline, Parameter, Receiver, Role, ScopeId, ScopeKind, Visibility,
};
use crate::languages::syntax::{Grammar, Syntax, children, descendants, is_word};
use crate::languages::types::DeclaredType;

const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
    comments: &["comment", "hash_bang_line"],
    literals: &["string", "template_string", "regex"],
    interpolations: &["template_substitution"],
    macro_bodies: &[],
};
const FUNCTION_VALUES: [&str; 2] = ["function_expression", "arrow_function"];

pub fn parse(source: &[u8]) -> Syntax<'_> {
    Syntax::parse(&GRAMMAR, source)
}

pub fn outline<'a>(syntax: &'a Syntax<'a>) -> Outline<'a> {
    let mut outline = Outline::build(syntax, visit);
    // A function whose prototype has methods is a constructor.
    for function in outline.functions.iter_mut().filter(|it| it.scope.is_none()) {
        function.scope = outline
            .scopes
            .iter()
            .position(|it| it.name == function.name);
        if function.scope.is_some() {
            function.role = Role::Constructor;
        }
    }
    for constructor in outline
        .functions
        .iter()
        .filter(|it| it.role == Role::Constructor)
    {
        let class = constructor.scope.map(|scope| outline.scopes[scope].name);
        outline
            .implicit_code
            .extend(class.map(|name| (name, constructor.code.clone())));
    }
    // Syntax errors may hide statements.
    outline.has_entry_point = !outline.entry_code.is_empty() || syntax.has_errors();
    let reads = syntax.search(|_, rest| reads_input(rest));
    outline.input_reads = reads.iter().map(|token| token.start).collect();
    outline
}

fn visit<'a>(outline: &mut Outline<'a>, node: Node<'a>, scope: Option<ScopeId>) -> Nested<'a> {
    let syntax = outline.syntax;
    let (name, value) = (
        node.child_by_field_name("name"),
        node.child_by_field_name("value"),
    );
    let defines_function = |node: Node| {
        node.child_by_field_name("value")
            .is_some_and(|it| FUNCTION_VALUES.contains(&it.kind()))
    };
    match node.kind() {
        "export_statement" => {
            return node
                .child_by_field_name("declaration")
                .map(|_| (node, scope));
        }
        "class_declaration" | "abstract_class_declaration" => {
            return outline.open_scope(node, syntax.text(name?), ScopeKind::Class, scope);
        }
        "function_declaration" | "generator_function_declaration" | "method_definition" => {
            add_function(outline, name?, node, node, scope)
        }
        "lexical_declaration" | "variable_declaration"
            if children(node).into_iter().all(defines_function) =>
        {
            return Some((node, scope));
        }
        "variable_declarator" => add_function(outline, name?, value?, node.parent()?, scope),
        "public_field_definition" if defines_function(node) => {
            add_function(outline, name?, value?, node, scope)
        }
        "lexical_declaration" | "variable_declaration" => add_variables(outline, node),
        "expression_statement"
            if let Some((class, name, value)) = prototype_method(syntax, node) =>
        {
            let scope = outline.class_named(class);
            add_function(outline, name, value, node, Some(scope));
        }
        "import_statement" => {
            for name in descendants(node).filter(|it| it.kind() == "identifier") {
                outline.declare(syntax.text(name), scope, node);
            }
        }
        "type_alias_declaration"
        | "interface_declaration"
        | "ambient_declaration"
        | "function_signature"
        | "empty_statement"
        | "hash_bang_line" => {}
        _ => match outline.class_name(scope) {
            Some(class) => outline.implicit_code.push((class, node.byte_range())),
            None => add_statement(outline, node),
        },
    }
    None
}

/// Constants do not make a program, and neither does loading a module.
fn add_variables<'a>(outline: &mut Outline<'a>, node: Node<'a>) {
    let syntax = outline.syntax;
    for pattern in children(node)
        .iter()
        .filter_map(|it| it.child_by_field_name("name"))
    {
        for name in syntax
            .texts_in(pattern.byte_range())
            .into_iter()
            .filter(|it| is_word(it))
        {
            outline.declare(name, None, node);
        }
    }
    let is_call = |it: Node| {
        it.kind() == "new_expression"
            || it.kind() == "call_expression" && syntax.field_text(it, "function") != "require"
    };
    if descendants(node).any(is_call) {
        add_statement(outline, node);
    }
}

/// A directive such as `"use strict"` has no words, and an export runs nothing.
fn add_statement(outline: &mut Outline, node: Node) {
    let tokens = outline.syntax.texts_in(node.byte_range());
    if tokens.iter().any(|it| is_word(it)) && !tokens.starts_with(&["module", ".", "exports"]) {
        outline.entry_code.push(node.byte_range());
        outline.load_code.push(node.byte_range());
    }
}

/// The class, the name and the function of `Class.prototype.name = function () {}`.
fn prototype_method<'a>(
    syntax: &Syntax<'a>,
    statement: Node<'a>,
) -> Option<(&'a str, Node<'a>, Node<'a>)> {
    let assignment = statement.named_child(0)?;
    let (left, right) = (
        assignment.child_by_field_name("left")?,
        assignment.child_by_field_name("right")?,
    );
    match syntax.texts_in(left.byte_range())[..] {
        [class, ".", "prototype", ".", _] if FUNCTION_VALUES.contains(&right.kind()) => {
            let is_own = syntax.search(|before, rest| {
                rest[0] == class
                    && matches!(
                        before.last(),
                        Some(&("function" | "class" | "var" | "let" | "const"))
                    )
            });
            (!is_own.is_empty()).then_some((class, left.child_by_field_name("property")?, right))
        }
        _ => None,
    }
}

/// `statement` is what a JSDoc comment would stand before.
fn add_function<'a>(
    outline: &mut Outline<'a>,
    name: Node,
    node: Node,
    statement: Node,
    scope: Option<ScopeId>,
) {
    let syntax = outline.syntax;
    let statement = statement
        .parent()
        .filter(|it| it.kind() == "export_statement")
        .unwrap_or(statement);
    let comment = statement.prev_sibling().filter(|it| it.kind() == "comment");
    let comment = comment.map_or("", |it| syntax.text(it));
    let list = node.child_by_field_name("parameters").map(children);
    let list = list.unwrap_or_else(|| Vec::from_iter(node.child_by_field_name("parameter")));
    let parameters = list.into_iter().enumerate().map(|(index, parameter)| {
        let pattern = parameter
            .child_by_field_name("pattern")
            .unwrap_or(parameter);
        Parameter {
            name: Some(syntax.text(pattern))
                .filter(|it| is_word(it))
                .unwrap_or("argument"),
            declared: declared_type(
                syntax.field_text(parameter, "type"),
                comment,
                "@param",
                index,
            ),
            is_optional: parameter.kind() == "optional_parameter"
                || pattern.kind() == "rest_pattern"
                || parameter.child_by_field_name("value").is_some(),
            is_generic: false,
        }
    });
    let modifiers = syntax.texts_in(statement.start_byte()..name.start_byte());
    let is_private = modifiers.contains(&"private") || syntax.text(name).starts_with(['#', '_']);
    let is_constructor = scope.is_some() && syntax.text(name) == "constructor";
    let has_block = syntax.field_text(node, "body").starts_with('{');
    let returns = syntax.texts_in(node.byte_range());
    outline.functions.push(Function {
        role: if is_constructor {
            Role::Constructor
        } else {
            Role::Ordinary
        },
        visibility: if is_private {
            Visibility::Private
        } else {
            Visibility::Unmarked
        },
        receiver: if scope.is_some() && !modifiers.contains(&"static") {
            Receiver::Instance
        } else {
            Receiver::None
        },
        parameters: parameters.collect(),
        result: declared_type(
            syntax.field_text(node, "return_type"),
            comment,
            "@return",
            0,
        ),
        never_returns_value: has_block
            && !returns
                .array_windows()
                .any(|[word, next]| *word == "return" && ![";", "}"].contains(next)),
        ..Function::at(syntax, node, name, scope)
    });
}

/// Without an annotation, it is the `{type}` of the comment's tag with this index.
fn declared_type<'a>(
    annotation: &'a str,
    comment: &'a str,
    tag: &str,
    index: usize,
) -> DeclaredType<'a> {
    let tagged = comment.split(tag).nth(index + 1);
    let documented = tagged.and_then(|it| it.split(['{', '}']).nth(1));
    types::read(
        documented
            .filter(|_| annotation.is_empty())
            .unwrap_or(annotation),
    )
}

fn reads_input(rest: &[&str]) -> bool {
    matches!(
        rest[0].trim_matches(['"', '\'', '`']),
        "stdin"
            | "/dev/stdin"
            | "readFileSync"
            | "readFile"
            | "readSync"
            | "createReadStream"
            | "createInterface"
            | "readline"
            | "readLine"
            | "openStdin"
    )
}
