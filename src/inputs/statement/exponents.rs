//! Restores the exponents that a browser flattens: it copies 10⁵ as `105`, and 2³¹ as `231`.

use regex_lite::Captures;

use super::{StatedRule, pattern};
use crate::model::Signature;

/// The powers of two that bounds use. Others could as well be ordinary numbers, such as 250.
const BITS: [i32; 12] = [10, 14, 15, 16, 20, 28, 30, 31, 32, 53, 63, 64];

/// The limits of machine integers, which no statement has as plain numbers.
const WORD_SIZES: [&str; 4] = ["2^31", "2^32", "2^63", "2^64"];

/// A number that may well be a plain one, such as 216, is taken for the power, which rejects no
/// valid case. The rule as it was pasted follows as a `?` line, so that findings quote it.
pub fn restore(rules: &mut Vec<StatedRule>, signature: Option<&Signature>) {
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
    for rule in std::mem::take(rules) {
        let (text, mut doubt) = (&rule.text, None);
        let restored = word.replace_all(text, |found: &Captures| {
            let (word, span) = (&found[0], found.get(0).map_or(0..0, |it| it.range()));
            let (before, after) = (&text[..span.start], &text[span.end..]);
            let is_known = is_parameter(word.split(['+', '-']).next().unwrap_or(word));
            let restored = restored(word, before, after)
                .filter(|_| !(is_known || has_product && word == "2n"))
                .unwrap_or(word.to_owned());
            if is_guess(&restored, before, after) {
                doubt = Some(format!(
                    "{word} may be {restored}, as above, or a plain {word}: keep the line that is right"
                ));
            }
            restored
        });
        rules.push(StatedRule {
            text: restored.into_owned(),
            doubt: rule.doubt.clone(),
        });
        if doubt.is_some() && rule.doubt.is_none() {
            rules.push(StatedRule { doubt, ..rule });
        }
    }
}

/// Whether `restored` is a power of two that nothing around it confirms.
fn is_guess(restored: &str, before: &str, after: &str) -> bool {
    let power = restored.strip_prefix("2^").and_then(|it| it.parse().ok());
    power.is_some_and(|power: i32| {
        !(WORD_SIZES.contains(&restored)
            || is_less_one(after)
            || is_strict(before) && BITS.contains(&power))
    })
}

fn is_less_one(after: &str) -> bool {
    after.replace(' ', "").starts_with("-1")
}

fn is_strict(before: &str) -> bool {
    before.trim_end().ends_with('<')
}

fn restored(word: &str, before: &str, after: &str) -> Option<String> {
    let exponent = |base: &str| {
        let digits = word.strip_prefix(base).filter(|it| !it.starts_with('0'))?;
        digits.parse::<i32>().ok()
    };
    // A range of bits ends just short of its power.
    let is_excluded = is_less_one(after) || is_strict(before) && (word.len() == 3 || word > "26");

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
