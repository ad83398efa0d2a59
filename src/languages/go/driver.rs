//! The Go driver is another file of the package, which finds the types by reflection.

use super::exported;
use crate::languages::edit::Edits;
use crate::languages::method::Method;
use crate::languages::nodes::{NodeClass, provided_classes, provides_nested_integer};
use crate::languages::outline::{Outline, Receiver};
use crate::languages::prepare::{Prepared, StagedFile};
use crate::languages::subject::Subject;
use crate::model::{Field, Type};
use crate::notation::FLUSHED_CALLS;

/// The packages that need no import, each with a use of it: Go refuses an import that is not used,
/// and what looks like a package may be a variable.
const PACKAGES: [(&str, &str); 20] = [
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("container/ring", "New"),
    ("fmt", "Sprint"),
    ("index/suffixarray", "New"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("regexp", "Match"),
    ("runtime/debug", "SetGCPercent"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("time", "Now"),
    ("unicode", "IsDigit"),
];

pub fn drive(subject: &Subject, file_name: &str) -> Prepared {
    let (outline, signature) = (subject.outline(), subject.signature());
    let mut driver = include_str!("templates/driver.go").to_owned();
    driver.extend(provided_classes(outline, signature).iter().map(node_class));
    if provides_nested_integer(outline, signature) {
        driver += include_str!("templates/nested.go").trim_start_matches("package main\n");
    }
    let body = match subject {
        Subject::Method(method) => format!("judgeRunMethod({})", call(method, &callee(method))),
        Subject::Class(class) => {
            let name = subject.name();
            let constructor = match &class.constructor {
                Some(constructor) => call(constructor, constructor.function.name),
                None => {
                    format!("judgeCall{{func() *{name} {{ return new({name}) }}, nil, nil, -1}}")
                }
            };
            let methods = class.found_methods().map(|(index, method)| {
                format!(
                    "{index}: {}, ",
                    call(method, &format!("(*{name}).{}", method.function.name))
                )
            });
            format!(
                "judgeRunClass({FLUSHED_CALLS}, {constructor}, map[int64]judgeCall{{{}}})",
                methods.collect::<String>()
            )
        }
    };
    driver += &format!("\nfunc main() {{\n\t{body}\n}}\n");
    Prepared {
        driver: vec![StagedFile::source("judge_driver.go", driver)],
        ..Prepared::alone(StagedFile::source(file_name, in_main_package(outline)))
    }
}

fn callee(method: &Method) -> String {
    let name = method.function.name;
    match method.outline.class_name(method.function.scope) {
        Some(class) if method.function.receiver == Receiver::Instance => {
            format!("new({class}).{name}")
        }
        _ => name.to_owned(),
    }
}

/// An expression for the driver's `judgeCall`.
fn call(method: &Method, function: &str) -> String {
    let signature = method.signature;
    let shapes: Vec<_> = signature
        .parameters
        .iter()
        .map(|it| shape(&it.kind))
        .collect();
    let result = signature
        .result_type()
        .map_or("nil".to_owned(), |kind| format!("&{}", shape(kind)));
    let changed = signature.changed().map_or(-1, |it| it as isize);
    format!(
        "judgeCall{{{function}, []judgeShape{{{}}}, {result}, {changed}}}",
        shapes.join(", ")
    )
}

/// An expression for the driver's `judgeShape`.
fn shape(kind: &Type) -> String {
    let is_text = matches!(kind.innermost(), Type::Char | Type::String);
    let fields = kind
        .innermost()
        .node()
        .into_iter()
        .flat_map(|node| node.fields);
    let fields: Vec<_> = fields
        .map(|(name, _)| format!("\"{}\"", exported(name)))
        .collect();
    format!("judgeShape{{{is_text}, []string{{{}}}}}", fields.join(", "))
}

fn node_class(&NodeClass { name, kind }: &NodeClass) -> String {
    let fields = kind.fields.iter().map(|(field, field_kind)| {
        let spelled = match field_kind {
            Field::Int => "int".to_owned(),
            Field::Bool => "bool".to_owned(),
            Field::Link | Field::BackLink => format!("*{name}"),
            Field::Links => format!("[]*{name}"),
        };
        format!("\t{} {spelled}\n", exported(field))
    });
    format!(
        "\ntype {name} struct {{\n{}}}\n",
        fields.collect::<String>()
    )
}

/// The source in the package `main`, with the imports that it lacks and without a `main` of its own.
fn in_main_package(outline: &Outline) -> Vec<u8> {
    let syntax = outline.syntax;
    let mut edits = Edits::to(syntax.source);
    let mut header = "package main".to_owned();
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_use = |before: &[&str], rest: &[&str]| {
            matches!(rest, [own, ".", member, ..] if *own == name && member.starts_with(char::is_uppercase))
                && before.last() != Some(&".")
        };
        let is_imported =
            |token: &str| token == format!("\"{name}\"") || token.ends_with(&format!("/{name}\""));
        let has_it = outline.defines(name) || syntax.tokens.iter().any(|it| is_imported(it.text));
        if !has_it && !syntax.search(is_use).is_empty() {
            header += &format!("; import \"{path}\"");
            edits.append(&format!("\nvar _ = {name}.{member}\n"));
        }
    }
    match &syntax.tokens[..] {
        [keyword, name, ..] if keyword.text == "package" => {
            edits.replace(keyword.span(), &header);
            edits.blank(name.span());
        }
        _ => edits.insert(0, &(header + "; ")),
    }
    for main in outline.main_functions() {
        // Of the same length, so that columns stay.
        edits.replace(main.name_span.clone(), "ma1n");
    }
    edits.apply()
}
