//! Lambdas that call themselves through `this auto&& self`. LeetCode's compiler has them, and GCC
//! before 14 does not. `templates/recursion.hpp` is the other side.

use crate::languages::edit::Edits;
use crate::languages::syntax::Syntax;

pub const HEADER: &str = include_str!("templates/recursion.hpp");

/// Marks each such lambda with the macros of [`HEADER`]. Returns whether there is one.
pub fn mark_lambdas(syntax: &Syntax, edits: &mut Edits) -> bool {
    let explicit_objects = syntax.search(|before, rest| {
        matches!(before, [.., "]", "("])
            && matches!(rest, ["this", "auto", ..] | ["this", "const", "auto", ..])
    });
    for this in &explicit_objects {
        let mut depth = 0;
        let mut before = syntax.tokens_in(0..this.start).iter().rev().skip(1);
        let captures = before.find(|token| {
            depth += i32::from(token.text == "]") - i32::from(token.text == "[");
            depth == 0
        });
        if let Some(captures) = captures {
            edits.insert(captures.start, " JUDGE_RECURSIVE ");
            edits.replace(this.span(), "JUDGE_THIS");
        }
    }
    !explicit_objects.is_empty()
}
