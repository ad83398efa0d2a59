//! Design problems: a class, driven by a list of calls.

use super::{assert_all, judge, problem};
use crate::support::Workspace;

const SIGNATURE: &str = "class Tally(start: int[]) { add(word: string, n: int) -> void; divide(by: int) -> double; asList() -> ListNode }";
const CALLS: &str = r#"["Tally","add","divide","add","asList","divide"]
[[[1,2]],["a b",2],[2],["",9],[],[1]]"#;

fn tally() -> Workspace {
    problem(SIGNATURE, &[(CALLS, "[null,null,4.5,null,[9],9]")])
}

/// Each divides by `DIVISOR`, which may use `by`.
fn solutions(divisor: &str) -> [(&'static str, String); 7] {
    let solutions = [
        ("a.cpp", "class Tally { int sum; public: Tally(vector<int>& a) : sum(a[0] + a[1]) {}
            void add(string word, int n) { sum += word.size() * n; }
            double divide(int by) { if (DIVISOR == 0) abort(); return 1.0 * sum / (DIVISOR); }
            ListNode* asList() { return new ListNode(sum); } };"),
        ("a.go", "type Tally struct{ sum int }
            func Constructor(a []int) Tally { return Tally{a[0] + a[1]} }
            func (t *Tally) Add(word string, n int) { t.sum += len(word) * n }
            func (t Tally) Divide(by int) float64 { return float64(t.sum*2/(DIVISOR)) / 2 }
            func (t *Tally) AsList() *ListNode { return &ListNode{Val: t.sum} }"),
        ("a.java", "class Tally { int sum; Tally(int[] a) { sum = a[0] + a[1]; }
            void add(String word, int n) { sum += word.length() * n; }
            double divide(int by) { return sum * 2 / (DIVISOR) / 2.0; }
            ListNode asList() { return new ListNode(sum); } }"),
        ("a.js", "var Tally = function (a) { this.sum = a[0] + a[1]; };
            Tally.prototype.add = function (word, n) { this.sum += word.length * n; };
            Tally.prototype.divide = function (by) { return Number(BigInt(this.sum * 2) / BigInt(DIVISOR)) / 2; };
            Tally.prototype.asList = function () { return new ListNode(this.sum); };"),
        ("a.py", "class Tally:\n def __init__(self, a): self.sum = sum(a)\n def add(self, word, n): self.sum += len(word) * n
 def divide(self, by): return self.sum / (DIVISOR)\n def asList(self): return ListNode(self.sum)\nprint(Tally([1]).divide(0))"),
        ("a.rs", "struct Tally(i32); impl Tally { fn new(a: Vec<i32>) -> Self { Self(a[0] + a[1]) }
            fn add(&mut self, word: String, n: i32) { self.0 += word.len() as i32 * n; } }
            impl Tally { fn divide(&self, by: i32) -> f64 { f64::from(self.0 * 2 / (DIVISOR)) / 2.0 }
            fn as_list(&self) -> Option<Box<ListNode>> { Some(Box::new(ListNode::new(self.0))) } }"),
        ("a.ts", "class Tally { private sum: number; constructor(a: number[]) { this.sum = a[0] + a[1]; }
            add(word: string, n: number): void { this.sum += word.length * n; }
            divide(by: number): number { return Number(BigInt(this.sum * 2) / BigInt(DIVISOR)) / 2; }
            asList = (): ListNode => new ListNode(this.sum); }"),
    ];
    solutions.map(|(name, text)| (name, text.replace("DIVISOR", divisor)))
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn every_driver_makes_the_calls() {
    assert_all(&judge(&tally(), &solutions("by")), "AC");
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn a_crash_names_its_call() {
    let results = judge(&tally(), &solutions("2 * by - 2"));
    assert_all(&results, "RE");
    for result in results {
        let message = result["cases"][0]["message"].as_str().unwrap();
        assert!(
            message.contains(r#"at call 6, divide(1), after Tally([1,2]), add("a b",2)"#),
            "{result:#}"
        );
    }
}

#[test]
fn a_whole_program_reads_the_calls_and_its_wrong_result_is_placed() {
    let workspace = tally();
    let results = judge(
        &workspace,
        &[(
            "a",
            "#!/bin/sh\ncat >&2; echo '[null,null,4.5,null,[8],9.0]'",
        )],
    );
    let case = &results[0]["cases"][0];
    let message = r#"wrong result at call 5, asList(), after Tally([1,2]), add("a b",2), divide(2), add("",9)"#;
    assert_eq!(case["message"], message);
    let plain = "6\nTally\n2\n1 2\nadd\na b\n2\ndivide\n2\nadd\n\"\"\n9\nasList\ndivide\n1";
    assert_eq!(case["detail"]["stderr"].as_str().unwrap().trim(), plain);
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn a_stub_of_a_class_compiles_and_fails() {
    for language in ["cpp", "go", "java", "js", "py", "rs", "ts"] {
        let workspace = Workspace::new();
        workspace
            .judge(&["new", "p", "--lang", language, "--signature", SIGNATURE])
            .assert()
            .success();
        workspace.case("p/1", CALLS, "[null]");
        let result = workspace.solution(&[]);
        assert_eq!(result["verdict"], "RE", "{result:#}");
    }
}
