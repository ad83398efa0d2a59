//! C++.

mod bundle;
mod driver;
mod mutation;
mod nodes;
mod recursion;
mod stub;
mod syntax;
mod types;

use super::frontend::{Bundle, Frontend};
use super::mutation::MutationRules;
use super::outline::Outline;
use super::prepare::Prepared;
use super::subject::Subject;
use super::syntax::Syntax;
use crate::model::Signature;

pub struct Cpp;

impl Frontend for Cpp {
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

    fn bundler(&self) -> Option<Bundle> {
        Some(bundle::bundle)
    }

    fn program_stub(&self) -> &'static str {
        include_str!("templates/stub.cpp")
    }

    fn method_stub(&self, signature: &Signature) -> String {
        stub::method(signature)
    }

    fn class_stub(&self, class: &Signature, methods: &[Signature]) -> String {
        stub::class(class, methods)
    }
}
