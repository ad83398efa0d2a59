//! Why an output is nearly right: the first looser comparison that it would pass.

use std::io;

use super::Texts;
use super::scan::Spaces;
use crate::model::{Comparison, Difference, Hint, Mode, Tolerance};

/// Trying the lines in any order takes memory for each, so it is done only up to this many bytes.
const LONGEST_REORDERED: u64 = 4 << 20;

/// `length` is that of both texts together.
pub fn find(
    comparison: &Comparison,
    texts: Texts,
    difference: &Difference,
    length: u64,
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
                looser.tolerance = Some(rounding(comparison.tolerance));
            }
            Hint::OnlyOrder if length <= LONGEST_REORDERED => looser.mode = Mode::AnyOrder,
            _ => {}
        }
        if looser != *comparison && texts.agree(&looser)? {
            return Ok(Some(hint));
        }
    }
    Ok(None)
}

/// Whole numbers that are close are not rounded: they are wrong.
fn has_fraction(difference: &Difference) -> bool {
    let mut snippets = difference.expected.iter().chain(&difference.actual);
    snippets.any(|snippet| snippet.token.contains(['.', 'e', 'E']))
}

/// The error that printing too few digits would explain.
fn rounding(tolerance: Option<Tolerance>) -> Tolerance {
    let allowed = tolerance.map_or(0.0, |bounds| bounds.absolute.max(bounds.relative));
    Tolerance::either((allowed * 100.0).clamp(1e-4, 1e-2))
}
