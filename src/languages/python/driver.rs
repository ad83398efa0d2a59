//! The Python driver runs the user's file with LeetCode's imports, and then calls the method.

use std::ops::Range;

use serde_json::json;

use crate::languages::edit::Edits;
use crate::languages::method::{Length, Method};
use crate::languages::outline::Receiver;
use crate::languages::prepare::{Prepared, StagedFile};
use crate::languages::reach::Reach;
use crate::model::{Returns, Signature};

const DRIVER_FILE: &str = "judge_driver.py";

pub fn drive(method: &Method, file_name: &str, signature: &Signature) -> Prepared {
    let kinds = signature.parameters.iter().map(|it| it.kind.to_string());
    let changed = match signature.returns {
        Returns::Value(_) => "None".to_owned(),
        Returns::Changed(index) => index.to_string(),
    };
    let length = match method.length {
        Some(Length { at, of }) => format!("({at}, {of})"),
        None => "None".to_owned(),
    };
    let driver = format!(
        "{}\n\nrun({}, {}, {}, \"{}\", {changed}, {length})\n",
        include_str!("templates/driver.py"),
        json!(file_name),
        json!(callee(method)),
        json!(kinds.collect::<Vec<_>>()),
        signature.answer_type(),
    );
    Prepared {
        driver: vec![StagedFile::source(DRIVER_FILE, driver)],
        main: DRIVER_FILE.to_owned(),
        ..Prepared::alone(StagedFile::source(file_name, without_demo(method)))
    }
}

fn callee(method: &Method) -> String {
    let function = method.function;
    let class = method.outline.path(function.scope).join(".");
    match function.receiver {
        _ if class.is_empty() => function.name.to_owned(),
        Receiver::None => format!("{class}.{}", function.name),
        Receiver::Instance | Receiver::Unknown => format!("{class}().{}", function.name),
    }
}

/// The top-level statements from the first one that calls the method.
pub fn demo<'a>(method: &Method<'a>) -> &'a [Range<usize>] {
    let (files, statements) = ([method.outline], &method.outline.entry_code);
    let reach = Reach::new(&files);
    let calls_method = |it: &Range<usize>| reach.calls(it.clone(), method.function.name);
    let start = statements.iter().position(calls_method);
    &statements[start.unwrap_or(statements.len())..]
}

/// A demo that no `__name__` guards would run on import, where it could fail, exit, or fill a
/// cache. What comes before it stays, as that may build tables for the method.
fn without_demo(method: &Method) -> Vec<u8> {
    let (outline, demo) = (method.outline, demo(method));
    let mut edits = Edits::to(outline.syntax.source);
    let is_unguarded = demo
        .first()
        .is_some_and(|it| outline.load_code.contains(it));
    // After a syntax error, what looks like a demo may be a part of the method.
    if is_unguarded && !outline.syntax.has_errors() {
        demo.iter().for_each(|it| edits.blank(it.clone()));
    }
    edits.apply()
}
