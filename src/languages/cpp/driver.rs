//! The C++ driver includes the user's file, and calls the method with its own parameter types.

use super::{nodes, recursion, types};
use crate::languages::edit::Edits;
use crate::languages::method::{Length, Method};
use crate::languages::outline::{Parameter, Receiver};
use crate::languages::prepare::{Prepared, StagedFile};
use crate::languages::subject::{Class, Subject};
use crate::languages::syntax::is_word;
use crate::model::Type;
use crate::notation::FLUSHED_CALLS;

const DRIVER_FILE: &str = "judge_driver.cpp";

/// `<bits/stdc++.h>` comes first, so that its precompiled form is used where there is one.
const PRELUDE: &str = r#"#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif
#include "judge_driver.hpp"
using namespace std;
"#;

pub fn drive(subject: &Subject, file_name: &str) -> Prepared {
    let mut driver = PRELUDE.to_owned() + &nodes::definitions(subject);
    let syntax = subject.outline().syntax;
    let mut edits = Edits::to(syntax.source);
    make_public(subject, &mut edits);
    if recursion::mark_lambdas(syntax, &mut edits) {
        driver += recursion::HEADER;
    }
    // No `#include` can name a file with a quote in it.
    let file_name = file_name.replace('"', "'");
    driver += &format!("#define main judge_demo\n#include \"{file_name}\"\n#undef main\n");
    // `int` may be a macro by now.
    let body = match subject {
        Subject::Method(method) => call(method, &callee(method)),
        Subject::Class(class) => calls(class),
    };
    driver += &format!("signed main() {{\n{body}  judge_driver::judge_flush();\n}}\n");
    Prepared {
        driver: vec![
            StagedFile::included("judge_driver.hpp", include_str!("templates/driver.hpp")),
            StagedFile::source(DRIVER_FILE, driver),
        ],
        main: DRIVER_FILE.to_owned(),
        ..Prepared::alone(StagedFile::included(&file_name, edits.apply()))
    }
}

