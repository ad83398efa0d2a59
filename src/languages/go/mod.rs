//! Go.

mod driver;
mod mutation;
mod stub;
mod syntax;
mod types;

use super::frontend::Frontend;
use super::mutation::MutationRules;
use super::outline::Outline;
use super::prepare::Prepared;
use super::subject::Subject;
use super::syntax::Syntax;
use crate::model::Signature;

/// What LeetCode calls the function that makes a design problem's object.
const CONSTRUCTOR: &str = "Constructor";

pub struct Go;

impl Frontend for Go {
    fn parse<'a>(&self, source: &'a [u8]) -> Syntax<'a> {
        syntax::parse(source)
    }

    fn outline<'a>(&self, syntax: &'a Syntax<'a>) -> Outline<'a> {
        syntax::outline(syntax)
    }

    fn drive(&self, subject: &Subject, file_name: &str) -> Prepared {
        driver::drive(subject, file_name)
    }

    fn mutation_rules(&self) -> Option<&'static MutationRules> {
        Some(&mutation::RULES)
    }

    fn passes_length(&self) -> bool {
        false
    }

    fn signature_name(&self, name: &str) -> String {
        let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
        initial.to_lowercase() + rest
    }

    fn program_stub(&self) -> &'static str {
        include_str!("templates/stub.go")
    }

    fn method_stub(&self, signature: &Signature) -> String {
        stub::method(signature)
    }

    fn class_stub(&self, class: &Signature, methods: &[Signature]) -> String {
        stub::class(class, methods)
    }
}

/// With a capital, as Go marks what is public.
fn exported(name: &str) -> String {
    let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
    initial.to_uppercase() + rest
}
