//! Random arguments for a signature, within a problem's `[bounds]`.

use super::random::{Random, Range};
use crate::model::{Error, Result, Signature, Type};
use crate::notation::Value;

/// A random `double` has three decimals.
pub const DOUBLE_STEPS: i64 = 1000;
const LENGTHS: Range = (1, 1000);
/// Of a string that is one of many.
const WORD_LENGTHS: Range = (1, 10);
/// Nested arrays together may hold this many items, however small the size.
const LEAST_ROOM: i64 = 10_000;
const MOST_ITEMS: f64 = 5e7;

/// A signature with the ranges that its problem states.
#[derive(Clone, Copy)]
pub struct Domain<'a> {
    pub signature: &'a Signature,
    pub bounds: &'a [(String, Range)],
    /// How far from zero a whole number that sets the size may be, as far as its bounds allow.
    pub cap: Option<u64>,
}

/// What inputs are for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aim {
    /// Within bounds, at most as long as the size, and rich in ties and extremes.
    Break,
    /// Just as long as the size, even past the bounds, with evenly spread values.
    Measure,
}

impl Domain<'_> {
    pub fn stated(&self, name: &str) -> Option<Range> {
        let bound = self.bounds.iter().find(|bound| bound.0 == name)?;
        Some(bound.1)
    }

    /// The largest size that the bounds allow, if they say.
    pub fn largest_size(&self) -> Option<u64> {
        let parameters = self.signature.parameters.iter();
        let sized = parameters.filter(|it| self.sets_size(&it.kind));
        let highest = sized.filter_map(|it| Some(self.stated(&it.name)?.1)).max();
        highest.map(|highest| highest.max(1) as u64)
    }

    /// Refuses bounds whose smallest input would not fit in memory.
    pub fn check(&self) -> Result<()> {
        for parameter in &self.signature.parameters {
            let depth = parameter.kind.nesting()
                + usize::from(item_of(parameter.kind.innermost()).is_some());
            let names = (0..depth).map(|level| parameter.name.clone() + &"[]".repeat(level));
            let least = names.filter_map(|name| Some(self.stated(&name)?.0 as f64));
            if least.product::<f64>() > MOST_ITEMS {
                let cause = format!("the bounds of `{}` ask for too many items", parameter.name);
                return Err(Error::new(cause, "lower them, or write a generator"));
            }
        }
        Ok(())
    }

    pub fn arguments(&self, seed: u64, size: u64, aim: Aim) -> Vec<Value> {
        let mut random = Random::new(seed);
        let mut draw = Draw {
            domain: *self,
            size: size.min(MOST_ITEMS as u64) as i64,
            aim,
            spread: match aim {
                Aim::Break => Spread::ALL[random.below(Spread::ALL.len())],
                Aim::Measure => Spread::Even,
            },
            random,
        };
        let parameters = self.signature.parameters.iter();
        parameters
            .map(|it| {
                let plan = draw.plan(&it.kind, &it.name, None);
                draw.value(&plan)
            })
            .collect()
    }

    /// A size is a length; where nothing has a length, it is a whole number.
    fn sets_size(&self, kind: &Type) -> bool {
        let mut parameters = self.signature.parameters.iter();
        item_of(kind).is_some()
            || matches!(kind, Type::Int | Type::Long)
                && parameters.all(|it| item_of(&it.kind).is_none())
    }
}

/// What a type holds, if it has a length.
pub fn item_of(kind: &Type) -> Option<&Type> {
    match kind {
        Type::Array(item) => Some(item),
        Type::ListNode | Type::TreeNode => Some(&Type::Int),
        Type::String => Some(&Type::Char),
        _ => None,
    }
}

/// Puts a value of `kind`, which has a length, together from its items.
pub fn assemble(kind: &Type, items: Vec<Value>) -> Value {
    if *kind != Type::String {
        return Value::Array(items);
    }
    let letters = items.into_iter().filter_map(|item| match item {
        Value::Char(letter) => Some(letter),
        _ => None,
    });
    Value::String(letters.collect())
}

