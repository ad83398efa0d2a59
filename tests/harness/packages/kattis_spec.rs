//! The corners of the Kattis format, as its specification and problemtools have them.

use predicates::str::contains;

use super::kattis::{LEGACY, MODERN, package, submit};
use super::{judged, outcomes, refused, script};
use crate::support::Workspace;

fn one_case(metadata: &str, text: &str) -> Workspace {
    package(metadata, &[("secret/1", text)])
}

#[test]
fn the_scoring_keys_of_problem_yaml_override_every_groups() {
    let grading = "type: scoring\ngrading: {accept_score: 50, range: 0 100, on_reject: grade}";
    let folder = package(
        &format!("{LEGACY}{grading}"),
        &[("secret/1", "1"), ("secret/2", "2")],
    );
    folder.file("p/data/secret/testdata.yaml", "accept_score: 7");
    submit(&folder, "accepted/a.sh", "cat");
    submit(&folder, "wrong_answer/b.sh", "echo 2");
    assert_eq!(
        judged(&folder),
        ["accepted/a.sh AC 100", "wrong_answer/b.sh WA 50"]
    );
}

#[test]
fn a_group_that_fails_keeps_the_score_of_its_cases() {
    let cases = [
        ("secret/a/1", "1"),
        ("secret/a/2", "2"),
        ("secret/b/1", "1"),
    ];
    let folder = package(&format!("{LEGACY}type: scoring"), &cases);
    folder
        .file("p/data/testdata.yaml", "on_reject: continue\nrange: 0 3")
        .file(
            "p/data/secret/testdata.yaml",
            "grader_flags: accept_if_any_accepted",
        )
        .file("p/data/secret/a/testdata.yaml", "grader_flags: sum");
    submit(&folder, "partially_accepted/a.sh", "echo 1");
    assert_eq!(judged(&folder), ["partially_accepted/a.sh WA 2"]);
}

#[test]
fn every_program_runs_among_its_own_files() {
    let folder = one_case(MODERN, "7");
    let check = script("cmp -s - seven.txt && exit 42; exit 43");
    for (program, run) in [
        ("input_validators/v", &check),
        ("output_validator", &check),
        ("submissions/accepted/a", &script("cat seven.txt")),
    ] {
        folder
            .file(&format!("p/{program}/run"), run)
            .file(&format!("p/{program}/seven.txt"), "7\n");
    }
    assert_eq!(judged(&folder), ["accepted/a AC"]);
}

