//! Files that a solution uses without a plain import of them.

use super::{seven, verdicts};

fn java_printing(expression: &str) -> String {
    let main =
        format!("public static void main(String[] a) {{ System.out.println({expression}); }}");
    format!("import java.util.*;\npublic class A {{ {main} }}")
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn java_finds_library_classes_that_need_no_import() {
    let workspace = seven(&[("A.java", &java_printing("Lib.three() + kit.Four.N"))]);
    workspace
        .file(
            "lib/Lib.java",
            "class Lib { static int three() { return Part.N; } }",
        )
        .file(
            "lib/kit/Four.java",
            "package kit; public interface Four { int N = 4; }",
        )
        .file("lib/Unused.java", "broken");
    for (number, verdict) in [(3, "AC"), (4, "WA")] {
        workspace.file(
            "lib/Part.java",
            format!("interface Part {{ int N = {number}; }}"),
        );
        assert_eq!(
            workspace.solution(&["--library", "lib"])["verdict"],
            verdict
        );
    }
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn java_finds_a_helper_beside_it_but_not_another_solution() {
    let main = java_printing("Helper.N + new Stack<Integer>().size()");
    let workspace = seven(&[
        ("A.java", &main),
        ("Helper.java", "interface Helper { int N = 7; }"),
        (
            "Stack.java",
            "public class Stack { public static void main(String[] a) {} }",
        ),
        ("Integer.java", "class Solution { int f() { return 0; } }"),
    ]);
    assert_eq!(workspace.solution(&["solutions/A.java"])["verdict"], "AC");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn python_finds_modules_on_a_search_path_of_its_own() {
    let ways = [
        "sys.path.append(os.path.join(os.path.dirname(__file__), '..', 'lib'))\nimport kit",
        "sys.path.append(os.path.dirname(__file__) + '/../lib')\nimport kit",
        "sys.path.insert(0, \"../lib\")\nimport re, \\\n    kit",
        "LIB = pathlib.Path(__file__).resolve().parents[1] / 'lib'\nsys.path.append(str(LIB))\nimport kit",
        "sys.path.append(os.path.dirname(os.path.dirname(__file__)))\nfrom lib import kit",
        "sys.path += ['../lib']\nkit = __import__('kit')",
    ];
    for way in ways {
        let workspace = seven(&[]);
        workspace.file(
            "solutions/a.py",
            format!("import os, pathlib, sys\n{way}\nprint(kit.N)"),
        );
        for (number, verdict) in [(7, "a.py python AC"), (8, "a.py python WA")] {
            workspace.file("lib/kit.py", format!("N = {number}"));
            assert_eq!(verdicts(&workspace), [verdict], "{way}");
        }
    }
}