/// The value of `kind`, which has no length, that a whole number stands for.
pub fn scalar(kind: &Type, number: i64) -> Value {
    match kind {
        Type::Double => Value::Double(number as f64 / DOUBLE_STEPS as f64),
        Type::Bool => Value::Bool(number != 0),
        Type::Char => Value::Char((number.clamp(0, 127) as u8).into()),
        _ => Value::Integer(number),
    }
}

/// How the values of one input lie in their ranges.
#[derive(Clone, Copy)]
enum Spread {
    /// Two or three values, for ties.
    Few,
    /// About as many values as items.
    Small,
    Even,
    /// Near the top, for overflows.
    High,
    /// At either end, or next to zero.
    Edges,
}

impl Spread {
    const ALL: [Self; 5] = [Self::Few, Self::Small, Self::Even, Self::High, Self::Edges];
}

/// All rows of an array follow one plan, so a grid comes out rectangular.
struct Plan<'a> {
    kind: &'a Type,
    /// Of its length, if it has items.
    range: Range,
    item: Option<Box<Plan<'a>>>,
}

/// What the arrays around a value leave to it.
#[derive(Clone, Copy)]
struct Outer {
    room: i64,
    longest: i64,
}

struct Draw<'a> {
    domain: Domain<'a>,
    size: i64,
    aim: Aim,
    spread: Spread,
    random: Random,
}

