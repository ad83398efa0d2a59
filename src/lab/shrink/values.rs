//! Converts the arguments of a signature to a structure, and back.

use std::collections::HashMap;

use super::Codec;
use super::structure::{Axis, AxisLength, Node, Number, Structure};
use crate::lab::typed::{DOUBLE_STEPS, Domain, assemble, item_of, scalar};
use crate::model::Type;
use crate::notation::{self, Value};

pub struct Arguments<'a> {
    pub domain: Domain<'a>,
    /// Whether arrays that are equally long must stay so.
    pub keeps_lengths_equal: bool,
    /// Whether letters may be changed even where no bound gives their alphabet.
    pub may_change_letters: bool,
}

impl Codec for Arguments<'_> {
    fn read(&self, input: &[u8]) -> Option<Structure> {
        let signature = self.domain.signature;
        let values = notation::parse_input(signature, str::from_utf8(input).ok()?).ok()?;
        let mut builder = StructureBuilder {
            arguments: self,
            all_positive: values.iter().all(all_positive),
            axes: Vec::new(),
            shared_axes: HashMap::new(),
        };
        let arguments = signature.parameters.iter().zip(&values);
        let nodes = arguments
            .map(|(parameter, value)| builder.node(&parameter.kind, &parameter.name, value));
        Some(Structure {
            root: Node::Group("", nodes.collect()),
            axes: builder.axes,
        })
    }

    fn write(&self, structure: &Structure) -> Option<Vec<u8>> {
        let parameters = self.domain.signature.parameters.iter();
        let arguments = parameters.zip(structure.root.children());
        let values =
            arguments.map(|(parameter, node)| self.value(&parameter.kind, &parameter.name, node));
        Some(notation::to_plain(&values.collect::<Option<Vec<_>>>()?))
    }
}

impl Arguments<'_> {
    fn value(&self, kind: &Type, name: &str, node: &Node) -> Option<Value> {
        let item = match node {
            Node::Fixed(value) => return Some(value.clone()),
            Node::Number(number) => return Some(scalar(kind, number.value)),
            _ => item_of(kind)?,
        };
        let inner = format!("{name}[]");
        let items = node.children().iter();
        let items = items.map(|node| self.value(item, &inner, node));
        let mut items: Vec<_> = items.collect::<Option<_>>()?;
        if *kind == Type::TreeNode && drop_orphans(&mut items) < self.min_length(name, 1) {
            return None;
        }
        Some(assemble(kind, items))
    }

    /// The shortest that the list `name` may become. Without a stated bound, a non-empty list stays
    /// non-empty.
    fn min_length(&self, name: &str, length: usize) -> usize {
        let stated = self.domain.stated(name);
        stated.map_or(length.min(1), |(low, _)| low as usize)
    }
}

/// Drops the slots of a tree that have no parent, and counts the nodes that are left.
fn drop_orphans(slots: &mut Vec<Value>) -> usize {
    let (mut nodes, mut end) = (0, 0);
    for (index, slot) in slots.iter().enumerate() {
        if index > 2 * nodes {
            break;
        }
        if *slot != Value::Null {
            (nodes, end) = (nodes + 1, index + 1);
        }
    }
    slots.truncate(end);
    nodes
}

fn all_positive(value: &Value) -> bool {
    match value {
        Value::Integer(number) => *number > 0,
        Value::Double(number) => *number > 0.0,
        Value::Array(items) => items.iter().all(all_positive),
        _ => true,
    }
}

struct StructureBuilder<'a> {
    arguments: &'a Arguments<'a>,
    all_positive: bool,
    axes: Vec<AxisLength>,
    /// The axis shared by all lists of one depth and length.
    shared_axes: HashMap<(usize, usize), Axis>,
}

impl StructureBuilder<'_> {
    fn node(&mut self, kind: &Type, name: &str, value: &Value) -> Node {
        match (value, item_of(kind)) {
            (Value::Array(items), Some(item)) => self.list(item, name, items),
            (Value::String(text), Some(item)) => {
                let letters: Vec<_> = text.chars().map(Value::Char).collect();
                self.list(item, name, &letters)
            }
            _ => self
                .number(name, value)
                .map_or_else(|| Node::Fixed(value.clone()), Node::Number),
        }
    }

    fn list(&mut self, item: &Type, name: &str, items: &[Value]) -> Node {
        let (length, mut axis) = (items.len(), self.axes.len());
        if self.arguments.keeps_lengths_equal {
            let depth = name.matches('[').count();
            axis = *self.shared_axes.entry((depth, length)).or_insert(axis);
        }
        let min_length = self.arguments.min_length(name, length);
        match self.axes.get_mut(axis) {
            Some(extent) => extent.min_length = extent.min_length.max(min_length),
            None => self.axes.push(AxisLength { length, min_length }),
        }
        let inner = format!("{name}[]");
        let nodes = items.iter().map(|value| self.node(item, &inner, value));
        Node::List(axis, "", nodes.collect())
    }

    fn number(&self, name: &str, value: &Value) -> Option<Number> {
        let stated = self.arguments.domain.stated(name);
        let (number, steps) = match *value {
            Value::Integer(number) => (number, 1),
            Value::Double(number) => ((number * DOUBLE_STEPS as f64).round() as i64, DOUBLE_STEPS),
            Value::Char(letter) if letter.is_ascii() && stated.is_some() => (letter as i64, 1),
            Value::Char(letter) if letter.is_ascii() && self.arguments.may_change_letters => {
                return Some(Number::letter(letter));
            }
            _ => return None,
        };
        // A double with more decimals than `DOUBLE_STEPS` allows would not be written back
        // unchanged.
        if steps > 1 && scalar(&Type::Double, number) != *value {
            return None;
        }
        let (low, high) = match stated {
            Some((low, high)) => (low.saturating_mul(steps), high.saturating_mul(steps)),
            None if self.all_positive => (steps.min(number), number.max(i32::MAX.into())),
            None => (number.min(i32::MIN.into()), number.max(i32::MAX.into())),
        };
        Some(Number::towards(number, 0.clamp(low, high), (low, high)))
    }
}
