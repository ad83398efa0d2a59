//! A described input: its variables, how they are written, and the rules that they keep.
//!
//! Every input is a tree of integer variables. A list is a variable too: its value is its length,
//! and the variables *within* it have one value for each of its items. So `words: string[]` is
//! three variables: `words.length`, within it `words[i].length`, and within that `words[i][j]`.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::Signature;

/// A position in [`Description::variables`].
pub type Id = usize;

#[derive(Debug, Clone, PartialEq)]
pub struct Description {
    /// In the order of the input, so a list comes before the variables within it.
    pub variables: Vec<Variable>,
    pub format: Format,
    pub rules: Vec<Rule>,
    /// The first variable of each [`Argument::Row`], and the line that fixes its length.
    pub row_lengths: Vec<(Id, Arc<Line>)>,
    /// The `?` lines: stated, but not checked.
    pub unchecked: Vec<Arc<Line>>,
    /// Further rules for the cases of a group, by the group's name.
    pub groups: Vec<(String, Vec<Rule>)>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Variable {
    /// As rules write it: `N`, `A_i`, `|S|`, `nums.length`, `edges[i][0]`.
    pub name: String,
    pub kind: Kind,
    /// The list that has one of these in each item. `None` if an input has just one.
    pub within: Option<Id>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Kind {
    /// 32 bits.
    Int,
    /// 64 bits. Every integer of a standard input is one.
    Long,
    /// The bits of a finite `f64`.
    Real,
    /// 0 or 1.
    Bool,
    /// A code point.
    Char,
    /// The length of an array, a string or a repeated block, or the number of a tree's nodes.
    Length,
    /// Which children a node has, for nodes in level order: 1 for left, plus 2 for right.
    Children,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Format {
    /// One [`Argument`] for each parameter. A design problem then has an array for each method, with
    /// a row for each of its calls: a number that orders it among all calls, and its arguments.
    Arguments(Signature, Vec<Argument>),
    Text(Vec<Part>),
}

/// Which variables hold an argument of a function.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Argument {
    Scalar(Id),
    /// An array or a linked list.
    Array {
        length: Id,
        item: Box<Argument>,
    },
    String {
        length: Id,
        letter: Id,
    },
    /// An array of a fixed length whose places have rules of their own: `[u, v, w]`. Each place is
    /// a variable, within the list that holds the row.
    Row(Vec<Argument>),
    /// A binary tree. In one that stands for an n-ary tree, the left child is the first child, and
    /// the right one is the next sibling.
    Tree {
        length: Id,
        value: Id,
        children: Id,
    },
}

/// A piece of standard input. Tokens of one line are written with a space between them.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Part {
    /// A token: an integer, a real number or one character.
    Scalar(Id),
    /// A token of at least one character. Where the shape gives its length, so does a rule.
    String {
        length: Id,
        letter: Id,
    },
    /// `body`, `count` times. `count` uses only what stands earlier in the input, and the
    /// positions of the lists around this one. No rule repeats that `length` equals it.
    Repeat {
        length: Id,
        count: Expr,
        body: Vec<Part>,
    },
    EndOfLine,
}

/// A line of `constraints`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Line {
    /// As written, without a leading `?`.
    pub text: String,
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// Its line in that file, or else in `constraints`, counted from 1.
    #[serde(skip)]
    pub number: usize,
}

/// One requirement. A line makes as many as it needs: `1 <= l, r <= n` makes four, and a
/// permutation makes two bounds, a length and [`Check::Distinct`]. Names that only stand for
/// something else, such as `n` in `n == nums.length`, are already replaced.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rule {
    pub line: Arc<Line>,
    /// The rule holds for each item of this list. With `None`, it holds once.
    pub each: Option<Id>,
    /// Only where this comparison is true: `for i != 0`.
    pub only_if: Option<(Expr, Relation, Expr)>,
    pub check: Check,
}

/// A check of several values takes all those below the rule's item: with `each: None`,
/// `Distinct` on `grid[i][j]` is about the whole grid, and with `each: grid` about each row.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Check {
    Compare(Expr, Relation, Expr),
    /// The value lies in one of these inclusive ranges: alphabets and choices.
    OneOf(Expr, Vec<(Expr, Expr)>),
    /// The string whose letters are in `letter` is one of `words`.
    OneOfWords {
        letter: Id,
        words: Vec<String>,
    },
    /// Parity and divisibility: `value` is `remainder` modulo `modulus`.
    Remainder {
        value: Expr,
        modulus: Expr,
        remainder: i64,
    },
    /// Each value stands in this relation to the next.
    Sorted(Id, Relation),
    /// No two items agree in all of these variables, whose lists are equally long. A
    /// [`Kind::Length`] stands for its whole string or array.
    Distinct(Vec<Id>),
    /// Each value of `part` is also one of `whole`. If `is_permutation`, just as often.
    Among {
        part: Id,
        whole: Id,
        is_permutation: bool,
    },
    /// The string does not start with `0`, unless that is all of it.
    NoLeadingZero {
        letter: Id,
    },
    Graph(Graph),
    /// Left descendants are smaller than a node and right ones larger, unless `allows_equal`.
    SearchTree {
        value: Id,
        children: Id,
        allows_equal: bool,
    },
}

