//! The precompiled `bits/stdc++.h` never changes a verdict.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use crate::runner::Condition;
use crate::support::Workspace;

const INCLUDE: &str = "#include <bits/stdc++.h>\n";

const GCC: Condition = Condition {
    holds: || {
        let version = Command::new("g++").arg("--version").output();
        version.is_ok_and(|it| String::from_utf8_lossy(&it.stdout).contains("Free Software"))
    },
    otherwise: "g++ is missing, or is not GCC",
};

/// Judges a program whose right answer is 1.
#[track_caller]
fn expect(workspace: &Workspace, top: &str, body: &str, verdict: &str) -> String {
    workspace.file("solutions/a.cpp", format!("{top}int main() {{ {body} }}\n"));
    let solution = workspace.solution(&[]);
    assert_eq!(solution["verdict"], verdict, "{solution:#}");
    solution["message"].as_str().unwrap_or_default().to_owned()
}

const PLAIN: &str = "stdc++.h.gch";
const WITH_PREAMBLE: &str = "judge-preamble.h.gch";

fn cached_file(workspace: &Workspace, name: &str) -> Option<PathBuf> {
    let entries = WalkDir::new(workspace.cache()).into_iter().flatten();
    entries
        .map(walkdir::DirEntry::into_path)
        .find(|path| path.ends_with(name) && path.iter().any(|folder| folder == "entries"))
}

pub fn wait_for_file(workspace: &Workspace, name: &str) -> PathBuf {
    let started = Instant::now();
    loop {
        if let Some(path) = cached_file(workspace, name) {
            return path;
        }
        assert!(started.elapsed() < Duration::from_secs(900), "no {name}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// One test, because making the header takes several seconds.
#[test]
#[ignore = "slow"]
#[needs(GCC)]
fn verdicts_are_the_same_with_it_without_it_and_with_a_damaged_one() {
    let workspace = Workspace::with_own_cache();
    workspace.case("1", "", "1\n");
    expect(&workspace, INCLUDE, "std::cout << 1;", "AC");
    assert_eq!(
        cached_file(&workspace, PLAIN),
        None,
        "one compile does not pay for it"
    );
    expect(&workspace, INCLUDE, "std::cout << 2;", "WA");
    let path = wait_for_file(&workspace, PLAIN);

    sources_mean_what_they_did(&workspace);

    let file = File::options().write(true).open(&path).unwrap();
    let size = file.metadata().unwrap().len();
    file.write_all_at(&vec![0xA5; size as usize / 2], size / 4)
        .unwrap();
    expect(
        &workspace,
        INCLUDE,
        "std::cout << std::set{7}.size();",
        "AC",
    );
    // The damaged header is thrown away and rebuilt. Waiting for that also leaves no process behind.
    expect(&workspace, INCLUDE, "std::cout << 4;", "WA");
    let mut stretch = [0; 4096];
    let remade = File::open(wait_for_file(&workspace, PLAIN)).unwrap();
    remade.read_exact_at(&mut stretch, size / 2).unwrap();
    assert_ne!(stretch, [0xA5; 4096]);
}

#[test]
#[ignore = "slow"]
#[needs(GCC)]
fn directives_above_the_include_are_precompiled_and_keep_their_meaning() {
    let workspace = Workspace::with_own_cache();
    // A small header, since it is made at the lowest priority.
    workspace.file("judge.toml", "[languages.cpp]\nprecompile = 'cstdio'\n");
    workspace.case("1", "", "1\n");
    let top = |comment: &str| {
        format!(
            "// {comment}\n#pragma GCC optimize(\"Ofast\")\n\
             #ifdef LOCAL\n#pragma GCC optimize(\"O0\")\n#endif\n\
             #define NDEBUG\n#define CALL unknown()\n#include <cassert>\n#include <cstdio>\n\
             #define int long long\n\
             [[gnu::noipa]] bool is_nan(double x) {{ return x != x; }}\n\
             static_assert(sizeof(int) == 8 && __LINE__ == 12);\n#undef int\n"
        )
    };
    // Only `Ofast` assumes that there is no NaN.
    let body = "assert(0); printf(\"%d\", !is_nan(__builtin_nan(\"\")));";
    expect(&workspace, &top("first"), body, "AC");
    expect(&workspace, &top("second"), body, "AC");
    let path = wait_for_file(&workspace, WITH_PREAMBLE);

    // GCC reads the header's text only if it does not use the precompiled form.
    let text = path.with_extension("");
    let original = std::fs::read(&text).unwrap();
    std::fs::write(
        &text,
        "#define printf(...) puts(\"text\")\n#include <cstdio>\n",
    )
    .unwrap();
    expect(&workspace, &top("third"), body, "AC");
    assert!(path.exists());
    std::fs::write(&text, original).unwrap();

    let message = expect(&workspace, &top("fourth"), "CALL;", "CE");
    assert!(message.contains("a.cpp:7:"), "{message}");
    assert!(!message.contains("preamble"), "{message}");
    expect(&workspace, &top("fifth").replace("Ofast", "O3"), body, "WA");
}

fn sources_mean_what_they_did(workspace: &Workspace) {
    expect(workspace, INCLUDE, "std::cout << std::gcd(2, 3);", "AC");
    expect(workspace, INCLUDE, "std::cout << 3;", "WA");
    expect(workspace, &INCLUDE.repeat(2), "std::cout << 1;", "AC");

    let message = expect(workspace, INCLUDE, "unknown();", "CE");
    assert!(message.contains("a.cpp:2"), "{message}");

    let without_asserts = format!("#define NDEBUG\n{INCLUDE}");
    expect(workspace, &without_asserts, "assert(0); puts(\"1\");", "AC");

    let checked = format!("#define _GLIBCXX_DEBUG\n{INCLUDE}");
    let is_checked = "std::cout << std::is_same_v<std::vector<int>, __gnu_debug::vector<int>>;";
    expect(workspace, &checked, is_checked, "AC");

    let only_named = "// No bits/stdc++.h here.\n";
    expect(workspace, only_named, "std::cout << 1;", "CE");
}
