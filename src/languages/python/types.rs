//! A signature's types in Python, in both directions.

use crate::languages::types::{DeclaredType, Meaning};
use crate::model::Type;

pub fn spell(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long => "int".to_owned(),
        Type::Double => "float".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char | Type::String => "str".to_owned(),
        Type::Array(item) => format!("List[{}]", spell(item)),
        Type::ListNode | Type::TreeNode => format!("Optional[{kind}]"),
    }
}

/// Takes text and not tokens, since a type may be in quotes or in a docstring.
pub fn read(text: &str) -> DeclaredType<'_> {
    let is_punctuation = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let pieces = text.split_inclusive(is_punctuation).flat_map(|piece| {
        let word = piece.trim_end_matches(is_punctuation);
        [word, piece[word.len()..].trim()]
    });
    let tokens: Vec<_> = pieces.filter(|it| !["", "'", "\""].contains(it)).collect();
    let plain = tokens.iter().filter_map(|&token| match token {
        "None" | "|" => None,
        "Sequence" => Some("list"),
        other => Some(other),
    });
    let meaning = match tokens[..] {
        [] => Meaning::Undeclared,
        ["None"] => Meaning::Void,
        _ => Meaning::of(&plain.collect::<Vec<_>>()),
    };
    DeclaredType { tokens, meaning }
}
