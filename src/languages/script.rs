//! What the drivers of Python and JavaScript share, where a file is run from top to bottom.

use std::ops::Range;

use serde_json::{Value, json};

use super::edit::Edits;
use super::method::Method;
use super::nodes::used_classes;
use super::reach::Reach;
use super::subject::Subject;
use crate::model::{Field, Signature, Type};
use crate::notation::FLUSHED_CALLS;

/// Tells a driver what to call. It has no `null`, `true` or `false`, so it is Python too.
pub fn description(subject: &Subject) -> Value {
    let (outline, signature) = (subject.outline(), subject.signature());
    let nodes = used_classes(outline, signature).into_iter().map(|class| {
        let fields = class.kind.fields.iter().map(|&(name, field)| match field {
            Field::Int => [name, "int"],
            Field::Bool => [name, "bool"],
            Field::Link | Field::BackLink => [name, "link"],
            Field::Links => [name, "links"],
        });
        let description = json!({"class": class.name, "fields": fields.collect::<Vec<_>>()});
        (class.kind.name.to_owned(), description)
    });
    let mut description = json!({"nodes": Value::from_iter(nodes)});
    match subject {
        Subject::Method(method) => description["call"] = call(signature, Some(method)),
        Subject::Class(class) => {
            let methods = signature
                .methods()
                .unwrap_or_default()
                .iter()
                .zip(&class.methods);
            description["call"] = call(signature, class.constructor.as_ref());
            description["methods"] = methods
                .map(|(wanted, found)| call(wanted, found.as_ref()))
                .collect();
            description["flushed"] = FLUSHED_CALLS.into();
        }
    }
    description
}

fn call(signature: &Signature, method: Option<&Method>) -> Value {
    let kinds: Vec<_> = signature
        .parameters
        .iter()
        .map(|it| it.kind.to_string())
        .collect();
    let length = method.and_then(|it| it.length);
    json!({
        "name": method.map_or(&*signature.name, |it| it.function.name),
        "kinds": kinds,
        "result": signature.result_type().map(Type::to_string).unwrap_or_default(),
        "changed": Vec::from_iter(signature.changed()),
        "length": Vec::from_iter(length.map(|it| [it.at, it.of])),
    })
}

/// The top-level statements from the first one that calls the subject.
pub fn demo<'a>(subject: &Subject<'a>) -> &'a [Range<usize>] {
    let (files, statements) = ([subject.outline()], &subject.outline().entry_code);
    let reach = Reach::new(&files);
    let start = statements
        .iter()
        .position(|it| reach.calls(it.clone(), subject.name()));
    &statements[start.unwrap_or(statements.len())..]
}

/// A demo that nothing guards would run on import, where it could fail, exit, or fill a cache. What
/// comes before it stays, as that may build tables for the method.
pub fn without_demo<'a>(subject: &Subject<'a>) -> Edits<'a> {
    let (outline, demo) = (subject.outline(), demo(subject));
    let mut edits = Edits::to(outline.syntax.source);
    let is_unguarded = demo
        .first()
        .is_some_and(|it| outline.load_code.contains(it));
    // After a syntax error, what looks like a demo may be a part of the method.
    if is_unguarded && !outline.syntax.has_errors() {
        demo.iter().for_each(|it| edits.blank(it.clone()));
    }
    edits
}
