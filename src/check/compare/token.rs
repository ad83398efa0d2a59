//! Equality of tokens, under a tolerance and `ignore_case`.

use crate::model::Comparison;

/// Tokens are read in chunks of this many bytes. A token that fills a chunk is compared as text,
/// never as a number.
pub const CHUNK_SIZE: usize = 64 * 1024;

pub fn same(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> bool {
    if let Some(tolerance) = comparison.tolerance
        && let Some(expected_value) = number(expected)
        && let Some(actual_value) = number(actual)
    {
        let demanded = demanded_integer(comparison, expected);
        return tolerance.admits(expected_value, actual_value)
            && demanded.is_none_or(|demanded| {
                offered_integer(comparison, actual).is_none_or(|offered| offered == demanded)
            });
    }
    same_text(comparison, expected, actual)
}

pub fn same_text(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> bool {
    expected == actual || comparison.ignore_case && expected.eq_ignore_ascii_case(actual)
}

/// The value of a decimal number such as `-1`, `.5`, `2.` or `+3e-7`. Whatever a double cannot
/// hold is not a number: `nan`, `inf`, `1e999`.
pub fn number(token: &[u8]) -> Option<f64> {
    if token.len() >= CHUNK_SIZE {
        return None;
    }
    let value: f64 = fast_float2::parse(token).ok()?;
    value.is_finite().then_some(value)
}

/// A number's digits, without a plus sign or zeros that change nothing. Unlike a double, they tell
/// any two integers apart.
#[derive(PartialEq, Eq, Hash)]
pub struct Digits<'a> {
    is_negative: bool,
    magnitude: &'a [u8],
}

impl<'a> Digits<'a> {
    fn of(number: &'a [u8]) -> Self {
        let start = number.iter().position(|byte| !b"+-0".contains(byte));
        let mut magnitude = &number[start.unwrap_or(number.len())..];
        if let Some(point) = memchr::memchr(b'.', magnitude)
            && magnitude[point + 1..].iter().all(|&digit| digit == b'0')
        {
            magnitude = &magnitude[..point];
        }
        Self {
            is_negative: number.starts_with(b"-") && !magnitude.is_empty(),
            magnitude,
        }
    }
}

/// The integer that a number of the answer demands, if the tolerance is not to cover it.
pub fn demanded_integer<'a>(comparison: &Comparison, number: &'a [u8]) -> Option<Digits<'a>> {
    (comparison.exact_integers != Some(false) && is_integer(number)).then(|| Digits::of(number))
}

/// What a number of the output offers against such a demand. While `exact_integers` is left open,
/// only integers are held to it.
pub fn offered_integer<'a>(comparison: &Comparison, number: &'a [u8]) -> Option<Digits<'a>> {
    let digits = Digits::of(number);
    (comparison.exact_integers == Some(true) || is_integer(digits.magnitude)).then_some(digits)
}

fn is_integer(number: &[u8]) -> bool {
    !number.iter().any(|byte| b".eE".contains(byte))
}
