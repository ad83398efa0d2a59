//! What kind of input a seed asks for.

use crate::inputs::random::{Random, Range};

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub sizes: Sizes,
    pub sub_cases: SubCases,
    /// `None` gives each variable one of its own.
    pub values: Option<Distribution>,
    /// `None` gives each list one of its own.
    pub order: Option<Order>,
    pub tree: TreeShape,
}

/// How an input with several sizes shares out its size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sizes {
    /// Each in turn is as large as it can be.
    Largest,
    /// All are large, as in a square grid under `n * m <= 10^5`.
    Balanced,
    /// The first is as large as it can be, and the others are random.
    First,
    /// Any one is as large as it can be, and the others are random.
    Any,
    /// The last is as large as it can be, and the others as small.
    Last,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SubCases {
    One,
    /// As many as there can be, of equal sizes.
    Many,
    /// Many, of which the first are as large as they can be.
    Uneven,
    /// A few, of random sizes.
    Some,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Distribution {
    Uniform,
    Lowest,
    Highest,
    /// One random value throughout.
    Equal,
    /// The same, but for one item.
    AlmostEqual,
    /// Three random values.
    Few,
    /// -1, 0 and 1, or the two values nearest to those.
    Tiny,
    /// About as many values as the size, around zero.
    Small,
    NearLowest,
    NearHighest,
    /// At either end, or next to zero.
    Extremes,
    /// Each number of binary digits is equally likely.
    Magnitudes,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Shuffled,
    Ascending,
    Descending,
    /// A palindrome.
    Mirrored,
    /// The first two or three values, over and over.
    Periodic,
}

impl Order {
    pub const MIXED: [Self; 6] = [
        Self::Shuffled,
        Self::Shuffled,
        Self::Ascending,
        Self::Descending,
        Self::Mirrored,
        Self::Periodic,
    ];
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TreeShape {
    Random,
    Path,
    Star,
    /// Each parent is one of the last few vertices.
    Deep,
    Binary,
}

impl Style {
    /// As large as asked, and otherwise unremarkable.
    pub const PLAIN: Self = Self::of_seed(1);
    pub const ROWS: u64 = 16;
    /// The plain row, and those that leave the sizes and the values to chance.
    pub const ORDINARY_ROWS: [u64; 4] = [1, 12, 14, 15];

    /// Any sixteen seeds in a row give every row of this table.
    pub const fn of_seed(seed: u64) -> Self {
        use Distribution::*;
        use Order::*;
        use Sizes::*;
        use SubCases::{Many, One, Uneven};
        use TreeShape::*;
        let some = SubCases::Some;
        let (sizes, sub_cases, values, order, tree) = match seed % Self::ROWS {
            1 => (Largest, One, Some(Uniform), Some(Shuffled), Random),
            2 => (Largest, One, Some(Highest), Some(Ascending), Path),
            3 => (First, Many, Some(Small), Some(Shuffled), Random),
            4 => (Balanced, One, Some(Lowest), Some(Descending), Star),
            5 => (First, some, Some(Tiny), Some(Shuffled), Deep),
            6 => (Largest, One, Some(Uniform), Some(Ascending), Binary),
            7 => (Balanced, some, Some(Extremes), Some(Shuffled), Random),
            8 => (First, One, Some(Uniform), Some(Descending), Path),
            9 => (First, Uneven, None, None, Star),
            10 => (Balanced, One, Some(Equal), Some(Shuffled), Deep),
            11 => (Balanced, Many, Some(NearHighest), Some(Shuffled), Path),
            12 => (Any, some, Some(Small), Some(Shuffled), Random),
            13 => (Last, One, None, None, Random),
            14 => (Any, some, None, None, Deep),
            15 => (Any, One, Some(Few), Some(Shuffled), Binary),
            _ => (First, some, None, Some(Shuffled), Random),
        };
        Self {
            sizes,
            sub_cases,
            values,
            order,
            tree,
        }
    }
}

impl Distribution {
    pub const ALL: [Self; 12] = [
        Self::Uniform,
        Self::Lowest,
        Self::Highest,
        Self::Equal,
        Self::AlmostEqual,
        Self::Few,
        Self::Tiny,
        Self::Small,
        Self::NearLowest,
        Self::NearHighest,
        Self::Extremes,
        Self::Magnitudes,
    ];

    /// The part of `range` that it draws from, widened to hold `least` values. `zero` is the value
    /// that stands for 0.
    pub fn window(self, (low, high): Range, zero: i64, size: i64, least: i64) -> Range {
        let (centre, radius) = match self {
            Self::Lowest => (low, 0),
            Self::Highest => (high, 0),
            Self::NearLowest => (low, 2),
            Self::NearHighest => (high, 2),
            Self::Tiny => (zero.clamp(low, high), 1),
            Self::Small => (zero.clamp(low, high), size.saturating_add(2)),
            _ => return (low, high),
        };
        let start = centre.saturating_sub(radius.max(least / 2)).max(low);
        let end = centre
            .saturating_add(radius)
            .max(start.saturating_add(least - 1))
            .min(high);
        (start.min(end.saturating_sub(least - 1)).max(low), end)
    }
}

/// Draws the values of one list.
pub struct Sampler {
    pub distribution: Distribution,
    pub zero: i64,
    pub size: i64,
    /// The values of the distributions that repeat a few.
    pub palette: [i64; 3],
    /// The index of the one value that differs from the others.
    pub exception: usize,
}

impl Sampler {
    pub fn draw(&self, random: &mut Random, (low, high): Range, index: usize) -> i64 {
        let zero = self.zero.clamp(low, high);
        let value = match self.distribution {
            Distribution::AlmostEqual if index == self.exception => self.palette[1],
            Distribution::Equal | Distribution::AlmostEqual => self.palette[0],
            Distribution::Few => random.pick(&self.palette),
            Distribution::Extremes => {
                let ends = [low, low, high, high, zero];
                random
                    .pick(&ends)
                    .saturating_add(random.pick(&[-1, 0, 0, 1]))
            }
            Distribution::Magnitudes => {
                let is_negative = zero == high || zero > low && random.one_in(2);
                let end = if is_negative { low } else { high };
                let distance = random.magnitude(end.abs_diff(zero)) as i64;
                zero.saturating_add(if is_negative { -distance } else { distance })
            }
            other => random.within(other.window((low, high), zero, self.size, 1)),
        };
        value.clamp(low, high)
    }
}
