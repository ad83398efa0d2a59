//! Solutions that are not one UTF-8 file.

use super::{assert_all, judge, problem};
use crate::support::Workspace;

fn accepts(workspace: &Workspace, count: usize, files: &[(&str, &[u8])]) {
    for (name, content) in files {
        workspace.file(&format!("solutions/{name}"), content);
    }
    let report = workspace.report(&[]);
    let results = report["problems"][0]["solutions"].as_array().unwrap();
    assert_all(results, "AC");
    assert_eq!(results.len(), count);
}

#[test]
#[ignore = "slow"]
#[needs("g++", "python3")]
fn a_source_keeps_its_encoding() {
    accepts(&problem("next(n: int) -> int", &[("1", "2")]), 3, &[
        ("edited.cpp", b"class Solution { int next(int n) { return n + string(\"\xE9\").size(); } };"),
        ("latin.py", b"# coding: latin-1\ndef next(n):\n    return n + ('\xE9' == '\\xe9')"),
        ("edited.py", b"# coding: cp1251\ndef next(n):\n    return n + ('\xE6' == '\\u0436')\nexit(next(1))"),
    ]);
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn a_program_whose_reader_is_in_another_file_is_judged_whole() {
    accepts(&problem("sumSquares(n: int) -> int", &[("2", "5")]), 5, &[
        ("io.h", b"#include <cstdio>\ninline int rd() { int n; scanf(\"%d\", &n); return n; }"),
        ("header.cpp", b"#include \"io.h\"\nint sq(int x) { return x * x; }\nint main() { printf(\"%d\", sq(rd()) + 1); }"),
        ("linked/rd.cpp", b"#include <iostream>\nint rd() { int n; std::cin >> n; return n; }"),
        ("linked/a.cpp", b"#include <cstdio>\nint rd();\nint sq(int x) { return x * x; }\nint main() { printf(\"%d\", sq(rd()) + 1); }"),
        ("module/fast.py", b"n = int(input())"),
        ("module/a.py", b"from fast import n\ndef sq(x): return x * x\nprint(sq(n) + 1)"),
        ("classes/Io.java", b"class Io { static java.util.Scanner in = new java.util.Scanner(System.in); }"),
        ("classes/A.java", b"class A { static int sq(int x) { return x * x; }
            public static void main(String[] a) { System.out.println(sq(Io.in.nextInt()) + 1); } }"),
        ("modules/io.rs", b"pub fn rd() -> i32 { std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap() }"),
        ("modules/main.rs", b"mod io;\nfn sq(x: i32) -> i32 { x * x }\nfn main() { println!(\"{}\", sq(io::rd()) + 1); }"),
    ]);
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn a_cpp_lambda_may_call_itself_through_this() {
    let workspace = problem("total(xs: int[]) -> int", &[("[1,2,4]", "7")]);
    let declared = "int total(vector<int>& xs) {
        auto from = [&](this auto&& from, size_t i) -> int { return i < xs.size() ? xs[i] + from(i + 1) : 0; };
        return from(0);
    }";
    let deduced_and_nested = "int total(vector<int>& xs) {
        int sum = 0;
        auto visit = [&sum, &xs, first = xs[0]](this const auto& visit, size_t i) {
            if (i == xs.size()) return;
            auto count = [](this auto self, int n) { if (!n) return 0; return 1 + self(n - 1); };
            sum += i ? count(xs[i]) : first;
            visit(i + 1);
        };
        visit(0);
        return sum;
    }";
    let solutions = [("a.cpp", declared), ("b.cpp", deduced_and_nested)];
    assert_all(&judge(&workspace, &solutions), "AC");
}

const CAPTURES_A_TABLE: &str = "int square(int n) {
    int table[n][n];
    auto fill = [&](int i) { table[i][i] = n * n; };
    fill(n - 1);
    return table[n - 1][n - 1];
}";

#[test]
#[ignore = "slow"]
#[needs("g++", "clang++")]
fn a_method_that_gcc_cannot_compile_is_built_with_clang() {
    let workspace = problem("square(n: int) -> int", &[("3", "9")]);
    let captures_a_row = "int square(int n) {
        int row[n];
        auto from = [&](auto&& from, int i) -> int { return i < n ? (row[i] = n) + from(from, i + 1) : 0; };
        return from(from, 0);
    }";
    let solutions = [("a.cpp", CAPTURES_A_TABLE), ("b.cpp", captures_a_row)];
    let results = judge(&workspace, &solutions);
    assert_all(&results, "AC");
    let note = results[0]["note"].as_str().unwrap();
    assert!(note.starts_with("built with clang++"), "{note}");

    let again = workspace.judge(&[]).assert().success();
    let progress = String::from_utf8_lossy(&again.get_output().stderr);
    assert!(!progress.contains("compiling"), "{progress}");
}

#[test]
#[ignore = "slow"]
#[needs("g++", "clang++")]
fn a_method_that_neither_compiles_names_both_compilers() {
    let workspace = problem("square(n: int) -> int", &[("3", "9")]);
    let misspelt = CAPTURES_A_TABLE.replace("fill(n - 1)", "fill(m - 1)");
    for _ in ["cold", "cached"] {
        let results = judge(&workspace, &[("a.cpp", &misspelt)]);
        assert_all(&results, "CE");
        let message = results[0]["message"].as_str().unwrap();
        let (gcc, clang) = message.split_once("clang++ refused it too").unwrap();
        assert!(gcc.contains("sorry, unimplemented"), "{message}");
        assert!(clang.contains("undeclared identifier 'm'"), "{message}");
    }
}

#[test]
#[ignore = "slow"]
#[needs("g++", "clang++")]
fn a_program_that_gcc_cannot_compile_is_refused() {
    let workspace = problem("square(n: int) -> int", &[("3", "9")]);
    let main = "int main() { int n; std::cin >> n; std::cout << square(n); }";
    let program = format!("#include <iostream>\n{CAPTURES_A_TABLE}\n{main}");
    assert_all(&judge(&workspace, &[("a.cpp", program)]), "CE");
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn a_method_that_needs_clang_says_so_where_there_is_none() {
    let workspace = problem("square(n: int) -> int", &[("3", "9")]);
    let tools = "languages.cpp.tools = ['g++', 'no-clang++', 'g++']";
    workspace.file("judge.toml", tools);
    for _ in ["cold", "cached"] {
        let results = judge(&workspace, &[("a.cpp", CAPTURES_A_TABLE)]);
        assert_all(&results, "CE");
        let message = results[0]["message"].as_str().unwrap();
        assert!(message.contains("fix: install Clang"), "{message}");
        assert!(!message.contains("refused it too"), "{message}");
        assert!(message.contains("a.cpp:3:"), "{message}");
    }
}
