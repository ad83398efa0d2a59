//! The Rust driver is a module of the user's file. The method's own types say what is read.

use super::{nodes, types};
use crate::languages::edit::Edits;
use crate::languages::method::Method;
use crate::languages::outline::{Outline, Receiver, Role};
use crate::languages::prepare::{Prepared, StagedFile};
use crate::languages::subject::{Class, Subject};
use crate::model::{Returns, Type};
use crate::notation::FLUSHED_CALLS;

pub fn drive(subject: &Subject, file_name: &str) -> Prepared {
    let mut edits = Edits::to(subject.outline().syntax.source);
    for main in subject.outline().main_functions() {
        // Of the same length, so that columns stay.
        edits.replace(main.name_span.clone(), "ma1n");
    }
    // A glob gives way to anything that the file defines or imports by name.
    edits.append("\nmod judge_driver;\nuse judge_driver::site::*;\n");
    let body = match subject {
        Subject::Method(method) => call(method, &callee(method)),
        Subject::Class(class) => calls(class),
    };
    let start = "    let mut judge = judge_driver::Driver::start();";
    edits.append(&format!(
        "fn main() {{\n{start}\n{body}    judge.exit();\n}}\n"
    ));

    let mut driver =
        include_str!("templates/driver.rs").replace("// nodes", &nodes::definitions(subject));
    driver += include_str!("../../sandbox/divert_stdout.rs");
    let kinds = subject.signature().innermost_types();
    if kinds.iter().any(|kind| kind.node().is_some()) {
        driver += include_str!("templates/nodes.rs");
        driver += &nodes::implementations(subject);
    }
    if kinds.contains(&&Type::Nested) {
        driver += include_str!("templates/nested.rs");
    }
    Prepared {
        driver: vec![StagedFile::included("judge_driver.rs", driver)],
        ..Prepared::alone(StagedFile::source(file_name, edits.apply()))
    }
}

fn calls(class: &Class) -> String {
    let path = class.outline.path(Some(class.scope));
    let (reads, instance) = match class.constructor.as_ref().map(arguments) {
        Some((reads, arguments)) => (reads, format!("{}::new({arguments})", path.join("::"))),
        None => (String::new(), new_instance(class.outline, &path)),
    };
    let arms = class.found_methods().map(|(index, method)| {
        let code = call(method, &format!("judge_object.{}", method.function.name));
        format!("    {index} => {{\n{code}    }}\n")
    });
    format!(
        "    let judge_count: usize = judge.read();
{reads}    let mut judge_object = {instance};
    judge.print(&());
    for _ in 1..judge_count {{
    if judge_count <= {FLUSHED_CALLS} {{ judge.flush(); }}
    match judge.read::<usize>() {{
{}    _ => panic!(\"the type lacks this method\"),
    }}
    }}
",
        arms.collect::<String>()
    )
}

/// Statements that read the arguments, make the call, and print what counts of it.
fn call(method: &Method, callee: &str) -> String {
    let (signature, (mut code, arguments)) = (method.signature, arguments(method));
    if !matches!(signature.returns, Returns::Node(..)) {
        code += "    judge.release_nodes();\n";
    }
    code += &format!("    let judge_result = {callee}({arguments});\n");
    if signature.result_type().is_some() {
        code += "    judge.print(&judge_result);\n";
    }
    code + &match signature.changed() {
        Some(index) => format!("    judge.print(&*judge_{index});\n"),
        None if signature.result_type().is_none() => "    judge.print(&());\n".to_owned(),
        None => String::new(),
    }
}

/// Statements that read the arguments, and the list that passes them.
fn arguments(method: &Method) -> (String, String) {
    let (signature, mut code) = (method.signature, String::new());
    let mut arguments = Vec::new();
    let parameters = method.parameters.iter().zip(&signature.parameters);
    for (index, (parameter, wanted)) in parameters.enumerate() {
        let is_borrowed = parameter.declared.tokens.first() == Some(&"&");
        let is_answer = signature.changed() == Some(index);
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
    (code, arguments.join(", "))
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
