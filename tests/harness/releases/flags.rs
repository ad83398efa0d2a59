//! What a script can rely on, read from a command's `-h`.

use std::collections::BTreeSet;

use regex_lite::Regex;

/// Each flag's spellings, whether it takes a value, its possible values, and its default.
pub fn facts(help: &str) -> BTreeSet<String> {
    let pattern = |text| Regex::new(text).unwrap();
    let flag = pattern(r"(?m)^ +(?:(-\w), )?(-[\w-]+)( <)?(.*(?:\n {10,}[^ -].*)*)");
    let values = pattern(r"\[possible values: (.*?)\]");
    let default = pattern(r"\[default: (\S+)\]");

    let mut facts = BTreeSet::new();
    for found in flag.captures_iter(help) {
        let name = &found[2];
        let about = Vec::from_iter(found[4].split_whitespace()).join(" ");
        let value = if found.get(3).is_some() { " VALUE" } else { "" };
        facts.insert(format!("{name}{value}"));
        facts.extend(
            found
                .get(1)
                .map(|short| format!("{} is {name}", short.as_str())),
        );
        facts.extend(
            default
                .captures(&about)
                .map(|it| format!("{name} defaults to {}", &it[1])),
        );
        if let Some(values) = values.captures(&about) {
            facts.extend(values[1].split(", ").map(|value| format!("{name}={value}")));
        }
    }
    facts
}

#[test]
fn a_flag_is_read_on_one_line_or_several() {
    let help = "Options:\n  -f, --format <F>\n          How [default: a] [possible\n          values: a, b]\n      --fresh  Again";
    assert_eq!(
        Vec::from_iter(facts(help)),
        [
            "--format VALUE",
            "--format defaults to a",
            "--format=a",
            "--format=b",
            "--fresh",
            "-f is --format"
        ]
    );
}
