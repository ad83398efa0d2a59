//! The Rust driver is a module of the user's file. The method's own types say what is read.

use super::Prepared;
use super::edit::Edits;
use super::method::Method;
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

    // These rely on the nodes' fields, which a file is free to change if the signature has none.
    let mut driver = include_str!("drivers/driver.rs").to_owned();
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
    let mut passed = vec!["judge.read()"; signature.parameters.len()];
    let Returns::Changed(index) = signature.returns else {
        let call = format!("{}({})", callee(method), passed.join(", "));
        return format!("{code}    let judge_answer = {call};\n    judge.finish(&judge_answer);\n");
    };
    // The arguments before the changed one must be read before it.
    let earlier: Vec<_> = (0..index).map(|index| format!("judge_{index}")).collect();
    for (name, slot) in earlier.iter().zip(&mut passed) {
        code += &format!("    let {name} = judge.read();\n");
        *slot = name;
    }
    let is_borrowed = method.arguments[index]
        .kind
        .first()
        .is_some_and(|it| it.text == "&");
    passed[index] = match is_borrowed {
        true => "&mut *judge_answer",
        false => "Clone::clone(&*judge_answer)",
    };
    let call = format!("{}({})", callee(method), passed.join(", "));
    format!(
        "{code}    let judge_answer: &mut _ = judge.read();\n    {call};\n    judge.finish(&*judge_answer);\n"
    )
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
