//! The Rust that a new solution starts from.

use super::types::spell;
use crate::model::Signature;

pub fn method(signature: &Signature) -> String {
    format!("impl Solution {{\n{}}}\n", definition(signature, None))
}

pub fn class(class: &Signature, methods: &[Signature]) -> String {
    let (name, parameters) = (&class.name, parameters(class).join(", "));
    let methods = methods
        .iter()
        .map(|it| format!("\n{}", definition(it, Some("&mut self"))));
    format!(
        "struct {name} {{}}\n\nimpl {name} {{\n    pub fn new({parameters}) -> Self {{\n        Self {{}}\n    }}\n{}}}\n",
        methods.collect::<String>()
    )
}

fn definition(signature: &Signature, receiver: Option<&str>) -> String {
    let parameters = receiver
        .map(str::to_owned)
        .into_iter()
        .chain(parameters(signature));
    let parameters = parameters.collect::<Vec<_>>().join(", ");
    let result = signature
        .result_type()
        .map_or(String::new(), |kind| format!(" -> {}", spell(kind)));
    let name = snake_case(&signature.name);
    format!("    pub fn {name}({parameters}){result} {{\n        todo!()\n    }}\n")
}

fn parameters(signature: &Signature) -> Vec<String> {
    let parameters = signature.parameters.iter().enumerate().map(|(index, it)| {
        let borrow = if signature.changed() == Some(index) {
            "&mut "
        } else {
            ""
        };
        format!("{}: {borrow}{}", snake_case(&it.name), spell(&it.kind))
    });
    parameters.collect()
}

pub fn snake_case(name: &str) -> String {
    let (mut snake, mut follows_word) = (String::new(), false);
    for letter in name.chars() {
        if letter.is_uppercase() && follows_word {
            snake.push('_');
        }
        follows_word = letter.is_lowercase() || letter.is_numeric();
        snake.extend(letter.to_lowercase());
    }
    snake
}
