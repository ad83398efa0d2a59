//! Kattis packages: cases, the default validator, limits, and what submissions declare.

use predicates::str::contains;

use super::{cases, judged, outcomes, refused, script};
use crate::support::{ECHO, Workspace};

pub const LEGACY: &str = "limits: {time_limit: 20}\n";
pub const MODERN: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 20}\n";

/// A package in `p` whose answers are its inputs: each case is a name and that text.
pub fn package(metadata: &str, cases: &[(&str, &str)]) -> Workspace {
    let folder = Workspace::new();
    folder.file("p/problem.yaml", metadata);
    for (name, text) in cases {
        folder.file(&format!("p/data/{name}.in"), format!("{text}\n"));
        folder.file(&format!("p/data/{name}.ans"), format!("{text}\n"));
    }
    folder
}

pub fn submit(folder: &Workspace, name: &str, body: &str) {
    folder.file(&format!("p/submissions/{name}"), script(body));
}

fn two_cases(metadata: &str) -> Workspace {
    package(metadata, &[("sample/1", "1"), ("secret/2", "2")])
}

#[test]
fn cases_run_in_the_order_of_the_format_and_the_package_is_untouched() {
    let names = [
        "secret/2",
        "secret/10",
        "secret/-off",
        "sample/1",
        "extra/1",
    ];
    let folder = package(LEGACY, &names.map(|name| (name, "x")));
    folder.file("p/submissions/accepted/echo.sh", ECHO);
    let listing = || {
        let entries = walkdir::WalkDir::new(folder.root()).sort_by_file_name();
        let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
        paths.collect::<Vec<_>>()
    };
    let before = listing();
    let order = cases(&folder.report(&["p"]));
    assert_eq!(order, ["sample/1 AC", "secret/10 AC", "secret/2 AC"]);
    assert_eq!(listing(), before);
}

#[test]
#[ignore = "slow"]
fn legacy_folders_forgive_more_than_later_ones() {
    for (metadata, mark) in [(LEGACY, ""), (MODERN, " !")] {
        let folder = two_cases(metadata);
        submit(&folder, "run_time_error/both.sh", "read n; [ $n = 1 ]");
        submit(&folder, "wrong_answer/right.sh", "cat");
        submit(&folder, "drafts/unjudged.sh", "cat");
        let both = format!("run_time_error/both.sh WA{mark}");
        assert_eq!(judged(&folder), [&both, "wrong_answer/right.sh AC !"]);
    }
}

#[test]
fn the_default_validator_takes_flags_from_the_nearest_file() {
    let names = ["sample/1", "secret/1", "secret/2", "secret/3"];
    let folder = package(MODERN, &names.map(|name| (name, "Yes 1.0")));
    let flags = |flags: &str| format!("output_validator_args: [{flags}]\n");
    folder
        .file(
            "p/data/secret/test_group.yaml",
            flags("float_tolerance, 1E-1"),
        )
        .file(
            "p/data/secret/2.yaml",
            flags("float_tolerance, 0.1, case_sensitive"),
        )
        .file(
            "p/data/secret/3.yaml",
            flags("float_tolerance, 0.1, space_change_sensitive"),
        );
    submit(&folder, "rejected/near.sh", "echo YES; echo 1.05");
    let verdicts = cases(&folder.report(&["p"]));
    assert_eq!(
        verdicts,
        ["sample/1 WA", "secret/1 AC", "secret/2 WA", "secret/3 WA"]
    );
}

#[test]
fn submissions_yaml_changes_a_folder_and_adds_rules() {
    let folder = two_cases(MODERN);
    for name in ["accepted/a.sh", "mixed/a.sh", "mixed/b.sh", "mixed/c.sh"] {
        submit(&folder, name, "echo 1");
    }
    let declarations = "
accepted:
  permitted: [AC, WA]
mixed/{a,b}.sh:
  authors: [{name: Somebody}]
  sample: {permitted: [AC]}
  secret/*: {required: [WA]}
'*/b.sh':
  required: [RTE]
";
    folder.file("p/submissions/submissions.yaml", declarations);
    assert_eq!(
        judged(&folder),
        ["accepted/a.sh WA", "mixed/a.sh WA", "mixed/b.sh WA !"]
    );
}

