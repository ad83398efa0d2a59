//! The JavaScript or TypeScript that a new solution starts from.

use super::JavaScript;
use super::types::spell;
use crate::model::Signature;

const UNWRITTEN: &str = "throw new Error(\"not written yet\");";

pub fn method(language: JavaScript, signature: &Signature) -> String {
    definition(language, &format!("function {}", signature.name), signature)
}

pub fn class(language: JavaScript, class: &Signature, methods: &[Signature]) -> String {
    let methods = methods
        .iter()
        .map(|it| format!("\n{}", definition(language, &it.name, it)));
    let members = definition(language, "constructor", class) + &methods.collect::<String>();
    let lines = members
        .lines()
        .map(|line| format!("{}\n", format!("    {line}").trim_end()));
    format!("class {} {{\n{}}}\n", class.name, lines.collect::<String>())
}

fn definition(language: JavaScript, head: &str, signature: &Signature) -> String {
    let result = signature.result_type().map_or("void".to_owned(), spell);
    let result = Some(result).filter(|_| signature.methods().is_none());
    let parameters = signature
        .parameters
        .iter()
        .map(|it| (&*it.name, spell(&it.kind)));
    let (comment, parameters, result): (_, Vec<_>, _) = match language {
        JavaScript::Plain => {
            let tags = parameters
                .clone()
                .map(|(name, kind)| format!(" * @param {{{kind}}} {name}\n"));
            let tags: String = tags
                .chain(result.map(|it| format!(" * @return {{{it}}}\n")))
                .collect();
            let names = parameters.map(|(name, _)| name.to_owned());
            (format!("/**\n{tags} */\n"), names.collect(), String::new())
        }
        JavaScript::Typed => {
            let typed = parameters.map(|(name, kind)| format!("{name}: {kind}"));
            (
                String::new(),
                typed.collect(),
                result.map_or(String::new(), |it| format!(": {it}")),
            )
        }
    };
    format!(
        "{comment}{head}({}){result} {{\n    {UNWRITTEN}\n}}\n",
        parameters.join(", ")
    )
}
