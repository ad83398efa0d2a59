//! Rust for each kind of node: its struct, and how the driver reads and prints it.

use crate::languages::nodes::{NodeClass, provided_classes, used_classes};
use crate::languages::subject::Subject;
use crate::model::{Field, LIST_NODE};

/// The structs, for the driver's module `site`.
pub fn definitions(subject: &Subject) -> String {
    let classes = provided_classes(subject.outline(), subject.signature());
    classes.iter().map(definition).collect()
}

/// These rely on the fields, which a file is free to change, so only the signature's kinds get one.
pub fn implementations(subject: &Subject) -> String {
    let classes = used_classes(subject.outline(), subject.signature());
    classes.iter().map(implementation).collect()
}

fn definition(&NodeClass { name, kind }: &NodeClass) -> String {
    let (link, clone) = match *kind == LIST_NODE {
        true => (format!("Option<Box<{name}>>"), "Clone, "),
        false => (format!("Option<Rc<RefCell<{name}>>>"), ""),
    };
    let (mut members, mut parameters, mut values) = (String::new(), String::new(), String::new());
    for (field, field_kind) in kind.fields {
        let (field, spelled) = (
            super::stub::snake_case(field),
            match field_kind {
                Field::Int => "i32".to_owned(),
                Field::Bool => "bool".to_owned(),
                Field::Link | Field::BackLink => link.clone(),
                Field::Links => format!("Vec<{link}>"),
            },
        );
        members += &format!("pub {field}: {spelled}, ");
        if field_kind.is_link() {
            values += &format!("{field}: Default::default(), ");
        } else {
            parameters += &format!("{field}: {spelled}, ");
            values += &format!("{field}, ");
        }
    }
    format!(
        "#[derive(Debug, {clone}PartialEq, Eq)] pub struct {name} {{ {members}}}
    impl {name} {{ pub fn new({parameters}) -> Self {{ Self {{ {values}}} }} }}
    "
    )
}

fn implementation(&NodeClass { name, kind }: &NodeClass) -> String {
    if *kind == LIST_NODE {
        return include_str!("templates/list.rs")
            .replace("crate::ListNode", &format!("crate::{name}"));
    }
    let each = |template: &str| {
        let fields = kind
            .fields
            .iter()
            .map(|it| template.replace("FIELD", &super::stub::snake_case(it.0)));
        fields.collect::<String>()
    };
    format!(
        "impl Linked for crate::{name} {{
    fn blank() -> Self {{ Self {{ {} }} }}
    fn read(&mut self, driver: &mut Driver) {{ {} }}
    fn record(&self, record: &mut Record<Self>) {{ {} }}
}}
",
        each("FIELD: Default::default(), "),
        each("self.FIELD = Field::<Self>::read(driver); "),
        each("Field::record(&self.FIELD, record); "),
    )
}
