//! Python.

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

pub struct Python;

impl Frontend for Python {
    fn parse<'a>(&self, source: &'a [u8]) -> Syntax<'a> {
        syntax::parse(source)
    }

    fn outline<'a>(&self, syntax: &'a Syntax<'a>) -> Outline<'a> {
        syntax::outline(syntax)
    }

    fn drive(&self, method: &Method, file_name: &str, signature: &Signature) -> Prepared {
        driver::drive(method, file_name, signature)
    }

    fn has_demo(&self, method: &Method) -> bool {
        !driver::demo(method).is_empty()
    }

    fn enforces_types(&self) -> bool {
        false
    }

    fn mutation_rules(&self) -> Option<&'static MutationRules> {
        Some(&mutation::RULES)
    }

    fn bundler(&self) -> Option<Bundle> {
        Some(bundle::bundle)
    }

    fn program_stub(&self) -> &'static str {
        include_str!("templates/stub.py")
    }

    fn method_stub(&self, signature: &Signature) -> String {
        let parameters = signature.parameters.iter();
        let parameters = parameters.map(|it| format!(", {}: {}", it.name, types::spell(&it.kind)));
        let parameters: String = parameters.collect();
        let result = match &signature.returns {
            Returns::Value(kind) => types::spell(kind),
            Returns::Changed(_) => "None".to_owned(),
        };
        let name = &signature.name;
        format!(
            "class Solution:
    def {name}(self{parameters}) -> {result}:
        raise NotImplementedError
"
        )
    }
}
