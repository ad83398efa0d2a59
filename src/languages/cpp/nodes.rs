//! C++ for each kind of node: its class, and a type that visits its fields for the driver.

use crate::languages::nodes::{
    NESTED_INTEGER, NodeClass, provided_classes, provides_nested_integer,
};
use crate::languages::subject::Subject;
use crate::model::{Field, NodeKind, Type};

/// These go before the solution, out of reach of its macros.
pub fn definitions(subject: &Subject) -> String {
    let (outline, signature) = (subject.outline(), subject.signature());
    let classes = provided_classes(outline, signature);
    let mut names: Vec<_> = classes.iter().map(|class| class.name).collect();
    names.extend(provides_nested_integer(outline, signature).then_some(NESTED_INTEGER));
    let mut code: String = classes.iter().map(class).collect();
    code.extend(signature.node_kinds().into_iter().map(visitor));
    let mentioned = names
        .into_iter()
        .filter(|name| outline.syntax.mentions(name));
    code.extend(mentioned.map(|name| format!("using judge_driver::site::{name};\n")));
    code
}

/// The visitor for the nodes in a value of this type.
pub fn fields_type(kind: &Type) -> String {
    let node = kind.innermost().node();
    node.map_or("void".to_owned(), |node| {
        format!("judge_driver::{}Fields", node.name)
    })
}

fn class(&NodeClass { name, kind }: &NodeClass) -> String {
    let (mut members, mut parameters, mut initializers) = (String::new(), Vec::new(), Vec::new());
    for (field, field_kind) in kind.fields {
        let spelled = match field_kind {
            Field::Int => "int".to_owned(),
            Field::Bool => "bool".to_owned(),
            Field::Link | Field::BackLink => format!("{name}*"),
            Field::Links => format!("std::vector<{name}*>"),
        };
        members += &format!("{spelled} {field}; ");
        parameters.push(format!("{spelled} {field}_ = {{}}"));
        initializers.push(format!("{field}({field}_)"));
    }
    format!(
        "namespace judge_driver::site {{ struct {name} {{ {members}{name}({}) : {} {{}} }}; }}\n",
        parameters.join(", "),
        initializers.join(", ")
    )
}

fn visitor(kind: &NodeKind) -> String {
    let others = kind.fields[1..]
        .iter()
        .map(|(name, _)| format!(" visit(node->{name});"));
    format!(
        "namespace judge_driver {{ struct {}Fields {{ template <class N, class F> static void \
         each(N* node, F visit) {{ visit(judge_driver::value_of(node));{} }} }}; }}\n",
        kind.name,
        others.collect::<String>()
    )
}
