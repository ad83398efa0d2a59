//! Which of a description's bounds an input reaches.

use super::{View, check, show};
use crate::model::description::{Check, Description, Expr, Kind, Number, Operator, Relation, Rule};

/// One inequality between integers, such as `n <= 500` or `l < r`.
pub struct Bound<'a> {
    pub rule: &'a Rule,
    /// The equation that holds where the bound is reached: `n == 500`, `l == r - 1`.
    pub text: String,
    sides: (Expr, Expr),
}

/// The bounds of a description, without those of its groups.
pub fn bounds(description: &Description) -> Vec<Bound<'_>> {
    let variables = &description.variables;
    let is_inexact = |side: &Expr| {
        let mut found = false;
        side.walk(&mut |expr| {
            found |= match expr {
                Expr::Variable(id) | Expr::At(id, _) => variables[*id].kind == Kind::Real,
                Expr::Number(number) => matches!(number, Number::Real(_)),
                _ => false,
            }
        });
        found
    };
    // The rules that the shape itself makes stand on no line.
    let stated = description.rules.iter().filter(|rule| rule.line.number > 0);
    let bounds = stated.filter_map(|rule| {
        let Check::Compare(left, relation, right) = &rule.check else {
            return None;
        };
        let (value, relation, limit) = match left {
            Expr::Number(_) => (right, relation.flipped(), left),
            _ => (left, *relation, right),
        };
        let by_one = |operator| Expr::binary(operator, limit.clone(), Expr::integer(1));
        let limit = match relation {
            _ if is_inexact(value) || is_inexact(limit) => return None,
            Relation::Equal | Relation::Unequal => return None,
            Relation::AtMost | Relation::AtLeast => limit.clone(),
            Relation::Less => by_one(Operator::Subtract),
            Relation::Greater => by_one(Operator::Add),
        };
        let [left, right] = [value, &limit].map(|side| show::expr(variables, side));
        Some(Bound {
            rule,
            text: format!("{left} == {right}"),
            sides: (value.clone(), limit),
        })
    });
    bounds.collect()
}

impl Bound<'_> {
    /// Whether some item is as near to the bound as an integer can be.
    pub fn is_reached(&self, view: &View) -> bool {
        let reached = view.find_item(self.rule.each, &[], &mut |at| {
            let (value, limit) = (view.eval(&self.sides.0, at)?, view.eval(&self.sides.1, at)?);
            let gap = Operator::Subtract.apply(value, limit).real().abs();
            (gap < 1.0 && check::applies(view, self.rule, at)).then_some(())
        });
        reached.is_some()
    }
}
