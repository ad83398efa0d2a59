//! JavaScript and TypeScript, which one grammar reads and one driver runs.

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

#[derive(Clone, Copy, PartialEq)]
pub enum JavaScript {
    /// Its types are in JSDoc comments.
    Plain,
    /// TypeScript.
    Typed,
}

impl Frontend for JavaScript {
    fn parse<'a>(&self, source: &'a [u8]) -> Syntax<'a> {
        syntax::parse(source)
    }

    fn outline<'a>(&self, syntax: &'a Syntax<'a>) -> Outline<'a> {
        syntax::outline(syntax)
    }

    fn drive(&self, subject: &Subject, file_name: &str) -> Prepared {
        driver::drive(*self, subject, file_name)
    }

    fn mutation_rules(&self) -> Option<&'static MutationRules> {
        Some(&mutation::RULES)
    }

    fn has_demo(&self, subject: &Subject) -> bool {
        !super::script::demo(subject).is_empty()
    }

    fn is_often_untyped(&self) -> bool {
        true
    }

    fn enforces_types(&self) -> bool {
        false
    }

    fn program_stub(&self) -> &'static str {
        include_str!("templates/stub.js")
    }

    fn method_stub(&self, signature: &Signature) -> String {
        stub::method(*self, signature)
    }

    fn class_stub(&self, class: &Signature, methods: &[Signature]) -> String {
        stub::class(*self, class, methods)
    }
}
