//! Converts between a function's arguments and columns.

use super::text::Values;
use super::{Violation, nary_tree};
use crate::model::description::{Argument, Columns, Description, Id, Kind, Variable};
use crate::model::{self, Layout, Signature};
use crate::notation::{self, Call, Value};

const LEFT: i64 = 1;
const RIGHT: i64 = 2;

pub fn read(
    description: &Description,
    signature: &Signature,
    arguments: &[Argument],
    bytes: &[u8],
) -> Result<Columns, Violation> {
    let values = values_of(signature, &String::from_utf8_lossy(bytes));
    let values = values.map_err(|error| Violation::new(error.to_string()))?;
    let mut columns = Columns(vec![Vec::new(); description.variables.len()]);
    for (argument, value) in arguments.iter().zip(&values) {
        store(argument, value, &mut columns.0).map_err(|(first, length)| {
            let row = description.row_lengths.iter().find(|(id, _)| *id == first);
            let name = description.variables[first].name.split('[').next();
            let name = name.unwrap_or_default();
            Violation {
                rule: row.map(|(_, line)| line.clone()),
                ..Violation::new(format!("a row of {name} has length {length}"))
            }
        })?;
    }
    Ok(columns)
}

/// One value for each [`Argument`].
fn values_of(signature: &Signature, text: &str) -> model::Result<Vec<Value>> {
    let Some(methods) = signature.methods() else {
        return Ok(with_binary_trees(
            signature,
            notation::parse_input(signature, text)?,
        ));
    };
    let (mut values, mut rows) = (Vec::new(), vec![Vec::new(); methods.len()]);
    for (call, turn) in notation::parse_calls(signature, text)?.into_iter().zip(0..) {
        let mut arguments = with_binary_trees(call.signature, call.arguments);
        match methods.iter().position(|it| it == call.signature) {
            Some(method) => {
                arguments.insert(0, Value::Integer(turn));
                rows[method].push(Value::Array(arguments));
            }
            None => values = arguments,
        }
    }
    values.extend(rows.into_iter().map(Value::Array));
    Ok(values)
}

fn with_binary_trees(signature: &Signature, arguments: Vec<Value>) -> Vec<Value> {
    map_nary_trees(signature, arguments, nary_tree::to_binary)
}

fn map_nary_trees(
    signature: &Signature,
    mut arguments: Vec<Value>,
    convert: fn(&[Value]) -> Vec<Value>,
) -> Vec<Value> {
    for (parameter, argument) in signature.parameters.iter().zip(&mut arguments) {
        let layout = parameter.written_type().node().map(|node| node.layout);
        if let (Some(Layout::NaryTree), Value::Array(slots)) = (layout, argument) {
            *slots = convert(slots);
        }
    }
    arguments
}

/// Fails on a row that should have another length, with its first variable and its length.
fn store(argument: &Argument, value: &Value, columns: &mut [Vec<i64>]) -> Result<(), (Id, usize)> {
    match (argument, value) {
        (Argument::Scalar(id), _) => columns[*id].extend(stored(value)),
        (Argument::String { length, letter }, Value::String(text)) => {
            columns[*length].push(text.chars().count() as i64);
            columns[*letter].extend(text.chars().map(|it| i64::from(u32::from(it))));
        }
        (Argument::Array { length, item }, Value::Array(items)) => {
            columns[*length].push(items.len() as i64);
            items.iter().try_for_each(|it| store(item, it, columns))?;
        }
        (Argument::Row(places), Value::Array(items)) => {
            if items.len() != places.len() {
                return Err((first_variable(argument), items.len()));
            }
            for (place, item) in places.iter().zip(items) {
                store(place, item, columns)?;
            }
        }
        (
            Argument::Tree {
                length,
                value,
                children,
            },
            Value::Array(slots),
        ) => {
            let nodes: Vec<_> = slots.iter().filter_map(stored).collect();
            let has = |slot: usize| i64::from(slots.get(slot).and_then(stored).is_some());
            let sides = |node| LEFT * has(2 * node + 1) + RIGHT * has(2 * node + 2);
            columns[*length].push(nodes.len() as i64);
            columns[*children].extend((0..nodes.len()).map(sides));
            columns[*value].extend(nodes);
        }
        (Argument::Tree { length, .. }, Value::Null) => columns[*length].push(0),
        _ => unreachable!("the value and the argument come from one type"),
    }
    Ok(())
}

