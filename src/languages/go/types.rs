//! A signature's types in Go, in both directions.

use crate::languages::types::{DeclaredType, Meaning};
use crate::model::Type;

pub fn spell(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Bool | Type::String => kind.to_string(),
        Type::Long => "int64".to_owned(),
        Type::Double => "float64".to_owned(),
        Type::Char => "byte".to_owned(),
        Type::Array(item) => format!("[]{}", spell(item)),
        Type::Node(node) => format!("*{}", node.class),
        Type::ListNode | Type::TreeNode | Type::Nested | Type::Json => format!("*{kind}"),
    }
}

pub fn read(tokens: Vec<&str>) -> DeclaredType<'_> {
    let (brackets, mut plain): (Vec<_>, Vec<_>) = tokens
        .iter()
        .copied()
        .partition(|it| ["[", "]"].contains(it));
    plain.retain(|token| *token != "*");
    for token in &mut plain {
        *token = match *token {
            "int32" | "int16" | "uint16" => "int",
            "int64" | "uint" | "uint32" | "uint64" => "long",
            "float64" | "float32" => "double",
            "byte" | "rune" => "char",
            other => other,
        };
    }
    let meaning = match tokens.is_empty() {
        true => Meaning::Void,
        false => Meaning::of(&[plain, brackets].concat()),
    };
    DeclaredType { tokens, meaning }
}