/// The edges `(from, to)`, on the vertices `first..=last`. A line may make several of these.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Graph {
    pub from: Id,
    pub to: Id,
    pub first: Expr,
    pub last: Expr,
    pub property: GraphProperty,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum GraphProperty {
    /// Ignoring direction. The line also makes a rule for the number of edges.
    Tree,
    /// Ignoring direction.
    Connected,
    /// No two edges join the same two vertices, in either direction. Loops are a comparison.
    NoParallelEdges,
    /// No directed cycle.
    Acyclic,
    /// No cycle, ignoring direction.
    Forest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// An expression is evaluated at an item: one position for each list from the outermost down to
/// the rule's `each`. Constant parts are already folded.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Expr {
    Number(Number),
    /// A variable that lies within `d` lists, at the first `d` of the current positions. Its lists
    /// may be others than the rule's, as in `a[i] < b[i]`.
    Variable(Id),
    /// A variable at other positions, one for each list around it, counted from 0: `parent[0]`,
    /// `m[j][i]`. A rule says nothing where a position does not exist.
    At(Id, Vec<Expr>),
    /// The current position, from 0, in the list at this depth. The outermost has depth 0.
    Position(usize),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// The sum of `term` over the items of the list `over` that share the first `depth` of the
    /// current positions. With depth 0, that is all of them.
    Sum {
        over: Id,
        depth: usize,
        term: Box<Expr>,
    },
}

/// `-x` is `0 - x`, `|x|` is `max(x, 0 - x)`, and `floor(x)` is `x` floor-divided by 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Exact: `7 / 2` is 3.5.
    Divide,
    FloorDivide,
    /// Never negative.
    Modulo,
    Power,
    Min,
    Max,
}

/// Arithmetic stays in integers for as long as it is exact there.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Number {
    Integer(i128),
    #[serde(serialize_with = "as_text")]
    Real(f64),
}

/// JSON has no number for infinity.
fn as_text<S: Serializer>(real: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(real)
}

/// One input: for each variable, all its values in the order of the input. A variable within a
/// list has as many values as that list's lengths add up to.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Columns(pub Vec<Vec<i64>>);

/// The lists around `id`, from the outermost.
pub fn lists_around(variables: &[Variable], id: Id) -> Vec<Id> {
    let outwards = std::iter::successors(variables[id].within, |&list| variables[list].within);
    let mut lists: Vec<_> = outwards.collect();
    lists.reverse();
    lists
}

impl Relation {
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }

    /// The same relation with its sides swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Equal | Self::Unequal => self,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
        }
    }
}

impl Expr {
    pub fn integer(value: impl Into<i128>) -> Self {
        Self::Number(Number::Integer(value.into()))
    }

    /// Folds constants.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (left, right) {
            (Self::Number(left), Self::Number(right)) => Self::Number(operator.apply(left, right)),
            (left, right) => Self::Binary(operator, Box::new(left), Box::new(right)),
        }
    }

    /// Calls `visit` on this expression and on each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Number(_) | Self::Variable(_) | Self::Position(_) => {}
            Self::At(_, positions) => positions.iter().for_each(|it| it.walk(visit)),
            Self::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::Sum { term, .. } => term.walk(visit),
        }
    }
}

impl Operator {
    /// A division by zero gives NaN, which is in no relation to anything.
    pub fn apply(self, left: Number, right: Number) -> Number {
        if let (Number::Integer(left), Number::Integer(right)) = (left, right)
            && let Some(exact) = self.on_integers(left, right)
        {
            return Number::Integer(exact);
        }
        let (left, right) = (left.real(), right.real());
        Number::Real(match self {
            Self::Divide | Self::FloorDivide if right == 0.0 => f64::NAN,
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::FloorDivide => (left / right).floor(),
            Self::Modulo => left.rem_euclid(right),
            Self::Power => left.powf(right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        })
    }

    fn on_integers(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => (left.checked_rem(right)? == 0).then(|| left / right),
            Self::FloorDivide if right > 0 => Some(left.div_euclid(right)),
            Self::FloorDivide => left.checked_neg()?.checked_div_euclid(right.checked_neg()?),
            Self::Modulo => left.checked_rem_euclid(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        }
    }
}

impl Number {
    /// What a value of a column stands for.
    pub fn of(kind: Kind, stored: i64) -> Self {
        match kind {
            Kind::Real => Self::Real(f64::from_bits(stored as u64)),
            _ => Self::Integer(stored.into()),
        }
    }

    pub fn real(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Real(real) => real,
        }
    }

    pub fn is(self, relation: Relation, other: Self) -> bool {
        let order = match (self, other) {
            (Self::Integer(left), Self::Integer(right)) => Some(left.cmp(&right)),
            _ => self.real().partial_cmp(&other.real()),
        };
        order.is_some_and(|order| relation.holds(order))
    }
}
