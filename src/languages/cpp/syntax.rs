//! Outlines C++. Macros are not expanded, so code that the parser cannot place is taken to run.

use std::collections::HashMap;

use tree_sitter::Node;

use super::types;
use crate::languages::outline::{
    Declaration, Function, Nested, Outline, Parameter, Receiver, Role, ScopeId, ScopeKind,
    Visibility,
};
use crate::languages::syntax::{Grammar, Syntax, children, is_word};

const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_cpp::LANGUAGE.into(),
    comments: &["comment"],
    literals: &["string_literal", "raw_string_literal", "char_literal"],
    interpolations: &[],
    macro_bodies: &["preproc_arg"],
};

pub fn parse(source: &[u8]) -> Syntax<'_> {
    let scope_keywords = ["class", "struct", "union", "namespace", "extern"];
    Syntax::parse(&GRAMMAR, source).recover_definitions(&scope_keywords)
}

pub fn outline<'a>(syntax: &'a Syntax<'a>) -> Outline<'a> {
    let mut visitor = Visitor::default();
    let mut outline = Outline::build(syntax, |outline, node, scope| {
        visitor.visit(outline, node, scope)
    });
    outline.start_at_main();
    let reads = syntax.search(reads_input);
    outline.input_reads = reads.iter().map(|token| token.start).collect();
    outline
}

#[derive(Default)]
struct Visitor {
    /// The access that is in force in each class.
    access: HashMap<Option<ScopeId>, Visibility>,
    /// Where the latest `template` declaration ends.
    template_end: usize,
}

impl Visitor {
    fn visit<'a>(
        &mut self,
        outline: &mut Outline<'a>,
        node: Node<'a>,
        scope: Option<ScopeId>,
    ) -> Nested<'a> {
        let syntax = outline.syntax;
        match node.kind() {
            "function_definition" => self.add_function(outline, node, scope),
            "class_specifier" | "struct_specifier" | "union_specifier" => {
                return self.open_class(outline, node, scope);
            }
            "namespace_definition" => {
                let name = syntax.field_text(node, "name");
                return outline.open_scope(node, name, ScopeKind::Namespace, scope);
            }
            "declaration" | "field_declaration" | "type_definition" => {
                add_variables(outline, node, scope);
                return self.open_class(outline, node.child_by_field_name("type")?, scope);
            }
            "alias_declaration" | "preproc_def" | "preproc_function_def" | "enum_specifier" => {
                outline.declare(syntax.field_text(node, "name"), scope, node);
            }
            "using_declaration" => {
                let name = unqualified(children(node).pop()?);
                outline.declare(syntax.text(name), scope, node);
            }
            "access_specifier" => {
                let access = match syntax.text(node) {
                    "public" => Visibility::Unmarked,
                    _ => Visibility::Private,
                };
                self.access.insert(scope, access);
            }
            "template_declaration" => {
                self.template_end = node.end_byte();
                return Some((node, scope));
            }
            "linkage_specification"
            | "declaration_list"
            | "friend_declaration"
            | "preproc_if"
            | "preproc_ifdef"
            | "preproc_else"
            | "preproc_elif"
            | "preproc_elifdef" => {
                return Some((node, scope));
            }
            "compound_statement" => add_stray_body(outline, node, scope),
            "template_parameter_list" | "preproc_include" | "preproc_call" => {}
            _ => outline.load_code.push(node.byte_range()),
        }
        None
    }

    fn open_class<'a>(
        &mut self,
        outline: &mut Outline<'a>,
        node: Node<'a>,
        parent: Option<ScopeId>,
    ) -> Nested<'a> {
        let access = match node.kind() {
            "class_specifier" => Visibility::Private,
            "struct_specifier" | "union_specifier" => Visibility::Unmarked,
            _ => return None,
        };
        let name = node.child_by_field_name("name").map(unqualified);
        let name = name.map_or("", |name| outline.syntax.text(name));
        let (body, scope) = outline.open_scope(node, name, ScopeKind::Class, parent)?;
        self.access.insert(scope, access);
        Some((body, scope))
    }

    fn add_function<'a>(&self, outline: &mut Outline<'a>, node: Node<'a>, scope: Option<ScopeId>) {
        let syntax = outline.syntax;
        let declarator = declarators(node).find(|it| it.kind() == "function_declarator");
        let parts = declarator.and_then(|declarator| {
            let field = |name| declarator.child_by_field_name(name);
            Some((declarator, field("declarator")?, field("parameters")?))
        });
        let Some((declarator, full_name, parameters)) = parts.filter(|it| !it.0.has_error()) else {
            return add_unnamed_code(outline, node, scope);
        };
        let name = unqualified(full_name);
        let own_scope = qualifier(outline, full_name, name).or(scope);
        let class = outline.class_name(own_scope);
        let is_template = node.end_byte() == self.template_end;
        let parameters = children(parameters).into_iter();
        let parameters = parameters.filter_map(|it| parameter(syntax, it, is_template));
        let mut function = Function {
            parameters: parameters.collect(),
            visibility: self.access.get(&scope).copied().unwrap_or_default(),
            ..Function::at(syntax, node, name, own_scope)
        };
        if !is_word(function.name) {
            // A destructor or an operator runs wherever its class or its first operand is used.
            let operand = function.parameters.first().map(|it| &it.declared.tokens);
            let operand = operand.into_iter().flatten().copied();
            let users = operand.filter(|it| class.is_none() && is_word(it) && *it != "const");
            let code = class
                .into_iter()
                .chain(users)
                .map(|it| (it, node.byte_range()));
            return outline.implicit_code.extend(code);
        }
        if class == Some(function.name) {
            function.role = Role::Constructor;
        } else if function.name == "main" && outline.path(own_scope).is_empty() {
            function.role = Role::Main;
        }
        let modifiers = node.start_byte()..name.start_byte();
        if class.is_some() && syntax.find_in(modifiers, "static").is_none() {
            function.receiver = Receiver::Instance;
        }
        function.result = types::read(result_tokens(syntax, node, declarator));
        outline.functions.push(function);
    }
}

