mod examples;
mod properties;

use std::io::{self, BufRead, BufReader};

use crate::model::{Comparison, Difference, Mode, Tolerance};

const MODES: [Mode; 5] = [
    Mode::Lines,
    Mode::Tokens,
    Mode::Exact,
    Mode::AnyOrder,
    Mode::Spacing,
];

fn with_mode(mode: Mode) -> Comparison {
    Comparison {
        mode,
        ..Comparison::default()
    }
}

fn with_tolerance(bound: f64, mode: Mode) -> Comparison {
    Comparison {
        tolerance: Some(Tolerance::either(bound)),
        ..with_mode(mode)
    }
}

fn difference(
    comparison: Comparison,
    answer: impl AsRef<[u8]>,
    output: impl AsRef<[u8]>,
) -> Option<Difference> {
    buffered(comparison, (answer.as_ref(), 4096), (output.as_ref(), 4096))
}

/// Compares two texts, each read through a buffer of the size beside it.
fn buffered(
    comparison: Comparison,
    answer: (&[u8], usize),
    output: (&[u8], usize),
) -> Option<Difference> {
    fn open((text, size): (&[u8], usize)) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(Box::new(BufReader::with_capacity(size, text)))
    }
    super::compare(&comparison, &|| open(answer), &|| open(output))
        .unwrap()
        .difference()
        .cloned()
}
