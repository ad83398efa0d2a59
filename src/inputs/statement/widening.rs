//! Python does not say that an `int` needs 64 bits, and the examples may all be small.

use std::sync::Arc;

use super::{Known, read};
use crate::inputs::{Generator, Shape, describe};
use crate::model::description::{Argument, Format};
use crate::model::{Signature, Type};

/// Statements write the bounds of 32 bits loosely, as in `n <= 2^31`.
const LOOSEST_INT_BOUND: u64 = 1 << 31;

/// Makes each `int` argument a `long` if the statement's constraints allow it more than 32 bits.
pub fn widen_to_bounds(statement: &str, signature: &mut Signature) {
    if signature.special_input().is_some() {
        return;
    }
    let known = Known {
        signature: Some(signature),
        ..Known::default()
    };
    let rules = read(statement, known).rules;
    let constraints = String::from_iter(rules.iter().map(|rule| rule.line() + "\n"));
    if constraints.is_empty() {
        return;
    }
    let generator = describe(Shape::Signature(signature), &constraints).and_then(|description| {
        let rules = description.rules.clone();
        Generator::new(&Arc::new(description), rules)
    });
    let Ok(generator) = generator else { return };
    let Format::Arguments(_, arguments) = &generator.description().format else {
        return;
    };
    for (parameter, argument) in signature.parameters.iter_mut().zip(arguments) {
        if *parameter.kind.innermost() == Type::Int && is_wide(&generator, argument) {
            parameter.kind = parameter.kind.with_innermost(Type::Long);
        }
    }
}

fn is_wide(generator: &Generator, argument: &Argument) -> bool {
    match argument {
        Argument::Scalar(id) => {
            let mut ends = generator.range(*id).into_iter().flatten();
            ends.any(|end| end.unsigned_abs() > LOOSEST_INT_BOUND)
        }
        Argument::Array { item, .. } => is_wide(generator, item),
        Argument::Row(places) => places.iter().any(|it| is_wide(generator, it)),
        Argument::String { .. } | Argument::Tree { .. } => false,
    }
}
