//! Checks the published JSON Schema and the manual against the keys that the code reads.

use serde_json::{Value, json};

use super::ProblemKeys;
use crate::discover::solutions::VERDICT_FOLDERS;

const SCHEMA: &str = include_str!("../../../docs/schemas/problem.schema.json");
const MANUAL: &str = include_str!("../../../docs/problems.md");

/// The error, if any, for a `problem.toml` that has `value` at `path`.
fn parse_error(path: &[&str], value: &Value) -> Option<String> {
    let nest = |inner, key: &&str| json!({*key: inner});
    let file = toml::to_string(&path.iter().rev().fold(value.clone(), nest)).unwrap();
    let error = toml::from_str::<ProblemKeys>(&file).err()?;
    Some(error.message().to_owned())
}

/// The choices that the code lists when it refuses `value`.
fn choices(path: &[&str], value: &Value) -> Vec<String> {
    let message = parse_error(path, value).unwrap();
    let choices = message.split('`').skip(3).step_by(2);
    sorted(choices)
}

fn sorted<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut words: Vec<_> = words.into_iter().map(str::to_owned).collect();
    words.sort();
    words
}

fn check(root: &Value, node: &Value, path: &[&str]) {
    let reference = node["$ref"].as_str();
    let node = reference.map_or(node, |target| root.pointer(&target[1..]).unwrap());
    if let Some(properties) = node["properties"].as_object() {
        let keys = sorted(properties.keys().map(String::as_str));
        assert_eq!(keys, choices(path, &json!({"?": 1})), "{path:?}");
        assert_eq!(node["additionalProperties"], false);
        for (key, property) in properties {
            assert!(MANUAL.contains(key.as_str()), "{key} is not in the manual");
            check(root, property, &[path, &[key]].concat());
        }
    } else if node["type"] == "object" {
        let path = [path, &["name"]].concat();
        check(root, &node["additionalProperties"], &path);
    } else if let Some(words) = node["enum"].as_array() {
        let known = match reference {
            Some(_) => sorted(VERDICT_FOLDERS.map(|(code, _)| code)),
            None => choices(path, &json!("?")),
        };
        assert_eq!(sorted(words.iter().flat_map(Value::as_str)), known);
    } else {
        check_values(node, path);
    }
}

fn check_values(node: &Value, path: &[&str]) {
    let examples = node["examples"].as_array().unwrap();
    for example in examples {
        assert_eq!(parse_error(path, example), None, "{path:?}");
    }
    assert!(parse_error(path, &json!({})).is_some(), "{path:?}");
    if let Some(pattern) = node["pattern"].as_str() {
        let pattern = regex_lite::Regex::new(pattern).unwrap();
        let probes = [
            "2", ".5s", "2 MIN", "1h", "1,5s", "64m", "8kB", "1TiB", "a/b", "",
        ];
        let examples = examples.iter().flat_map(Value::as_str);
        for text in examples.chain(probes) {
            let is_read = parse_error(path, &json!(text)).is_none();
            assert_eq!(pattern.is_match(text), is_read, "{path:?} = {text}");
        }
    }
}

#[test]
fn the_schema_has_exactly_the_keys_and_values_that_the_code_reads() {
    let schema = serde_json::from_str(SCHEMA).unwrap();
    check(&schema, &schema, &[]);
}

#[test]
fn every_example_in_the_manual_is_read() {
    let (problem_part, judge_part) = MANUAL.split_once("\n## judge.toml").unwrap();
    let blocks = |part: &'static str| {
        let starts = part.split("```toml").skip(1);
        starts.map(|start| start.split_once("```").unwrap().0)
    };
    assert_eq!(
        (blocks(problem_part).count(), blocks(judge_part).count()),
        (4, 1)
    );
    blocks(problem_part).for_each(|block| drop(toml::from_str::<ProblemKeys>(block).unwrap()));
    blocks(judge_part).for_each(|block| drop(toml::from_str::<super::JudgeKeys>(block).unwrap()));
}
