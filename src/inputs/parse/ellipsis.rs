//! Rewrites a sequence that a rule spells out, `A_1 < A_2 < ... < A_N`, in terms of its item.

use super::tokens::{Class, Token, matched, split};

/// `A_1, ..., A_N` becomes `A_i`, and `A_1 + ... + A_N` its sum. With a relation between the
/// items, the line also gains `A_i < A_{i+1}`. The sequence is taken to be the whole list.
pub fn rewrite(mut tokens: Vec<Token>) -> Vec<Token> {
    let mut from = 1;
    while let Some(dots) = (from..tokens.len()).find(|&at| tokens[at].is("...")) {
        from = dots + 1;
        let joint = tokens[dots - 1].text.clone();
        let is_joint = |at: usize| tokens.get(at).is_some_and(|it| it.text == joint);
        let Some((name, mut end)) = item(&tokens, dots + 2).filter(|_| is_joint(dots + 1)) else {
            continue;
        };
        while let Some((_, later)) =
            item(&tokens, end + 1).filter(|it| is_joint(end) && it.0 == name)
        {
            end = later;
        }
        let mut start = dots;
        while let Some(earlier) = (0..start)
            .find(|&at| is_joint(start - 1) && item(&tokens, at) == Some((name.clone(), start - 1)))
        {
            start = earlier;
        }
        let (replacement, order) = match joint.as_str() {
            _ if start == dots => continue,
            "," => (format!(" {name}_i"), String::new()),
            "+" => (format!(" sum({name}_i)"), String::new()),
            "<" | "<=" | ">" | ">=" => (
                format!(" {name}_i"),
                format!("; {name}_i {joint} {name}_{{i+1}}"),
            ),
            _ => continue,
        };
        tokens.splice(start..end, split(&replacement));
        tokens.pop_if(|last| last.is("."));
        tokens.extend(split(&order));
        from = start + 1;
    }
    tokens
}

/// The name of the item with one subscript at `at`, and where it ends.
fn item(tokens: &[Token], at: usize) -> Option<(String, usize)> {
    let word = &tokens.get(at).filter(|it| it.class == Class::Word)?.text;
    if let Some((name, _)) = word.rsplit_once('_') {
        return Some((name.to_owned(), at + 1));
    }
    matched(&tokens[at + 1..], "_ {")?;
    let end = (at..tokens.len()).find(|&end| tokens[end].is("}|,"))?;
    tokens[end].is("}").then(|| (word.clone(), end + 1))
}
