//! Rust.

mod bundle;
mod driver;
mod mutation;
mod nodes;
mod stub;
mod syntax;
mod types;

use super::frontend::{Bundle, Frontend};
use super::mutation::MutationRules;
use super::outline::Outline;
use super::prepare::Prepared;
use super::subject::Subject;
use super::syntax::Syntax;
use crate::model::{ParameterRole, Signature, Type};

pub struct Rust;

impl Frontend for Rust {
    fn parse<'a>(&self, source: &'a [u8]) -> Syntax<'a> {
        syntax::parse(source)
    }

    fn outline<'a>(&self, syntax: &'a Syntax<'a>) -> Outline<'a> {
        syntax::outline(syntax)
    }

    fn drive(&self, subject: &Subject, file_name: &str) -> Prepared {
        driver::drive(subject, file_name)
    }

    fn refusal(&self, signature: &Signature) -> Option<&'static str> {
        let mut parameters = signature.parameters.iter();
        let shares_list_node = parameters.any(|it| match it.role {
            ParameterRole::CycleOf(_) => true,
            ParameterRole::NodeOf(_) => *it.kind.innermost() == Type::ListNode,
            ParameterRole::Argument | ParameterRole::Hidden => false,
        });
        shares_list_node
            .then_some("a `Box<ListNode>` has one owner, so nothing else can link to it")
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
        stub::method(signature)
    }

    fn class_stub(&self, class: &Signature, methods: &[Signature]) -> String {
        stub::class(class, methods)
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