/// A body that the parser cut off from its head, as in `TEMPLATE_T> void read(T& x) { ... }`. It
/// belongs to the name before the last parentheses, and runs only if that name is used.
fn add_stray_body<'a>(outline: &mut Outline<'a>, body: Node, scope: Option<ScopeId>) {
    let before = outline.syntax.tokens_in(0..body.start_byte()).iter().rev();
    let mut head = before.take_while(|it| ![";", "{", "}"].contains(&it.text));
    let mut depth = 0;
    let parenthesis = head.find(|token| {
        depth += i32::from(token.text == ")") - i32::from(token.text == "(");
        token.text == "(" && depth == 0
    });
    let Some(name) = parenthesis.and(head.next()).filter(|it| is_word(it.text)) else {
        return outline.load_code.push(body.byte_range());
    };
    let parts_of_head = outline.load_code.iter_mut().rev();
    for part in parts_of_head.take_while(|part| part.end > name.start) {
        part.end = name.start;
    }
    outline.declarations.push(Declaration {
        name: name.text,
        scope,
        span: name.end..body.end_byte(),
    });
}

/// A conversion operator, or a function whose head is made of macros.
fn add_unnamed_code<'a>(outline: &mut Outline<'a>, node: Node, scope: Option<ScopeId>) {
    match outline.class_name(scope) {
        Some(class) => outline.implicit_code.push((class, node.byte_range())),
        None => outline.load_code.push(node.byte_range()),
    }
}

fn add_variables<'a>(outline: &mut Outline<'a>, node: Node<'a>, scope: Option<ScopeId>) {
    for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
        match declared_name(declarator).filter(|_| !declarator.has_error()) {
            Some(name) => outline.declare(outline.syntax.text(name), scope, node),
            None => add_unnamed_code(outline, node, scope),
        }
    }
}

/// A node and the declarators nested in it, from the outside in: `*f(int)`, `f(int)`, `f`.
fn declarators(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(Some(node), |outer| match outer.kind() {
        "reference_declarator" | "parenthesized_declarator" | "variadic_declarator" => {
            children(*outer).pop()
        }
        "attributed_declarator" => outer.named_child(0),
        _ => outer.child_by_field_name("declarator"),
    })
}

fn declared_name(node: Node) -> Option<Node> {
    let name = unqualified(declarators(node).last()?);
    name.kind().ends_with("identifier").then_some(name)
}

/// The `f` of `A::B::f<int>`.
fn unqualified(name: Node) -> Node {
    let parts = std::iter::successors(Some(name), |outer| outer.child_by_field_name("name"));
    parts.last().unwrap_or(name)
}

/// The class of `bool Stone<T>::stoneGame(...)`.
fn qualifier(outline: &Outline, full_name: Node, name: Node) -> Option<ScopeId> {
    let qualifiers = (outline.syntax).tokens_in(full_name.start_byte()..name.start_byte());
    let mut innermost_first = qualifiers.iter().rev();
    innermost_first.find_map(|token| outline.scopes.iter().rposition(|it| it.name == token.text))
}

fn parameter<'a>(syntax: &Syntax<'a>, node: Node, is_template: bool) -> Option<Parameter<'a>> {
    let name = declared_name(node);
    let is_name = |start| name.is_some_and(|name| name.start_byte() == start);
    let tokens = syntax.tokens_in(node.byte_range()).iter();
    let tokens = tokens.take_while(|it| it.text != "=");
    let tokens = tokens.filter(|it| !is_name(it.start)).map(|it| it.text);
    let tokens: Vec<_> = tokens.collect();
    (tokens != ["void"]).then(|| Parameter {
        name: name.map_or("", |name| syntax.text(name)),
        is_optional: node.kind() == "optional_parameter_declaration",
        is_generic: is_template || tokens.contains(&"auto"),
        declared: types::read(tokens),
    })
}

fn result_tokens<'a>(syntax: &Syntax<'a>, function: Node, declarator: Node) -> Vec<&'a str> {
    let mut suffixes = children(declarator).into_iter();
    let trailing = suffixes.find(|it| it.kind() == "trailing_return_type");
    syntax.texts_in(match (trailing, function.child_by_field_name("type")) {
        (Some(trailing), _) => trailing.start_byte() + "->".len()..trailing.end_byte(),
        (None, Some(leading)) => leading.start_byte()..declarator.start_byte(),
        (None, None) => 0..0,
    })
}

fn reads_input(before: &[&str], rest: &[&str]) -> bool {
    match rest {
        ["cin", ".", "tie" | "exceptions" | "sync_with_stdio", ..] => false,
        // A character that is read and dropped only keeps a console open.
        ["cin", ".", "get" | "ignore", "(", ")", ";", ..] | ["getchar", "(", ")", ";", ..] => {
            !matches!(before, [.., ";" | "{" | "}" | ":" | "::"])
        }
        // After a mode such as "r", `freopen` is only redirecting it.
        ["stdin", ..] => !matches!(before, [.., mode, ","] if mode.starts_with('"')),
        [
            "cin" | "wcin" | "STDIN_FILENO" | "ifstream" | "\"/dev/stdin\"",
            ..,
        ]
        | ["scanf" | "scanf_s" | "fscanf" | "gets", ..]
        | ["getchar" | "getchar_unlocked", ..]
        | ["read" | "fstat", "(", "0", ..] => true,
        _ => false,
    }
}