fn calls(class: &Class) -> String {
    let (reads, arguments) = class
        .constructor
        .as_ref()
        .map(arguments)
        .unwrap_or_default();
    let name = class.outline.path(Some(class.scope)).join("::");
    let cases = class.found_methods().map(|(index, method)| {
        let code = call(method, &format!("judge_object->{}", method.function.name));
        format!("  case {index}: {{\n{code}  break;\n  }}\n")
    });
    format!(
        "  const auto judge_count = judge_driver::judge_number();
{reads}  auto judge_object = new ::{name}({arguments});
  judge_driver::judge_print_null();
  for (auto judge_left = judge_count - 1; judge_left > 0; --judge_left) {{
  if (judge_count <= {FLUSHED_CALLS}) judge_driver::judge_flush();
  switch (judge_driver::judge_number()) {{
{}  default: judge_driver::judge_fail(\"the class lacks this method\");
  }}
  }}
",
        cases.collect::<String>()
    )
}

/// Statements that read the arguments, make the call, and print what counts of it.
fn call(method: &Method, callee: &str) -> String {
    let (signature, (mut code, arguments)) = (method.signature, arguments(method));
    let print = |kind, value: &str| {
        format!(
            "  judge_driver::judge_print<{}>({value});\n",
            nodes::fields_type(kind)
        )
    };
    let call = format!("{callee}({arguments})");
    code += &match signature.result_type() {
        Some(kind) => print(kind, &call),
        None => format!("  {call};\n"),
    };
    code + &match signature.changed() {
        Some(index) => print(&signature.parameters[index].kind, &format!("judge_{index}")),
        None if signature.result_type().is_none() => {
            "  judge_driver::judge_print_null();\n".to_owned()
        }
        None => String::new(),
    }
}

/// Statements that read the arguments, and the list that passes them.
fn arguments(method: &Method) -> (String, String) {
    let signature = method.signature;
    let (mut code, mut arguments) = (String::new(), Vec::new());
    let parameters = method.parameters.iter().zip(&signature.parameters);
    for (index, (parameter, wanted)) in parameters.enumerate() {
        let (variable, storage) = (
            format!("judge_{index}"),
            storage(method, parameter, &wanted.kind),
        );
        let (Storage::Value(kind) | Storage::Buffer(kind)) = &storage;
        let fields = nodes::fields_type(&wanted.kind);
        code += &format!("  auto {variable} = judge_driver::judge_read<{kind}, {fields}>();\n");
        let is_answer = signature.changed() == Some(index);
        arguments.push(match storage {
            Storage::Buffer(_) => format!("{variable}.data()"),
            Storage::Value(_) if !is_answer && can_move(parameter) => {
                format!("std::move({variable})")
            }
            Storage::Value(_) => variable,
        });
    }
    if let Some(Length { at, of }) = method.length {
        code += &format!("  signed judge_length = judge_{of}.size();\n");
        arguments.insert(at, "judge_length".to_owned());
    }
    (code, arguments.join(", "))
}

fn callee(method: &Method) -> String {
    let (outline, function) = (method.outline, method.function);
    let mut path = outline.path(function.scope);
    if outline.class(function.scope).is_some() && function.receiver != Receiver::None {
        // On the heap and zeroed, since solutions keep large tables as members.
        return format!("(new ::{}())->{}", path.join("::"), function.name);
    }
    path.push(function.name);
    format!("::{}", path.join("::"))
}

/// Whether the parameter is plainly taken by value or by `&&`; an alias may hide a `&`.
fn can_move(parameter: &Parameter) -> bool {
    let has = |token| parameter.declared.tokens.contains(&token);
    has("&&") || (!has("&") && (has("vector") || has("string")))
}

/// The type of the variable that holds an argument.
enum Storage {
    Value(String),
    /// The method takes a pointer into it.
    Buffer(String),
}

fn storage(method: &Method, parameter: &Parameter, wanted: &Type) -> Storage {
    let tokens = &parameter.declared.tokens;
    let is_view = tokens.contains(&"span") || tokens.contains(&"string_view");
    if parameter.is_generic || is_view || tokens.is_empty() {
        return Storage::Value(types::spell(wanted));
    }
    match (wanted, tokens.iter().position(|it| ["*", "["].contains(it))) {
        (Type::String, Some(_)) => Storage::Buffer("std::string".to_owned()),
        (Type::Array(_), Some(pointer)) if !tokens.contains(&"<") => {
            let item = qualified(method, &tokens[..pointer]);
            Storage::Buffer(format!("std::vector<{item}>"))
        }
        _ => Storage::Value(qualified(method, tokens)),
    }
}

/// The type as code outside the method's class must write it.
fn qualified(method: &Method, tokens: &[&str]) -> String {
    let (outline, scope) = (method.outline, method.function.scope);
    let aliases = outline.declarations.iter().filter(|it| {
        let keyword = outline.syntax.tokens_in(it.span.clone()).first();
        it.scope == scope && keyword.is_some_and(|it| ["using", "typedef"].contains(&it.text))
    });
    let classes = outline.scopes.iter().filter(|it| it.parent == scope);
    let members = aliases.map(|it| it.name).chain(classes.map(|it| it.name));
    let members: Vec<_> = members.collect();
    let path = outline.path(scope).into_iter();
    let prefix: String = path.map(|name| format!("{name}::")).collect();
    let words = tokens.iter().map(|token| match is_word(token) {
        true if members.contains(token) => format!(" {prefix}{token}"),
        true => format!(" {token}"),
        false => (*token).to_owned(),
    });
    words.collect::<String>().trim().to_owned()
}

/// Makes every member of the subject's class public.
fn make_public(subject: &Subject, edits: &mut Edits) {
    let syntax = subject.outline().syntax;
    if let Some(class) = subject.outline().class(subject.scope()) {
        let body = syntax.tokens_in(class.body.clone());
        if let [brace, first, ..] = body
            && first.text != "public"
            && syntax.find_in(class.header.clone(), "class").is_some()
        {
            edits.insert(brace.end, " public:");
        }
        for [access, colon] in body.array_windows() {
            if ["private", "protected"].contains(&access.text) && colon.text == ":" {
                edits.replace(access.span(), "public");
            }
        }
    }
}
