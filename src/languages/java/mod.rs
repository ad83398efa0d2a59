//! Java.

mod driver;
mod mutation;
mod program;
mod syntax;
mod types;

use super::frontend::{Frontend, ProgramAdapter};
use super::method::Method;
use super::mutation::MutationRules;
use super::outline::Outline;
use super::prepare::Prepared;
use super::syntax::Syntax;
use crate::model::{Returns, Signature};

pub struct Java;

impl Frontend for Java {
    fn parse<'a>(&self, source: &'a [u8]) -> Syntax<'a> {
        syntax::parse(source)
    }

    fn outline<'a>(&self, syntax: &'a Syntax<'a>) -> Outline<'a> {
        syntax::outline(syntax)
    }

    fn drive(&self, method: &Method, file_name: &str, signature: &Signature) -> Prepared {
        driver::drive(method, file_name, signature)
    }

    fn program_adapter(&self) -> Option<ProgramAdapter> {
        Some(program::adapt)
    }

    fn mutation_rules(&self) -> Option<&'static MutationRules> {
        Some(&mutation::RULES)
    }

    fn program_stub(&self) -> &'static str {
        include_str!("templates/Main.java")
    }

    fn method_stub(&self, signature: &Signature) -> String {
        let parameters = signature.parameters.iter();
        let parameters = parameters.map(|it| format!("{} {}", types::spell(&it.kind), it.name));
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        let result = match &signature.returns {
            Returns::Value(kind) => types::spell(kind),
            Returns::Changed(_) => "void".to_owned(),
        };
        let name = &signature.name;
        format!(
            "class Solution {{
    public {result} {name}({parameters}) {{
        throw new UnsupportedOperationException(\"not written yet\");
    }}
}}
"
        )
    }
}
