//! Works out the signature of a pasted solution.

use std::collections::HashSet;

use super::frontend::Frontend;
use super::method::SOLUTION_CLASS;
use super::outline::{Function, Outline, Role, Visibility};
use super::types::{DeclaredType, Meaning};
use crate::model::{Dialect, Parameter, Returns, Signature, Type};

/// The error says what could not be told.
pub fn infer_signature(dialect: Dialect, source: &[u8]) -> Result<Signature, String> {
    let frontend = super::frontend(dialect);
    let syntax = frontend.parse(source);
    let outline = frontend.outline(&syntax);
    let functions = candidates(&outline);
    match functions.as_slice() {
        [] => Err("it has no method that could be the solution".to_owned()),
        [first, ..] if is_design(&outline, &functions) => Err(format!(
            "`{}` is a design problem (a class driven by a list of calls), which is not supported",
            outline.path(first.scope).join(".")
        )),
        [function] => signature_of(frontend, function),
        several => Err(format!("any of {} could be the solution", names(several))),
    }
}

/// The functions that look like a solution and not like its helpers.
pub fn candidates<'a>(outline: &'a Outline<'a>) -> Vec<&'a Function<'a>> {
    let class = |function: &Function| outline.class_name(function.scope);
    let is_eligible = |function: &&Function| {
        function.role == Role::Ordinary
            && function.name != "main"
            && !function.name.starts_with("__")
            && !class(function).is_some_and(|name| name.ends_with("Node"))
    };
    let mut best: Vec<_> = outline.functions.iter().filter(is_eligible).collect();
    let bodies = best.iter().map(|function| {
        let tokens = outline.syntax.tokens_in(function.code.clone());
        let names: HashSet<_> = tokens.iter().map(|token| token.text).collect();
        (*function, names)
    });
    let bodies: Vec<_> = bodies.collect();
    let is_helper = |function: &Function| {
        let mut others = bodies.iter().filter(|it| !std::ptr::eq(it.0, function));
        others.any(|(_, names)| names.contains(function.name))
    };
    let preferences: [&dyn Fn(&&'a Function) -> bool; 4] = [
        &|function| class(function) == Some(SOLUTION_CLASS),
        &|function| function.visibility != Visibility::Private,
        &|function| function.visibility == Visibility::Public,
        &|function| !is_helper(function),
    ];
    for is_preferred in preferences {
        if best.iter().any(is_preferred) {
            best.retain(is_preferred);
        }
    }
    best
}

pub fn names(functions: &[&Function]) -> String {
    let names = functions.iter().map(|it| format!("`{}`", it.name));
    names.collect::<Vec<_>>().join(", ")
}

/// One class with a constructor, and with several methods or a constructor that takes arguments.
fn is_design(outline: &Outline, methods: &[&Function]) -> bool {
    let scope = methods[0].scope;
    let functions = outline.functions.iter();
    let mut constructors = functions.filter(|it| it.scope == scope && it.role == Role::Constructor);
    let needs_arguments = |it: &Function| it.parameters.iter().any(|it| !it.is_optional);
    methods.iter().all(|method| method.scope == scope)
        && constructors.any(|it| methods.len() > 1 || needs_arguments(it))
}

fn signature_of(frontend: &dyn Frontend, function: &Function) -> Result<Signature, String> {
    let name = function.name;
    let mut parameters = Vec::new();
    for parameter in function.parameters.iter().filter(|it| !it.is_optional) {
        if parameter.name.is_empty() {
            return Err(format!("an argument of `{name}` has no name"));
        }
        let subject = format!("the argument `{}` of `{name}`", parameter.name);
        parameters.push(Parameter {
            name: frontend.signature_name(parameter.name),
            kind: signature_type(&parameter.declared, &subject)?,
        });
    }
    let returns = if function.result.meaning == Meaning::Void {
        let changed = parameters.iter().position(|it| it.kind.can_change());
        let fault = || format!("`{name}` returns nothing and can change no argument");
        Returns::Changed(changed.ok_or_else(fault)?)
    } else {
        let subject = format!("the result of `{name}`");
        Returns::Value(signature_type(&function.result, &subject)?)
    };
    Ok(Signature {
        name: frontend.signature_name(name),
        parameters,
        returns,
    })
}

fn signature_type(declared: &DeclaredType, subject: &str) -> Result<Type, String> {
    match &declared.meaning {
        Meaning::Known(kind) => Ok(kind.clone()),
        Meaning::Undeclared => Err(format!("{subject} has no declared type")),
        Meaning::Void | Meaning::Unknown => {
            Err(format!("{subject} has a type that no signature can name"))
        }
    }
}
