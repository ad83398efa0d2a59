//! A signature's types in Java, in both directions.

use crate::languages::syntax::is_word;
use crate::languages::types::{DeclaredType, Meaning};
use crate::model::Type;

pub fn spell(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long | Type::Double | Type::Char => kind.to_string(),
        Type::Bool => "boolean".to_owned(),
        Type::String => "String".to_owned(),
        Type::Array(item) => format!("{}[]", spell(item)),
        Type::Node(node) => node.class.to_owned(),
        Type::ListNode | Type::TreeNode | Type::Nested | Type::Json => kind.to_string(),
    }
}

pub fn read(tokens: Vec<&str>) -> DeclaredType<'_> {
    let plain = tokens.iter().map(|&token| match token {
        "short" => "int",
        other => other,
    });
    let meaning = match tokens == ["void"] {
        true => Meaning::Void,
        false => Meaning::of(&plain.collect::<Vec<_>>()),
    };
    DeclaredType { tokens, meaning }
}

/// The type as `Class.getSimpleName` gives it, which tells overloads apart.
pub fn erased(declared: &DeclaredType) -> String {
    let outer = declared.tokens.iter().take_while(|token| **token != "<");
    let name = outer.filter(|token| is_word(token)).last().unwrap_or(&"");
    let last_first = declared.tokens.iter().rev();
    let brackets = last_first.take_while(|token| ["[", "]"].contains(token));
    format!("{name}{}", "[]".repeat(brackets.count() / 2))
}
