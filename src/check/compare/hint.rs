//! Why an output is nearly right: the first looser comparison that it would pass.

use std::io;

use super::TextPair;
use super::scan::Spaces;
use crate::model::{Comparison, Difference, Hint, Mode, Tolerance};

/// Comparing in any order takes memory for each line, so larger texts get no such hint.
const MAX_REORDERED_BYTES: u64 = 4 << 20;

/// `total_bytes` is the size of the answer and the output together.
pub fn find(
    comparison: &Comparison,
    texts: TextPair,
    difference: &Difference,
    total_bytes: u64,
) -> io::Result<Option<Hint>> {
    let (mut answer, mut output) = texts.open(Mode::Tokens)?;
    if output.skip(Spaces::ALL)?.is_none() && answer.skip(Spaces::ALL)?.is_some() {
        return Ok(Some(Hint::NoOutput));
    }
    for hint in [
        Hint::OnlyLayout,
        Hint::OnlyLetterCase,
        Hint::OnlyRounding,
        Hint::OnlyOrder,
    ] {
        let mut looser = *comparison;
        match hint {
            Hint::OnlyLayout => looser.mode = Mode::Tokens,
            Hint::OnlyLetterCase => looser.ignore_case = true,
            Hint::OnlyRounding if has_fraction(difference) => {
                looser.tolerance = Some(rounding_tolerance(comparison.tolerance));
            }
            Hint::OnlyOrder if total_bytes <= MAX_REORDERED_BYTES => looser.mode = Mode::AnyOrder,
            _ => {}
        }
        if looser != *comparison && texts.agree(&looser)? {
            return Ok(Some(hint));
        }
    }
    Ok(None)
}

/// Rounding can only explain a difference in a fraction: a nearby integer is simply wrong.
fn has_fraction(difference: &Difference) -> bool {
    let mut snippets = difference.expected.iter().chain(&difference.actual);
    snippets.any(|snippet| snippet.token.contains(['.', 'e', 'E']))
}

/// A tolerance wide enough for an output that was printed with too few digits.
fn rounding_tolerance(tolerance: Option<Tolerance>) -> Tolerance {
    let allowed = tolerance.map_or(0.0, |bounds| bounds.absolute.max(bounds.relative));
    Tolerance::either((allowed * 100.0).clamp(1e-4, 1e-2))
}
