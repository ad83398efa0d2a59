//! Rewrites constraints that name other items of a list, so that the solver meets them in time.

use super::choices::Choices;
use super::constraint::{Constraint, Demand, rewrite};
use super::system::{System, constant};
use crate::model::description::{Expr, Kind, Operator, Relation, Variable};

impl System {
    /// Makes `grid[0].length` a variable of its own that every row's length equals. It can then be
    /// chosen together with the number of rows.
    pub(super) fn name_widths(&mut self) {
        for row in self.ids() {
            if self.kind(row) != Kind::Length || self.depth(row) == 0 {
                continue;
            }
            let first = Expr::At(row, vec![Expr::integer(0); self.depth(row)]);
            let is_named = |constraint: &Constraint| constraint.parts().contains(&&first);
            let is_stepped = |constraint: &Constraint| {
                let parts = constraint.parts();
                parts.contains(&&Expr::Variable(row))
                    && parts.iter().any(|it| matches!(it, Expr::Position(_)))
            };
            if !self.constraints.iter().any(is_named) || self.constraints.iter().any(is_stepped) {
                continue;
            }
            let width = Expr::Variable(self.variables.len());
            self.variables.push(Variable {
                name: self.variables[row].name.clone(),
                kind: Kind::Long,
                within: None,
            });
            self.lists.push(Vec::new());
            self.choices.push(Choices::default());
            for expr in self
                .constraints
                .iter_mut()
                .flat_map(Constraint::expressions_mut)
            {
                rewrite(expr, &mut |part| (*part == first).then(|| width.clone()));
            }
            let demand = Demand::Compare((Expr::Variable(row), Relation::Equal, width));
            (self.constraints).push(Constraint::new(None, self.variables[row].within, demand));
        }
    }

    /// Values are chosen from first to last, so `a[i] < a[i+1]` also becomes `a[i-1] < a[i]`.
    pub(super) fn add_backward_forms(&mut self) {
        let mut forms = Vec::new();
        for constraint in &self.constraints {
            let Some((depth, shift)) = constraint.parts().into_iter().filter_map(look_ahead).max()
            else {
                continue;
            };
            let position = |at: usize| match at == depth {
                true => Expr::binary(Operator::Subtract, Expr::Position(at), Expr::integer(shift)),
                false => Expr::Position(at),
            };
            let mut form = constraint.clone();
            for expr in form.expressions_mut() {
                rewrite(expr, &mut |part| match part {
                    Expr::Position(at) => Some(position(*at)),
                    Expr::Variable(id) if self.depth(*id) > depth => {
                        Some(Expr::At(*id, (0..self.depth(*id)).map(position).collect()))
                    }
                    _ => None,
                });
            }
            forms.push(form);
        }
        self.constraints.extend(forms);
    }
}

/// For `a[i + 2]`: the depth of `i`, and 2.
pub fn look_ahead(expr: &Expr) -> Option<(usize, i128)> {
    let Expr::At(_, positions) = expr else {
        return None;
    };
    let shift = |(depth, position): (usize, &Expr)| {
        let shift = offset(position, depth).filter(|_| constant(position).is_none())?;
        (shift > 0).then_some((depth, shift))
    };
    positions.iter().enumerate().find_map(shift)
}

/// The value of a sum of constants and of the position at `depth`, where that position is 0.
fn offset(expr: &Expr, depth: usize) -> Option<i128> {
    match expr {
        Expr::Position(at) if *at == depth => Some(0),
        Expr::Binary(Operator::Add, left, right) => {
            offset(left, depth)?.checked_add(offset(right, depth)?)
        }
        Expr::Binary(Operator::Subtract, left, right) => {
            offset(left, depth)?.checked_sub(constant(right)?)
        }
        _ => constant(expr),
    }
}
