//! Outlines Rust.

use tree_sitter::Node;

use super::types;
use crate::languages::outline::{
    Function, Nested, Outline, Parameter, Receiver, Role, ScopeId, ScopeKind, Visibility,
};
use crate::languages::syntax::{Grammar, Syntax, children, descendants, is_word};

const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_rust::LANGUAGE.into(),
    comments: &["line_comment", "block_comment"],
    literals: &[
        "string_literal",
        "raw_string_literal",
        "char_literal",
        "lifetime",
    ],
    interpolations: &[],
    macro_bodies: &[],
};

pub fn parse(source: &[u8]) -> Syntax<'_> {
    Syntax::parse(&GRAMMAR, source).recover_definitions(&["impl", "mod", "struct", "trait"])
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
    let name = syntax.field_text(node, "name");
    match node.kind() {
        "function_item" => match function(outline, node, scope) {
            Some(function) => outline.functions.push(function),
            None => outline.declare(name, scope, node),
        },
        "mod_item" => return outline.open_scope(node, name, ScopeKind::Namespace, scope),
        "trait_item" => return outline.open_scope(node, name, ScopeKind::Class, scope),
        "impl_item" => {
            let name = syntax.text(type_name(node.child_by_field_name("type")?));
            return outline.open_scope(node, name, ScopeKind::Class, scope);
        }
        "use_declaration" => {
            for rename in descendants(node).filter(|it| it.kind() == "use_as_clause") {
                outline.declare(syntax.field_text(rename, "alias"), scope, rename);
            }
        }
        _ if is_word(name) => outline.declare(name, scope, node),
        _ => outline.load_code.push(node.byte_range()),
    }
    None
}

/// The `Reader` of `&mut io::Reader<'a>`.
fn type_name(node: Node) -> Node {
    let parts = std::iter::successors(Some(node), |outer| {
        (outer.child_by_field_name("type")).or_else(|| outer.child_by_field_name("name"))
    });
    parts.last().unwrap_or(node)
}

fn function<'a>(outline: &Outline<'a>, node: Node, scope: Option<ScopeId>) -> Option<Function<'a>> {
    let syntax = outline.syntax;
    let name = node.child_by_field_name("name")?;
    let mut function = Function::at(syntax, node, name, scope);
    let type_parameters = field_tokens(syntax, node, "type_parameters");
    let is_generic = |it: &&str| *it == "impl" || (is_word(it) && type_parameters.contains(it));
    let list = node.child_by_field_name("parameters");
    for parameter in children(list.filter(|list| !list.has_error())?) {
        let mut pattern = field_tokens(syntax, parameter, "pattern").into_iter();
        let name = pattern.rfind(|token| is_word(token)).unwrap_or_default();
        if parameter.kind() == "self_parameter" || name == "self" {
            function.receiver = Receiver::Instance;
        } else if parameter.kind() == "parameter" {
            let tokens = field_tokens(syntax, parameter, "type");
            function.parameters.push(Parameter {
                name,
                is_optional: false,
                is_generic: tokens.iter().any(is_generic),
                declared: types::read(tokens),
            });
        }
    }
    function.result = types::read(field_tokens(syntax, node, "return_type"));
    function.role = match (&outline.path(scope)[..], function.name) {
        ([], "main") => Role::Main,
        (["tests", ..], _) => Role::Test,
        (_, "new") if outline.class(scope).is_some() => Role::Constructor,
        _ => Role::Ordinary,
    };
    let modifiers = node.start_byte()..name.start_byte();
    if syntax.find_in(modifiers, "pub").is_some() {
        function.visibility = Visibility::Public;
    }
    Some(function)
}

fn field_tokens<'a>(syntax: &Syntax<'a>, node: Node, field: &str) -> Vec<&'a str> {
    let child = node.child_by_field_name(field);
    child.map_or_else(Vec::new, |child| syntax.texts_in(child.byte_range()))
}

fn reads_input(rest: &[&str]) -> bool {
    matches!(
        rest,
        ["stdin" | "Stdin" | "from_raw_fd" | "\"/dev/stdin\"", ..]
            | ["File", "::", "open", ..]
            | ["read", "(", "0", ..]
    )
}
