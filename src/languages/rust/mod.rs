//! Rust.

mod bundle;
mod driver;
mod mutation;
mod syntax;
mod types;

use super::frontend::{Bundle, Frontend};
use super::method::Method;
use super::mutation::MutationRules;
use super::outline::Outline;
use super::prepare::Prepared;
use super::syntax::Syntax;
use crate::model::{Returns, Signature};

pub struct Rust;

impl Frontend for Rust {
    fn parse<'a>(&self, source: &'a [u8]) -> Syntax<'a> {
        syntax::parse(source)
    }

    fn outline<'a>(&self, syntax: &'a Syntax<'a>) -> Outline<'a> {
        syntax::outline(syntax)
    }

    fn drive(&self, method: &Method, file_name: &str, signature: &Signature) -> Prepared {
        driver::drive(method, file_name, signature)
    }

    fn passes_length(&self) -> bool {
        false
    }

    fn signature_name(&self, name: &str) -> String {
        camel_case(name)
    }

    fn mutation_rules(&self) -> Option<&'static MutationRules> {
        Some(&mutation::RULES)
    }

    fn bundler(&self) -> Option<Bundle> {
        Some(bundle::bundle)
    }

    fn program_stub(&self) -> &'static str {
        include_str!("templates/stub.rs")
    }

    fn method_stub(&self, signature: &Signature) -> String {
        let parameters = signature.parameters.iter().enumerate().map(|(index, it)| {
            let is_changed = signature.returns == Returns::Changed(index);
            let borrow = if is_changed { "&mut " } else { "" };
            format!(
                "{}: {borrow}{}",
                snake_case(&it.name),
                types::spell(&it.kind)
            )
        });
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        let result = match &signature.returns {
            Returns::Value(kind) => format!(" -> {}", types::spell(kind)),
            Returns::Changed(_) => String::new(),
        };
        let name = snake_case(&signature.name);
        format!(
            "impl Solution {{
    pub fn {name}({parameters}){result} {{
        todo!()
    }}
}}
"
        )
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_').filter(|word| !word.is_empty());
    let first = words.next().unwrap_or(name).to_owned();
    words.fold(first, |name, word| {
        let (initial, rest) = word.split_at(word.ceil_char_boundary(1));
        name + &initial.to_uppercase() + rest
    })
}

fn snake_case(name: &str) -> String {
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
