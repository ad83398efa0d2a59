//! Restores the exponents that a browser flattens: it copies 10⁵ as `105`, and 2³¹ as `231`.

use regex_lite::{Captures, Regex};

use super::StatedRule;
use crate::model::Signature;

/// The powers of two that bounds use. Others could as well be ordinary numbers, such as 250.
const BITS: [u32; 10] = [15, 16, 20, 28, 30, 31, 32, 53, 63, 64];

pub fn restore(rules: &mut [StatedRule], signature: Option<&Signature>) {
    let has_exponent = |rule: &StatedRule| {
        rule.text
            .replace("'^'", "")
            .contains(|it| "^²³⁴⁵⁶⁷⁸⁹¹".contains(it))
    };
    if rules.iter().any(has_exponent) {
        return;
    }
    let is_parameter =
        |name: &str| signature.is_some_and(|it| it.parameters.iter().any(|it| it.name == name));
    // Quoted text and numbers with a point or a comma are matched only to be left alone.
    let word = Regex::new(r#"'.'|"[^"]*"|\b\d+(?:\.\d+|,000)+|\b10-\d\b|\b\w+\b( ?- ?1\b)?"#)
        .expect("the pattern is valid");
    for rule in rules {
        let restored = word.replace_all(&rule.text, |found: &Captures| {
            let minus_one = found.get(1).map_or("", |it| it.as_str());
            let word = &found[0][..found[0].len() - minus_one.len()];
            let power = power(word, !minus_one.is_empty()).filter(|_| !is_parameter(word));
            power.unwrap_or(word.to_owned()) + minus_one
        });
        rule.text = restored.into_owned();
    }
}

fn power(word: &str, is_less_one: bool) -> Option<String> {
    let exponent = |base: &str| {
        let digits = word.strip_prefix(base).filter(|it| !it.starts_with('0'))?;
        digits.parse::<i32>().ok()
    };
    match (exponent("10"), exponent("2")) {
        (Some(power @ (-9..=-1 | 2..=18 | 100 | 1000)), _) => Some(format!("10^{power}")),
        (_, Some(power @ 1..=64)) if is_less_one || BITS.contains(&(power as u32)) => {
            Some(format!("2^{power}"))
        }
        _ if matches!(word, "n2" | "m2" | "n3") => Some(format!("{}^{}", &word[..1], &word[1..])),
        _ if matches!(word, "2n" | "2k" | "2m") => Some(format!("2^{}", &word[1..])),
        _ => None,
    }
}
