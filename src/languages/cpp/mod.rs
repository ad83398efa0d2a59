//! C++.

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

pub struct Cpp;

impl Frontend for Cpp {
    fn parse<'a>(&self, source: &'a [u8]) -> Syntax<'a> {
        syntax::parse(source)
    }

    fn outline<'a>(&self, syntax: &'a Syntax<'a>) -> Outline<'a> {
        syntax::outline(syntax)
    }

    fn drive(&self, method: &Method, file_name: &str, signature: &Signature) -> Prepared {
        driver::drive(method, file_name, signature)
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
        let parameters = signature.parameters.iter().map(|it| {
            let reference = if it.kind.nesting() > 0 { "&" } else { "" };
            format!("{}{reference} {}", types::spell(&it.kind), it.name)
        });
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        let result = match &signature.returns {
            Returns::Value(kind) => types::spell(kind),
            Returns::Changed(_) => "void".to_owned(),
        };
        let name = &signature.name;
        format!(
            "class Solution {{
public:
    {result} {name}({parameters}) {{
        throw logic_error(\"not written yet\");
    }}
}};
"
        )
    }
}
