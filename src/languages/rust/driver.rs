//! The Rust driver is a module of the user's file. The method's own types say what is read.

use std::collections::BTreeSet;

use super::types;
use crate::languages::edit::Edits;
use crate::languages::method::Method;
use crate::languages::outline::{Outline, Receiver, Role};
use crate::languages::prepare::{Prepared, StagedFile};
use crate::model::{Returns, Signature};

pub fn drive(method: &Method, file_name: &str, signature: &Signature) -> Prepared {
    let mut edits = Edits::to(method.outline.syntax.source);
    for main in method.outline.main_functions() {
        // Of the same length, so that columns stay.
        edits.replace(main.name_span.clone(), "ma1n");
    }
    // A glob gives way to anything that the file defines or imports by name.
    edits.append("\nmod judge_driver;\nuse judge_driver::site::*;\n");
    edits.append(&format!(
        "fn main() {{\n{}}}\n",
        main_body(method, signature)
    ));

    let mut driver = include_str!("templates/driver.rs").to_owned();
    driver += include_str!("../../sandbox/divert_stdout.rs");
    let kinds = signature.parameters.iter().map(|parameter| &parameter.kind);
    let kinds = kinds.chain([signature.answer_type()]);
    driver.extend(
        kinds
            .filter_map(types::node_support)
            .collect::<BTreeSet<_>>(),
    );
    Prepared {
        driver: vec![StagedFile::included("judge_driver.rs", driver)],
        ..Prepared::alone(StagedFile::source(file_name, edits.apply()))
    }
}

fn main_body(method: &Method, signature: &Signature) -> String {
    let mut code = "    let mut judge = judge_driver::Driver::start();\n".to_owned();
    let mut arguments = Vec::new();
    let parameters = method.parameters.iter().zip(&signature.parameters);
    for (index, (parameter, wanted)) in parameters.enumerate() {
        let is_borrowed = parameter.declared.tokens.first() == Some(&"&");
        let is_answer = signature.returns == Returns::Changed(index);
        let kind = match parameter.is_generic {
            true => types::spell(&wanted.kind),
            false => "_".to_owned(),
        };
        let (borrow, argument) = match (is_borrowed, is_answer) {
            (true, _) => ("&mut ", format!("&mut *judge_{index}")),
            (false, true) => ("&mut ", format!("Clone::clone(&*judge_{index})")),
            (false, false) => ("", format!("judge_{index}")),
        };
        code += &format!("    let judge_{index}: {borrow}{kind} = judge.read();\n");
        arguments.push(argument);
    }
    let call = format!("{}({})", callee(method), arguments.join(", "));
    code += &format!("    let judge_result = {call};\n");
    code + &match signature.returns {
        Returns::Value(_) => "    judge.finish(&judge_result);\n".to_owned(),
        Returns::Changed(index) => format!("    judge.finish(&*judge_{index});\n"),
    }
}

fn callee(method: &Method) -> String {
    let (outline, function) = (method.outline, method.function);
    let mut path = outline.path(function.scope);
    if function.receiver == Receiver::Instance {
        return format!("({}).{}", new_instance(outline, &path), function.name);
    }
    path.push(function.name);
    path.join("::")
}

fn new_instance(outline: &Outline, path: &[&str]) -> String {
    let has_new = outline.functions.iter().any(|it| {
        it.role == Role::Constructor && it.parameters.is_empty() && outline.path(it.scope) == path
    });
    let mut definitions = outline.declarations.iter();
    let has_fields = definitions.any(|it| {
        Some(&it.name) == path.last() && outline.syntax.find_in(it.span.clone(), ":").is_some()
    });
    let construct = match (has_new, has_fields) {
        (true, _) => "::new()",
        (false, true) => "::default()",
        (false, false) => " {}",
    };
    path.join("::") + construct
}
