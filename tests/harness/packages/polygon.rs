//! Polygon packages: full and standard, with tags, groups and points.

use super::{cases, judged, refused, script};
use crate::support::{ECHO, Workspace};

const MANUAL: &str = r#"<test method="manual"/>"#;

/// The parts of a `problem.xml`.
#[derive(Default)]
pub struct Xml<'a> {
    pub judging: &'a str,
    pub tests: &'a [&'a str],
    pub groups: &'a str,
    pub files: &'a str,
    pub tools: &'a str,
    /// Tags and file names, beside `main.sh`.
    pub solutions: &'a [(&'a str, &'a str)],
}

impl Xml<'_> {
    pub fn text(&self) -> String {
        let Self {
            judging,
            groups,
            files,
            tools,
            ..
        } = self;
        let (count, tests) = (self.tests.len(), self.tests.concat());
        let solution = |(tag, name): &(&str, &str)| {
            format!(r#"<solution tag="{tag}"><source path="solutions/{name}"/></solution>"#)
        };
        let solutions = [("main", "main.sh")].iter().chain(self.solutions);
        let solutions: String = solutions.map(solution).collect();
        format!(
            r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="echo">
  <names><name language="german" value="Hall"/><name language="english" value="Echo"/></names>
  <judging {judging}><testset name="tests">
    <time-limit>20000</time-limit><memory-limit>314572800</memory-limit>
    <test-count>{count}</test-count>
    <input-path-pattern>tests/%02d</input-path-pattern>
    <answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests>{tests}</tests><groups>{groups}</groups>
  </testset></judging>
  <files>{files}</files>
  <assets>{tools}<solutions>{solutions}</solutions></assets>
</problem>"#
        )
    }

    /// A package in `p`. The input of each manual test is its number, with a Windows line end.
    fn package(&self) -> Workspace {
        let folder = Workspace::new();
        folder
            .file("p/problem.xml", self.text())
            .file("p/solutions/main.sh", ECHO);
        for (test, number) in self.tests.iter().zip(1..) {
            if !test.contains("cmd=") {
                folder.file(&format!("p/tests/{number:02}"), format!("{number}\r\n"));
            }
        }
        folder
    }
}

const CHECKER: &str = r#"<checker type="testlib"><source path="files/check.sh"/></checker>"#;

#[test]
fn a_full_package_brings_its_answers_limits_and_tags() {
    let solutions = &[
        ("wrong-answer", "one.sh"),
        ("rejected", "crash.sh"),
        ("time-limit-exceeded-or-accepted", "two.sh"),
        ("failed", "odd.sh"),
        ("do-not-run", "never.sh"),
    ];
    let folder = Xml {
        tests: &[MANUAL],
        solutions,
        ..Xml::default()
    }
    .package();
    folder.file("p/tests/01.a", "2\r\n");
    for (name, body) in [
        ("one", "echo 1"),
        ("two", "echo 2"),
        ("crash", "exit 1"),
        ("odd", ""),
        ("never", ""),
    ] {
        folder.file(&format!("p/solutions/{name}.sh"), script(body));
    }
    assert_eq!(
        judged(&folder),
        [
            "main.sh WA !",
            "one.sh WA",
            "crash.sh RE",
            "two.sh AC",
            "odd.sh WA"
        ]
    );
    let problem = &folder.report(&["p"])["problems"][0];
    assert_eq!([&problem["name"], &problem["title"]], ["echo", "Echo"]);
    assert_eq!(problem["time_limit_ms"], 20_000.0);
    assert_eq!(problem["memory_limit_kib"], 300 * 1024);
}

