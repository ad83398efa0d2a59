//! `input` and `constraints`: the description of a problem's inputs.

use std::sync::Arc;

use super::ProblemConfig;
use crate::discover::config::Text;
use crate::inputs::{self, Shape};
use crate::model::description::{Description, Line};
use crate::model::{Error, Result, Signature};

pub fn read(
    config: &ProblemConfig,
    signature: Option<&Signature>,
) -> Result<Option<Arc<Description>>> {
    let keys = &config.keys;
    let groups = keys.groups.iter();
    let groups = groups.filter_map(|(name, group)| Some((name, group.constraints.as_ref()?)));
    let any_rules = keys
        .constraints
        .as_ref()
        .or(groups.clone().next().map(|it| it.1));
    let shape = match (signature, &keys.input, any_rules) {
        (_, None, None) => return Ok(None),
        (Some(signature), None, Some(rules)) if let Some(special) = signature.special_input() => {
            let mut texts = keys.constraints.iter().chain(groups.map(|it| it.1));
            let is_checked = |line: &str| !line.trim().is_empty() && !line.trim().starts_with('?');
            return match texts.any(|text| text.get_ref().lines().any(is_checked)) {
                true => Err(config.fault(
                    rules,
                    format!("rules cannot describe {special}"),
                    "start each rule with `?`, and write a validator",
                )),
                false => Ok(None),
            };
        }
        (Some(signature), None, _) => Shape::Signature(signature),
        (None, Some(input), _) => Shape::Text(input.get_ref()),
        (Some(_), Some(input), _) => {
            let cause = "`input` describes a standard input, but this problem has a `signature`";
            return Err(config.fault(input, cause, "remove one of the two"));
        }
        (None, None, Some(rules))
            if lines(config, rules)
                .iter()
                .all(|it| it.text.starts_with('?')) =>
        {
            return Ok(None);
        }
        (None, None, Some(rules)) => {
            let fix = "add a `signature`, or the format of the standard input as `input`";
            return Err(config.fault(rules, "nothing says what these rules are about", fix));
        }
    };
    let rules = keys.constraints.iter().flat_map(|text| lines(config, text));
    let groups = groups.map(|(name, text)| (name.to_string(), lines(config, text)));
    let reading = inputs::read_description(shape, &Vec::from_iter(rules), &Vec::from_iter(groups));
    let reading = reading.map_err(|error| match (&keys.input, &error) {
        (Some(input), Error::Fault(fault)) => {
            let line = config.line_in(input, fault.position.map_or(1, |(line, _)| line));
            error.in_file(config.path()).on_line(line, 1)
        }
        _ => error,
    })?;
    let description = reading.complete()?;
    inputs::refuse_contradiction(&description, &description.rules)?;
    for (_, rules) in &description.groups {
        inputs::refuse_contradiction(&description, &[&description.rules[..], rules].concat())?;
    }
    Ok(Some(Arc::new(description)))
}

fn lines(config: &ProblemConfig, text: &Text) -> Vec<Line> {
    let placed = |line: Line| Line {
        path: Some(config.path().to_owned()),
        number: config.line_in(text, line.number),
        ..line
    };
    inputs::lines(text.get_ref())
        .into_iter()
        .map(placed)
        .collect()
}
