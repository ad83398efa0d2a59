//! The C++ driver includes the user's file, and calls the method with its own parameter types.

use super::Prepared;
use super::edit::Edits;
use super::method::{Argument, Length, Method};
use super::tokens::Token;
use crate::model::{Returns, Signature, Type};

/// The first line stands alone so that the precompiled header is used where there is one.
const START: &str = r#"#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif
#include "judge_driver.hpp"
using namespace std;
"#;

pub fn drive(method: &Method, file_name: &str, signature: &Signature) -> Prepared {
    let outline = method.outline;
    let mut driver = START.to_owned();
    for node in ["ListNode", "TreeNode"] {
        if outline.mentions(node) && !outline.defines(node) {
            driver += &format!("using judge_driver::site::{node};\n");
        }
    }
    // No `#include` can name a file with a quote in it.
    let own = file_name.replace('"', "'");
    driver += &format!("#define main judge_demo\n#include \"{own}\"\n#undef main\n");
    // `int` may be a macro by now.
    driver += &format!("signed main() {{\n{}}}\n", call(method, signature));

    let mut prepared = Prepared::program(&own, made_public(method));
    prepared.add("judge_driver.hpp", include_str!("drivers/driver.hpp"));
    prepared.source = prepared.add("judge_driver.cpp", driver);
    prepared
}

fn call(method: &Method, signature: &Signature) -> String {
    let (mut code, mut passed) = (String::new(), Vec::new());
    for (index, (argument, wanted)) in method
        .arguments
        .iter()
        .zip(&signature.parameters)
        .enumerate()
    {
        let (kind, is_pointer) = storage(method, argument, &wanted.kind);
        let name = format!("judge_{index}");
        code += &format!("  auto {name} = judge_driver::judge_read<{kind}>();\n");
        passed.push(match () {
            () if is_pointer => format!("{name}.data()"),
            () if signature.returns != Returns::Changed(index) && can_move(argument) => {
                format!("std::move({name})")
            }
            () => name,
        });
    }
    if let Some(Length { at, of, .. }) = method.length {
        code += &format!("  signed judge_length = judge_{of}.size();\n");
        passed.insert(at, "judge_length".to_owned());
    }
    let (outline, function) = (method.outline, method.function);
    let mut path = outline.path(function.scope);
    let callee =
        if outline.class_of(function).is_some() && !outline.has_modifier(function, "static") {
            // On the heap and zeroed, since solutions keep large tables as members.
            format!("(new ::{}())->{}", path.join("::"), function.name)
        } else {
            path.push(function.name);
            format!("::{}", path.join("::"))
        };
    let call = format!("{callee}({})", passed.join(", "));
    code + &match signature.returns {
        Returns::Value(_) => format!("  judge_driver::judge_print({call});\n"),
        Returns::Changed(index) => {
            format!("  {call};\n  judge_driver::judge_print(judge_{index});\n")
        }
    }
}

/// Whether the parameter is plainly taken by value or by `&&`; an alias may hide a `&`.
fn can_move(argument: &Argument) -> bool {
    let count = |texts| argument.kind.iter().filter(|it| it.is_any(texts)).count();
    count(&["&"]) == 2 || (count(&["&"]) == 0 && count(&["vector", "string"]) > 0)
}

/// The type of the variable that holds an argument, and whether the method wants a pointer into it.
fn storage(method: &Method, argument: &Argument, wanted: &Type) -> (String, bool) {
    let is_view = |token: &Token| token.is_any(&["auto", "span", "string_view"]);
    if method.outline.has_modifier(method.function, "template") || argument.kind.iter().any(is_view)
    {
        return (type_name(wanted), false);
    }
    let is_pointer = |token: &Token| token.is_any(&["*", "["]);
    let pointer = argument.kind.iter().position(is_pointer);
    match (wanted, pointer) {
        (Type::String, Some(_)) => ("std::string".to_owned(), true),
        (Type::Array(_), Some(at)) if argument.kind.iter().all(|it| it.text != "<") => {
            let item = spelled(method, &argument.kind[..at]);
            (format!("std::vector<{item}>"), true)
        }
        _ => (spelled(method, &argument.kind), false),
    }
}

/// The type as code outside the method's class must write it.
fn spelled(method: &Method, tokens: &[Token]) -> String {
    let outline = method.outline;
    let scope = method.function.scope;
    let is_member = |name| {
        let mut aliases = outline.declarations.iter().filter(|it| {
            it.scope == scope && ["using", "typedef"].contains(&outline.at(it.tokens.start))
        });
        aliases.any(|it| it.name == name)
            || outline
                .scopes
                .iter()
                .any(|it| it.parent == scope && it.name == name)
    };
    let prefix: String = outline
        .path(scope)
        .iter()
        .map(|name| format!("{name}::"))
        .collect();
    let words = tokens.iter().map(|token| match token.is_word() {
        true if is_member(token.text) => format!(" {prefix}{}", token.text),
        true => format!(" {}", token.text),
        false => token.text.to_owned(),
    });
    words.collect::<String>().trim().to_owned()
}

fn made_public(method: &Method) -> String {
    let outline = method.outline;
    let mut edits = Edits::to(outline.text);
    if let Some(class) = outline.class_of(method.function) {
        if class.keyword == "class" && outline.at(class.body.start) != "public" {
            edits.insert(outline.tokens[class.header.end].span().end, " public:");
        }
        for index in outline.outer(class.body.clone()) {
            if matches!(
                [outline.at(index), outline.at(index + 1)],
                ["private" | "protected", ":"]
            ) {
                edits.replace(outline.tokens[index].span(), "public");
            }
        }
    }
    edits.apply()
}

pub fn type_name(kind: &Type) -> String {
    match kind {
        Type::Long => "long long".to_owned(),
        Type::Array(item) => format!("vector<{}>", type_name(item)),
        Type::ListNode | Type::TreeNode => format!("{kind}*"),
        _ => kind.to_string(),
    }
}
