//! Equality of tokens, under a tolerance and `ignore_case`.

use crate::model::Comparison;

/// Tokens are read in chunks of this many bytes. A token that fills a chunk is compared as text,
/// never as a number.
pub const CHUNK_SIZE: usize = 64 * 1024;

pub fn same(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> bool {
    if let Some(tolerance) = comparison.tolerance
        && let Some(expected) = number(expected)
        && let Some(actual) = number(actual)
    {
        return tolerance.admits(expected, actual);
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