fn first_variable(argument: &Argument) -> Id {
    match *argument {
        Argument::Row(ref places) => first_variable(&places[0]),
        Argument::Scalar(id)
        | Argument::Array { length: id, .. }
        | Argument::String { length: id, .. }
        | Argument::Tree { length: id, .. } => id,
    }
}

fn stored(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(integer) => Some(integer),
        Value::Double(real) => Some(real.to_bits() as i64),
        Value::Bool(truth) => Some(truth.into()),
        Value::Char(letter) => Some(u32::from(letter).into()),
        Value::String(_) | Value::Array(_) | Value::Null => None,
    }
}

pub fn write(
    variables: &[Variable],
    signature: &Signature,
    arguments: &[Argument],
    columns: &Columns,
) -> Vec<u8> {
    let mut source = Values::of(columns);
    let mut values = Vec::from_iter(arguments.iter().map(|it| load(variables, it, &mut source)));
    let lists = values.split_off(signature.parameters.len());
    let call = |signature, arguments| Call {
        signature,
        arguments: map_nary_trees(signature, arguments, nary_tree::from_binary),
    };
    let first = call(signature, values);
    let Some(methods) = signature.methods() else {
        return notation::arguments_to_plain(signature, &first.arguments);
    };
    let mut turns = Vec::new();
    for (method, list) in methods.iter().zip(lists) {
        for mut row in items(list).into_iter().map(items) {
            turns.push((stored(&row.remove(0)), call(method, row)));
        }
    }
    turns.sort_by_key(|(turn, _)| *turn);
    let calls = turns.into_iter().map(|(_, call)| call);
    notation::calls_to_plain(&Vec::from_iter([first].into_iter().chain(calls)))
}

fn items(array: Value) -> Vec<Value> {
    match array {
        Value::Array(items) => items,
        _ => unreachable!("calls are rows in an array"),
    }
}

fn load(variables: &[Variable], argument: &Argument, values: &mut Values) -> Value {
    match *argument {
        Argument::Scalar(id) => match variables[id].kind {
            Kind::Real => Value::Double(f64::from_bits(values.next(id) as u64)),
            Kind::Bool => Value::Bool(values.next(id) != 0),
            Kind::Char => Value::Char(values.letter(id)),
            Kind::Int | Kind::Long | Kind::Length | Kind::Children => {
                Value::Integer(values.next(id))
            }
        },
        Argument::String { length, letter } => Value::String(values.string(length, letter)),
        Argument::Array { length, ref item } => {
            let items = 0..values.next(length);
            Value::Array(items.map(|_| load(variables, item, values)).collect())
        }
        Argument::Row(ref places) => Value::Array(
            places
                .iter()
                .map(|it| load(variables, it, values))
                .collect(),
        ),
        Argument::Tree {
            length,
            value,
            children,
        } => Value::Array(level_order(values.next(length), value, children, values)),
    }
}

fn level_order(nodes: i64, value: Id, children: Id, values: &mut Values) -> Vec<Value> {
    let mut slots = vec![true; nodes.min(1) as usize];
    for _ in 0..nodes {
        let sides = values.next(children);
        slots.extend([sides & LEFT != 0, sides & RIGHT != 0]);
    }
    while slots.pop_if(|is_node| !*is_node).is_some() {}
    let fill = |is_node| match is_node {
        true => Value::Integer(values.next(value)),
        false => Value::Null,
    };
    slots.into_iter().map(fill).collect()
}
