//! C and C++ that is right on an online judge, built as other machines would build it.

use super::{accepts, seven, verdicts};
use crate::support::Workspace;

#[test]
#[ignore = "slow"]
#[needs("gcc", "g++")]
fn what_cannot_be_linked_statically_is_linked_dynamically() {
    let array = "#include <stdio.h>\nint grid[25000][25000];
        int main(void) { int a, b; scanf(\"%d %d\", &a, &b); grid[a][b] = a + b;
            printf(\"%d\\n\", ((volatile int *)grid[a])[b]); }";
    accepts("c", "a.c", array);
    accepts("cpp", "a.cpp", array);
    let name_from_libc =
        "#include <stdio.h>\nvoid free(void *block) {}\nint main(void) { puts(\"7\"); }";
    accepts("c", "a.c", name_from_libc);
}

#[test]
#[ignore = "slow"]
#[needs("gcc", "g++")]
fn char_is_signed_where_the_compiler_has_it_unsigned() {
    let source =
        "#include <stdio.h>\nint main(void) { char c = EOF; puts(c == EOF ? \"7\" : \"0\"); }";
    for (language, compiler) in [("c", "gcc"), ("cpp", "g++")] {
        let name = format!("a.{language}");
        let workspace = seven(&[(&name, source)]);
        let as_on_arm = format!("#!/bin/sh\nexec {compiler} -funsigned-char \"$@\"\n");
        let tool = workspace.file("arm-cc", as_on_arm).path("arm-cc");
        let row = format!("[languages.{language}]\ntools = [{tool:?}]\nflags = ['-O1']");
        workspace.file("judge.toml", row);
        assert_eq!(verdicts(&workspace), [format!("{name} {language} AC")]);
    }
}

#[test]
#[ignore = "slow"]
#[needs("clang++")]
fn clang_with_its_own_library_has_gccs_header() {
    let source = "#include <bits/stdc++.h>
        #ifndef _LIBCPP_VERSION
        #error this is not libc++
        #endif
        using namespace std;
        int main() {
            long long a, b; cin >> a >> b; assert(a < INT_MAX);
            unordered_map<int, bitset<8>> seen; priority_queue<array<int, 2>> queue;
            vector<long long> all{__gcd(6 * a, 15LL), __lg(b), __gcd(6, 4), __gcd(2u, 4u) - 2};
            cout << setprecision(9) << accumulate(all.begin(), all.end(), 0) << endl;
        }";
    for standard in ["11", "17", "20"] {
        let workspace = seven(&[("a.cpp", source)]);
        let flags = format!("['-stdlib=libc++', '-std=gnu++{standard}']");
        let row = format!("[languages.cpp]\ntools = ['clang++']\nflags = {flags}");
        workspace.file("judge.toml", row);
        let solution = workspace.solution(&[]);
        assert_eq!(solution["verdict"], "AC", "{solution:#}");
    }
}

#[test]
#[ignore = "slow"]
#[needs("python-zig")]
fn a_program_linked_for_macos_asks_for_a_large_stack() {
    let rows: toml::Table = include_str!("../../../src/model/languages.toml")
        .parse()
        .unwrap();
    let flags = rows["c"]["macos_flags"].as_array().unwrap();
    let workspace = Workspace::new();
    workspace.file("a.c", "int main(void) {}");
    assert_cmd::Command::new("python-zig")
        .args(["cc", "-target", "aarch64-macos", "a.c", "-o", "a"])
        .args(flags.iter().map(|flag| flag.as_str().unwrap()))
        .current_dir(workspace.root())
        .assert()
        .success();
    // The load command LC_MAIN holds its type, its length, the entry point and the stack's size.
    let binary = std::fs::read(workspace.path("a")).unwrap();
    let start = memchr::memmem::find(&binary, b"\x28\0\0\x80\x18\0\0\0").unwrap();
    assert_eq!(binary[start + 16..start + 24], (512u64 << 20).to_le_bytes());
}
