//! `[bounds]`: the ranges of randomly generated arguments.

use super::ProblemConfig;
use crate::discover::config::Text;
use crate::discover::suggestions::suggest;
use crate::model::{Result, Signature, Type};

pub fn read(
    config: &ProblemConfig,
    signature: Option<&Signature>,
) -> Result<Vec<(String, (i64, i64))>> {
    let known = signature.map(widest_bounds);
    let bound = |(name, range): (&Text, &Vec<i64>)| {
        let fault = |cause: String, fix: &str| config.fault(name, cause, fix);
        let Some(known) = &known else {
            let cause = "bounds are for the arguments of a signature".to_owned();
            return Err(fault(cause, "add a `signature`, or remove [bounds]"));
        };
        let Some((_, (min, max))) = known.iter().find(|(known, _)| known == name.get_ref()) else {
            let fix = suggest(
                name.get_ref(),
                known.iter().map(|(known, _)| known.as_str()),
            );
            return Err(fault(format!("the signature has no `{name}`"), &fix));
        };
        match range[..] {
            [low, high] if *min <= low && low <= high && high <= *max => {
                Ok((name.to_string(), (low, high)))
            }
            _ => Err(fault(
                format!("the bound of `{name}` is not a range within {min} to {max}"),
                "write the lowest and the highest value, as in [1, 500]",
            )),
        }
    };
    config.keys.bounds.iter().map(bound).collect()
}

/// Each name that can take a bound, with the widest range that its type allows.
fn widest_bounds(signature: &Signature) -> Vec<(String, (i64, i64))> {
    const INT: (i64, i64) = (i32::MIN as i64, i32::MAX as i64);
    const LENGTH: (i64, i64) = (0, INT.1);
    let mut names = Vec::new();
    for parameter in &signature.parameters {
        let (mut name, mut next) = (parameter.name.clone(), Some(&parameter.kind));
        while let Some(kind) = next {
            let widest;
            (widest, next) = match kind {
                Type::Array(element) => (LENGTH, Some(&**element)),
                Type::ListNode | Type::TreeNode => (LENGTH, Some(&Type::Int)),
                Type::String => (LENGTH, Some(&Type::Char)),
                Type::Long | Type::Double => ((i64::MIN, i64::MAX), None),
                Type::Int => (INT, None),
                Type::Char => ((0, char::MAX as i64), None),
                Type::Bool => ((0, 1), None),
                Type::Node(_) | Type::Nested | Type::Json => break,
            };
            names.push((name.clone(), widest));
            name.push_str("[]");
        }
    }
    names
}
