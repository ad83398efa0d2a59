//! Rewrites expressions to use integers only, so that every machine works out the same.

use crate::model::description::{Expr, Kind, Number, Operator, Relation, Variable};

/// A real variable is generated as a whole number of thousandths.
const STEPS: i64 = 1000;
/// Nested fractions grow exponentially when multiplied out. Past this, the value counts as unknown.
const LARGEST_EXPRESSION: usize = 400;

/// The integer that stands for a stored value while solving.
pub fn to_integer(kind: Kind, stored: i64) -> i64 {
    match kind {
        Kind::Real => (f64::from_bits(stored as u64) * STEPS as f64).round() as i64,
        _ => stored,
    }
}

pub fn to_stored(kind: Kind, integer: i64) -> i64 {
    match kind {
        Kind::Real => (integer as f64 / STEPS as f64).to_bits() as i64,
        _ => integer,
    }
}

/// The integer that stands for 1.
pub fn unit(kind: Kind) -> i64 {
    if kind == Kind::Real { STEPS } else { 1 }
}

pub type Comparison = (Expr, Relation, Expr);

/// The same comparison, multiplied out. A divisor that is no constant is taken to be positive.
pub fn comparison(
    variables: &[Variable],
    left: &Expr,
    relation: Relation,
    right: &Expr,
) -> Comparison {
    let (left, right, _) = Fraction::of(variables, left).beside(Fraction::of(variables, right));
    (left, relation, right)
}

/// `expr`, rounded down.
pub fn floor(variables: &[Variable], expr: &Expr) -> Expr {
    Fraction::of(variables, expr).floor()
}

struct Fraction {
    numerator: Expr,
    denominator: Expr,
}

impl Fraction {
    fn new(numerator: Expr, denominator: Expr) -> Self {
        match denominator {
            Expr::Number(Number::Integer(negative @ ..0)) => Self {
                numerator: product(numerator, Expr::integer(-1)),
                denominator: Expr::integer(negative.saturating_neg()),
            },
            _ => Self {
                numerator,
                denominator,
            },
        }
    }

    fn whole(numerator: Expr) -> Self {
        Self::new(numerator, Expr::integer(1))
    }

    fn of(variables: &[Variable], expr: &Expr) -> Self {
        match expr {
            Expr::Number(Number::Real(real)) => Self::decimal(*real),
            Expr::Number(_) | Expr::Position(_) => Self::whole(expr.clone()),
            Expr::Variable(id) => Self::new(expr.clone(), Expr::integer(unit(variables[*id].kind))),
            Expr::At(id, positions) => {
                let positions = positions.iter().map(|it| floor(variables, it));
                let unit = Expr::integer(unit(variables[*id].kind));
                Self::new(Expr::At(*id, positions.collect()), unit)
            }
            Expr::Sum { over, depth, term } => {
                let term = Self::of(variables, term);
                let sum = Expr::Sum {
                    over: *over,
                    depth: *depth,
                    term: Box::new(term.numerator),
                };
                Self::new(sum, term.denominator)
            }
            Expr::Binary(operator, left, right) => {
                let result = Self::of(variables, left).apply(*operator, Self::of(variables, right));
                let mut size = 0;
                result.numerator.walk(&mut |_| size += 1);
                result.denominator.walk(&mut |_| size += 1);
                match size > LARGEST_EXPRESSION {
                    true => Self::whole(Expr::Number(Number::Real(f64::NAN))),
                    false => result,
                }
            }
        }
    }

    /// To nine places.
    fn decimal(real: f64) -> Self {
        let mut denominator = 1;
        while denominator < 1_000_000_000 && (real * f64::from(denominator)).fract() != 0.0 {
            denominator *= 10;
        }
        let numerator = (real * f64::from(denominator)).round() as i128;
        Self::new(Expr::integer(numerator), Expr::integer(denominator))
    }

    fn apply(self, operator: Operator, right: Self) -> Self {
        match operator {
            Operator::Multiply => Self::new(
                product(self.numerator, right.numerator),
                product(self.denominator, right.denominator),
            ),
            Operator::Divide => Self::new(
                product(self.numerator, right.denominator),
                product(self.denominator, right.numerator),
            ),
            Operator::FloorDivide => Self::whole(self.apply(Operator::Divide, right).floor()),
            Operator::Power => {
                let exponent = right.floor();
                let raised = |base| match base == Expr::integer(1) {
                    true => base,
                    false => Expr::binary(operator, base, exponent.clone()),
                };
                Self::new(raised(self.numerator), raised(self.denominator))
            }
            Operator::Add
            | Operator::Subtract
            | Operator::Modulo
            | Operator::Min
            | Operator::Max => {
                let (left, right, denominator) = self.beside(right);
                Self::new(Expr::binary(operator, left, right), denominator)
            }
        }
    }

    /// Both numerators over a common denominator, and that denominator.
    fn beside(self, other: Self) -> (Expr, Expr, Expr) {
        if self.denominator == other.denominator {
            return (self.numerator, other.numerator, self.denominator);
        }
        (
            product(self.numerator, other.denominator.clone()),
            product(other.numerator, self.denominator.clone()),
            product(self.denominator, other.denominator),
        )
    }

    fn floor(self) -> Expr {
        match self.denominator == Expr::integer(1) {
            true => self.numerator,
            false => Expr::binary(Operator::FloorDivide, self.numerator, self.denominator),
        }
    }
}

pub fn product(left: Expr, right: Expr) -> Expr {
    match (left == Expr::integer(1), right == Expr::integer(1)) {
        (true, _) => right,
        (_, true) => left,
        _ => Expr::binary(Operator::Multiply, left, right),
    }
}
