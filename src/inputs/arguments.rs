//! Converts between a function's arguments and columns.

use super::Violation;
use super::text::Values;
use crate::model::Signature;
use crate::model::description::{Argument, Columns, Description, Id, Kind, Variable};
use crate::notation::{self, Value};

const LEFT: i64 = 1;
const RIGHT: i64 = 2;

pub fn read(
    description: &Description,
    signature: &Signature,
    arguments: &[Argument],
    bytes: &[u8],
) -> Result<Columns, Violation> {
    let values = notation::parse_input(signature, &String::from_utf8_lossy(bytes));
    let values = values.map_err(|error| Violation::new(error.to_string()))?;
    let mut columns = Columns(vec![Vec::new(); description.variables.len()]);
    for ((argument, value), parameter) in arguments.iter().zip(&values).zip(&signature.parameters) {
        store(argument, value, &mut columns.0).map_err(|length| {
            let is_its_row = |(id, _): &&(Id, _)| {
                description.variables[*id].name.split('[').next() == Some(&parameter.name)
            };
            let row = description.row_lengths.iter().find(is_its_row);
            Violation {
                rule: row.map(|(_, line)| line.clone()),
                ..Violation::new(format!("a row of {} has length {length}", parameter.name))
            }
        })?;
    }
    Ok(columns)
}

/// Fails with the length of a row that should have another.
fn store(argument: &Argument, value: &Value, columns: &mut [Vec<i64>]) -> Result<(), usize> {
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
                return Err(items.len());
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
        _ => unreachable!("the value and the argument come from one type"),
    }
    Ok(())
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

pub fn write(variables: &[Variable], arguments: &[Argument], columns: &Columns) -> Vec<u8> {
    let mut values = Values::of(columns);
    let arguments = arguments.iter().map(|it| load(variables, it, &mut values));
    notation::to_plain(&arguments.collect::<Vec<_>>())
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
