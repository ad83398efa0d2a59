//! Byte searches that examine a word or a block at a time.

use crate::model::Mode;

/// A set of white-space bytes.
#[derive(Clone, Copy)]
pub struct Spaces(u64);

impl Spaces {
    /// White space within a line.
    pub const BLANKS: Self = Self(1 << b' ' | 1 << b'\t' | 1 << b'\r' | 1 << 0x0B | 1 << 0x0C);
    pub const ALL: Self = Self(Self::BLANKS.0 | 1 << b'\n');

    /// The white space that `mode` treats as a separator and does not compare.
    pub fn ignored_by(mode: Mode) -> Self {
        match mode {
            Mode::Tokens => Self::ALL,
            Mode::Lines | Mode::AnyOrder => Self::BLANKS,
            Mode::Exact | Mode::Spacing => Self(0),
        }
    }

    pub fn contains(self, byte: u8) -> bool {
        byte <= b' ' && self.0 >> byte & 1 == 1
    }

    /// The number of bytes from this set at the start of `bytes`.
    pub fn leading(self, bytes: &[u8]) -> usize {
        let end = bytes.iter().position(|&byte| !self.contains(byte));
        end.unwrap_or(bytes.len())
    }
}

pub fn is_space(byte: u8) -> bool {
    Spaces::ALL.contains(byte)
}

/// The position of the first white space, which ends the token that `bytes` starts with.
pub fn find_space(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let mut at = 0;
    while let Some(word) = word_at(bytes, at) {
        // The lowest bit set here is the top bit of the first byte that is under `!`.
        let low = word.wrapping_sub(ONES * u64::from(b'!')) & !word & (ONES << 7);
        if low == 0 {
            at += 8;
            continue;
        }
        at += low.trailing_zeros() as usize / 8;
        if is_space(bytes[at]) {
            return Some(at);
        }
        at += 1;
    }
    (at..bytes.len()).find(|&at| is_space(bytes[at]))
}

/// The length of the common prefix of two texts.
#[inline]
pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    // Outputs that differ at all tend to differ on every line, so words are tried before blocks.
    const WORDWISE_BYTES: usize = 64;
    let mut at = 0;
    while let (Some(left_word), Some(right_word)) = (word_at(left, at), word_at(right, at)) {
        if left_word != right_word {
            return at + (left_word ^ right_word).trailing_zeros() as usize / 8;
        }
        at += 8;
        if at == WORDWISE_BYTES {
            at += common_prefix_in_blocks(&left[at..], &right[at..]);
        }
    }
    let rest = left[at..].iter().zip(&right[at..]);
    at + rest.take_while(|(left, right)| left == right).count()
}

/// The length of the common prefix, rounded down to whole blocks so that the vectorised `memcmp`
/// does the work.
fn common_prefix_in_blocks(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 512;
    let blocks = left.chunks_exact(BLOCK).zip(right.chunks_exact(BLOCK));
    blocks.take_while(|(left, right)| left == right).count() * BLOCK
}

fn word_at(bytes: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}
