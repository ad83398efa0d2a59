//! Each of these languages gets AC, CE, RE and MLE in the sandbox. The programs are in
//! `tests/programs/`. One binary does what its input asks, since a compile can take a long time.

use std::path::Path;

use serde_json::Value;

use super::{accepts, seven, verdicts};
use crate::support::Workspace;

/// `crash` is part of the cause that the report must give for the RE.
fn gives_every_verdict(language: &str, extension: &str, crash: &str) {
    gives_every_verdict_with("", language, extension, crash);
}

fn gives_every_verdict_with(settings: &str, language: &str, extension: &str, crash: &str) {
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    let source = std::fs::read(programs.join(format!("verdicts.{extension}"))).unwrap();
    let (name, broken) = (format!("1-a b.{extension}"), format!("b.{extension}"));
    let workspace = Workspace::new();
    workspace
        .file(
            "judge.toml",
            format!("time_limit = '60s'\nmemory_limit = '512MiB'\n{settings}"),
        )
        .file(&format!("solutions/{name}"), source)
        .file(&format!("solutions/{broken}"), "<?php ) (\n");
    let cases = [
        ("sum", "3 4", "7", "AC"),
        ("recurse", "500000 0", "500000", "AC"),
        ("crash", "1 0", "0", "RE"),
        ("fill", "800 0", "0", "MLE"),
    ];
    for (task, numbers, answer, _) in cases {
        workspace.case(task, format!("{task}\n{numbers}\n"), answer);
    }
    let report = workspace.report(&["--fresh"]);
    let [solution, broken] = [0, 1].map(|index| &report["problems"][0]["solutions"][index]);
    assert_eq!(solution["language"], language);
    for (task, _, _, verdict) in cases {
        assert_eq!(
            case(solution, task)["verdict"],
            verdict,
            "{task}: {solution:#}"
        );
    }
    let cause = case(solution, "crash")["detail"]["crash"]["cause"].as_str();
    assert!(
        cause.is_some_and(|cause| cause.contains(crash)),
        "{solution:#}"
    );
    assert_eq!(broken["verdict"], "CE", "{broken:#}");
    let message = broken["message"].as_str().unwrap();
    assert!(message.contains(&format!("b.{extension}")), "{message}");
}

fn case<'a>(solution: &'a Value, name: &str) -> &'a Value {
    let mut cases = solution["cases"].as_array().into_iter().flatten();
    cases
        .find(|case| case["name"] == name)
        .unwrap_or(&Value::Null)
}

#[test]
#[ignore = "slow"]
#[needs("tsc", "node")]
fn typescript() {
    gives_every_verdict("typescript", "ts", "RangeError: Division by zero");
    let workspace = seven(&[("a.ts", "import { N } from '../lib/kit';\nprint(N);")]);
    workspace.file("lib/kit.ts", "export const N: number = 7;");
    assert_eq!(verdicts(&workspace), ["a.ts typescript AC"]);
}

#[test]
#[ignore = "slow"]
#[needs("kotlinc", "java")]
fn kotlin() {
    gives_every_verdict("kotlin", "kt", "/ by zero");
}

#[test]
#[ignore = "slow"]
#[needs("kotlinc", "java")]
fn an_old_kotlin_folder_is_started_by_the_class_that_its_package_names() {
    let workspace = Workspace::new();
    workspace
        .file(
            "problem.yaml",
            "problem_format_version: 2025-09\nlimits: { time_limit: 30 }",
        )
        .file("data/secret/1.in", "")
        .file("data/secret/1.ans", "7")
        .file(
            "submissions/submissions.yaml",
            "accepted/old: { entrypoint: SumKt }",
        )
        .file(
            "submissions/accepted/old/aid.kt",
            "val seven = \"7\".toUpperCase()",
        )
        .file(
            "submissions/accepted/old/sum.kt",
            "fun main() = print(seven)",
        );
    assert_eq!(verdicts(&workspace), ["accepted/old kotlin AC"]);
}

#[test]
#[ignore = "slow"]
#[needs("dotnet")]
fn csharp() {
    gives_every_verdict("csharp", "cs", "DivideByZeroException");
    let modern = "var queue = new PriorityQueue<int, int>(); List<int> all = [3, 4];
        queue.Enqueue(all.Sum(), 0);
        for (var i = 0; i < 2000; i++) GC.KeepAlive(Enumerable.Repeat(i, 250_000).ToArray());
        var thread = new Thread(() => Console.WriteLine(queue.Dequeue()), 1 << 28);
        thread.Start(); thread.Join();";
    accepts("csharp", "a.cs", modern);
}

#[test]
#[ignore = "slow"]
#[needs("mcs", "mono")]
fn csharp_without_dotnet() {
    let settings = "languages.csharp.tools = ['no-such-dotnet']";
    gives_every_verdict_with(settings, "csharp", "cs", "DivideByZeroException");
}

#[test]
#[ignore = "slow"]
#[needs("ruby")]
fn ruby() {
    gives_every_verdict("ruby", "rb", "divided by 0");
    accepts("ruby", "set.rb", "require 'set'\nputs Set[7].first");
}

#[test]
#[ignore = "slow"]
#[needs("php")]
fn php() {
    gives_every_verdict("php", "php", "Division by zero");
    accepts("php", "warned.php", "<? echo 7 + $undefined;");
}

#[test]
#[ignore = "slow"]
#[needs("ghc")]
fn haskell() {
    gives_every_verdict("haskell", "hs", "divide by zero");
}

#[test]
#[ignore = "slow"]
#[needs("ocamlopt")]
fn ocaml() {
    gives_every_verdict("ocaml", "ml", "Division_by_zero");
}

#[test]
#[ignore = "slow"]
#[needs("fpc")]
fn pascal() {
    gives_every_verdict("pascal", "pas", "ivision by zero");
    let not_delphi = "type pair = record a: longint end;
        operator + (x, y: pair) sum: pair; begin sum.a := x.a + y.a end;
        var p: pair; begin p.a := 3; p := p + p; writeln(p.a + 1) end.";
    accepts("pascal", "kattis.pas", not_delphi);
}

#[test]
#[ignore = "slow"]
#[needs("python2")]
fn python2() {
    gives_every_verdict("python2", "py2", "ZeroDivisionError");
    let source = "#!/usr/bin/env python2\nimport bisect\nprint bisect.bisect(range(9), 6)";
    accepts("python2", "bisect.py", source);
}