#[test]
fn a_build_script_may_record_its_folder_link_or_omit_the_interpreter() {
    for build in [
        r#"echo "exec sh '$PWD/v.sh'" > run; chmod +x run"#,
        "ln -s v.sh run",
        r#"echo 'exec sh ./made.sh' > run; cp v.sh made.sh"#,
    ] {
        let folder = one_case(MODERN, "1");
        folder
            .file(
                "p/output_validator/build",
                script(&format!("set -e; {build}")),
            )
            .file("p/output_validator/v.sh", "exit 42");
        submit(&folder, "accepted/a.sh", "echo 2");
        assert_eq!(judged(&folder), ["accepted/a.sh AC"], "{build}");
    }
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_build_script_may_run_what_it_compiles_and_compile_its_folder_in() {
    let folder = one_case(MODERN, "1");
    let build = r#"set -e; gcc -DHERE="\"$PWD/code\"" -o run v.c; ./run || echo 42 > code"#;
    let validator = r#"#include <stdio.h>
int main() { int code = 1; FILE *file = fopen(HERE, "r"); if (file) fscanf(file, "%d", &code); return code; }"#;
    let build = format!("{build}; gcc -o helper helper.c; ./helper");
    folder
        .file("p/output_validator/build", script(&build))
        .file("p/output_validator/helper.c", "int main() { return 0; }")
        .file("p/output_validator/v.c", validator);
    submit(&folder, "accepted/a.sh", "echo 2");
    assert_eq!(judged(&folder), ["accepted/a.sh AC"]);
}

#[test]
fn a_declared_message_is_sought_in_the_whole_of_the_feedback() {
    let folder = one_case(MODERN, "1");
    let validator = r#"(seq 20000; echo cycle found) > "$3/judgemessage.txt"; exit 43"#;
    let declarations = "'*/a.sh': {message: cycle found}\n'*/b.sh': {message: no path}";
    folder
        .file("p/output_validator/v.sh", script(validator))
        .file("p/submissions/submissions.yaml", declarations);
    submit(&folder, "wrong_answer/a.sh", "cat");
    submit(&folder, "wrong_answer/b.sh", "cat");
    assert_eq!(
        judged(&folder),
        ["wrong_answer/a.sh WA", "wrong_answer/b.sh WA !"]
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn cpp_is_cpp23() {
    let folder = one_case(LEGACY, "1");
    let source = "#include <cstdio>\nint main() { std::printf(\"%d\", __cplusplus > 202002L); }";
    folder.file("p/submissions/accepted/a.c++", source);
    assert_eq!(judged(&folder), ["accepted/a.c++ AC"]);
}

#[test]
fn constants_are_read_as_pyyaml_reads_them() {
    let (big, huge) = (
        format!("1{}57", "0".repeat(28)),
        format!("-{}", "9".repeat(60)),
    );
    let constants = format!("constants: {{a: {big}, b: {huge}, c: 010, d: 1_000, e: 1, e: 1e5}}");
    let folder = one_case(
        &format!("{MODERN}{constants}"),
        &format!("{big} {huge} 8 1000 1e5"),
    );
    submit(
        &folder,
        "accepted/a.sh",
        "echo {{a}} {{b}} {{c}} {{d}} {{e}}",
    );
    assert_eq!(judged(&folder), ["accepted/a.sh AC"]);
}

#[test]
fn opting_out_of_the_time_limit_holds_for_one_glob() {
    let folder = one_case(
        "problem_format_version: 2025-09\nlimits: {time_resolution: 20}",
        "1",
    );
    submit(&folder, "accepted/a.sh", "cat");
    let opt_out = |glob: &str| {
        let declarations = format!("{glob}: {{permitted: [AC], use_for_time_limit: false}}");
        folder.file("p/submissions/submissions.yaml", declarations);
    };
    opt_out("accepted/a.sh");
    assert_eq!(judged(&folder), ["accepted/a.sh AC"]);
    opt_out("accepted");
    refused(&folder, &["its time limit follows from"]);
}

#[test]
fn an_invalid_name_is_ignored_and_reported() {
    let folder = one_case(MODERN, "1");
    folder.file("p/data/secret/1 (copy).in", "1");
    submit(&folder, "accepted/a.sh", "cat");
    submit(&folder, "accepted/a (old).sh", "exit 1");
    submit(&folder, "accepted/-off.sh", "exit 1");
    let report = folder.report(&["p"]);
    assert_eq!(outcomes(&report), ["accepted/a.sh AC"]);
    let files = report["passed_over"].as_array().unwrap().iter();
    let paths: Vec<_> = files.map(|file| &file["path"]).collect();
    assert_eq!(
        paths,
        [
            "p/data/secret/1 (copy).in",
            "p/submissions/accepted/a (old).sh"
        ]
    );
}

#[test]
fn a_folder_declares_what_its_name_says_in_any_spelling() {
    let folder = one_case(LEGACY, "1");
    submit(&folder, "WA/a.sh", "echo 2");
    submit(&folder, "drafts/b.sh", "cat");
    submit(&folder, "runtime_error/c.sh", "exit 1");
    submit(&folder, "time_limit/d.sh", "cat");
    let mut found = judged(&folder);
    found.sort();
    assert_eq!(
        found,
        [
            "WA/a.sh WA",
            "runtime_error/c.sh RE",
            "time_limit/d.sh AC !"
        ]
    );
    let outcome = folder.judge(&["p"]).assert().code(1);
    outcome
        .stdout(contains("but declared TLE"))
        .stdout(contains("drafts/b.sh was passed over"));
}

#[test]
fn a_submission_with_a_bad_declaration_does_not_stop_the_others() {
    let folder = one_case(LEGACY, "1");
    submit(&folder, "accepted/a.sh", "cat");
    submit(&folder, "accepted/b.sh", "# @EXPECTED_RESULTS@: SPLENDID");
    assert_eq!(judged(&folder), ["accepted/a.sh AC"]);
    refused(&folder, &["b.sh", "SPLENDID"]);
}

#[test]
fn a_folder_is_python_2_if_no_fewer_of_its_files_say_so() {
    let folder = one_case(MODERN, "1");
    let marked = "#!/usr/bin/env python2\n";
    for (name, text) in [
        ("all/main.py", marked),
        ("all/aid.py", marked),
        ("half/main.py", marked),
        ("half/aid.py", ""),
        ("tied/main.py", ""),
        ("tied/aid.py2", ""),
    ] {
        folder.file(&format!("p/submissions/accepted/{name}"), text);
    }
    let list = folder.report(&["list", "p"]);
    let solutions = list["problems"][0]["solutions"].as_array().unwrap().iter();
    let languages: Vec<_> = solutions.map(|solution| &solution["language"]).collect();
    assert_eq!(languages, ["python2", "python", "python2"]);
}

#[test]
#[ignore = "slow"]
#[needs("pyctd")]
fn a_checktestdata_script_validates() {
    let folder = one_case(MODERN, "5");
    folder
        .file("p/input_validators/v.ctd", "INT(1, 9) NEWLINE EOF")
        .file(
            "p/data/secret/test_group.yaml",
            "input_validator_args: [--max, '9']",
        );
    submit(&folder, "accepted/a.sh", "cat");
    assert_eq!(judged(&folder), ["accepted/a.sh AC"]);
    folder.file("p/data/secret/1.in", "10\n");
    refused(&folder, &["secret/1", "is invalid"]);
}

#[test]
fn a_comment_declares_from_any_file_of_a_folder() {
    let folder = one_case(LEGACY, "1");
    submit(&folder, "mixed/a/run", "echo 2");
    folder
        .file(
            "p/submissions/mixed/a/about.txt",
            "@EXPECTED_RESULTS@: COMPILER-ERROR, WRONG-ANSWER",
        )
        .file("p/submissions/accepted/Left.class", "");
    assert_eq!(judged(&folder), ["mixed/a WA"]);
}