#[test]
fn a_standard_package_has_its_tests_and_answers_made() {
    let folder = Xml {
        tests: &[
            r#"<test method="generated" cmd="first &quot;a b&quot; c" group="g"/>"#,
            r#"<test method="generated" cmd="many" group="g"/>"#,
            r#"<test method="generated" cmd="many" group="g"/>"#,
        ],
        files: r#"<executables>
            <executable><source path="files/first.sh"/></executable>
            <executable><source path="files/many.sh"/></executable></executables>"#,
        tools: r#"<validators><validator><source path="files/v.sh"/></validator></validators>"#,
        solutions: &[("wrong-answer", "known.sh")],
        ..Xml::default()
    }
    .package();
    folder
        .file("p/files/first.sh", script(r#"echo "$1""#))
        .file("p/files/many.sh", script("echo two > 2; echo three > 03"))
        .file(
            "p/files/v.sh",
            script(r#"[ "$*" = "--testset tests --group g" ]"#),
        )
        .file(
            "p/solutions/known.sh",
            script("grep -x -e 'a b' -e three; true"),
        );
    let report = folder.report(&["p/solutions/known.sh"]);
    assert_eq!(cases(&report), ["g/01 AC", "g/02 WA", "g/03 AC"]);
    assert!(!folder.path("p/tests").exists());
}

#[test]
fn groups_follow_their_policies_and_dependencies() {
    let folder = Xml {
        tests: &[
            r#"<test group="1" points="10.0"/>"#,
            r#"<test group="1" points="20.0"/>"#,
            r#"<test group="2" points="3"/>"#,
            r#"<test group="2" points="4"/>"#,
            r#"<test points="0.5"/>"#,
        ],
        groups: r#"<group name="1" points-policy="complete-group"/>
            <group name="2" points-policy="each-test">
            <dependencies><dependency group="1"/></dependencies></group>"#,
        solutions: &[("rejected", "2.sh"), ("rejected", "3.sh")],
        ..Xml::default()
    }
    .package();
    folder
        .file("p/solutions/2.sh", script("grep -v 2; true"))
        .file("p/solutions/3.sh", script("grep -v 3; true"));
    assert_eq!(
        judged(&folder),
        ["main.sh AC 37.5", "2.sh WA 0.5", "3.sh WA 34.5"]
    );
}

#[test]
fn a_checker_s_points_may_be_a_percentage() {
    let percent = r#"treat-points-from-checker-as-percent="true""#;
    for (judging, outcome) in [("", "main.sh AC 25"), (percent, "main.sh AC 10")] {
        let tests = &[r#"<test points="40"/>"#];
        let folder = Xml {
            judging,
            tests,
            tools: CHECKER,
            ..Xml::default()
        }
        .package();
        folder.file("p/files/check.sh", script("echo points 25 >&2; exit 7"));
        assert_eq!(judged(&folder), [outcome]);
    }
}

#[test]
fn the_checker_reads_what_the_interactor_wrote() {
    let folder = Xml {
        tests: &[MANUAL],
        tools: &format!(r#"{CHECKER}<interactor><source path="files/talk.sh"/></interactor>"#),
        solutions: &[("wrong-answer", "off.sh")],
        ..Xml::default()
    }
    .package();
    folder
        .file(
            "p/files/talk.sh",
            script(r#"cat "$1"; read m; echo "heard $m" > "$2""#),
        )
        .file(
            "p/files/check.sh",
            script(r#"grep -q heard "$3" && cmp -s "$2" "$3""#),
        )
        .file("p/solutions/main.sh", script("read n; echo $n"))
        .file("p/solutions/off.sh", script("read n; echo 0"));
    assert_eq!(judged(&folder), ["main.sh AC", "off.sh WA"]);
}

#[test]
fn named_files_stand_in_for_the_streams() {
    let judging = r#"input-file="echo.in" output-file="echo.out""#;
    let folder = Xml {
        judging,
        tests: &[MANUAL],
        ..Xml::default()
    }
    .package();
    folder
        .file("p/tests/01.a", "1\n")
        .file("p/solutions/main.sh", script("cat echo.in > echo.out"));
    assert_eq!(judged(&folder), ["main.sh AC"]);
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn a_grader_is_compiled_with_each_solution_of_its_type() {
    let xml = Xml {
        tests: &[MANUAL],
        files: r#"<resources><file path="files/grader.cpp" for-types="cpp.*">
            <assets><asset name="solution"/></assets></file></resources>"#,
        solutions: &[("accepted", r#"one.cpp" type="cpp.g++17"#)],
        ..Xml::default()
    };
    let folder = xml.package();
    let grader = "#include <cstdio>\nint one();\nint main() { std::printf(\"%d\\n\", one()); }\n";
    folder
        .file("p/files/grader.cpp", grader)
        .file(
            "p/solutions/one.cpp",
            "int one() { return __cplusplus == 201703L; }\n",
        )
        .file("mine.cpp", "int one() { return 1; }\n");
    assert_eq!(judged(&folder), ["main.sh AC", "one.cpp AC"]);
    assert_eq!(
        folder.solution(&["mine.cpp", "--cases", "p"])["verdict"],
        "AC"
    );
}

#[test]
fn a_broken_package_is_an_error_that_names_the_cause() {
    let xml = Xml {
        tests: &[MANUAL],
        ..Xml::default()
    };
    for (from, to, words) in [
        ("<judging ", r#"<judging run-count="2""#, "run-count"),
        ("20000", "soon", "problem.xml:5:5"),
        ("</tests>", "", "problem.xml"),
        ("<test-count>1", "<test-count>2", "<test-count> is 2"),
        ("tests/%02d<", "tests/%03d<", "001"),
        ("tests/%02d<", "../%02d<", "not a path inside the package"),
        (r#"tag="main""#, r#"tag="accepted""#, "no main solution"),
    ] {
        let folder = xml.package();
        folder.file("p/problem.xml", xml.text().replace(from, to));
        refused(&folder, &[words]);
    }
}

#[test]
fn a_hash_sign_reaches_the_generator() {
    let folder = Xml {
        tests: &[r#"<test method="generated" cmd="grid 3 #. &quot;# #&quot;"/>"#],
        files: r#"<executables><executable><source path="files/grid.sh"/></executable></executables>"#,
        ..Xml::default()
    }
    .package();
    folder
        .file("p/files/grid.sh", script(r#"echo "$1,$2,$3""#))
        .file("p/tests/01.a", "3,#.,# #\n");
    assert_eq!(judged(&folder), ["main.sh AC"]);
}

#[test]
fn points_may_be_given_to_groups_alone() {
    let folder = Xml {
        tests: &[r#"<test group="1"/>"#, r#"<test group="2"/>"#],
        groups: r#"<group name="1" points="40" points-policy="complete-group"/>
            <group name="2" points="60" points-policy="complete-group"/>"#,
        solutions: &[("rejected", "2.sh")],
        ..Xml::default()
    }
    .package();
    folder.file("p/solutions/2.sh", script("grep -v 2; true"));
    assert_eq!(judged(&folder), ["main.sh AC 100", "2.sh WA 40"]);
}

#[test]
fn only_a_checker_that_asks_is_told_the_group() {
    let asks = r#"[ "$6" = --group ] && [ "$7" = any ] || cmp -s "$2" "$3""#;
    for (checker, outcome) in [(asks, "one.sh WA 40"), ("[ $# = 3 ]", "one.sh AC 100 !")] {
        let folder = Xml {
            tests: &[
                r#"<test group="any" points="40"/>"#,
                r#"<test group="exact" points="60"/>"#,
            ],
            tools: CHECKER,
            solutions: &[("wrong-answer", "one.sh")],
            ..Xml::default()
        }
        .package();
        folder
            .file("p/files/check.sh", script(checker))
            .file("p/solutions/one.sh", script("echo 9"));
        assert_eq!(judged(&folder), ["main.sh AC 100", outcome]);
    }
}

#[test]
fn points_info_is_no_judge_error() {
    let folder = Xml {
        tests: &[MANUAL],
        tools: CHECKER,
        ..Xml::default()
    }
    .package();
    folder.file(
        "p/files/check.sh",
        script("echo points points_info=a:1 fine >&2; exit 7"),
    );
    assert_eq!(judged(&folder), ["main.sh AC"]);
}

#[test]
#[needs("python3")]
fn a_python_grader_imports_the_solution_as_solution() {
    let folder = Xml {
        tests: &[MANUAL],
        files: r#"<resources><file for-types="python.*" path="files/grader.py">
            <assets><asset name="solution"/></assets></file></resources>"#,
        ..Xml::default()
    }
    .package();
    folder
        .file(
            "p/files/grader.py",
            "import solution\nprint(solution.same(input()))",
        )
        .file("mine.py", "def same(text):\n    return text");
    assert_eq!(
        folder.solution(&["mine.py", "--cases", "p"])["verdict"],
        "AC"
    );
}
