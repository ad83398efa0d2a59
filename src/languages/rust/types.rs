//! A signature's types in Rust, in both directions.

use crate::languages::types::{DeclaredType, Meaning};
use crate::model::Type;

pub fn spell(kind: &Type) -> String {
    match kind {
        Type::Int => "i32".to_owned(),
        Type::Long => "i64".to_owned(),
        Type::Double => "f64".to_owned(),
        Type::Bool | Type::Char => kind.to_string(),
        Type::String => "String".to_owned(),
        Type::Array(item) => format!("Vec<{}>", spell(item)),
        Type::ListNode => "Option<Box<ListNode>>".to_owned(),
        Type::TreeNode => "Option<Rc<RefCell<TreeNode>>>".to_owned(),
        Type::Node(node) => format!("Option<Rc<RefCell<{}>>>", node.class),
        Type::Nested | Type::Json => kind.to_string(),
    }
}

pub fn read(tokens: Vec<&str>) -> DeclaredType<'_> {
    let plain = tokens.iter().filter_map(|&token| match token {
        "&" | "mut" => None,
        "[" => Some("Vec<"),
        "]" => Some(">"),
        "usize" | "isize" | "u32" => Some("int"),
        "u64" => Some("long"),
        other => Some(other),
    });
    let meaning = match tokens[..] {
        [] | ["(", ")"] => Meaning::Void,
        _ => Meaning::of(&plain.collect::<Vec<_>>()),
    };
    DeclaredType { tokens, meaning }
}
