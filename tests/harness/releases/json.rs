//! Whether a JSON report still says all that a recorded one did.

use serde_json::Value;

/// Fields that are measured, or worded for people. Each must stay, with its type.
pub const VARYING: &[&str] = &[
    "cpu_ms",
    "wall_ms",
    "memory_kib",
    "search_ms",
    "plan",
    "message",
    "note",
    "reason",
    "stderr",
    // How `judge stress` came to its finding.
    "runs",
    "largest_size",
    "seed",
    "size",
    "original",
    // Those of `judge growth`.
    "time",
    "memory",
    "largest_n",
    "points",
];

/// The places at which `current` lacks or changes what `recorded` has.
pub fn losses(recorded: &str, current: &str, varying: &[&str]) -> Vec<String> {
    let parse = |text| serde_json::from_str::<Value>(text).unwrap();
    let mut comparison = Comparison {
        varying,
        losses: Vec::new(),
    };
    comparison.visit("", &parse(recorded), &parse(current), false);
    comparison.losses
}

struct Comparison<'a> {
    varying: &'a [&'a str],
    losses: Vec<String>,
}

impl Comparison<'_> {
    fn visit(&mut self, place: &str, recorded: &Value, current: &Value, may_vary: bool) {
        match (recorded, current) {
            (Value::Object(recorded), Value::Object(current)) => {
                for (key, value) in recorded {
                    let place = format!("{place}.{key}");
                    let varies = match key.as_str() {
                        // An award's points are no measurement.
                        "points" if value.is_number() => false,
                        // In fe2fa38, an interactive case shows what an earlier run left in its folder.
                        "output" if recorded.get("transcript").is_some_and(Value::is_string) => {
                            !self.varying.is_empty()
                        }
                        key => self.varying.contains(&key),
                    };
                    match current.get(key) {
                        Some(now) => self.visit(&place, value, now, may_vary || varies),
                        None => self.losses.push(format!("{place} is gone")),
                    }
                }
            }
            (Value::Array(recorded), Value::Array(current))
                if recorded.len() == current.len() || may_vary && !current.is_empty() =>
            {
                for (index, (value, now)) in recorded.iter().zip(current).enumerate() {
                    self.visit(&format!("{place}[{index}]"), value, now, may_vary);
                }
            }
            (Value::Number(_), Value::Number(_))
            | (Value::String(_), Value::String(_))
            | (Value::Bool(_), Value::Bool(_))
            | (Value::Null, _)
            | (_, Value::Null)
                if may_vary => {}
            _ if recorded == current => {}
            _ => self
                .losses
                .push(format!("{place} was {recorded}, and is {current}")),
        }
    }
}

#[test]
fn a_field_may_be_added_but_not_lost_changed_or_retyped() {
    let recorded = r#"{"cases": [{"verdict": "AC", "cpu_ms": 1}]}"#;
    for (cases, expected) in [
        (r#"{"verdict": "AC", "cpu_ms": 2.5, "new": 1}"#, None),
        (r#"{"verdict": "AC"}"#, Some(".cases[0].cpu_ms is gone")),
        (
            r#"{"verdict": "AC", "cpu_ms": "1"}"#,
            Some(r#".cases[0].cpu_ms was 1, and is "1""#),
        ),
        (
            r#"{"verdict": "WA", "cpu_ms": 1}"#,
            Some(r#".cases[0].verdict was "AC", and is "WA""#),
        ),
    ] {
        let current = format!(r#"{{"cases": [{cases}]}}"#);
        assert_eq!(losses(recorded, &current, VARYING), expected.as_slice());
    }
    assert_eq!(losses(recorded, r#"{"cases": []}"#, VARYING).len(), 1);
}