#[test]
#[ignore = "slow"]
fn a_domjudge_comment_and_time_limit_are_obeyed() {
    let folder = two_cases("");
    folder.file(
        "p/domjudge-problem.ini",
        "name='x'\r\ntimelimit = '12.5'\r\n",
    );
    submit(
        &folder,
        "other/a.sh",
        "# @EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER",
    );
    submit(&folder, "other/b.sh", "# @EXPECTED_RESULTS@: TIMELIMIT");
    assert_eq!(judged(&folder), ["other/a.sh WA", "other/b.sh WA !"]);
    assert_eq!(
        folder.report(&["p"])["problems"][0]["time_limit_ms"],
        12_500.0
    );
}

#[test]
fn a_missing_time_limit_is_a_multiple_of_the_resolution() {
    let folder =
        two_cases("problem_format_version: 2025-09\nlimits: {time_resolution: 7, memory: 300}");
    submit(&folder, "accepted/echo.sh", "cat");
    let problem = &folder.report(&["p"])["problems"][0];
    assert_eq!(problem["time_limit_ms"], 7000.0);
    assert_eq!(problem["memory_limit_kib"], 300 * 1024);
}

#[test]
fn a_case_may_bring_arguments_and_files() {
    let folder = package(MODERN, &[("secret/1", "a b 1.50 hidden")]);
    folder
        .file("p/data/secret/1.yaml", "args: ['a b', 1.50]")
        .file("p/data/secret/1.files/more/x.in", "hidden");
    submit(
        &folder,
        "accepted/a.sh",
        r#"[ $# = 2 ] && echo "$@" && cat more/x.in"#,
    );
    assert_eq!(judged(&folder), ["accepted/a.sh AC"]);
}

#[test]
fn constants_reach_programs_and_settings_but_not_data() {
    let metadata = format!("{MODERN}constants: {{ten: {{value: 10, word: ten}}, slack: 0.5}}");
    let folder = package(&metadata, &[("secret/1", "10.25 ten {{ten}}")]);
    let settings = "output_validator_args: [float_absolute_tolerance, {{slack}}]";
    folder.file("p/data/secret/test_group.yaml", settings);
    submit(
        &folder,
        "accepted/a.sh",
        "read a b c; echo {{ten}} {{ten.word}} $c",
    );
    assert_eq!(judged(&folder), ["accepted/a.sh AC"]);
}

#[test]
fn constants_reach_included_files_but_not_a_solution_from_elsewhere() {
    let metadata = format!("{MODERN}constants: {{n: 7}}");
    let folder = package(&metadata, &[("secret/1", "7 {{n}}")]);
    folder
        .file("p/include/default/n.txt", "{{n}}\n")
        .file("mine.sh", script("cat n.txt; echo '{{n}}'"));
    let solution = folder.solution(&["mine.sh", "--cases", "p"]);
    assert_eq!(solution["verdict"], "AC");
}

#[test]
fn constants_stay_out_of_the_submissions_of_a_bapctools_package() {
    let folder = package(
        &format!("{MODERN}constants: {{n: 7}}"),
        &[("secret/1", "7")],
    );
    folder.file("p/generators/generators.yaml", "");
    submit(&folder, "wrong_answer/a.sh", "echo '{{n}}'");
    assert_eq!(judged(&folder), ["wrong_answer/a.sh WA"]);
}

