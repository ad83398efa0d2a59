//! The Python that a new solution starts from.

use super::types::spell;
use crate::model::Signature;

pub fn method(signature: &Signature) -> String {
    format!(
        "class Solution:\n{}",
        definition(&signature.name, signature)
    )
}

pub fn class(class: &Signature, methods: &[Signature]) -> String {
    let methods = methods
        .iter()
        .map(|it| format!("\n{}", definition(&it.name, it)));
    format!(
        "class {}:\n{}{}",
        class.name,
        definition("__init__", class),
        methods.collect::<String>()
    )
}

fn definition(name: &str, signature: &Signature) -> String {
    let parameters = signature
        .parameters
        .iter()
        .map(|it| format!(", {}: {}", it.name, spell(&it.kind)));
    let parameters: String = parameters.collect();
    let result = signature.result_type().map_or("None".to_owned(), spell);
    format!("    def {name}(self{parameters}) -> {result}:\n        raise NotImplementedError\n")
}
