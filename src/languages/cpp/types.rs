//! A signature's types in C++, in both directions.

use crate::languages::types::{DeclaredType, Meaning};
use crate::model::Type;

pub fn spell(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Double | Type::Bool | Type::Char | Type::String => kind.to_string(),
        Type::Long => "long long".to_owned(),
        Type::Array(item) => format!("vector<{}>", spell(item)),
        Type::ListNode | Type::TreeNode => format!("{kind}*"),
        Type::Node(node) => format!("{}*", node.class),
        Type::Nested | Type::Json => kind.to_string(),
    }
}

pub fn read(tokens: Vec<&str>) -> DeclaredType<'_> {
    let meaning = meaning(&tokens);
    DeclaredType { tokens, meaning }
}

fn meaning(tokens: &[&str]) -> Meaning {
    let mut plain: Vec<&str> = Vec::new();
    for &token in tokens {
        plain.push(match token {
            "void" => return Meaning::Void,
            "const" | "constexpr" | "inline" | "static" | "struct" | "signed" | "unsigned" => {
                continue;
            }
            "&" | "&&" => continue,
            "*" if plain.last().is_some_and(|it| it.ends_with("Node")) => continue,
            // A `char*` may be a string or an array.
            "*" | "[" if plain == ["char"] => return Meaning::Unknown,
            "*" => "[]",
            "size_t" | "int32_t" | "short" => "int",
            "int64_t" | "uint32_t" | "uint64_t" | "ll" => "long",
            "string_view" => "string",
            "span" => "vector",
            other => other,
        });
    }
    Meaning::of(&plain)
}
