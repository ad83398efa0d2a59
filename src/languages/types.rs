//! Types as a source declares them. Each language's `types.rs` says what its own spellings mean.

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
        let text = kept.map(|(_, token)| *token).collect::<Vec<_>>().join(" ");
        parse_type(&text).map_or(Self::Unknown, Self::Known)
    }
}