impl Draw<'_> {
    fn plan<'k>(&mut self, kind: &'k Type, name: &str, outer: Option<Outer>) -> Plan<'k> {
        let Some(item) = item_of(kind) else {
            let is_size = outer.is_none() && self.domain.sets_size(kind);
            let (low, high) = self.values(kind, name);
            let range = match self.domain.cap.and_then(|cap| i64::try_from(cap).ok()) {
                _ if is_size && self.aim == Aim::Measure => (self.size, self.size),
                Some(cap) if is_size => ((-cap).clamp(low, high), cap.clamp(low, high)),
                _ => (low, high),
            };
            let item = None;
            return Plan { kind, range, item };
        };
        let is_word = *kind == Type::String && outer.is_some();
        let usual = if is_word { WORD_LENGTHS } else { LENGTHS };
        let bound = self.domain.stated(name).unwrap_or(usual);
        let length = self.length(bound, outer);
        let inner = Outer {
            room: outer.map_or(self.size.max(LEAST_ROOM), |it| it.room) / length.max(1),
            longest: bound.1,
        };
        let is_ragged = is_word && self.aim == Aim::Break;
        Plan {
            kind,
            range: (if is_ragged { bound.0 } else { length }, length),
            item: Some(Box::new(self.plan(item, &format!("{name}[]"), Some(inner)))),
        }
    }

    fn length(&mut self, (low, high): Range, outer: Option<Outer>) -> i64 {
        if self.aim == Aim::Measure {
            // Rows that may be as long as their array grow with it; pairs stay pairs.
            let grows = outer.is_none_or(|outer| high >= outer.longest);
            return if grows {
                self.size
            } else {
                self.size.min(high)
            }
            .max(low);
        }
        let room = outer.map_or(i64::MAX, |outer| outer.room);
        let longest = self.size.min(room).clamp(low, high);
        match self.random.one_in(2) {
            true => longest,
            false => self.random.within((low, longest)),
        }
    }

    fn values(&self, kind: &Type, name: &str) -> Range {
        const BILLION: i64 = 1_000_000_000;
        let (low, high) = self.domain.stated(name).unwrap_or(match kind {
            Type::Bool => (0, 1),
            Type::Char => ('a' as i64, 'z' as i64),
            Type::Long => (-1000 * BILLION, 1000 * BILLION),
            Type::Double => (-1000, 1000),
            _ => (-BILLION, BILLION),
        });
        let steps = if *kind == Type::Double {
            DOUBLE_STEPS
        } else {
            1
        };
        (low.saturating_mul(steps), high.saturating_mul(steps))
    }

    fn value(&mut self, plan: &Plan) -> Value {
        let Some(item) = &plan.item else {
            return scalar(plan.kind, self.number(plan.range));
        };
        let length = self.random.within(plan.range);
        let items = (0..length).map(|_| self.value(item)).collect();
        match plan.kind {
            Type::TreeNode => Value::Array(self.with_gaps(items)),
            kind => assemble(kind, items),
        }
    }

    fn number(&mut self, (low, high): Range) -> i64 {
        let zero = 0.clamp(low, high);
        let (centre, reach) = match self.spread {
            Spread::Even => return self.random.within((low, high)),
            Spread::Few => (zero, 1),
            Spread::Small => (zero, self.size + 2),
            Spread::High => (high, self.size + 2),
            Spread::Edges => ([low, zero, high][self.random.below(3)], 1),
        };
        self.random.within((
            centre.saturating_sub(reach).max(low),
            centre.saturating_add(reach).min(high),
        ))
    }

    /// Lays nodes out as a tree of any shape from a full one to a path, in level order.
    fn with_gaps(&mut self, nodes: Vec<Value>) -> Vec<Value> {
        let gaps_in_four = self.random.below(4);
        let (mut slots, mut open) = (Vec::new(), 1);
        for node in nodes {
            while open > 1 && self.random.below(4) < gaps_in_four {
                slots.push(Value::Null);
                open -= 1;
            }
            slots.push(node);
            open += 1;
        }
        slots
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{parse_input, parse_signature, to_plain};

    fn drawn(signature: &str, bounds: &[(&str, Range)], size: u64, aim: Aim) -> Vec<Vec<Value>> {
        let signature = &parse_signature(signature).unwrap();
        let bounds: Vec<_> = bounds.iter().map(|it| (it.0.to_owned(), it.1)).collect();
        let bounds = &bounds;
        let draw = |seed| {
            Domain {
                signature,
                bounds,
                cap: None,
            }
            .arguments(seed, size, aim)
        };
        let all: Vec<_> = (0..60).map(draw).collect();
        for values in &all {
            let plain = String::from_utf8(to_plain(values)).unwrap();
            assert_eq!(&parse_input(signature, &plain).unwrap(), values);
        }
        all
    }

    fn items(value: &Value) -> &[Value] {
        let Value::Array(items) = value else {
            panic!("{value} is no array")
        };
        items
    }

    #[test]
    fn values_keep_to_their_bounds_and_reach_both() {
        let bounds = [("a", (2, 5)), ("a[]", (1, 1_000_000))];
        let all = drawn("f(a: int[]) -> int", &bounds, 9, Aim::Break);
        assert!(all.iter().all(|it| (2..=5).contains(&items(&it[0]).len())));
        let mut numbers: Vec<_> = all.iter().flat_map(|it| items(&it[0])).collect();
        numbers.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(numbers[0], &Value::Integer(1));
        assert_eq!(numbers[numbers.len() - 1], &Value::Integer(1_000_000));
    }

    #[test]
    fn every_type_reads_back_and_grids_are_rectangular() {
        let signature =
            "f(g: char[][], t: TreeNode, l: ListNode, w: string[], d: double, b: bool) -> long";
        for values in drawn(signature, &[], 6, Aim::Break) {
            let rows = items(&values[0]);
            let width = items(&rows[0]).len();
            assert!(rows.iter().all(|row| items(row).len() == width));
        }
    }

    #[test]
    fn a_measured_input_has_its_size_even_past_the_bounds() {
        let bounds = [("edges", (1, 10)), ("edges[]", (2, 2))];
        let all = drawn("f(edges: int[][]) -> int", &bounds, 30, Aim::Measure);
        let edges = items(&all[0][0]);
        assert_eq!((edges.len(), items(&edges[0]).len()), (30, 2));
        let alone = drawn("fib(n: int) -> long", &[], 30, Aim::Measure);
        assert_eq!(alone[0], [Value::Integer(30)]);
    }
}
