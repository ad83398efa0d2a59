//! Library Checker problems, whose data is generated and must match `hash.json`.

use sha2::{Digest, Sha256};

use super::{cases, judged, refused, script};
use crate::support::Workspace;

const INFO: &str = r#"
title = "Twice"
timelimit = 20
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "random.cpp"
number = 2
[[solutions]]
name = "function.cpp"
function = true
[[solutions]]
name = "wrong.sh"
expect = "WA"
allow_re = true
[params]
BASE = 5_000_000_000
"#;

const CHECKER: &str = "#include <fstream>
int main(int, char** files) {
    long long output = 0, answer = 0;
    std::ifstream(files[2]) >> output;
    std::ifstream(files[3]) >> answer;
    return output != answer;
}";

fn package() -> Workspace {
    let folder = Workspace::new();
    let numbers = "#include <cstdio>\n#include <cstdlib>
        inline long long get() { long long n = 0; return std::scanf(\"%lld\", &n) ? n : 0; }
        inline void put(long long n) { std::printf(\"%lld\\n\", n); }";
    let program = |header: &str, body: &str| {
        format!("#include \"numbers.h\"\n{header}\nint main(int, char** argv) {{ {body}; }}\n")
    };
    let generator = program(
        r#"#include "../params.h""#,
        "put(BASE + std::atoi(argv[1]))",
    );
    let verifier = program(r#"#include "params.h""#, "return get() > BASE + 1");
    let grader = program(r#"#include "solve.hpp""#, "put(twice(get()))");
    let function = "#include \"solve.hpp\"\nlong long twice(long long n) { return n + n; }\n";
    folder
        .file("common/numbers.h", numbers)
        .file("p/info.toml", INFO)
        .file("p/checker.cpp", CHECKER)
        .file("p/verifier.cpp", verifier)
        .file("p/gen/example_00.in", "1\n")
        .file("p/gen/random.cpp", generator)
        .file("p/grader/grader.cpp", grader)
        .file("p/grader/solve.hpp", "long long twice(long long n);\n")
        .file("p/sol/correct.cpp", program("", "put(2 * get())"))
        .file("p/sol/function.cpp", function)
        .file("p/sol/wrong.sh", script("read n; echo 0; [ $n = 1 ]"));
    folder
}

fn record_hashes(folder: &Workspace, input: &str, answer: &str) {
    let hex = |text: &str| format!("{:x}", Sha256::digest(text));
    let hashes = serde_json::json!({"random_01.in": hex(input), "random_01.out": hex(answer)});
    folder.file("p/hash.json", hashes.to_string());
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn data_is_generated_from_the_parameters_and_checked_against_its_hashes() {
    let folder = package();
    let (input, answer) = ("5000000001\n", "10000000002\n");
    record_hashes(&folder, input, answer);
    assert_eq!(
        judged(&folder),
        ["correct.cpp AC", "function.cpp AC", "wrong.sh WA"]
    );
    let verdicts = cases(&folder.report(&["p"]));
    assert_eq!(verdicts, ["example_00 AC", "random_00 AC", "random_01 AC"]);
    assert!(!folder.path("p/params.h").exists() && !folder.path("p/in").exists());

    for (input, answer) in [("other", answer), (input, "other")] {
        record_hashes(&folder, input, answer);
        refused(&folder, &["random_01"]);
    }
}

#[test]
fn a_broken_problem_is_an_error_that_names_the_cause() {
    for (from, to, words) in [
        ("timelimit = 20", "timelimit = 'long'", "info.toml:3:"),
        ("number = 1", "number = 2", "example_01.in"),
        ("random.cpp", "../../x.cpp", "not a path inside the package"),
        ("5_000_000_000", "[1]", "BASE"),
    ] {
        let folder = package();
        folder.file("p/info.toml", INFO.replace(from, to));
        refused(&folder, &[words]);
    }
}
