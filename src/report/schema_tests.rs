//! Checks that `docs/schemas/report.schema.json` matches the types that it describes.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::fixtures::{failures, report, scored};
use crate::model::{
    Award, Change, ChangeKind, ComparedResult, Detail, Error, Hint, Overrun, Report, Shard,
    UnusedFile, Verdict,
};

fn schema() -> Value {
    serde_json::from_str(include_str!("../../docs/schemas/report.schema.json")).unwrap()
}

/// Implements the keywords that the schema uses, and records which parts of it were visited.
struct SchemaValidator {
    root: Value,
    visited: BTreeSet<String>,
}

impl SchemaValidator {
    /// Whether `value` fits the part of the schema at `pointer`.
    fn fits(&mut self, pointer: &str, value: &Value) -> bool {
        let Some(Value::Object(keywords)) = self.root.pointer(pointer).cloned() else {
            return false;
        };
        self.visited.insert(pointer.to_owned());
        keywords.iter().all(|(keyword, argument)| {
            let inner = format!("{pointer}/{keyword}");
            let list = argument
                .as_array()
                .cloned()
                .unwrap_or_else(|| vec![argument.clone()]);
            match keyword.as_str() {
                "$schema" | "$defs" | "title" | "description" => true,
                "$ref" => self.fits(&argument.as_str().unwrap()[1..], value),
                "const" | "enum" => list.contains(value),
                "type" => list
                    .iter()
                    .any(|name| has_type(value, name.as_str().unwrap())),
                "minimum" => value.as_f64() >= argument.as_f64(),
                "anyOf" => (0..list.len()).any(|at| self.fits(&format!("{inner}/{at}"), value)),
                "required" => list
                    .iter()
                    .all(|key| value.get(key.as_str().unwrap()).is_some()),
                "items" => value
                    .as_array()
                    .into_iter()
                    .flatten()
                    .all(|item| self.fits(&inner, item)),
                // Stricter than the schema, which leaves room for fields to come.
                "properties" => {
                    let mut fields = value.as_object().into_iter().flatten();
                    fields.all(|(key, field)| self.fits(&format!("{inner}/{key}"), field))
                }
                other => panic!("this test does not know the keyword {other}"),
            }
        })
    }
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && number.is_u64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

fn report_with_every_field() -> Report {
    let mut report = report([scored().problems, failures().problems].concat());
    report.problems[0].group_order = vec!["small".to_owned()];
    let solution = &mut report.problems[0].solutions[0];
    (solution.author, solution.source_digest) = (Some("a".to_owned()), Some("0f".to_owned()));
    solution.cases[0].advisory = true;
    solution.warnings = Some("a.c:1: warning".to_owned());
    let overrun = Some(Overrun {
        verdict: Verdict::Accepted,
        cpu_ms: 1.0,
    });
    solution.cases[0].detail = Some(Box::new(Detail {
        overrun,
        differing_lines: vec![1],
        ..Detail::default()
    }));
    let result = Some(ComparedResult {
        verdict: Verdict::Accepted,
        cpu_ms: Some(1.0),
    });
    report.changes = Some(vec![Change {
        kind: ChangeKind::Slower,
        problem: "sum".to_owned(),
        solution: None,
        cases: vec!["1".to_owned()],
        before: result,
        now: result,
        source_changed: None,
    }]);
    report.shard = Some(Shard {
        problems: Some(1),
        index: 1,
        count: 2,
        plan: "0".repeat(32),
    });
    let error = Error::at("cases/b/problem.toml", "unknown key", "remove it");
    report.errors.record("b", error.on_line(1, 2)).unwrap();
    report.passed_over.push(UnusedFile {
        path: "solutions/a/bob.txt".to_owned(),
        reason: "a note or a data file".to_owned(),
    });
    let cases = &mut report.problems[0].solutions[0].cases;
    cases[0].award = Some(Award::Points(2.5));
    cases[1].award = Some(Award::Share(0.5));
    report
}

#[test]
fn the_schema_has_every_field_and_no_other() {
    let mut validator = SchemaValidator {
        root: schema(),
        visited: BTreeSet::new(),
    };
    let mut value = serde_json::to_value(report_with_every_field()).unwrap();
    assert!(validator.fits("", &value));

    let definitions = validator.root["$defs"].as_object().unwrap().keys();
    for pointer in definitions
        .map(|name| format!("/$defs/{name}"))
        .chain([String::new()])
    {
        let properties = validator.root.pointer(&pointer).unwrap()["properties"].as_object();
        for name in properties
            .into_iter()
            .flat_map(|properties| properties.keys())
        {
            let property = format!("{pointer}/properties/{name}");
            assert!(
                validator.visited.contains(&property),
                "no report has {property}"
            );
        }
    }

    value["problems"][0]["solutions"][0]["cases"][0]["speed"] = json!(1);
    assert!(!validator.fits("", &value));
}

/// serde lists an enum's variants when it meets an unknown one.
fn variants_of<T: DeserializeOwned>() -> Value {
    let error = serde_json::from_value::<T>(json!("?"))
        .err()
        .unwrap()
        .to_string();
    error.split('`').skip(3).step_by(2).collect()
}

#[test]
fn the_schema_has_every_verdict_and_hint() {
    let definitions = &schema()["$defs"];
    assert_eq!(definitions["verdict"]["enum"], variants_of::<Verdict>());
    assert_eq!(definitions["hint"]["enum"], variants_of::<Hint>());
}
