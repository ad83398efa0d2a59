use super::*;

const GENERATOR: &str = "#!/bin/sh\necho \"$@\"\n";

#[test]
#[ignore = "slow"]
fn a_fault_in_problem_toml_has_its_line_and_a_fix() {
    let faults = [
        ("time_limt = '1s'", "did you mean `time_limit`?"),
        ("memory = '1GiB'", "did you mean `memory_limit`?"),
        ("time_limit = '2 parsecs'", "not a time like 2s"),
        ("time_limit = 2", "not a time like 2s"),
        ("memory_limit = '256'", "not a size like 256MiB"),
        ("compare.float_tolerance = 1", "below 1"),
        ("compare.mode = 'token'", "did you mean `tokens`?"),
        ("compare.time_limit = '1s'", "above the first [table]"),
        ("title = ", "fix this line"),
        ("signature = 'f(a: quux) -> int'", "quux"),
        ("reference = 'eco.sh'", "did you mean `echo.sh`?"),
        ("input_file = '../gift.in'", "not a plain file name"),
        ("library = ['nowhere']", "there is no folder"),
        ("bounds.n = [1, 2]", "add a `signature`"),
        ("generate.x = 'generater 1'", "did you mean `generator`?"),
        ("generate.x = 'generator 1'", "add reference"),
        ("groups.smal.points = 1", "did you mean `small`?"),
        ("groups.small.points = nan", "0 points or more"),
        ("groups.small.depends_on = ['large']", "no [groups.large]"),
        ("groups.small.depends_on = ['small']", "depends on itself"),
        ("expect.'ech.sh'.score = 1", "did you mean `echo.sh`?"),
        ("expect.'echo.sh'.score = 1", "no group has points"),
        ("expect.'echo.sh'.groups.small = 'TL'", "`TLE`"),
        ("expect.'echo.sh'.groups.large = 'AC'", "no case is in"),
    ];
    let workspace = with_solution();
    (workspace.case("small/1", "", "")).file("cases/tools/generator.sh", GENERATOR);
    for (line, part) in faults {
        workspace.file("cases/problem.toml", format!("# settings\r\n{line}\r\n"));
        refuses(&workspace, &[], &["cases/problem.toml:2:", part]);
    }
}

#[test]
fn bounds_and_ranges_are_checked() {
    let faults = [
        ("bounds.b = [1, 2]", "the signature has no `b`"),
        ("bounds.'a[][]' = [1, 2]", "did you mean `a[]`?"),
        ("bounds.a = [-1, 2]", "within 0 to"),
        ("bounds.'a[]' = [2, 1]", "not a range"),
        ("generate.'{2..1}' = 'generator'", "ascending order"),
        ("generate.'{0..999999999999}' = 'generator'", "500000 cases"),
        ("generate.'../x' = 'generator'", "cannot be the name"),
    ];
    let workspace = with_solution();
    workspace.file("cases/tools/generator.sh", GENERATOR);
    for (line, part) in faults {
        let start = "signature = 'f(a: int[]) -> int'\nreference = 'echo.sh'";
        workspace.file("cases/problem.toml", format!("{start}\n{line}"));
        refuses(&workspace, &[], &["problem.toml:3:", part]);
    }
}

#[test]
fn a_fault_in_judge_toml_has_its_line_and_a_fix() {
    let faults = [
        ("languages.cpp.flag = []", "did you mean `flags`?"),
        ("languages.zig.extensions = ['zig']", "no `run` command"),
        ("output_limit = '0B'", "between 1B"),
    ];
    let workspace = with_case();
    for (line, part) in faults {
        workspace.file("judge.toml", format!("\n{line}"));
        refuses(&workspace, &[], &["judge.toml:2:", part]);
    }
    workspace.file("judge.toml", "#".repeat((1 << 20) + 1));
    refuses(&workspace, &[], &["judge.toml", "over the limit"]);
    workspace.file("judge.toml", format!("a = {}", "[".repeat(100_000)));
    refuses(&workspace, &[], &["judge.toml:1:"]);
}

#[test]
#[ignore = "slow"]
fn flags_beat_problem_toml_which_beats_judge_toml() {
    let workspace = with_solution();
    workspace.case("1", "a b\n", "A\nB\n");
    let verdict = |flags: &[&str]| workspace.solution(flags)["verdict"].clone();
    workspace.file(
        "judge.toml",
        "[compare]\nmode = 'tokens'\nignore_case = true",
    );
    assert_eq!(verdict(&[]), "AC");
    workspace.file("cases/problem.toml", "compare.mode = 'lines'");
    assert_eq!(verdict(&[]), "WA");
    assert_eq!(verdict(&["--compare", "tokens"]), "AC");
}

