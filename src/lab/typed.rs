//! Random arguments for a signature, within a problem's `[bounds]`.

use super::random::{Random, Range};
use crate::model::{Error, Result, Signature, Type};
use crate::notation::Value;

/// A random `double` has three decimals.
pub const DOUBLE_STEPS: i64 = 1000;
const DEFAULT_LENGTHS: Range = (1, 1000);
/// The lengths of strings inside an array.
const DEFAULT_WORD_LENGTHS: Range = (1, 10);
/// Nested arrays together may hold this many items, however small the size.
const MIN_ITEM_BUDGET: i64 = 10_000;
const MAX_ITEMS: f64 = 5e7;

/// A signature with the ranges that its problem states.
#[derive(Clone, Copy)]
pub struct Domain<'a> {
    pub signature: &'a Signature,
    pub bounds: &'a [(String, Range)],
    /// Caps the magnitude of an integer argument that sets the size, unless its bounds demand more.
    pub cap: Option<u64>,
}

/// The kind of input to generate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum InputStyle {
    /// Finding failures: within bounds, at most as long as the size, and rich in ties and extremes.
    Stress,
    /// Measuring growth: exactly as long as the size, even past the bounds, with uniform values.
    Growth,
}

impl Domain<'_> {
    /// The range that `[bounds]` gives for `name`, such as `piles` or `piles[]`.
    pub fn stated(&self, name: &str) -> Option<Range> {
        let bound = self.bounds.iter().find(|bound| bound.0 == name)?;
        Some(bound.1)
    }

    /// The largest size that the bounds allow, if they limit it.
    pub fn largest_size(&self) -> Option<u64> {
        let parameters = self.signature.parameters.iter();
        let sized = parameters.filter(|parameter| self.sets_size(&parameter.kind));
        let highest = sized
            .filter_map(|parameter| Some(self.stated(&parameter.name)?.1))
            .max();
        highest.map(|highest| highest.max(1) as u64)
    }

    /// Refuses bounds whose smallest input would not fit in memory.
    pub fn check(&self) -> Result<()> {
        for parameter in &self.signature.parameters {
            let depth = parameter.kind.nesting()
                + usize::from(item_of(parameter.kind.innermost()).is_some());
            let names = (0..depth).map(|level| parameter.name.clone() + &"[]".repeat(level));
            let least = names.filter_map(|name| Some(self.stated(&name)?.0 as f64));
            if least.product::<f64>() > MAX_ITEMS {
                let cause = format!("the bounds of `{}` ask for too many items", parameter.name);
                return Err(Error::new(cause, "lower them, or write a generator"));
            }
        }
        Ok(())
    }

    pub fn arguments(&self, seed: u64, size: u64, style: InputStyle) -> Vec<Value> {
        let mut random = Random::new(seed);
        let mut generator = Generator {
            domain: *self,
            size: size.min(MAX_ITEMS as u64) as i64,
            style,
            distribution: match style {
                InputStyle::Stress => Distribution::ALL[random.below(Distribution::ALL.len())],
                InputStyle::Growth => Distribution::Uniform,
            },
            random,
        };
        let parameters = self.signature.parameters.iter();
        parameters
            .map(|parameter| {
                let spec = generator.spec(&parameter.kind, &parameter.name, None);
                generator.value(&spec)
            })
            .collect()
    }

    /// Whether an argument of this type follows the size. Lengths do; if no argument has a length,
    /// integers do.
    fn sets_size(&self, kind: &Type) -> bool {
        let mut parameters = self.signature.parameters.iter();
        item_of(kind).is_some()
            || matches!(kind, Type::Int | Type::Long)
                && parameters.all(|parameter| item_of(&parameter.kind).is_none())
    }
}

/// The type of the items of an array, list, tree or string.
pub fn item_of(kind: &Type) -> Option<&Type> {
    match kind {
        Type::Array(item) => Some(item),
        Type::ListNode | Type::TreeNode => Some(&Type::Int),
        Type::String => Some(&Type::Char),
        _ => None,
    }
}

/// Builds an array, list, tree or string from its items.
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

/// The scalar of type `kind` that `number` encodes.
pub fn scalar(kind: &Type, number: i64) -> Value {
    match kind {
        Type::Double => Value::Double(number as f64 / DOUBLE_STEPS as f64),
        Type::Bool => Value::Bool(number != 0),
        Type::Char => Value::Char((number.clamp(0, 127) as u8).into()),
        _ => Value::Integer(number),
    }
}

/// How the values of one input are distributed over their ranges.
#[derive(Clone, Copy)]
enum Distribution {
    /// Two or three values, for ties.
    Few,
    /// About as many values as items.
    Small,
    Uniform,
    /// Near the top, for overflows.
    High,
    /// At either end, or next to zero.
    Extremes,
}

impl Distribution {
    const ALL: [Self; 5] = [
        Self::Few,
        Self::Small,
        Self::Uniform,
        Self::High,
        Self::Extremes,
    ];
}

/// How to generate a value. All rows of an array share one spec, so grids are rectangular.
struct ValueSpec<'a> {
    kind: &'a Type,
    /// The range of a scalar's value, or of a collection's length.
    range: Range,
    item: Option<Box<ValueSpec<'a>>>,
}

/// The limits that a value inherits from the arrays that enclose it.
#[derive(Clone, Copy)]
struct Enclosing {
    item_budget: i64,
    max_length: i64,
}

