//! A signature's types in Python, in both directions.

use crate::languages::types::{DeclaredType, Meaning, tokens_of};
use crate::model::Type;

pub fn spell(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long => "int".to_owned(),
        Type::Double => "float".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char | Type::String => "str".to_owned(),
        Type::Array(item) => format!("List[{}]", spell(item)),
        Type::ListNode | Type::TreeNode => format!("Optional[{kind}]"),
        Type::Node(node) => format!("Optional[{}]", node.class),
        Type::Nested | Type::Json => kind.to_string(),
    }
}

/// Takes text and not tokens, since a type may be in quotes or in a docstring.
pub fn read(text: &str) -> DeclaredType<'_> {
    let tokens = tokens_of(text);
    let plain = tokens.iter().filter_map(|&token| match token {
        "None" | "|" => None,
        "Sequence" => Some("list"),
        other => Some(other),
    });
    let meaning = match tokens[..] {
        [] => Meaning::Undeclared,
        ["None" | "void"] => Meaning::Void,
        _ => Meaning::of(&plain.collect::<Vec<_>>()),
    };
    DeclaredType { tokens, meaning }
}
