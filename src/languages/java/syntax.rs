//! Outlines Java.

use tree_sitter::Node;

use super::types;
use crate::languages::outline::{
    Function, Nested, Outline, Parameter, Role, ScopeId, ScopeKind, Visibility,
};
use crate::languages::syntax::{Grammar, Syntax, children};

const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_java::LANGUAGE.into(),
    comments: &["line_comment", "block_comment"],
    literals: &["string_literal", "character_literal"],
    interpolations: &[],
    macro_bodies: &[],
};

pub fn parse(source: &[u8]) -> Syntax<'_> {
    Syntax::parse(&GRAMMAR, source).recover_definitions(&["class", "interface", "enum"])
}

pub fn outline<'a>(syntax: &'a Syntax<'a>) -> Outline<'a> {
    let mut outline = Outline::build(syntax, visit);
    if syntax.has_errors() || outline.main_functions().next().is_some() {
        outline.start_at_main();
    }
    // Starting a class runs its initializers, and those of the classes that it extends.
    let classes = outline.main_functions();
    let classes = classes.flat_map(|main| outline.enclosing(main.scope));
    let headers: Vec<_> = classes.map(|class| class.header.clone()).collect();
    outline.entry_code.extend(headers);
    // A helper class's reader is used from other files, so only a program's own can be unused.
    let reads = syntax.search(|before, rest| {
        reads_input(rest) && !(outline.has_entry_point && is_unused_reader(before, rest))
    });
    outline.input_reads = reads.iter().map(|token| token.start).collect();
    outline
}

fn visit<'a>(outline: &mut Outline<'a>, node: Node<'a>, scope: Option<ScopeId>) -> Nested<'a> {
    let syntax = outline.syntax;
    match node.kind() {
        "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration"
        | "annotation_type_declaration" => {
            let name = syntax.field_text(node, "name");
            return outline.open_scope(node, name, ScopeKind::Class, scope);
        }
        "enum_body_declarations" => return Some((node, scope)),
        "method_declaration" | "constructor_declaration" => match function(syntax, node, scope) {
            Some(function) => {
                // A thread or an executor calls these.
                if ["run", "call"].contains(&function.name) {
                    add_initializer(outline, node, scope);
                }
                outline.functions.push(function);
            }
            None => add_initializer(outline, node, scope),
        },
        "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
            for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
                outline.declare(syntax.field_text(declarator, "name"), scope, node);
            }
        }
        "import_declaration" => {
            let name = syntax.field_text(node.named_child(0)?, "name");
            outline.declare(name, scope, node);
        }
        "package_declaration" => {}
        _ => add_initializer(outline, node, scope),
    }
    None
}

/// Adds code that may run as soon as its class is used.
fn add_initializer(outline: &mut Outline, node: Node, scope: Option<ScopeId>) {
    match outline.class_name(scope) {
        Some(class) => outline.implicit_code.push((class, node.byte_range())),
        None => outline.load_code.push(node.byte_range()),
    }
}

fn function<'a>(syntax: &Syntax<'a>, node: Node, scope: Option<ScopeId>) -> Option<Function<'a>> {
    node.child_by_field_name("body")?;
    let name = node.child_by_field_name("name")?;
    let list = node.child_by_field_name("parameters");
    let parameters = children(list.filter(|list| !list.has_error())?).into_iter();
    let parameters: Vec<_> = parameters.filter_map(|it| parameter(syntax, it)).collect();
    let can_start = match &parameters[..] {
        [only] => types::erased(&only.declared) == "String[]",
        others => others.is_empty(),
    };
    let role = match node.kind() {
        "constructor_declaration" => Role::Constructor,
        _ if syntax.text(name) == "main" && can_start => Role::Main,
        _ => Role::Ordinary,
    };
    let modifiers = syntax.texts_in(node.start_byte()..name.start_byte());
    let visibility = if modifiers.contains(&"public") {
        Visibility::Public
    } else if modifiers.contains(&"private") {
        Visibility::Private
    } else {
        Visibility::Unmarked
    };
    Some(Function {
        role,
        visibility,
        parameters,
        result: types::read(type_tokens(syntax, node)),
        ..Function::at(syntax, node, name, scope)
    })
}

fn parameter<'a>(syntax: &Syntax<'a>, node: Node) -> Option<Parameter<'a>> {
    let (name, tokens) = match node.kind() {
        "formal_parameter" => (syntax.field_text(node, "name"), type_tokens(syntax, node)),
        "spread_parameter" => {
            let [.., item, declarator] = children(node)[..] else {
                return None;
            };
            let tokens = [syntax.texts_in(item.byte_range()), vec!["[", "]"]].concat();
            (syntax.field_text(declarator, "name"), tokens)
        }
        _ => return None,
    };
    Some(Parameter {
        name,
        declared: types::read(tokens),
        ..Parameter::default()
    })
}

/// Brackets may also follow the name, as in `int piles[]`.
fn type_tokens<'a>(syntax: &Syntax<'a>, node: Node) -> Vec<&'a str> {
    let parts = ["type", "dimensions"].map(|field| node.child_by_field_name(field));
    let parts = parts.into_iter().flatten();
    parts
        .flat_map(|it| syntax.texts_in(it.byte_range()))
        .collect()
}

fn reads_input(rest: &[&str]) -> bool {
    matches!(
        rest,
        ["System" | "FileDescriptor", ".", "in" | "console", ..]
            | [
                "FileReader" | "FileInputStream" | "readln" | "\"/dev/stdin\"",
                ..
            ]
    )
}

/// Whether these tokens set up a reader that the file does nothing with but close it.
fn is_unused_reader(before: &[&str], rest: &[&str]) -> bool {
    let buffered = [
        "=",
        "new",
        "BufferedReader",
        "(",
        "new",
        "InputStreamReader",
        "(",
    ];
    let assigned = before.strip_suffix(&["=", "new", "Scanner", "("]);
    let Some([.., name]) = assigned.or(before.strip_suffix(&buffered)) else {
        return false;
    };
    let is_whole_statement = matches!(
        rest,
        ["System", ".", "in", ")", ";", ..] | ["System", ".", "in", ")", ")", ";", ..]
    );
    let is_use = |[owner, _, word, next, member]: &[&str; 5]| {
        word == name && *owner != "System" && *next != "=" && *member != "close"
    };
    is_whole_statement && ![before, rest].concat().array_windows().any(is_use)
}
