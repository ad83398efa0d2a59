//! The Python driver runs the user's file among the site's imports, and then calls the method.

use serde_json::json;

use super::Prepared;
use super::edit::Edits;
use super::method::Method;
use super::reach::Reach;
use crate::model::{Returns, Signature};

pub fn drive(method: &Method, file_name: &str, signature: &Signature) -> Prepared {
    let (outline, function) = (method.outline, method.function);
    let mut path: Vec<_> = outline
        .path(function.scope)
        .into_iter()
        .map(String::from)
        .collect();
    if let Some(class) = path.last_mut().filter(|_| method.takes_self) {
        *class += "()";
    }
    path.push(function.name.to_owned());
    let kinds = signature.parameters.iter().map(|it| it.kind.to_string());
    let changed = match signature.returns {
        Returns::Value(_) => "None".to_owned(),
        Returns::Changed(index) => index.to_string(),
    };
    let length = match &method.length {
        Some(length) => format!("({}, {})", length.at, length.of),
        None => "None".to_owned(),
    };
    let driver = format!(
        "{}\n\nrun({}, {}, {}, \"{}\", {changed}, {length})\n",
        include_str!("drivers/driver.py"),
        json!(file_name),
        json!(path.join(".")),
        json!(kinds.collect::<Vec<_>>()),
        signature.answer_type(),
    );
    let mut prepared = Prepared::program(file_name, without_demo(method));
    prepared.source = prepared.add("judge_driver.py", driver);
    prepared
}

/// The index of the first top-level statement that calls the method.
pub fn demo_start(method: &Method) -> Option<usize> {
    let reach = Reach::new(method.outline);
    let mut statements = method.outline.statements.iter();
    statements.position(|it| reach.calls(it.clone(), method.function.name))
}

/// A demo that no `__name__` guards would run on import, where it could fail, exit, or fill a
/// cache. What comes before it stays, as that may build tables for the method.
fn without_demo(method: &Method) -> String {
    let outline = method.outline;
    let mut edits = Edits::to(outline.text);
    let demo = demo_start(method).map_or(&[][..], |start| &outline.statements[start..]);
    if demo
        .first()
        .is_some_and(|first| outline.find(first.clone(), &["__name__"]).is_none())
    {
        demo.iter()
            .for_each(|it| edits.blank(outline.span(it.clone())));
    }
    edits.apply()
}
