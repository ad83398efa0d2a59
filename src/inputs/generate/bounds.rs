//! `[bounds]`, as rules.

use std::sync::Arc;

use crate::model::description::{
    Argument, Check, Description, Expr, Format, Id, Kind, Line, Relation, Rule,
};

pub fn rules(description: &Description, bounds: &[(String, (i64, i64))]) -> Vec<Rule> {
    let Format::Arguments(signature, arguments) = &description.format else {
        return Vec::new();
    };
    let mut named = Vec::new();
    for (parameter, argument) in signature.parameters.iter().zip(arguments) {
        name_variables(argument, parameter.name.clone(), &mut named);
    }
    let mut rules = Vec::new();
    for (name, (low, high)) in bounds {
        let line = Arc::new(Line {
            text: format!("[bounds] {name} = [{low}, {high}]"),
            ..Line::default()
        });
        for &(_, id) in named.iter().filter(|(own, _)| own == name) {
            let variable = &description.variables[id];
            let most = if variable.kind == Kind::Char {
                127
            } else {
                i64::MAX
            };
            rules.extend([(Relation::AtLeast, low), (Relation::AtMost, high)].map(
                |(relation, end)| Rule {
                    line: line.clone(),
                    each: variable.within,
                    only_if: None,
                    check: Check::Compare(
                        Expr::Variable(id),
                        relation,
                        Expr::integer(most.min(*end)),
                    ),
                },
            ));
        }
    }
    rules
}

/// Lists the variables of an argument by their names in `[bounds]`: `piles`, `piles[]`.
fn name_variables(argument: &Argument, name: String, named: &mut Vec<(String, Id)>) {
    let inner = format!("{name}[]");
    match argument {
        Argument::Scalar(id) => named.push((name, *id)),
        Argument::Array { length, item } => {
            named.push((name, *length));
            name_variables(item, inner, named);
        }
        Argument::String {
            length,
            letter: item,
        }
        | Argument::Tree {
            length,
            value: item,
            ..
        } => {
            named.extend([(name, *length), (inner, *item)]);
        }
        Argument::Row(places) => places
            .iter()
            .for_each(|it| name_variables(it, inner.clone(), named)),
    }
}
