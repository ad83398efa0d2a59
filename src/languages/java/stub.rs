//! The Java that a new solution starts from.

use super::types::spell;
use crate::model::Signature;

pub fn method(signature: &Signature) -> String {
    format!("class Solution {{\n{}}}\n", definition(signature))
}

pub fn class(class: &Signature, methods: &[Signature]) -> String {
    let methods: String = methods
        .iter()
        .map(|it| format!("\n{}", definition(it)))
        .collect();
    format!(
        "class {} {{\n    public {} {{}}\n{methods}}}\n",
        class.name,
        head(class)
    )
}

fn definition(signature: &Signature) -> String {
    let result = signature.result_type().map_or("void".to_owned(), spell);
    let body = "throw new UnsupportedOperationException(\"not written yet\");";
    format!(
        "    public {result} {} {{\n        {body}\n    }}\n",
        head(signature)
    )
}

fn head(signature: &Signature) -> String {
    let parameters = signature
        .parameters
        .iter()
        .map(|it| format!("{} {}", spell(&it.kind), it.name));
    format!(
        "{}({})",
        signature.name,
        parameters.collect::<Vec<_>>().join(", ")
    )
}
