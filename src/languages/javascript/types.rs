//! A signature's types in TypeScript and JSDoc, in both directions.

use crate::languages::types::{DeclaredType, Meaning, tokens_of};
use crate::model::Type;

pub fn spell(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long | Type::Double => "number".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Char | Type::String => "string".to_owned(),
        Type::Array(item) if item.node().is_some() => format!("Array<{}>", spell(item)),
        Type::Array(item) => format!("{}[]", spell(item)),
        Type::ListNode | Type::TreeNode => format!("{kind} | null"),
        Type::Node(node) => format!("_{} | null", node.class),
        Type::Nested | Type::Json => kind.to_string(),
    }
}

/// A `number` is taken for an `int`, until examples show that it is more.
pub fn read(text: &str) -> DeclaredType<'_> {
    let tokens = tokens_of(text);
    let plain = tokens.iter().filter_map(|&token| match token {
        ":" | "null" | "undefined" | "|" | "(" | ")" | "readonly" | "?" | "." => None,
        "number" | "Number" => Some("int"),
        "Array" | "ReadonlyArray" => Some("list"),
        other => Some(other),
    });
    let meaning = match plain.collect::<Vec<_>>()[..] {
        [] | ["any"] => Meaning::Undeclared,
        ["void"] => Meaning::Void,
        // A tuple is an array, as in `[number, number][]`.
        ["[", item, ref rest @ ..] if let Some(close) = rest.iter().position(|it| *it == "]") => {
            Meaning::of(&[&[item, "["], &rest[close..]].concat())
        }
        ref plain => Meaning::of(plain),
    };
    DeclaredType { tokens, meaning }
}