#[test]
fn judge_toml_adds_a_language() {
    let workspace = Workspace::new();
    let row = "[languages.shell]\nextensions = ['shell']\nrun = ['/bin/sh', '{source}']";
    (workspace.file("judge.toml", row))
        .file("solutions/a.shell", "exec cat")
        .case("1", "1", "1");
    let solution = workspace.solution(&[]);
    assert_eq!(
        [&solution["language"], &solution["verdict"]],
        ["shell", "AC"]
    );
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_library_is_found_from_the_file_that_names_it() {
    let workspace = Workspace::new();
    let program = "#include <stdio.h>\n#include <seven.h>\nint main() { printf(\"%d\", SEVEN); }";
    (workspace.file("solutions/a.c", program))
        .file("lib/seven.h", "#define SEVEN 7")
        .case("1", "", "7");
    assert_eq!(workspace.solution(&[])["verdict"], "CE");
    assert_eq!(workspace.solution(&["--library", "lib"])["verdict"], "AC");
    workspace.file("cases/problem.toml", "library = ['../lib']");
    assert_eq!(workspace.solution(&[])["verdict"], "AC");
    (workspace.file("cases/problem.toml", "")).file("judge.toml", "library = ['lib']");
    assert_eq!(workspace.solution(&["-C", "cases"])["verdict"], "AC");
}

#[test]
#[ignore = "slow"]
fn tools_are_found_by_their_names() {
    let workspace = with_solution();
    (workspace.case("1", "1", "2"))
        .file("cases/tools/checker.sh", "#!/bin/sh\nexit 42\n")
        .file("cases/tools/checker.h", "")
        .file("cases/problem.toml", "protocol = 'kattis'");
    assert_eq!(workspace.solution(&[])["verdict"], "AC");
    assert_eq!(workspace.solution(&["--compare", "lines"])["verdict"], "WA");
    workspace.file("cases/tools/checker.py", "");
    refuses(&workspace, &[], &["could each be the checker"]);
}

#[test]
#[ignore = "slow"]
fn generated_cases_are_scored_and_declared_by_group() {
    let workspace = with_case();
    let settings = r#"
        reference = "echo.sh"
        generate = { "small/{1..2}" = "generator {}", "large/{08..10}" = "generator.sh {} 'a b'" }
        groups.small = { points = 40 }
        groups.large = { points = 60, scoring = "sum", depends_on = ["small"] }
        expect."no-ten.sh" = { groups = { large = "WA" } }
        expect."scored.sh" = { score = [75, 85] }
    "#;
    let no_ten = "#!/bin/sh\nread line\n[ \"$line\" = '10 a b' ] || echo \"$line\"\n";
    (workspace.file("cases/problem.toml", settings))
        .file("cases/tools/generator.sh", GENERATOR)
        .file("solutions/no-ten.sh", no_ten)
        .file("solutions/scored.sh", no_ten);
    workspace.judge(&[]).assert().success();
    let solution = workspace.solution(&["no-ten.sh"]);
    let expected = "1 large/08 large/09 large/10 small/1 small/2";
    assert_eq!(names(&solution["cases"]).join(" "), expected);
    assert_eq!(solution["score"], 80.0);

    workspace.case("in-no-group", "10 a b", "10 a b");
    workspace.judge(&["no-ten.sh"]).assert().code(1);
    workspace.judge(&["scored.sh"]).assert().success();
}

#[test]
fn settings_in_the_wrong_place_are_not_passed_over() {
    for name in [
        "problem.toml",
        "solutions/problem.toml",
        "cases/problem.toml.txt",
    ] {
        let workspace = with_case();
        workspace.file(name, "time_limit = '1s'");
        refuses(&workspace, &[], &[name, "move them to cases/problem.toml"]);
    }
}

#[test]
fn a_tool_that_narrowly_misses_its_place_is_not_passed_over() {
    for (name, meant) in [
        ("cases/checker.cpp", "cases/tools/checker.*"),
        ("cases/tools/check.cpp", "cases/tools/checker.*"),
        ("cases/tools/chekcer.py", "cases/tools/checker.*"),
        ("cases/Interactor.java", "cases/tools/interactor.*"),
    ] {
        let workspace = with_case();
        workspace.file(name, "");
        refuses(&workspace, &[], &[name, meant]);
    }
}

#[test]
fn a_flag_may_name_a_checker_that_lies_elsewhere() {
    let workspace = with_case();
    workspace.file("cases/tools/check.sh", "#!/bin/sh\nexit 1\n");
    let solution = workspace.solution(&["--checker", "cases/tools/check.sh"]);
    assert_eq!(solution["verdict"], "WA");
}

#[test]
#[ignore = "slow"]
fn a_validator_is_told_the_group_if_it_takes_one() {
    let workspace = with_solution();
    workspace.case("small/1", "50\n", "50\n");
    let validator = |body: &str| {
        workspace.file(
            "cases/tools/validator.sh",
            format!("#!/bin/sh\nread n\n{body}"),
        );
    };
    for settings in ["", "groups.small.points = 30"] {
        workspace.file("cases/problem.toml", settings);
        validator(r#"[ "$2" != small ] || [ $n -le 10 ]"#);
        refuses(&workspace, &[], &["small/1", "with --group small"]);
        validator(r#"[ $# = 0 ] || { echo "unknown: $*"; exit 2; }"#);
        workspace.judge(&[]).assert().success();
        validator("[ $# = 0 ] && [ $n -le 10 ]");
        refuses(&workspace, &[], &["small/1", "is invalid"]);
    }
}