struct Generator<'a> {
    domain: Domain<'a>,
    size: i64,
    style: InputStyle,
    distribution: Distribution,
    random: Random,
}

impl Generator<'_> {
    fn spec<'k>(&mut self, kind: &'k Type, name: &str, outer: Option<Enclosing>) -> ValueSpec<'k> {
        let Some(item) = item_of(kind) else {
            let is_size = outer.is_none() && self.domain.sets_size(kind);
            let (low, high) = self.value_range(kind, name);
            let range = match self.domain.cap.and_then(|cap| i64::try_from(cap).ok()) {
                _ if is_size && self.style == InputStyle::Growth => (self.size, self.size),
                Some(cap) if is_size => ((-cap).clamp(low, high), cap.clamp(low, high)),
                _ => (low, high),
            };
            let item = None;
            return ValueSpec { kind, range, item };
        };
        let is_word = *kind == Type::String && outer.is_some();
        let default = if is_word {
            DEFAULT_WORD_LENGTHS
        } else {
            DEFAULT_LENGTHS
        };
        let bound = self.domain.stated(name).unwrap_or(default);
        let length = self.length(bound, outer);
        let inner = Enclosing {
            item_budget: outer.map_or(self.size.max(MIN_ITEM_BUDGET), |outer| outer.item_budget)
                / length.max(1),
            max_length: bound.1,
        };
        let is_ragged = is_word && self.style == InputStyle::Stress;
        ValueSpec {
            kind,
            range: (if is_ragged { bound.0 } else { length }, length),
            item: Some(Box::new(self.spec(item, &format!("{name}[]"), Some(inner)))),
        }
    }

    fn length(&mut self, (low, high): Range, outer: Option<Enclosing>) -> i64 {
        if self.style == InputStyle::Growth {
            // Rows that may be as long as their array grow with it; pairs stay pairs.
            let grows = outer.is_none_or(|outer| high >= outer.max_length);
            return if grows {
                self.size
            } else {
                self.size.min(high)
            }
            .max(low);
        }
        let item_budget = outer.map_or(i64::MAX, |outer| outer.item_budget);
        let max_length = self.size.min(item_budget).clamp(low, high);
        match self.random.one_in(2) {
            true => max_length,
            false => self.random.within((low, max_length)),
        }
    }

    fn value_range(&self, kind: &Type, name: &str) -> Range {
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

    fn value(&mut self, spec: &ValueSpec) -> Value {
        let Some(item) = &spec.item else {
            return scalar(spec.kind, self.number(spec.range));
        };
        let length = self.random.within(spec.range);
        let items = (0..length).map(|_| self.value(item)).collect();
        match spec.kind {
            Type::TreeNode => Value::Array(self.random_tree(items)),
            kind => assemble(kind, items),
        }
    }

    fn number(&mut self, (low, high): Range) -> i64 {
        let zero = 0.clamp(low, high);
        let (centre, radius) = match self.distribution {
            Distribution::Uniform => return self.random.within((low, high)),
            Distribution::Few => (zero, 1),
            Distribution::Small => (zero, self.size + 2),
            Distribution::High => (high, self.size + 2),
            Distribution::Extremes => ([low, zero, high][self.random.below(3)], 1),
        };
        self.random.within((
            centre.saturating_sub(radius).max(low),
            centre.saturating_add(radius).min(high),
        ))
    }

    /// Lays `nodes` out in level order, as a tree of any shape from a full one to a path.
    fn random_tree(&mut self, nodes: Vec<Value>) -> Vec<Value> {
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

    fn generated(
        signature: &str,
        bounds: &[(&str, Range)],
        size: u64,
        style: InputStyle,
    ) -> Vec<Vec<Value>> {
        let signature = &parse_signature(signature).unwrap();
        let bounds: Vec<_> = bounds
            .iter()
            .map(|&(name, range)| (name.to_owned(), range))
            .collect();
        let bounds = &bounds;
        let draw = |seed| {
            Domain {
                signature,
                bounds,
                cap: None,
            }
            .arguments(seed, size, style)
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
        let all = generated("f(a: int[]) -> int", &bounds, 9, InputStyle::Stress);
        assert!(
            all.iter()
                .all(|values| (2..=5).contains(&items(&values[0]).len()))
        );
        let mut numbers: Vec<_> = all.iter().flat_map(|values| items(&values[0])).collect();
        numbers.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(numbers[0], &Value::Integer(1));
        assert_eq!(numbers[numbers.len() - 1], &Value::Integer(1_000_000));
    }

    #[test]
    fn every_type_reads_back_and_grids_are_rectangular() {
        let signature =
            "f(g: char[][], t: TreeNode, l: ListNode, w: string[], d: double, b: bool) -> long";
        for values in generated(signature, &[], 6, InputStyle::Stress) {
            let rows = items(&values[0]);
            let width = items(&rows[0]).len();
            assert!(rows.iter().all(|row| items(row).len() == width));
        }
    }

    #[test]
    fn a_measured_input_has_its_size_even_past_the_bounds() {
        let bounds = [("edges", (1, 10)), ("edges[]", (2, 2))];
        let all = generated("f(edges: int[][]) -> int", &bounds, 30, InputStyle::Growth);
        let edges = items(&all[0][0]);
        assert_eq!((edges.len(), items(&edges[0]).len()), (30, 2));
        let alone = generated("fib(n: int) -> long", &[], 30, InputStyle::Growth);
        assert_eq!(alone[0], [Value::Integer(30)]);
    }
}
