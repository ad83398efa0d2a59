//! Outlines Go, where a type and its methods make a class.

use tree_sitter::Node;

use super::{CONSTRUCTOR, types};
use crate::languages::outline::{
    Function, Nested, Outline, Parameter, Receiver, Role, ScopeId, Visibility,
};
use crate::languages::syntax::{Grammar, Syntax, children, descendants};

const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_go::LANGUAGE.into(),
    comments: &["comment"],
    literals: &[
        "interpreted_string_literal",
        "raw_string_literal",
        "rune_literal",
    ],
    interpolations: &[],
    macro_bodies: &[],
};

pub fn parse(source: &[u8]) -> Syntax<'_> {
    Syntax::parse(&GRAMMAR, source)
}

pub fn outline<'a>(syntax: &'a Syntax<'a>) -> Outline<'a> {
    let mut outline = Outline::build(syntax, visit);
    outline.start_at_main();
    let reads = syntax.search(|_, rest| reads_input(rest));
    outline.input_reads = reads.iter().map(|token| token.start).collect();
    outline
}

fn visit<'a>(outline: &mut Outline<'a>, node: Node<'a>, scope: Option<ScopeId>) -> Nested<'a> {
    let syntax = outline.syntax;
    match node.kind() {
        "function_declaration" if syntax.field_text(node, "name") == "init" => {
            outline.load_code.push(node.byte_range())
        }
        "function_declaration" | "method_declaration" => {
            let function = function(outline, node)?;
            outline.functions.push(function);
        }
        "type_declaration" | "var_declaration" | "const_declaration" | "var_spec_list" => {
            return Some((node, scope));
        }
        "type_spec" | "type_alias" | "var_spec" | "const_spec" => {
            for name in node.children_by_field_name("name", &mut node.walk()) {
                outline.declare(syntax.text(name), scope, node);
            }
        }
        "package_clause" | "import_declaration" => {}
        _ => outline.load_code.push(node.byte_range()),
    }
    None
}

fn function<'a>(outline: &mut Outline<'a>, node: Node<'a>) -> Option<Function<'a>> {
    let syntax = outline.syntax;
    let name = node.child_by_field_name("name")?;
    let (receiver, result) = (
        node.child_by_field_name("receiver"),
        node.child_by_field_name("result"),
    );
    let role = match syntax.text(name) {
        "main" if receiver.is_none() => Role::Main,
        CONSTRUCTOR if receiver.is_none() => Role::Constructor,
        _ => Role::Ordinary,
    };
    let owner = if role == Role::Constructor {
        result
    } else {
        receiver
    };
    let class = owner.and_then(|it| {
        descendants(it)
            .filter(|it| it.kind() == "type_identifier")
            .min_by_key(Node::start_byte)
    });
    let scope = class.map(|name| outline.class_named(syntax.text(name)));
    let result = match result {
        Some(list) if list.kind() == "parameter_list" => {
            let results = parameters(syntax, list).into_iter();
            results.flat_map(|it| it.declared.tokens).collect()
        }
        Some(kind) => syntax.texts_in(kind.byte_range()),
        None => Vec::new(),
    };
    let is_private = receiver.is_some() && !syntax.text(name).starts_with(char::is_uppercase);
    Some(Function {
        role,
        receiver: if receiver.is_some() {
            Receiver::Instance
        } else {
            Receiver::None
        },
        visibility: if is_private {
            Visibility::Private
        } else {
            Visibility::Unmarked
        },
        parameters: parameters(syntax, node.child_by_field_name("parameters")?),
        result: types::read(result),
        ..Function::at(syntax, node, name, scope)
    })
}

/// Several may share a type, as in `a, b int`.
fn parameters<'a>(syntax: &Syntax<'a>, list: Node) -> Vec<Parameter<'a>> {
    let mut parameters = Vec::new();
    for group in children(list) {
        let kind = group.child_by_field_name("type");
        let tokens = kind.map_or_else(Vec::new, |it| syntax.texts_in(it.byte_range()));
        let mut cursor = group.walk();
        let mut names: Vec<_> = group
            .children_by_field_name("name", &mut cursor)
            .map(|it| syntax.text(it))
            .collect();
        names.resize(names.len().max(1), "");
        parameters.extend(names.into_iter().map(|name| Parameter {
            name,
            declared: types::read(tokens.clone()),
            ..Parameter::default()
        }));
    }
    parameters
}

fn reads_input(rest: &[&str]) -> bool {
    matches!(
        rest,
        ["Stdin" | "\"/dev/stdin\"", ..]
            | ["Scan" | "Scanf" | "Scanln", "(", "&" | "\"%d\"", ..]
            | ["fmt", ".", "Scan" | "Scanf" | "Scanln", ..]
            | ["os", ".", "Open" | "ReadFile" | "NewFile", ..]
            | ["Read", "(", "0", ..]
    )
}
