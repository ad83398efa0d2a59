//! Files with bytes that are not UTF-8: harmless in comments, prose and case data, but an error in
//! a value.

use predicates::str::contains;

use crate::support::{ECHO, Workspace};

fn echo_problem() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("solutions/echo.sh", ECHO)
        .case("1", "1\n", "1\n");
    workspace
}

#[track_caller]
fn assert_refused_at(workspace: &Workspace, arguments: &[&str], place: &str) {
    let refused = workspace.judge(arguments).assert().code(2);
    refused
        .stderr(contains(place))
        .stderr(contains("save the file as UTF-8"));
}

#[test]
fn case_data_reaches_the_solution_unchanged() {
    let workspace = Workspace::new();
    workspace
        .file("solutions/hex.sh", "#!/bin/sh\nexec od -An -tx1\n")
        .case("latin-1", b"\xE9\r\n", "e9 0a")
        .case("after-a-bom", b"\xEF\xBB\xBF\xE9", "e9")
        .case("nul-bytes", b"1\x002\0", "31 00 32 00");
    workspace.judge(&[]).assert().success();
}

#[test]
fn comments_and_prose_may_be_in_any_encoding() {
    let workspace = echo_problem();
    workspace
        .file("judge.toml", b"# caf\xE9\ntime_limit = '30s' # \xE9\n")
        .file("cases/problem.toml", b"# \xCF\xF0\xE8\xE2\xE5\xF2\n")
        .file(
            "cases/examples.txt",
            b"Caf\xE9\nInput: 2\nOutput: 2\nExplanation: 2 \xD7 1\n",
        );
    let solution = workspace.solution(&[]);
    assert_eq!(solution["verdict"], "AC");
    assert_eq!(solution["cases"].as_array().unwrap().len(), 2);
}

#[test]
fn a_value_that_is_not_utf8_is_named_with_its_place() {
    let files: [(&str, &[u8], &str); 3] = [
        ("cases/examples.txt", b"Input: 1\nOutput: \xE9", ":2:9"),
        ("judge.toml", b"# \xE9\nlibrary = ['caf\xE9']", ":2:16"),
        ("cases/problem.toml", b"\ntitle = 'caf\xE9'", ":2:13"),
    ];
    for (name, content, place) in files {
        let workspace = echo_problem();
        workspace.file(name, content);
        assert_refused_at(&workspace, &[], &format!("{name}{place}"));
    }

    let workspace = echo_problem();
    workspace
        .file("cases/problem.toml", "signature = 'f(s: string) -> string'")
        .case("1", b"\"caf\xE9\"", "a");
    assert_refused_at(&workspace, &[], "1.in:1:5");
}

#[test]
fn a_value_in_a_package_that_is_not_utf8_is_named_with_its_place() {
    let files: [(&str, &[u8]); 3] = [
        ("info.toml", b"# \xE9\ntitle = 'caf\xE9'\n"),
        ("problem.yaml", b"# \xE9\nname: caf\xE9\n"),
        (
            "problem.xml",
            b"<problem><!-- \xE9 -->\n<name value='caf\xE9'/></problem>",
        ),
    ];
    for (name, content) in files {
        let workspace = Workspace::new();
        workspace
            .file(&format!("p/{name}"), content)
            .file("p/data/secret/1.in", "1\n")
            .file("p/sol/correct.cpp", "")
            .file("p/gen/random.cpp", "");
        assert_refused_at(&workspace, &["p"], &format!("{name}:2:"));
    }
}

#[test]
fn pasted_text_that_is_not_utf8_is_not_saved() {
    for pasted in [&b"Input: 1\nOutput: \xE9\n"[..], b"1\n2 3 4 5 \xE9\n"] {
        let workspace = echo_problem();
        let mut add = workspace.judge(&["add"]);
        let refused = add.write_stdin(pasted).assert().code(2);
        refused.stderr(contains(":2:9")).stderr(contains("UTF-8"));
    }
}
