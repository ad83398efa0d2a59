//! The user's file loads the driver on its first line, and hands it what to call on its last.

use super::JavaScript;
use crate::languages::nodes::{NodeClass, provided_classes};
use crate::languages::outline::Receiver;
use crate::languages::prepare::{Prepared, StagedFile};
use crate::languages::script;
use crate::languages::subject::Subject;
use crate::languages::syntax::children;
use crate::model::Field;

pub fn drive(language: JavaScript, subject: &Subject, file_name: &str) -> Prepared {
    let outline = subject.outline();
    let syntax = outline.syntax;
    let mut driver = [
        include_str!("templates/driver.js"),
        include_str!("templates/site.js"),
    ]
    .concat();
    driver.extend(
        provided_classes(outline, subject.signature())
            .iter()
            .map(node_class),
    );

    let mut statements = children(syntax.root()).into_iter();
    let is_module = file_name.ends_with(".mjs")
        || statements.any(|it| ["import_statement", "export_statement"].contains(&it.kind()));
    // TypeScript compiles only what is imported.
    let (driver_file, load) = match language {
        JavaScript::Typed => ("judge_driver.ts", "import \"./judge_driver\"; "),
        JavaScript::Plain if is_module => ("judge_driver.cjs", "import \"./judge_driver.cjs\"; "),
        JavaScript::Plain => ("judge_driver.cjs", "require(\"./judge_driver.cjs\"); "),
    };
    let mut edits = script::without_demo(subject);
    edits.insert(syntax.tokens.first().map_or(0, |first| first.start), load);
    edits.append(&format!(
        "\n;judgeRun({}, {{ {} }}, {});\n",
        callee(subject),
        classes(subject),
        script::description(subject)
    ));
    Prepared {
        driver: vec![StagedFile::included(driver_file, driver)],
        ..Prepared::alone(StagedFile::source(file_name, edits.apply()))
    }
}

fn callee(subject: &Subject) -> String {
    let class = subject.outline().path(subject.scope()).join(".");
    let target = match subject {
        Subject::Class(_) => format!("new {class}"),
        Subject::Method(method) => match (method.function.receiver, method.function.name) {
            (_, name) if class.is_empty() => name.to_owned(),
            (Receiver::None, name) => format!("{class}.{name}"),
            (Receiver::Instance | Receiver::Unknown, name) => format!("new {class}().{name}"),
        },
    };
    format!("(...judgeArguments) => {target}(...judgeArguments)")
}

/// The file's own classes of nodes, which the driver could not otherwise see.
fn classes(subject: &Subject) -> String {
    let outline = subject.outline();
    let names = ["ListNode", "TreeNode", "Node", "_Node", "NestedInteger"].into_iter();
    let is_defined =
        |name: &&str| outline.defines(name) || outline.functions.iter().any(|it| it.name == *name);
    names.filter(is_defined).collect::<Vec<_>>().join(", ")
}

fn node_class(&NodeClass { name, kind }: &NodeClass) -> String {
    let (mut parameters, mut body) = (Vec::new(), String::new());
    for (field, field_kind) in kind.fields {
        let default = match field_kind {
            Field::Int => "0",
            Field::Bool => "false",
            Field::Link | Field::BackLink => "null",
            Field::Links => "[]",
        };
        parameters.push(format!("{field} = {default}"));
        body += &format!("this.{field} = {field}; ");
    }
    format!(
        "globalThis.{name} = globalThis._{name} = function {name}({}) {{ {body}}};\n",
        parameters.join(", ")
    )
}
