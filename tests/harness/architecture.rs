//! The rules of `docs/architecture.md`, held against the source.

use std::path::Path;

use walkdir::WalkDir;

/// From the top. Each may use only those after it.
const LAYERS: [&str; 15] = [
    "cli",
    "report",
    "lab",
    "engine",
    "scaffold",
    "discover",
    "packages",
    "check",
    "compile",
    "languages",
    "sandbox",
    "inputs",
    "notation",
    "store",
    "model",
];

/// Each source file's layer, path and text.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(&root)
        .min_depth(2)
        .into_iter()
        .map(Result::unwrap);
    let files = files.filter(|file| {
        file.path()
            .extension()
            .is_some_and(|extension| extension == "rs")
    });
    let describe = |file: walkdir::DirEntry| {
        let path = file
            .path()
            .strip_prefix(&root)
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned();
        let layer = path.split('/').next().unwrap().to_owned();
        (layer, path, std::fs::read_to_string(file.path()).unwrap())
    };
    files.map(describe).collect()
}

/// The first word of each path that follows `crate::`, also within braces.
fn layers_used(text: &str) -> Vec<&str> {
    let paths = text
        .split("crate::")
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        });
    let words = paths.filter_map(|path| {
        path.trim_start()
            .split(|letter: char| !letter.is_alphanumeric())
            .next()
    });
    words.filter(|word| LAYERS.contains(word)).collect()
}

#[test]
fn each_layer_uses_only_those_below_it() {
    assert_eq!(
        layers_used("use crate::{cli, lab::x};\ncrate::model::Y"),
        ["cli", "lab", "model"]
    );
    for (layer, path, text) in sources() {
        let rank = LAYERS
            .iter()
            .position(|known| *known == layer)
            .expect("a new layer needs its place");
        for used in layers_used(&text) {
            assert!(
                LAYERS[rank..].contains(&used),
                "{path} uses {used}, which lies above it"
            );
        }
    }
}

#[test]
fn only_the_sandbox_is_allowed_unsafe_code() {
    for (layer, path, text) in sources() {
        assert!(
            layer == "sandbox" || !text.contains("unsafe_code"),
            "{path}"
        );
    }
}

#[test]
fn the_model_does_no_io_and_the_engine_does_not_print() {
    for (layer, path, text) in sources() {
        let forbidden: &[&str] = match layer.as_str() {
            "model" => &["std::fs", "std::process", "std::env", "println!"],
            "engine" | "lab" | "scaffold" | "discover" | "packages" | "check" => {
                &["println!", "print!", "io::stdout", "io::stderr"]
            }
            _ => &[],
        };
        assert_eq!(
            forbidden.iter().find(|words| text.contains(**words)),
            None,
            "{path}"
        );
    }
}

#[test]
fn only_the_engine_runs_programs_for_a_command() {
    for (layer, path, text) in sources() {
        let is_above_engine = LAYERS
            .iter()
            .take_while(|it| **it != "engine")
            .any(|it| *it == layer);
        let starts_programs = ["Runner", "Sandbox::start"]
            .iter()
            .any(|name| text.contains(name));
        assert!(!(is_above_engine && starts_programs), "{path}");
    }
}
