//! The Python validators: modules of `templates/` in one file, and then their settings as JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use crate::model::description::{Argument, Description, Format, Part, Rule, Variable};
use crate::model::{Comparison, Signature};
use crate::notation;

const VALUES: &str = include_str!("templates/values.py");
const COLUMNS: &str = include_str!("templates/columns.py");
const CONSTRAINTS: &str = include_str!("templates/constraints.py");
const COMPARE: &str = include_str!("templates/compare.py");
const WRAPPER: &str = include_str!("templates/wrapper.py");

#[derive(Serialize)]
struct Constraints<'a> {
    variables: &'a [Variable],
    format: InputFormat<'a>,
    rules: &'a [Rule],
    groups: BTreeMap<&'a str, Vec<&'a Rule>>,
}

#[derive(Serialize)]
enum InputFormat<'a> {
    Arguments(Vec<String>, &'a [Argument]),
    Text(&'a [Part]),
}

/// `groups` has the further rules for each argument of `--group`.
pub fn constraints<'a>(
    description: &'a Description,
    groups: BTreeMap<&'a str, Vec<&'a Rule>>,
) -> String {
    let format = match &description.format {
        Format::Arguments(signature, arguments) => {
            let types = signature
                .parameters
                .iter()
                .map(|it| it.written_type().to_string());
            InputFormat::Arguments(types.collect(), arguments)
        }
        Format::Text(parts) => InputFormat::Text(parts),
    };
    let settings = Constraints {
        variables: &description.variables,
        format,
        rules: &description.rules,
        groups,
    };
    script(&[VALUES, COLUMNS, CONSTRAINTS], &settings)
}

pub fn compare(comparison: &Comparison, signature: Option<&Signature>) -> String {
    let comparison = signature.map_or(*comparison, |it| {
        notation::comparison_of_values(it, comparison)
    });
    let settings = json!({
        "type": signature.map(|it| it.answer_type().to_string()),
        "mode": comparison.mode,
        "ignore_case": comparison.ignore_case,
        "tolerance": comparison.tolerance,
        "exact_integers": comparison.exact_integers == Some(true),
        "any_inner_order": comparison.any_inner_order,
    });
    script(&[VALUES, COMPARE], &settings)
}

pub fn wrapper(settings: &serde_json::Value) -> String {
    script(&[VALUES, WRAPPER], settings)
}

fn script(modules: &[&str], settings: &impl Serialize) -> String {
    const FUTURE: &str = "from __future__ import annotations";
    let is_needless = |line: &str| {
        line == FUTURE
            || line.starts_with("from values import")
            || line.starts_with("from columns import")
    };
    let lines = modules
        .iter()
        .flat_map(|module| module.lines().chain(["", ""]));
    let code: Vec<_> = lines.filter(|line| !is_needless(line)).collect();
    // JSON never has three quotes in a row that no backslash precedes.
    let settings = serde_json::to_string_pretty(settings).expect("every key is text");
    format!(
        "#!/usr/bin/env python3\n# Written by `judge export`. The settings are at the end.\n{FUTURE}\n\n\
         {}\nSETTINGS = json.loads(r\"\"\"{settings}\"\"\")\n\n\
         if __name__ == \"__main__\":\n    sys.exit(main(SETTINGS))\n",
        code.join("\n")
    )
}