#[test]
fn included_data_lies_in_the_working_folder() {
    let folder = package(MODERN, &[("secret/1", "7")]);
    folder.file("p/include/default/seven.txt", "7\n");
    submit(&folder, "accepted/a.sh", "cat seven.txt");
    assert_eq!(judged(&folder), ["accepted/a.sh AC"]);
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn an_included_driver_starts_the_package_s_solutions_and_one_s_own() {
    let folder = two_cases(&format!("{MODERN}constants: {{zero: 0}}"));
    let function = "def same(n: int) -> int:\n    return n\n";
    let driver = "from solve import same\nprint(same(int(input())) + {{zero}})\n";
    folder
        .file("p/include/python3/__main__.py", driver)
        .file("p/submissions/accepted/solve.py", function)
        .file("solve.py", function);
    assert_eq!(judged(&folder), ["accepted/solve.py AC"]);
    assert_eq!(
        folder.solution(&["solve.py", "--cases", "p"])["verdict"],
        "AC"
    );
}

#[test]
fn what_is_not_supported_is_named() {
    let folder = two_cases(&format!("{MODERN}languages: [cpp]\n"));
    submit(&folder, "accepted/a.sh", "cat");
    folder
        .file("p/input_validators/shape.viva", "<x>;")
        .file("p/static_validator/run", ECHO)
        .file("p/data/secret/test_group.yaml", "colour: red")
        .file("p/submissions/accepted/b.idr", "main = interact id");
    let mut outcome = folder.judge(&["p"]).assert().success();
    for named in ["`languages`", "shape.viva", "static_validator", "`colour`"] {
        outcome = outcome.stderr(contains(named));
    }
    outcome.stdout(contains("extension .idr"));
}

#[test]
#[ignore = "slow"]
#[needs("python2")]
fn unmarked_python_2_in_a_legacy_package_runs_as_such() {
    let folder = two_cases(LEGACY);
    submit(&folder, "accepted/a.sh", "cat");
    folder.file("p/submissions/accepted/b.py", "print(raw_input())\n");
    assert_eq!(judged(&folder), ["accepted/a.sh AC", "accepted/b.py AC"]);
}

#[test]
fn a_rule_that_cannot_bound_the_time_limit_is_named() {
    let folder = two_cases("problem_format_version: 2025-09\nlimits: {time_resolution: 20}");
    submit(&folder, "accepted/a.sh", "cat");
    submit(&folder, "partly/b.sh", "cat");
    folder.file(
        "p/submissions/submissions.yaml",
        "partly: {sample: {permitted: [AC]}}",
    );
    let outcome = folder.judge(&["p"]).assert().success();
    outcome.stderr(contains("partly/b.sh must be fast"));
}

#[test]
#[ignore = "slow"]
fn a_broken_package_is_an_error_that_names_the_file() {
    for (file, content, words) in [
        (
            "problem.yaml",
            "type: submit-answer",
            "`submit-answer` is not supported",
        ),
        ("problem.yaml", "problem_format_version: 2099-01", "2099-01"),
        (
            "problem.yaml",
            "name: x\nlimits: {memory: lots}",
            "problem.yaml:2:",
        ),
        (
            "problem.yaml",
            "limits: {time_limit: -1}",
            "cannot be a time limit",
        ),
        (
            "problem.yaml",
            "validation: custom",
            "needs an output validator",
        ),
        ("data/secret/3.in", "", "has no answer"),
        ("data/secret/3.ans", "", "has no input"),
        ("data/testdata.yaml", "grading: custom", "custom grader"),
        (
            "submissions/submissions.yaml",
            "accepted: {permitted: [OK]}",
            "OK",
        ),
        (
            "submissions/submissions.yaml",
            "accepted: {secrt: {}}",
            "`secrt`",
        ),
    ] {
        let folder = two_cases(LEGACY);
        submit(&folder, "accepted/a.sh", "cat");
        folder.file(&format!("p/{file}"), content);
        refused(&folder, &[file, words]);
    }
}

#[test]
#[needs("python3")]
fn a_folder_starts_at_main_or_else_at_its_first_program() {
    let folder = package(LEGACY, &[("secret/1", "1")]);
    for (name, text) in [
        ("first/answer.py", "print(1)"),
        ("first/brute.py", "print(2)"),
        ("helped/aid.py", "def one():\n    return 1"),
        ("helped/solve.py", "import aid\nprint(aid.one())"),
        ("named/Brute.py", "print(2)"),
        ("named/Main.py", "print(1)"),
    ] {
        folder.file(&format!("p/submissions/accepted/{name}"), text);
    }
    assert_eq!(
        judged(&folder),
        [
            "accepted/first AC",
            "accepted/helped AC",
            "accepted/named AC",
        ]
    );
}

#[test]
fn a_constant_may_not_hold_another() {
    let folder = two_cases(&format!("{MODERN}{}", "constants: {a: '{{b}}{{b}}', b: 1}"));
    refused(&folder, &["problem.yaml", "`{{b}}` in the value"]);
}

#[test]
fn the_shadow_that_macos_adds_to_a_zip_is_no_package() {
    let folder = two_cases(LEGACY);
    submit(&folder, "accepted/a.sh", "cat");
    folder
        .file("__MACOSX/p/data/secret/._2.in", "")
        .file("__MACOSX/p/submissions/accepted/._a.sh", "");
    assert_eq!(outcomes(&folder.report(&["."])), ["accepted/a.sh AC"]);
}
