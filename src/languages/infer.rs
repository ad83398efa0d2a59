//! Works out the signature of a pasted solution.

use super::method::{Method, known_type};
use super::outline::{Function, Outline};
use super::tokens::{Kind, Token, tokenize};
use crate::model::{Dialect, Parameter, Returns, Signature, Type};

/// The error says what could not be told.
pub fn infer_signature(dialect: Dialect, text: &str) -> Result<Signature, String> {
    let outline = Outline::of(dialect, text);
    let methods = candidates(&outline);
    match methods.as_slice() {
        [] => Err("it has no method that could be the solution".to_owned()),
        [first, ..] if is_design(&outline, &methods) => Err(format!(
            "`{}` is a design problem (a class driven by a list of calls), which is not supported",
            outline.path(first.function.scope).join(".")
        )),
        [method] => signature_of(method),
        _ => Err(format!("any of {} could be the solution", names(&methods))),
    }
}

/// The functions that look like a solution and not like its helpers.
pub fn candidates<'a>(outline: &'a Outline<'a>) -> Vec<Method<'a>> {
    let class = |function| outline.class_of(function).map(|class| class.name);
    let is_plain = |function: &&'a Function| {
        !["main", "operator"].contains(&function.name)
            && !function.name.starts_with("__")
            && !is_constructor(outline, function)
            && outline.path(function.scope).first() != Some(&"tests")
            && !class(function).is_some_and(|name| name.ends_with("Node"))
    };
    let all: Vec<_> = outline.functions.iter().filter(is_plain).collect();
    let is_helper = |function: &Function| {
        let mut others = all.iter().filter(|it| !std::ptr::eq(**it, function));
        others.any(|it| {
            outline.tokens[it.body.clone()]
                .iter()
                .any(|it| it.text == function.name)
        })
    };
    let mut best = all.clone();
    let preferences: [&dyn Fn(&&'a Function) -> bool; 4] = [
        &|function| class(function) == Some("Solution"),
        &|function| !function.is_private,
        &|function| {
            outline.has_modifier(function, "pub") || outline.has_modifier(function, "public")
        },
        &|function| !is_helper(function),
    ];
    for is_preferred in preferences {
        if best.iter().any(is_preferred) {
            best.retain(is_preferred);
        }
    }
    best.into_iter()
        .map(|it| Method::new(outline, it))
        .collect()
}

pub fn names(methods: &[Method]) -> String {
    let names = methods.iter().map(|it| format!("`{}`", it.function.name));
    names.collect::<Vec<_>>().join(", ")
}

fn is_constructor(outline: &Outline, function: &Function) -> bool {
    let class = outline.class_of(function);
    class.is_some_and(|class| ["__init__", "new", class.name].contains(&function.name))
}

/// One class with a constructor, and with several methods or a constructor that takes arguments.
fn is_design(outline: &Outline, methods: &[Method]) -> bool {
    let scope = methods[0].function.scope;
    let mut constructors = outline
        .functions
        .iter()
        .filter(|it| it.scope == scope && is_constructor(outline, it));
    let needs_arguments = |it| {
        Method::new(outline, it)
            .arguments
            .iter()
            .any(|it| !it.is_optional)
    };
    methods.iter().all(|method| method.function.scope == scope)
        && constructors.any(|it| methods.len() > 1 || needs_arguments(it))
}

fn signature_of(method: &Method) -> Result<Signature, String> {
    let name = method.function.name;
    let spelled = |name: &str| match method.outline.dialect {
        Dialect::Rust => camel_case(name),
        _ => name.to_owned(),
    };
    let mut parameters = Vec::new();
    for argument in method.arguments.iter().filter(|it| !it.is_optional) {
        if argument.name.is_empty() {
            return Err(format!("an argument of `{name}` has no name"));
        }
        let tokens = or_documented(method, &argument.kind, &format!(":type {}:", argument.name));
        let kind = type_of(
            method,
            &tokens,
            &format!("the argument `{}`", argument.name),
        )?;
        parameters.push(Parameter {
            name: spelled(argument.name),
            kind,
        });
    }
    let result = or_documented(method, &method.result(), ":rtype:");
    let returns = if method.is_void() || matches!(result[..], [only] if only.text == "None") {
        let changed = parameters.iter().position(|it| it.kind.can_change());
        Returns::Changed(changed.ok_or(format!(
            "`{name}` returns nothing and can change no argument"
        ))?)
    } else {
        Returns::Value(type_of(method, &result, "the result")?)
    };
    Ok(Signature {
        name: spelled(name),
        parameters,
        returns,
    })
}

/// Older Python solutions give their types in the docstring, as in `:type nums: List[int]`.
fn or_documented<'a>(method: &Method<'a>, declared: &[Token<'a>], label: &str) -> Vec<Token<'a>> {
    let body = &method.outline.tokens[method.function.body.clone()];
    let docstring = body.iter().find(|token| token.kind == Kind::Literal);
    match docstring.and_then(|it| it.text.split_once(label)) {
        Some((_, rest)) if declared.is_empty() => {
            let line = rest.lines().next().unwrap_or_default();
            tokenize(
                Dialect::Python,
                line.split(" Do not").next().unwrap_or(line),
            )
        }
        _ => declared.to_vec(),
    }
}

fn type_of(method: &Method, tokens: &[Token], what: &str) -> Result<Type, String> {
    let name = method.function.name;
    known_type(method.outline.dialect, tokens).ok_or_else(|| match tokens {
        [] => format!("{what} of `{name}` has no declared type"),
        _ => format!("{what} of `{name}` has a type that no signature can name"),
    })
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_').filter(|word| !word.is_empty());
    let first = words.next().unwrap_or(name).to_owned();
    words.fold(first, |name, word| {
        let (initial, rest) = word.split_at(word.ceil_char_boundary(1));
        name + &initial.to_uppercase() + rest
    })
}
