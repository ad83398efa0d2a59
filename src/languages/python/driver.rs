//! The Python driver runs the user's file with LeetCode's imports, and then makes the calls.

use serde_json::json;

use crate::languages::nodes::{NodeClass, provided_classes, provides_nested_integer};
use crate::languages::outline::Receiver;
use crate::languages::prepare::{Prepared, StagedFile};
use crate::languages::script;
use crate::languages::subject::Subject;
use crate::model::Field;

const DRIVER_FILE: &str = "judge_driver.py";

pub fn drive(subject: &Subject, file_name: &str) -> Prepared {
    let (outline, signature) = (subject.outline(), subject.signature());
    let mut driver = include_str!("templates/driver.py").to_owned();
    let classes = provided_classes(outline, signature);
    driver.extend(classes.iter().map(node_class));
    let mut provided: Vec<_> = classes.iter().map(|class| class.name).collect();
    if provides_nested_integer(outline, signature) {
        provided.push("NestedInteger");
    }
    driver += &format!(
        "\nrun({}, {}, [{}], {})\n",
        json!(file_name),
        json!(callee(subject)),
        provided.join(", "),
        script::description(subject),
    );
    Prepared {
        driver: vec![StagedFile::source(DRIVER_FILE, driver)],
        main: DRIVER_FILE.to_owned(),
        ..Prepared::alone(StagedFile::source(
            file_name,
            script::without_demo(subject).apply(),
        ))
    }
}

fn callee(subject: &Subject) -> String {
    let class = subject.outline().path(subject.scope()).join(".");
    let Subject::Method(method) = subject else {
        return class;
    };
    let name = method.function.name;
    match method.function.receiver {
        _ if class.is_empty() => name.to_owned(),
        Receiver::None => format!("{class}.{name}"),
        Receiver::Instance | Receiver::Unknown => format!("{class}().{name}"),
    }
}

fn node_class(class: &NodeClass) -> String {
    let (mut parameters, mut body) = (String::new(), String::new());
    for (name, field) in class.kind.fields {
        let (default, fallback) = match field {
            Field::Int => ("0", String::new()),
            Field::Bool => ("False", String::new()),
            Field::Link | Field::BackLink => ("None", String::new()),
            Field::Links => ("None", format!(" if {name} is not None else []")),
        };
        parameters += &format!(", {name}={default}");
        body += &format!("        self.{name} = {name}{fallback}\n");
    }
    format!(
        "\nclass {}:\n    def __init__(self{parameters}):\n{body}",
        class.name
    )
}
