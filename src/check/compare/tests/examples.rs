use super::super::token::CHUNK_SIZE;
use super::{MODES, difference, with_mode, with_tolerance};
use crate::model::{Comparison, Hint, Mode, Snippet, Tolerance};

/// A difference on one line: `LINE:TOKEN EXPECTED / ACTUAL +MORE`.
fn summary(mode: Mode, answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> String {
    let found = difference(with_mode(mode), answer, output).unwrap();
    let show = |snippet: Option<Snippet>| match snippet {
        Some(Snippet {
            before,
            token,
            after,
        }) => format!("{before}[{token}]{after}"),
        None => "end".to_owned(),
    };
    let (expected, actual) = (show(found.expected), show(found.actual));
    let (line, token, more) = (found.line, found.token, found.more_lines);
    format!("{line}:{token} {expected} / {actual} +{more}")
}

#[test]
fn a_difference_names_its_place_and_shows_both_sides() {
    use Mode::{AnyOrder, Exact, Lines, Tokens};
    for (mode, answer, output, expected) in [
        (
            Lines,
            "0\n1 2 3\n4\n",
            "0\n1 7 3\n5\n",
            "2:2 1 [2] 3 / 1 [7] 3 +1",
        ),
        (Lines, "1 2\n", "1\n", "1:2 1 [2] / 1[] +0"),
        (Lines, "1 2\n", "1", "1:2 1 [2] / 1[] +0"),
        (Lines, "1\n2\n3\n", "1", "2:1 [2] / end +1"),
        (Lines, "1\n", "1\n\n9\n", "3:1 end / [9] +0"),
        (
            Tokens,
            "1 2 3 4 5",
            "1\n7 8\n4\n9",
            "2:1 1 [2] 3 4 5 / [7] 8 +1",
        ),
        (Tokens, "1\n2\n3\n", "1", "1:2 [2] / end +1"),
        (Exact, "1\n", "1\r\n", "1:2 1[] / 1[\r] +0"),
        (Exact, "1\n", "1", "1:2 1[] / end +0"),
        (
            AnyOrder,
            "a 1\nb 2\nc 3\n",
            "c 3\na 1\nb 5\n",
            "3:2 b [2] / b [5] +0",
        ),
        (AnyOrder, "a\nb\n", "b\na\na\na\n", "3:1 end / [a] +1"),
        (AnyOrder, "a\nb\n", "b\n", "2:1 [a] / end +0"),
    ] {
        assert_eq!(summary(mode, answer, output), expected);
    }
    assert_eq!(summary(Lines, "5", b"\xFF"), r"1:1 [5] / [\xFF] +0");
}

#[test]
fn a_long_line_is_cut_around_the_token() {
    let line = |middle: &str| format!("{0}{middle} {0}", "10 ".repeat(5000));
    let (before, after) = ("10 ".repeat(8), " 10".repeat(8));
    assert_eq!(
        summary(Mode::Lines, line("a"), line("b")),
        format!("1:5001 …{before}[a]{after}… / …{before}[b]{after}… +0")
    );
}

#[test]
fn a_long_token_is_cut_around_the_byte_that_differs() {
    let token = |middle: &str| format!("{0}x{middle}{0}", "é".repeat(CHUNK_SIZE));
    let (before, after) = ("é".repeat(11), "é".repeat(8));
    assert_eq!(
        summary(Mode::Lines, token("a"), token("b")),
        format!("1:1 […{before}xa{after}…] / […{before}xb{after}…] +0")
    );
}

#[test]
fn the_chunks_of_a_long_token_are_neither_tokens_nor_numbers() {
    let long = "0".repeat(CHUNK_SIZE);
    for mode in MODES {
        let agrees = |answer: &str, output: &str| {
            difference(
                with_tolerance(0.1, mode),
                long.clone() + answer,
                long.clone() + output,
            )
            .is_none()
        };
        assert!(agrees("", "") && agrees("1 2", "1 2.0"), "{mode:?}");
        assert!(
            !agrees("", "0") && !agrees("1", " 1") && !agrees("1", "1.0"),
            "{mode:?}"
        );
    }
}

#[test]
fn a_tolerance_includes_its_bound_and_nothing_beyond() {
    let agrees = |absolute, relative, answer: &str, output: &str| {
        let comparison = Comparison {
            tolerance: Some(Tolerance { absolute, relative }),
            ..Comparison::default()
        };
        difference(comparison, answer, output).is_none()
    };
    assert!(agrees(1e-6, 0.0, "0.5", "0.500001"));
    assert!(!agrees(1e-6, 0.0, "0.5", "0.50000100001"));
    assert!(agrees(0.0, 1e-6, "-2e6", "-2000002"));
    assert!(!agrees(1e-6, 0.0, "-2e6", "-2000002"));
    assert!(!agrees(0.0, 1e-6, "0", "1e-9"));
    assert!(!agrees(0.5, 0.0, "10000000000000000", "10000000000000002"));
    for output in ["nan", "inf", "infinity", "1e999", "0x1p1023", "1e308x"] {
        assert!(!agrees(0.9, 0.9, "1e308", output), "{output}");
        assert!(agrees(0.9, 0.9, output, output), "{output}");
    }
}

#[test]
fn a_hint_is_given_only_where_it_explains_everything() {
    for (answer, output, hint) in [
        ("1\n", " \n", Some(Hint::NoOutput)),
        ("1 2\n", "1\n2\n", Some(Hint::OnlyLayout)),
        ("Yes\n", "YES\n", Some(Hint::OnlyLetterCase)),
        ("0.333333\n", "0.3333\n", Some(Hint::OnlyRounding)),
        ("2\n", "2.0\n", Some(Hint::OnlyRounding)),
        ("a\nb\n", "b\na\n", Some(Hint::OnlyOrder)),
        ("Yes\n1\n", "YES\n2\n", None),
        ("0.33\n", "0.34\n", None),
        ("9007199254740993\n", "9007199254740992\n", None),
        ("", "x", None),
    ] {
        let found = difference(Comparison::default(), answer, output).unwrap();
        assert_eq!(found.hint, hint, "{answer:?} against {output:?}");
    }
}

#[test]
fn integers_under_a_tolerance() {
    use crate::check::compare::{Finding, compare};
    // The answer, the output, whether it gets a warning, and whether it passes as exact.
    let examples = [
        ("1000000000", "1000000001", true, false),
        ("1000000000", "1000000001.00", true, false),
        ("9007199254740992", "9007199254740993", true, false),
        ("-2000000", "-2000001", true, false),
        ("3", "3.0000001", false, false),
        ("3", "+03.0", false, true),
        ("0", "-0.000", false, true),
        ("1000000000.0", "1000000001", false, true),
        ("1e9", "1000000001", false, true),
    ];
    for (answer, output, warns, is_exact) in examples {
        for (mode, layout) in [(Mode::Lines, "x\n_ 0.5"), (Mode::AnyOrder, "_ 0.5\nx")] {
            let texts = [format!("x\n{answer} 0.5"), layout.replace('_', output)];
            let open = |side: usize| Ok(Box::new(texts[side].as_bytes()) as _);
            let find = |exact_integers| {
                let comparison = Comparison {
                    exact_integers,
                    ..with_tolerance(1e-6, mode)
                };
                compare(&comparison, &|| open(0), &|| open(1)).unwrap()
            };
            let open_finding = if warns {
                Finding::SameButForIntegers
            } else {
                Finding::Same
            };
            assert_eq!(find(None), open_finding, "{texts:?}");
            assert_eq!(find(Some(false)), Finding::Same, "{texts:?}");
            assert_eq!(find(Some(true)) == Finding::Same, is_exact, "{texts:?}");
        }
    }
}
