//! Wrong methods fail, and the report points at the user's own code.

use super::{assert_all, judge, problem};
use crate::support::Workspace;

fn doubling() -> Workspace {
    problem("twice(n: int) -> int", &[("n = 2", "4")])
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn a_demo_does_not_hide_a_wrong_method() {
    let results = judge(
        &doubling(),
        &[
            (
                "a.cpp",
                "int twice(int n) { return n; }\nint main() { cout << 4; }",
            ),
            (
                "a.java",
                "public class Demo { static int twice(int n) { return n; }
            public static void main(String[] args) { System.out.println(4); } }",
            ),
            (
                "a.py",
                "def twice(n):\n    return n\nresult = twice(4)\nprint(result)\nassert twice(1) == 2",
            ),
            (
                "a.rs",
                "fn twice(n: i32) -> i32 { n }\nfn main() { println!(\"{}\", twice(4)); }",
            ),
        ],
    );
    assert_all(&results, "WA");
    for result in results {
        assert!(result["note"].as_str().unwrap().contains("reads no input"));
    }
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn what_a_method_prints_is_shown_and_never_judged() {
    let results = judge(
        &doubling(),
        &[
            (
                "a.cpp",
                "int early = puts(\"4\");\nint twice(int n) { cout << \"n is \" << n; return 5; }",
            ),
            (
                "a.java",
                "class A { int twice(int n) { System.out.print(\"n is \" + n); return 5; } }",
            ),
            (
                "a.py",
                "print(4)\ndef twice(n):\n    print('n is', n, end='')\n    return 5",
            ),
            (
                "a.rs",
                "fn twice(n: i32) -> i32 { print!(\"n is {n}\"); 5 }",
            ),
        ],
    );
    assert_all(&results, "WA");
    for result in results {
        let detail = &result["cases"][0]["detail"];
        assert_eq!(detail["output"].as_str().unwrap().trim(), "5");
        assert!(
            detail["stderr"].as_str().unwrap().contains("n is 2"),
            "{detail}"
        );
    }
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn compiler_messages_name_the_users_line() {
    let results = judge(
        &doubling(),
        &[
            (
                "my try.cpp",
                "class Solution {\n  int twice(int n) {\n    return oops;\n  }\n};",
            ),
            (
                "my try.java",
                "public class Solution {\n  int twice(int n) {\n    return oops;\n  }\n}",
            ),
            (
                "my try.py",
                "class Solution:\n  def twice(self, n):\n    return n +* 2\n",
            ),
            (
                "my try.rs",
                "impl Solution {\n  fn twice(n: i32) -> i32 {\n    oops\n  }\n}",
            ),
        ],
    );
    assert_all(&results, "CE");
    for result in results {
        assert_names_line_3(&result, &result["message"]);
    }
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn stack_traces_name_the_users_line() {
    let results = judge(
        &doubling(),
        &[
            (
                "my try.cpp",
                "class Solution {\n  int twice(int n) {\n    assert(n < 0); return n;\n  }\n};",
            ),
            (
                "my try.java",
                "class Solution {\n  int twice(int n) {\n    return 1 / (n - 2);\n  }\n}",
            ),
            (
                "my try.py",
                "class Solution:\n  def twice(self, n):\n    return 1 // (n - 2)\n",
            ),
            (
                "my try.rs",
                "impl Solution {\n  fn twice(n: i32) -> i32 {\n    1 / (n - 2)\n  }\n}",
            ),
        ],
    );
    assert_all(&results, "RE");
    for result in results {
        assert_names_line_3(&result, &result["cases"][0]["detail"]["stderr"]);
    }
}

fn assert_names_line_3(result: &serde_json::Value, text: &serde_json::Value) {
    let (name, text) = (result["name"].as_str().unwrap(), text.as_str().unwrap());
    let places = [format!("{name}:3"), format!("{name}\", line 3")];
    assert!(places.iter().any(|place| text.contains(place)), "{text}");
}

#[test]
#[ignore = "slow"]
#[needs("javac", "python3")]
fn a_result_of_the_wrong_type_is_wrong() {
    let results = judge(
        &problem("f(n: int) -> int[]", &[("0", "[]")]),
        &[
            ("null.java", "class A { int[] f(int n) { return null; } }"),
            ("none.py", "def f(n):\n    pass"),
            ("text.py", "def f(n):\n    return ''"),
            ("zero.py", "def f(n):\n    return 0"),
        ],
    );
    assert_all(&results, "WA");
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn a_list_with_a_cycle_is_wrong() {
    let results = judge(
        &problem("f(head: ListNode) -> ListNode", &[("[1,2,3]", "[1,2]")]),
        &[
            (
                "a.cpp",
                "ListNode* f(ListNode* a) { a->next->next->next = a->next; return a; }",
            ),
            (
                "a.java",
                "ListNode f(ListNode a) { a.next.next.next = a.next; return a; }",
            ),
            (
                "a.py",
                "def f(a):\n    a.next.next.next = a.next\n    return a",
            ),
        ],
    );
    assert_all(&results, "WA");
}
