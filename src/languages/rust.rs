//! The Rust driver is a module of the user's file. The method's own types say what is read.

use super::Prepared;
use super::edit::Edits;
use super::method::{Argument, Method};
use crate::model::{Returns, Signature, Type};

pub fn drive(method: &Method, file_name: &str, signature: &Signature) -> Prepared {
    let outline = method.outline;
    let mut edits = Edits::to(outline.text);
    for main in outline.main_functions() {
        edits.replace(outline.tokens[main.prefix.end].span(), "ma1n");
    }
    // A glob gives way to anything that the file defines or imports by name.
    let mut text = edits.apply() + "\nmod judge_driver;\nuse judge_driver::site::*;\n";
    text += &format!("fn main() {{\n{}}}\n", call(method, signature));

    let mut driver = include_str!("drivers/driver.rs").to_owned();
    driver += include_str!("../sandbox/divert_stdout.rs");
    // These rely on the nodes' fields, which a file is free to change if the signature has none.
    let kinds = signature.parameters.iter().map(|parameter| &parameter.kind);
    let kinds: Vec<_> = kinds
        .chain([signature.answer_type()])
        .map(Type::innermost)
        .collect();
    if kinds.contains(&&Type::ListNode) {
        driver += include_str!("drivers/list.rs");
    }
    if kinds.contains(&&Type::TreeNode) {
        driver += include_str!("drivers/tree.rs");
    }
    let mut prepared = Prepared::program(file_name, text);
    prepared.add("judge_driver.rs", driver);
    prepared
}

fn call(method: &Method, signature: &Signature) -> String {
    let mut code = "    let mut judge = judge_driver::Driver::start();\n".to_owned();
    let mut passed = Vec::new();
    for (index, (argument, wanted)) in method
        .arguments
        .iter()
        .zip(&signature.parameters)
        .enumerate()
    {
        let is_borrowed = argument.kind.first().is_some_and(|it| it.text == "&");
        let is_changed = signature.returns == Returns::Changed(index);
        let kind = match is_generic(method, argument) {
            true => type_name(&wanted.kind),
            false => "_".to_owned(),
        };
        let borrow = if is_borrowed || is_changed {
            "&mut "
        } else {
            ""
        };
        code += &format!("    let judge_{index}: {borrow}{kind} = judge.read();\n");
        passed.push(match is_changed && !is_borrowed {
            true => format!("Clone::clone(&*judge_{index})"),
            false if is_borrowed => format!("&mut *judge_{index}"),
            false => format!("judge_{index}"),
        });
    }
    code += &format!(
        "    let judge_result = {}({});\n",
        callee(method),
        passed.join(", ")
    );
    code + &match signature.returns {
        Returns::Value(_) => "    judge.finish(&judge_result);\n".to_owned(),
        Returns::Changed(index) => format!("    judge.finish(&*judge_{index});\n"),
    }
}

/// Whether the argument's type is left to the caller.
fn is_generic(method: &Method, argument: &Argument) -> bool {
    let (outline, function) = (method.outline, method.function);
    let generics = outline
        .tokens
        .get(function.prefix.end + 1..function.parameters.start);
    let is_parameter = |name| {
        generics
            .unwrap_or_default()
            .iter()
            .any(|it| it.text == name)
    };
    let mut words = argument.kind.iter().filter(|token| token.is_word());
    words.any(|word| word.text == "impl" || is_parameter(word.text))
}

fn callee(method: &Method) -> String {
    let (outline, function) = (method.outline, method.function);
    let mut path = outline.path(function.scope);
    if !method.takes_self {
        path.push(function.name);
        return path.join("::");
    }
    let is_new = |other: &&_| {
        let other = Method::new(outline, other);
        other.function.name == "new"
            && other.arguments.is_empty()
            && outline.path(other.function.scope) == path
    };
    let has_fields = outline.scopes.iter().any(|scope| {
        scope.keyword == "struct" && Some(&scope.name) == path.last() && !scope.body.is_empty()
    });
    let construct = match outline.functions.iter().find(is_new) {
        Some(_) => "::new()",
        None if has_fields => "::default()",
        None => " {}",
    };
    format!("({}{construct}).{}", path.join("::"), function.name)
}

pub fn type_name(kind: &Type) -> String {
    match kind {
        Type::Int => "i32".to_owned(),
        Type::Long => "i64".to_owned(),
        Type::Double => "f64".to_owned(),
        Type::Bool | Type::Char => kind.to_string(),
        Type::String => "String".to_owned(),
        Type::Array(item) => format!("Vec<{}>", type_name(item)),
        Type::ListNode => "Option<Box<ListNode>>".to_owned(),
        Type::TreeNode => "Option<Rc<RefCell<TreeNode>>>".to_owned(),
    }
}
