//! Feeds arbitrary bytes to the parser that `FUZZ_PARSER` names. None may panic or hang, and what
//! one accepts must survive being printed and read again.

#![no_main]
#![allow(
    dead_code,
    unused_imports,
    reason = "only the parsers of these modules are called"
)]

#[path = "../../../src/check/compare/mod.rs"]
mod compare;
#[path = "../../../src/inputs/mod.rs"]
mod inputs;
#[path = "../../../src/languages/mod.rs"]
mod languages;
#[path = "../../../src/model/mod.rs"]
mod model;
#[path = "../../../src/notation/mod.rs"]
mod notation;
#[path = "../../../src/store/mod.rs"]
mod store;

use std::io::{BufRead, BufReader};
use std::sync::LazyLock;

use model::{Comparison, Languages, Mode, Signature, Tolerance};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_PARSER").unwrap());
static LANGUAGES: LazyLock<Languages> = LazyLock::new(Languages::default);
static SIGNATURES: LazyLock<[Signature; 6]> = LazyLock::new(|| {
    [
        "stoneGame(piles: int[]) -> bool",
        "f(a: string, b: long) -> string[]",
        "f(a: char[][]) -> double[][]",
        "f(a: TreeNode, b: double) -> TreeNode",
        "f(a: ListNode[]) -> string",
        "f(a: bool, b: char) -> char",
    ]
    .map(|text| notation::parse_signature(text).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &String::from_utf8_lossy(bytes);
    match PARSER.as_str() {
        "notation" => SIGNATURES
            .iter()
            .for_each(|signature| values(signature, text)),
        "signature" => signature(text),
        "examples" => examples(text),
        "constraints" => constraints(text),
        "comparison" => comparison(bytes),
        "source" => source(bytes),
        other => panic!("there is no parser called {other}"),
    }
});

fn values(signature: &Signature, text: &str) {
    if let Ok(values) = notation::parse_input(signature, text) {
        let plain = notation::arguments_to_plain(signature, &values);
        let shown = notation::show_input(signature, &plain).unwrap();
        assert_eq!(notation::parse_input(signature, &shown).unwrap(), values);
    }
    let (answer, output) = text.split_once('|').unwrap_or((text, text));
    let Ok(plain) = notation::answer_to_plain(signature, answer) else {
        return;
    };
    for mode in [Mode::Lines, Mode::AnyOrder] {
        let comparison = Comparison {
            mode,
            ..Comparison::default()
        };
        let compare =
            |output: &str| notation::compare(signature, &comparison, &plain, output.as_bytes());
        assert_eq!(compare(str::from_utf8(&plain).unwrap()), None);
        compare(output);
    }
}

fn signature(text: &str) {
    if let Ok(signature) = notation::parse_signature(text) {
        assert_eq!(
            notation::parse_signature(&signature.to_string()).unwrap(),
            signature
        );
    }
}

fn examples(text: &str) {
    let _ = notation::parse_examples(text);
    for signature in SIGNATURES.iter() {
        let _ = notation::examples_to_plain(signature, text);
    }
}

/// A format, rules and an input, with `@` between them. The rules are also read for each signature,
/// and the whole text as a statement.
fn constraints(text: &str) {
    let mut parts = text.splitn(3, '@');
    let [format, rules, input] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let shapes = SIGNATURES.iter().map(inputs::Shape::Signature);
    for shape in shapes.chain([inputs::Shape::Text(format)]) {
        let Ok(description) = inputs::describe(shape, rules) else {
            continue;
        };
        let _ = inputs::validate(&description, "", input.as_bytes());
        if let Ok(columns) = inputs::read(&description, input.as_bytes()) {
            let written = inputs::write(&description, &columns);
            assert_eq!(inputs::read(&description, &written), Ok(columns));
        }
    }
    for signature in [None, Some(&SIGNATURES[0])] {
        let known = inputs::statement::Known {
            signature,
            inputs: &[model::Data::bytes(input)],
            ..Default::default()
        };
        inputs::statement::read(text, known);
    }
    inputs::statement::atcoder_samples(text);
}

/// The first byte picks the settings, and a `|` parts the answer from the output.
fn comparison(bytes: &[u8]) {
    let Some((&settings, texts)) = bytes.split_first() else {
        return;
    };
    let _ = store::text::clean(texts);
    let modes = [
        Mode::Lines,
        Mode::Tokens,
        Mode::Exact,
        Mode::AnyOrder,
        Mode::Spacing,
    ];
    let comparison = Comparison {
        mode: modes[usize::from(settings >> 2) % modes.len()],
        ignore_case: settings & 1 != 0,
        tolerance: (settings & 2 != 0).then_some(Tolerance::either(0.1)),
        exact_integers: (settings & 128 != 0).then_some(true),
        ..Comparison::default()
    };
    let compare = |answer: &[u8], output: &[u8], buffer: usize| {
        let open = |text: &[u8]| {
            let text = std::io::Cursor::new(text.to_vec());
            Ok(Box::new(BufReader::with_capacity(buffer, text)) as Box<dyn BufRead>)
        };
        compare::compare(&comparison, &|| open(answer), &|| open(output))
            .unwrap()
            .difference()
            .cloned()
    };
    let mut parts = texts.splitn(2, |&byte| byte == b'|');
    let (answer, output) = (
        parts.next().unwrap_or_default(),
        parts.next().unwrap_or_default(),
    );
    assert_eq!(compare(answer, answer, 3), None);
    assert_eq!(
        compare(answer, output, 3).is_none(),
        compare(answer, output, 4096).is_none()
    );
}

fn source(bytes: &[u8]) {
    for dialect in LANGUAGES.iter().filter_map(|language| language.dialect) {
        let inferred = languages::infer_signature(dialect, bytes).ok();
        for signature in [None, Some(&SIGNATURES[0]), inferred.as_ref()] {
            let _ = languages::prepare(dialect, "a.x", bytes, &[], signature);
        }
    }
}
