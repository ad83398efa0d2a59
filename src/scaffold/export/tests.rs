//! The exported Python validators are held against this judge's own code.

use std::io::BufRead;
use std::process::Command;

use proptest::prelude::*;

use super::{names, scripts, statement};
use crate::check::compare;
use crate::model::description::Format;
use crate::model::{Comparison, Mode, Tolerance, seeded};
use crate::{inputs, notation};

/// Whether the script's `complaint` finds nothing, for each pair of arguments. `call` is Python.
fn accepted_by(script: &str, call: &str, pairs: &[(String, String)]) -> Vec<bool> {
    let folder = tempfile::tempdir().unwrap();
    let program = format!(
        "__name__ = 'test'\nexec(open('script', encoding='utf-8').read())\n\
         print(json.dumps([{call} is None for a, b in json.load(open('pairs', 'rb'))]))"
    );
    std::fs::write(folder.path().join("script"), script).unwrap();
    std::fs::write(
        folder.path().join("pairs"),
        serde_json::to_vec(pairs).unwrap(),
    )
    .unwrap();
    let mut python = Command::new("python3");
    let output = python
        .args(["-c", &program])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// `text`, and copies in which one token is changed, doubled, dropped or moved to another line.
fn damaged(text: &str) -> Vec<String> {
    let tokens: Vec<_> = text.split_inclusive([' ', '\n']).collect();
    let mut texts = vec![text.to_owned()];
    for (index, token) in tokens.iter().enumerate().step_by(tokens.len() / 12 + 1) {
        let (word, blank) = token.split_at(token.trim_end().len());
        let number = word.parse::<i64>().unwrap_or_default();
        let others = [1, 2, 3].map(|distance| tokens[(index + distance) % tokens.len()].trim_end());
        let words = [number - 1, number + 1, -number, 1 << 40].map(|it| it.to_string());
        let more = [
            format!("{word}{blank}{word}"),
            format!("0{word}"),
            format!("{word}\n"),
            word.to_uppercase(),
        ];
        let words = words.iter().chain(&more).map(String::as_str);
        for word in words.chain(others).chain(["", "x", "0.5", "null"]) {
            let (before, after) = (tokens[..index].concat(), tokens[index + 1..].concat());
            texts.push(format!("{before}{word}{blank}{after}"));
        }
    }
    texts
}

#[test]
#[ignore = "slow"]
fn the_exported_constraints_agree_with_ours() {
    let mut counts = [0, 0];
    for generator in inputs::examples() {
        let description = generator.description();
        // An export has no validator for calls, or for the rarer nodes.
        if matches!(&description.format, Format::Arguments(it, _) if !it.has_plain_arguments()) {
            continue;
        }
        let made = (0..6).map(|seed| generator.generate(seed, seed + 1).unwrap());
        let texts = made.flat_map(|input| damaged(&String::from_utf8(input).unwrap()));
        let pairs: Vec<_> = texts.map(|text| (String::new(), text)).collect();
        let script = scripts::constraints(description, [].into());
        let theirs = accepted_by(&script, "complaint(SETTINGS, a, b.encode())", &pairs);
        for ((_, text), is_valid) in pairs.iter().zip(theirs) {
            let ours = inputs::validate(description, "", text.as_bytes());
            assert_eq!(
                is_valid,
                ours.is_ok(),
                "{text:?}: {ours:?}\n{:?}",
                description.format
            );
            counts[usize::from(is_valid)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
#[ignore = "slow"]
fn the_exported_comparison_agrees_with_ours() {
    let texts = [
        "1 2\n3 yes\n",
        "3 Yes\n\n1  2.0",
        "1 2 3 yes",
        "1.04 2\n1 2\n",
        "1 2\n0.96 2\n\n",
        "100\n",
        "101",
        "",
    ];
    let values = [
        (
            "int[][]",
            &[
                "2\n2\n1 2\n1\n3\n",
                "[[3],[2,1]]",
                "{{1, 2}, {3},}",
                "[ [3], [1, 2] ]",
            ][..],
        ),
        (
            "double[]",
            &["2\n1 1.04\n", "[1.0, 0.96]", "[1.000001, 1.04]"],
        ),
        (
            "string[]",
            &[
                "2\na b\nC\n",
                r#"["c", 'a\u0020b']"#,
                "2 a c",
                "[a, c]",
                "1\n\"\"",
            ],
        ),
        ("string", &["a b\n", "\"a b\"", "", "\"\""]),
        ("bool", &["true\n", "True", "0", "1"]),
        ("char[]", &["2\na \" \"\n", "['a', ' ']"]),
        (
            "TreeNode",
            &["3\n1 null 2\n", "[1,null,2,null]", "null", "0"],
        ),
    ];
    let mut counts = [0, 0];
    for (kind, answers) in values.into_iter().chain([("", &texts[..])]) {
        let signature = notation::parse_signature(&format!("f(a: int) -> {kind}"))
            .ok()
            .filter(|_| !kind.is_empty());
        let outputs: Vec<_> = answers.iter().flat_map(|it| damaged(it)).collect();
        let pairs = answers.iter().flat_map(|answer| {
            outputs
                .iter()
                .map(move |it| ((*answer).to_owned(), it.clone()))
        });
        let pairs: Vec<_> = pairs.collect();
        for mode in [Mode::Lines, Mode::Tokens, Mode::Exact, Mode::AnyOrder] {
            for exact_integers in [None, Some(false), Some(true)] {
                let is_loose = exact_integers.is_some();
                let comparison = Comparison {
                    mode,
                    ignore_case: is_loose,
                    tolerance: is_loose.then_some(Tolerance::either(0.05)),
                    exact_integers,
                    any_inner_order: exact_integers == Some(true),
                    ..Comparison::default()
                };
                let script = scripts::compare(&comparison, signature.as_ref());
                let theirs = accepted_by(
                    &script,
                    "complaint(SETTINGS, a.encode(), b.encode())",
                    &pairs,
                );
                for ((answer, output), is_same) in pairs.iter().zip(theirs) {
                    let (wanted, found) = (answer.as_bytes(), output.as_bytes());
                    let ours = match &signature {
                        Some(signature) => {
                            notation::compare(signature, &comparison, wanted, found).is_none()
                        }
                        None => {
                            let wanted = || Ok(Box::new(wanted) as Box<dyn BufRead>);
                            let found = || Ok(Box::new(found) as Box<dyn BufRead>);
                            compare::compare(&comparison, &wanted, &found)
                                .unwrap()
                                .difference()
                                .is_none()
                        }
                    };
                    assert_eq!(is_same, ours, "{kind} {answer:?} {output:?} {comparison:?}");
                    counts[usize::from(ours)] += 1;
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn markdown_becomes_latex_and_text_stays_text() {
    let markdown = "## In_put\n50% of `a_i`, **all** $a_i$ ≤ 2*n*m\n```\n{x}\n```\n";
    assert_eq!(
        statement::latex("A & B", markdown),
        "\\problemname{A \\& B}\n\n\\section*{In\\_put}\n50\\% of \\texttt{a\\_i}, \\textbf{all} $a_i$ \
         $\\le$ 2*n*m\n\\begin{verbatim}\n{x}\n\\end{verbatim}\n\n"
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_names_become_valid_distinct_and_sorted(given in prop::collection::vec("[aA1 é/.-]{0,3}", 0..12)) {
        let names = names::in_order(given.iter().map(String::as_str));
        prop_assert_eq!(names.len(), given.len());
        prop_assert!(names.is_sorted_by(|a, b| a < b && !a.eq_ignore_ascii_case(b)));
        let valid = regex_lite::Regex::new("^[A-Za-z0-9_][A-Za-z0-9_-]*$").unwrap();
        prop_assert!(names.iter().all(|name| valid.is_match(name)));
    }
}
