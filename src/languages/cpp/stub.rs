//! The C++ that a new solution starts from.

use super::types::spell;
use crate::model::Signature;

pub fn method(signature: &Signature) -> String {
    format!("class Solution {{\npublic:\n{}}};\n", definition(signature))
}

pub fn class(class: &Signature, methods: &[Signature]) -> String {
    let methods: String = methods
        .iter()
        .map(|it| format!("\n{}", definition(it)))
        .collect();
    format!(
        "class {} {{\npublic:\n    {} {{}}\n{methods}}};\n",
        class.name,
        head(class)
    )
}

fn definition(signature: &Signature) -> String {
    let result = signature.result_type().map_or("void".to_owned(), spell);
    format!(
        "    {result} {} {{\n        throw logic_error(\"not written yet\");\n    }}\n",
        head(signature)
    )
}

fn head(signature: &Signature) -> String {
    let parameters = signature.parameters.iter().map(|it| {
        let reference = if it.kind.nesting() > 0 { "&" } else { "" };
        format!("{}{reference} {}", spell(&it.kind), it.name)
    });
    format!(
        "{}({})",
        signature.name,
        parameters.collect::<Vec<_>>().join(", ")
    )
}
