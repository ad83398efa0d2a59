//! Types as a source declares them. Each language's `types.rs` says what its own spellings mean.

use super::nodes::ANY_NODE;
use super::syntax::is_word;
use crate::model::Type;
use crate::notation::parse_type;

#[derive(Default)]
pub struct DeclaredType<'a> {
    pub tokens: Vec<&'a str>,
    pub meaning: Meaning,
}

#[derive(Default, PartialEq)]
pub enum Meaning {
    #[default]
    Undeclared,
    Void,
    Known(Type),
    /// `Node`, which may be of any kind, in as many arrays as this type has.
    AnyNode(Type),
    /// No signature can name it, or it is an alias.
    Unknown,
}

impl Meaning {
    /// Of tokens in any spelling that a signature accepts. Paths such as `std::` are left out, and
    /// so are literals: the length of an array, a lifetime.
    pub fn of(tokens: &[&str]) -> Self {
        let is_separator = |at: usize| matches!(tokens.get(at), Some(&("::" | ".")));
        let kept = tokens.iter().enumerate().filter(|&(at, token)| {
            let is_path = is_separator(at) || (is_word(token) && is_separator(at + 1));
            !is_path && !token.starts_with(|first: char| first.is_numeric() || first == '\'')
        });
        let mut kept: Vec<_> = kept.map(|(_, token)| *token).collect();
        let any_node = kept
            .iter()
            .position(|it| it.trim_start_matches('_') == ANY_NODE);
        if let Some(index) = any_node {
            kept[index] = "int";
        }
        let meaning = if any_node.is_some() {
            Self::AnyNode
        } else {
            Self::Known
        };
        let kind = parse_type(&kept.join(" ")).filter(|it| *it.innermost() != Type::Json);
        kind.map_or(Self::Unknown, meaning)
    }
}

/// The words and marks of a type that stands in quotes or in a comment, where a parser sees none.
pub fn tokens_of(text: &str) -> Vec<&str> {
    let is_punctuation = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let pieces = text.split_inclusive(is_punctuation).flat_map(|piece| {
        let word = piece.trim_end_matches(is_punctuation);
        [word, piece[word.len()..].trim()]
    });
    pieces.filter(|it| !["", "'", "\""].contains(it)).collect()
}
