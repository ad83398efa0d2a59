//! Variables, values and expressions as messages write them.

use super::View;
use crate::model::description::{Expr, Id, Kind, Number, Operator, Variable};

/// The letter that variables' names have for each list around them.
pub const INDICES: [char; 8] = ['i', 'j', 'k', 'l', 'm', 'p', 'q', 'r'];

pub fn letter(stored: i64) -> char {
    let letter = u32::try_from(stored).ok().and_then(char::from_u32);
    letter.unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// One value's name. An argument's has its indices: `grid[2][0]`. In a standard input, the line
/// says which value is meant.
pub fn name_at(variables: &[Variable], id: Id, positions: &[usize]) -> String {
    with_indices(&variables[id].name, positions)
}

fn with_indices(name: &str, indices: &[impl std::fmt::Display]) -> String {
    let pieces = name.split_inclusive(['[', ']']).map(|piece| {
        let depth = INDICES.iter().position(|it| piece == format!("{it}]"));
        let index = depth.and_then(|depth| indices.get(depth));
        index.map_or(piece.to_owned(), |index| format!("{index}]"))
    });
    pieces.collect()
}

/// `nums[3] is 0`, for the value at `index` in the column of `id`.
pub fn fact(view: &View, id: Id, index: usize) -> String {
    let name = name_at(view.variables, id, &view.positions_of(id, index));
    let (kind, stored) = (view.variables[id].kind, view.columns[id][index]);
    match kind {
        Kind::Char => format!("{name} is {:?}", letter(stored)),
        Kind::Bool => format!("{name} is {}", stored != 0),
        _ => format!("{name} is {}", number(Number::of(kind, stored))),
    }
}

pub fn number(number: Number) -> String {
    match number {
        Number::Integer(integer) => integer.to_string(),
        Number::Real(real) => format!("{real:?}"),
    }
}

pub fn expr(variables: &[Variable], shown: &Expr) -> String {
    let operand = |inner: &Expr| match inner {
        Expr::Binary(Operator::Min | Operator::Max | Operator::FloorDivide, ..) => {
            expr(variables, inner)
        }
        Expr::Binary(..) => format!("({})", expr(variables, inner)),
        _ => expr(variables, inner),
    };
    match shown {
        Expr::Number(value) => number(*value),
        Expr::Variable(id) => variables[*id].name.clone(),
        Expr::At(id, at) => {
            let at: Vec<_> = at.iter().map(|it| expr(variables, it)).collect();
            match with_indices(&variables[*id].name, &at) {
                name if name == variables[*id].name => {
                    format!("{name} at position {}", at.join(","))
                }
                name => name,
            }
        }
        Expr::Position(depth) => INDICES[depth % INDICES.len()].to_string(),
        Expr::Sum { term, .. } => format!("sum({})", expr(variables, term)),
        Expr::Binary(operator, left, right) => {
            let (left, right) = (operand(left), operand(right));
            match operator {
                Operator::Add => format!("{left} + {right}"),
                Operator::Subtract => format!("{left} - {right}"),
                Operator::Multiply => format!("{left} * {right}"),
                Operator::Divide => format!("{left} / {right}"),
                Operator::FloorDivide => format!("floor({left} / {right})"),
                Operator::Modulo => format!("{left} % {right}"),
                Operator::Power => format!("{left}^{right}"),
                Operator::Min => format!("min({left}, {right})"),
                Operator::Max => format!("max({left}, {right})"),
            }
        }
    }
}
