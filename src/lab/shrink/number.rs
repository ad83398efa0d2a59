//! A number or a letter that shrinking moves towards its simplest value.

use crate::inputs::Range;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number {
    pub value: i64,
    /// The value that shrinking moves towards.
    pub simplest: i64,
    pub range: Range,
}

impl Number {
    pub fn fixed(value: i64) -> Self {
        Self::towards(value, value, (value, value))
    }

    pub fn towards(value: i64, simplest: i64, range: Range) -> Self {
        Self {
            value,
            simplest,
            range,
        }
    }

    /// A character that stays in its class: lower case, upper case or digit.
    pub fn letter(letter: char) -> Self {
        let kinds = ['a'..='z', 'A'..='Z', '0'..='9'];
        let kind = kinds.iter().find(|kind| kind.contains(&letter));
        let (low, high) = kind.map_or((letter, letter), |kind| (*kind.start(), *kind.end()));
        Self::towards(letter as i64, low as i64, (low as i64, high as i64))
    }

    pub fn distance(&self) -> u64 {
        self.value.abs_diff(self.simplest)
    }

    /// Moves the value to `distance` from the simplest, on the same side and within its range.
    pub fn set_distance(&mut self, distance: u64) {
        self.value = match self.value < self.simplest {
            true => (self.simplest.saturating_sub_unsigned(distance)).max(self.range.0),
            false => (self.simplest.saturating_add_unsigned(distance)).min(self.range.1),
        };
    }
}
