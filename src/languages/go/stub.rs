//! The Go that a new solution starts from.

use super::types::spell;
use super::{CONSTRUCTOR, exported};
use crate::model::Signature;

pub fn method(signature: &Signature) -> String {
    definition(&signature.name, signature)
}

pub fn class(class: &Signature, methods: &[Signature]) -> String {
    let (name, parameters) = (&class.name, parameters(class));
    let methods = methods.iter().map(|it| {
        format!(
            "\n{}",
            definition(&format!("(this *{name}) {}", exported(&it.name)), it)
        )
    });
    format!(
        "type {name} struct{{}}\n\nfunc {CONSTRUCTOR}({parameters}) {name} {{\n\treturn {name}{{}}\n}}\n{}",
        methods.collect::<String>()
    )
}

fn definition(name: &str, signature: &Signature) -> String {
    let result = signature
        .result_type()
        .map_or(String::new(), |kind| format!(" {}", spell(kind)));
    format!(
        "func {name}({}){result} {{\n\tpanic(\"not written yet\")\n}}\n",
        parameters(signature)
    )
}

fn parameters(signature: &Signature) -> String {
    let parameters = signature
        .parameters
        .iter()
        .map(|it| format!("{} {}", it.name, spell(&it.kind)));
    parameters.collect::<Vec<_>>().join(", ")
}
