//! Restores the exponents that a browser flattens: it copies 10⁵ as `105`, and 2³¹ as `231`.

use regex_lite::Captures;

use super::{StatedRule, pattern};
use crate::model::Signature;

/// The powers of two that bounds use. Others could as well be ordinary numbers, such as 250.
const BITS: [i32; 12] = [10, 14, 15, 16, 20, 28, 30, 31, 32, 53, 63, 64];

pub fn restore(rules: &mut [StatedRule], signature: Option<&Signature>) {
    let has_exponent = |rule: &StatedRule| {
        rule.text
            .replace("'^'", "")
            .contains(|it| "^¹²³⁴⁵⁶⁷⁸⁹".contains(it))
    };
    if rules.iter().any(has_exponent) {
        return;
    }
    let is_parameter =
        |name: &str| signature.is_some_and(|it| it.parameters.iter().any(|it| it.name == name));
    // Quoted text and numbers with a point or a comma are matched only to be left alone.
    let word = pattern(r#"'.'|"[^"]*"|\b\d+(?:\.\d+|,000)+|\b10-\d\b|\b\w+i[+-]1\b|\w+"#);
    // Where an equation has `2n`, it is a product in every rule.
    let has_product = rules
        .iter()
        .any(|it| it.text.contains("==") && it.text.contains("2n"));
    for rule in rules {
        let text = &rule.text;
        let restored = word.replace_all(text, |found: &Captures| {
            let (word, span) = (&found[0], found.get(0).map_or(0..0, |it| it.range()));
            let is_known = is_parameter(word.split(['+', '-']).next().unwrap_or(word));
            let restored = restored(word, &text[..span.start], &text[span.end..]);
            restored
                .filter(|_| !(is_known || has_product && word == "2n"))
                .unwrap_or(word.to_owned())
        });
        rule.text = restored.into_owned();
    }
}

fn restored(word: &str, before: &str, after: &str) -> Option<String> {
    let exponent = |base: &str| {
        let digits = word.strip_prefix(base).filter(|it| !it.starts_with('0'))?;
        digits.parse::<i32>().ok()
    };
    // A range of bits ends just short of its power.
    let is_excluded = after.replace(' ', "").starts_with("-1")
        || before.trim_end().ends_with('<') && (word.len() == 3 || word > "26");

    match (exponent("10"), exponent("2"), word) {
        (Some(power @ (-9..=-1 | 2..=18 | 22 | 100 | 1000)), ..) => Some(format!("10^{power}")),
        (_, Some(power @ 1..=64), _) if is_excluded && power != 56 || BITS.contains(&power) => {
            Some(format!("2^{power}"))
        }
        (.., "n2" | "m2" | "n3") => Some(format!("{}^{}", &word[..1], &word[1..])),
        (.., "2n" | "2k" | "2m") => Some(format!("2^{}", &word[1..])),
        // Subscripts are flattened too: `starti+1`.
        _ => {
            let (name, step) = word
                .split_once("i+")
                .map(|it| (it.0, '+'))
                .or(word.split_once("i-").map(|it| (it.0, '-')))?;
            Some(format!("{name}_{{i{step}1}}"))
        }
    }
}
