//! `judge bundle`: each bundle is judged on its own, in a workspace with no library.

use predicates::str::contains;

use crate::support::Workspace;

fn problem(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .case("1", "20\n", "41\n")
        .file("judge.toml", "time_limit = '20s'\nlibrary = ['lib']");
    workspace.file("lib/README", "");
    for (name, text) in files {
        workspace.file(name, text);
    }
    workspace
}

/// The bundle of `solution`, which must be accepted alone as the file `name`.
fn accepted_bundle(files: &[(&str, &str)], solution: &str, name: &str) -> String {
    let run = problem(files)
        .judge(&["bundle", solution])
        .assert()
        .success();
    let bundle = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    let alone = problem(&[(&format!("solutions/{name}"), &bundle)]);
    let result = alone.solution(&[]);
    assert_eq!(result["verdict"], "AC", "{result:#}\n{bundle}");
    bundle
}

const C_FILES: [(&str, &str); 7] = [
    (
        "lib/base.h",
        "#pragma once\nstatic int one(void) { return 1; }",
    ),
    (
        "lib/left.h",
        "// left\n#ifndef LEFT\n#define LEFT\n#include \"base.h\"\nstatic int left(int n) { return n * one(); }\n#endif\n",
    ),
    (
        "lib/deep/right.h",
        "#pragma once\n#  include \"../base.h\" /* a\ncomment */\n#include <left.h>\nstatic int right(int n) { return left(n); }\n",
    ),
    (
        "lib/late.h",
        "#pragma once\r\nstatic int late(void) { return 1; }\r\n",
    ),
    ("lib/term.inc", "+ TERM\n"),
    ("lib/unused.h", "#error never\n"),
    (
        "solutions/a.c",
        "#include <stdio.h>
#include \"left.h\"
#include \"deep/right.h\"
/*
#include \"unused.h\"
*/
#ifdef LOCAL
#include \"late.h\"
#include \"absent.h\"
#endif
#if __has_include(\"late.h\")
#include \"late.h\"
#endif
int main(void) {
    int n;
    scanf(\"%d\", &n);
    printf(\"%d\\n\", late()
#define TERM left(n)
#include \"term.inc\"
#undef TERM
#define TERM right(n)
#include \"term.inc\"
    );
}
",
    ),
];

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn guards_diamonds_and_conditions_keep_their_meaning() {
    let bundle = accepted_bundle(&C_FILES, "solutions/a.c", "a.c");
    for (text, count) in [
        ("int one(", 1),
        ("int left(", 1),
        ("int late(", 2),
        ("#error", 0),
        ("#pragma", 0),
    ] {
        assert_eq!(bundle.matches(text).count(), count, "{text}:\n{bundle}");
    }
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn what_the_site_has_is_left_out() {
    let workspace = problem(&[
        ("lib/atcoder/all", "#include <atcoder/twice.hpp>\n"),
        (
            "lib/atcoder/twice.hpp",
            "int twice(int n) { return 2 * n; }\n",
        ),
        (
            "solutions/a.cpp",
            "#include <atcoder/all>\nauto text = R\"(\n#include <atcoder/all>\n)\";\nint main() { twice(1); }\n",
        ),
    ]);
    let inlined = workspace.judge(&["bundle", "solutions/a.cpp"]).assert();
    inlined.success().stdout(contains("int twice").count(1));
    let kept = workspace
        .judge(&["bundle", "solutions/a.cpp", "--keep", "atcoder/"])
        .assert();
    kept.success().stdout(workspace.read("solutions/a.cpp"));
}

#[test]
#[ignore = "slow"]
#[needs("gcc", "python3")]
fn a_bundle_that_does_not_work_alone_is_not_printed() {
    let workspace = problem(&[
        ("lib/one.h", "int one;\n"),
        (
            "solutions/a.c",
            "#define NAME \"one.h\"\n#include NAME\nint main(void) {}\n",
        ),
        ("solutions/b/main.py", "__import__('other')\n"),
        ("solutions/b/other.py", ""),
    ]);
    for (solution, cause) in [
        ("solutions/a.c", "does not compile on its own"),
        ("solutions/b", "crashes on 1"),
    ] {
        let run = workspace.judge(&["bundle", solution]).assert();
        run.code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn python_modules_keep_their_namespaces() {
    let files = [
        ("lib/algo/__init__.py", "__all__ = ['twice']\n"),
        (
            "lib/algo/twice.py",
            "from .deep.unit import ONE\nN = 2\ndef twice(n):\n    '''\"\"\" \\\\'''\n    return N * n * ONE\n",
        ),
        (
            "lib/algo/deep/unit.py",
            "ONE = N = 1  # é\nif __name__ == '__main__': exit(1)",
        ),
        ("lib/algo/unused.py", "raise Unused\n"),
        (
            "solutions/a.py",
            "\"Mine.\"\nfrom __future__ import annotations\nimport sys, algo.deep.unit as unit\nfrom algo import *\nprint(twice.twice(int(input())) + unit.N)\n",
        ),
    ];
    assert!(!accepted_bundle(&files, "solutions/a.py", "a.py").contains("Unused"));
}

#[test]
#[ignore = "slow"]
fn rust_modules_are_inlined() {
    let files = [
        (
            "lib/mod.rs",
            "pub mod math;\n/// Not needed.\npub mod unused;\n",
        ),
        (
            "lib/math/mod.rs",
            "//! Sums.\nmod unit;\npub fn next(n: i32) -> i32 { n + unit::ONE }\n#[cfg(test)]\nmod tests { fn never() {} }",
        ),
        ("lib/math/unit.rs", "pub const ONE: i32 = 1; // no newline"),
        ("lib/unused.rs", "pub fn never() {}\n"),
        (
            "lib/read.rs",
            "fn read() -> i32 { std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap() }\n",
        ),
        (
            "solutions/a.rs",
            "#[path = \"../lib/mod.rs\"]\nmod lib;\ninclude!(\"../lib/read.rs\");\nfn main() { println!(\"{}\", lib::math::next(2 * read())); }\n",
        ),
    ];
    assert!(!accepted_bundle(&files, "solutions/a.rs", "a.rs").contains("never"));
}

#[test]
#[ignore = "slow"]
#[needs("cargo")]
fn a_crate_becomes_a_module_with_its_macros() {
    let files = [
        (
            "lib/my-lib/Cargo.toml",
            "[package]\nname = 'my-lib'\nedition = '2021'\n",
        ),
        (
            "lib/my-lib/src/lib.rs",
            "#![forbid(unsafe_code)]\npub mod read;\nmod math;\nmod extra;\npub use math::twice;\npub use extra::never;\nconst TWO: i32 = 2;\n",
        ),
        (
            "lib/my-lib/src/read.rs",
            "#[macro_export]\nmacro_rules! read { () => { $crate::read::line().trim().parse().unwrap() }; }\npub fn line() -> String { std::io::read_to_string(std::io::stdin()).unwrap() }\n",
        ),
        (
            "lib/my-lib/src/math.rs",
            "pub fn twice(n: i32) -> i32 { crate::TWO * n }\n",
        ),
        ("lib/my-lib/src/extra.rs", "pub fn never() {}\n"),
        (
            "solutions/a/Cargo.toml",
            "[package]\nname = 'a'\nedition = '2021'\n[dependencies]\nmy-lib = { path = '../../lib/my-lib' }\n",
        ),
        (
            "solutions/a/src/solve.rs",
            "pub fn solve(n: i32) -> i32 { my_lib::twice(n) + 1 }\n",
        ),
        (
            "solutions/a/src/main.rs",
            "mod solve;\nuse my_lib::read;\nfn main() { println!(\"{}\", solve::solve(read!())); }\n",
        ),
    ];
    assert!(!accepted_bundle(&files, "solutions/a", "a.rs").contains("never"));
}
