//! Interval arithmetic on integers.

use crate::model::description::{Operator, Relation};

/// Stands for no bound. It is far from every stored value, and from overflow.
pub const INFINITE: i128 = 1 << 120;

/// The integers from `low` to `high`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self {
        low: -INFINITE,
        high: INFINITE,
    };

    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Self {
        Self {
            low: low.into().clamp(-INFINITE, INFINITE),
            high: high.into().clamp(-INFINITE, INFINITE),
        }
    }

    pub fn point(value: impl Into<i128> + Copy) -> Self {
        Self::new(value, value)
    }

    pub fn at_least(low: impl Into<i128>) -> Self {
        Self::new(low, INFINITE)
    }

    pub fn at_most(high: impl Into<i128>) -> Self {
        Self::new(-INFINITE, high)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Its only value, if it has just one.
    pub fn value(self) -> Option<i128> {
        (self.low == self.high && self.low.abs() < INFINITE).then_some(self.low)
    }

    pub fn count(self) -> i128 {
        (self.high - self.low + 1).max(0)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
        }
    }

    /// The smallest interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    /// The part of this interval that can stand in `relation` to some value of `other`.
    pub fn such_that(self, relation: Relation, other: Self) -> Self {
        self.intersect(match relation {
            Relation::Less => Self::at_most(add(other.high, -1)),
            Relation::AtMost => Self::at_most(other.high),
            Relation::Equal => other,
            Relation::AtLeast => Self::at_least(other.low),
            Relation::Greater => Self::at_least(add(other.low, 1)),
            Relation::Unequal => Self {
                low: self.low + i128::from(other.value() == Some(self.low)),
                high: self.high - i128::from(other.value() == Some(self.high)),
            },
        })
    }

    /// Whether all of its values stand in `relation` to all of those of `other`.
    pub fn is_always(self, relation: Relation, other: Self) -> bool {
        match relation {
            Relation::Less => self.high < other.low,
            Relation::AtMost => self.high <= other.low,
            Relation::Equal => self.value().is_some() && self == other,
            Relation::Unequal => self.intersect(other).is_empty(),
            Relation::AtLeast | Relation::Greater => other.is_always(relation.flipped(), self),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(add(self.low, other.low), add(self.high, other.high))
    }

    pub fn minus(self, other: Self) -> Self {
        Self::new(add(self.low, -other.high), add(self.high, -other.low))
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// Holds every integer that gives a value of this interval when it is multiplied by a real
    /// number within `factor`.
    pub fn over(self, mut factor: Self) -> Self {
        if self.low > 0 || self.high < 0 {
            factor = factor.such_that(Relation::Unequal, Self::point(0));
        }
        if factor.is_empty() || factor.low <= 0 && factor.high >= 0 {
            return Self::ALL;
        }
        let round_up = |product: i128, factor| -floor_divide(-product, factor);
        Self {
            low: self.corners(factor, round_up).low,
            high: self.corners(factor, floor_divide).high,
        }
    }

    /// Holds every result of `operator` on a value of this interval and one of `right`.
    pub fn apply(self, operator: Operator, right: Self) -> Self {
        match operator {
            Operator::Add => self.plus(right),
            Operator::Subtract => self.minus(right),
            Operator::Multiply => self.times(right),
            Operator::Min => self.corners(right, i128::min),
            Operator::Max => self.corners(right, i128::max),
            Operator::FloorDivide if right.low > 0 || right.high < 0 => {
                self.corners(right, floor_divide)
            }
            Operator::Modulo => match (self.value(), right.value()) {
                (Some(value), Some(modulus @ 1..)) => Self::point(value.rem_euclid(modulus)),
                _ => Self::new(0, add(right.high.max(-right.low), -1).max(0)),
            },
            Operator::Power if right.low >= 0 => self.power(right),
            Operator::Power | Operator::Divide | Operator::FloorDivide => Self::ALL,
        }
    }

    /// Where the left operand must lie for `operator` to give a value of `result`.
    pub fn left_operand(self, operator: Operator, right: Self, result: Self) -> Self {
        self.intersect(match operator {
            Operator::Add => result.minus(right),
            Operator::Subtract => result.plus(right),
            Operator::Multiply => result.over(right),
            Operator::Min if right.low > result.high => result,
            Operator::Min => Self::at_least(result.low),
            Operator::Max if right.high < result.low => result,
            Operator::Max => Self::at_most(result.high),
            Operator::FloorDivide if right.low > 0 => {
                (result.times(right)).plus(Self::new(0, add(right.high, -1)))
            }
            Operator::Modulo => match (right.value(), result.value()) {
                (Some(modulus @ 1..), Some(remainder)) => Self::new(
                    add(self.low, (remainder - self.low).rem_euclid(modulus)),
                    add(self.high, -(self.high - remainder).rem_euclid(modulus)),
                ),
                _ => Self::ALL,
            },
            Operator::Power | Operator::Divide | Operator::FloorDivide => Self::ALL,
        })
    }

    /// The same for the right operand.
    pub fn right_operand(self, operator: Operator, left: Self, result: Self) -> Self {
        match operator {
            Operator::Add | Operator::Multiply | Operator::Min | Operator::Max => {
                self.left_operand(operator, left, result)
            }
            Operator::Subtract => self.intersect(left.minus(result)),
            Operator::Modulo => self.such_that(Relation::Unequal, Self::point(0)),
            Operator::Power | Operator::Divide | Operator::FloorDivide => self,
        }
    }

    fn power(self, exponent: Self) -> Self {
        let raise = |base: i128, exponent: i128| base.saturating_pow(exponent.min(128) as u32);
        if self.low >= 0 || self.value().and(exponent.value()).is_some() {
            return self.corners(exponent, raise);
        }
        let most = raise(self.high.max(-self.low), exponent.high);
        Self::new(-most, most)
    }

    /// For an operation that is monotonic in each operand.
    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let [a, b] = [other.low, other.high].map(|right| operation(self.low, right));
        let [c, d] = [other.low, other.high].map(|right| operation(self.high, right));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}

fn add(left: i128, right: i128) -> i128 {
    match (left.abs() >= INFINITE, right.abs() >= INFINITE) {
        (true, false) => left,
        (false, true) => right,
        _ => left + right,
    }
}

fn floor_divide(dividend: i128, divisor: i128) -> i128 {
    match dividend.abs() >= INFINITE {
        true => dividend * divisor.signum(),
        false => (dividend * divisor.signum()).div_euclid(divisor.abs()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Operator::*;
    use super::*;
    use crate::model::description::Number;

    proptest! {
        #![proptest_config(crate::model::seeded(500))]

        #[test]
        fn no_solution_is_ruled_out(
            values in [-9..9i128, -9..9i128],
            margins in prop::array::uniform6(0..4i128),
        ) {
            let [left, right] = values;
            let around = |value, at: usize| Interval::new(value - margins[at], value + margins[at + 1]);
            let holds = |interval: Interval, value| (interval.low..=interval.high).contains(&value);
            let (lefts, rights) = (around(left, 0), around(right, 2));
            for operator in [Add, Subtract, Multiply, FloorDivide, Modulo, Power, Min, Max] {
                let exact = operator.apply(Number::Integer(left), Number::Integer(right));
                let Number::Integer(result) = exact else { continue };
                let results = around(result, 4);
                prop_assert!(holds(lefts.apply(operator, rights), result), "{operator:?}");
                prop_assert!(holds(lefts.left_operand(operator, rights, results), left));
                prop_assert!(holds(rights.right_operand(operator, lefts, results), right));
            }
        }
    }
}
