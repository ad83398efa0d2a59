//! Solutions in the shapes that people paste.

use super::{assert_all, judge, problem};
use crate::support::Workspace;

fn accepts(workspace: &Workspace, solutions: &[(&str, &str)]) {
    assert_all(&judge(workspace, solutions), "AC");
}

fn two_sum() -> Workspace {
    let example = ("nums = [2,7,11,15], target = 18", "[1,2]");
    problem("twoSum(nums: int[], target: int) -> int[]", &[example])
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn cpp_in_many_shapes() {
    const BODY: &str = "{
        for (int i = 0;; i++) for (int j = 0; j < i; j++) if (a[i] + a[j] == t) return {j, i};
    }";
    let shapes = [
        (
            "site.cpp",
            "class Solution { public: vector<int> twoSum(vector<int>& a, int t) BODY };
            static const auto fast = [] { ios::sync_with_stdio(false); cin.tie(0); return 0; }();",
        ),
        (
            "private.cpp",
            "class Stone { using vi = vector<int>; int memo[3000][3000];
            static vi twoSum(const vi &a, int t, int unused = 0) noexcept BODY };",
        ),
        (
            "macros.cpp",
            "#include <bits/stdc++.h>\n#define int long long\n#define print(x) x
            using namespace std; vector<int> twoSum(vector<int> a, int t) BODY
            signed main() { twoSum({1, 2}, 3); }",
        ),
        (
            "outside.cpp",
            "namespace lc { struct S { std::pair<int, int> twoSum(int a[], int t); };
            std::pair<int, int> S::twoSum(int a[], int t) BODY }",
        ),
        (
            "overload.cpp",
            "class Solution { int twoSum(string s, int n) { return n; }
            public: auto twoSum(span<const int> a, int t) -> array<int, 2> BODY };",
        ),
    ];
    let shapes = shapes.map(|(name, text)| (name, text.replace("BODY", BODY)));
    assert_all(&judge(&two_sum(), &shapes), "AC");
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn java_in_many_shapes() {
    accepts(
        &two_sum(),
        &[
            (
                "site.java",
                "import javafx.util.Pair; class Solution {
            public int[] twoSum(int[] nums, int target) {
                Map<Integer, Pair<Integer, Integer>> seen = new HashMap<>();
                for (int i = 0; ; seen.put(nums[i], new Pair<>(i, i++)))
                    if (seen.containsKey(target - nums[i]))
                        return IntStream.of(seen.get(target - nums[i]).getKey(), i).toArray();
            }
        }",
            ),
            (
                "dp-port 2.java",
                "package com.example; import java.util.List;
            public class Outer { class Inner {
                private List<Integer> twoSum(ArrayList<Integer> nums, int target) {
                    return twoSum(nums, target, 0);
                }
                List<Integer> twoSum(List<Integer> nums, int target, int i) {
                    int j = nums.indexOf(target - nums.get(i));
                    return j > i ? List.of(i, j) : twoSum(nums, target, i + 1);
                }
            } }",
            ),
            (
                "whole program.java",
                "package a.b; import java.util.*;
            public class Main { static class Start { public static void main(String[] args) {
                Scanner in = new Scanner(System.in);
                List<Integer> nums = new ArrayList<>();
                for (int n = in.nextInt(); n > 0; n--) nums.add(in.nextInt());
                int target = in.nextInt(), i = 0;
                while (nums.indexOf(target - nums.get(i)) <= i) i++;
                System.out.println(List.of(i, nums.indexOf(target - nums.get(i))));
            } } }",
            ),
        ],
    );
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn python_in_many_shapes() {
    accepts(
        &two_sum(),
        &[
            (
                "bisect.py",
                "
class Solution:
    def twoSum(self, nums: List[int], target: int) -> List[int]:
        assert pow(2, 5, 7) == 4 and inf > 0 and Counter(nums) and heapq.heapify and reduce
        for i, x in enumerate(nums):
            j = bisect.bisect_left(nums, target - x)
            if nums[j:j + 1] == [target - x] and j == bisect_left(nums, target - x):
                return i, j
",
            ),
            (
                "demo.py",
                "
from dataclasses import dataclass
PAIRS = []
for j in range(4):
    PAIRS += [(i, j) for i in range(j)]

@dataclass
class Stone:
    name: str = ''

    @staticmethod
    def two_sum(nums, target):
        return next(p for p in PAIRS if nums[p[0]] + nums[p[1]] == target)

def main():
    print(Stone.two_sum([1, 2], 3))
    exit()
main()
",
            ),
        ],
    );
}

#[test]
#[ignore = "slow"]
fn rust_in_many_shapes() {
    const BODY: &str = "{
        let at: HashMap<_, _> = a.iter().zip(0..).map(|(&x, i)| (x, i)).collect();
        a.iter().find_map(|x| Some([at[x], *at.get(&(t - *x))?])).unwrap().into()
    }";
    let shapes = [
        (
            "site.rs",
            "use std::collections::HashMap;
            impl Solution { pub fn two_sum(a: Vec<i32>, t: i32) -> Vec<i32> BODY }",
        ),
        (
            "struct.rs",
            "//! Docs.\n#![allow(unused)]\nstruct Solution;
            impl Solution { fn two_sum(&self, a: &[i64], t: i64) -> [usize; 2] BODY }
            #[cfg(test)] mod tests { #[test] fn two_sum() {} }",
        ),
        (
            "generic.rs",
            "fn two_sum<T>(a: &[T], t: T) -> Vec<i32>
            where T: Copy + Eq + std::hash::Hash + std::ops::Sub<Output = T> BODY",
        ),
        (
            "fields.rs",
            "#[derive(Default)] struct Stone { calls: u32 }
            impl Stone { fn twoSum<'a>(&mut self, a: &'a Vec<u32>, t: u32) -> Vec<u32> BODY }
            fn main() -> Result<(), String> { Ok(()) }",
        ),
    ];
    let shapes = shapes.map(|(name, text)| (name, text.replace("BODY", BODY)));
    assert_all(&judge(&two_sum(), &shapes), "AC");
}

#[test]
#[ignore = "slow"]
#[needs("go")]
fn go_in_many_shapes() {
    const BODY: &str = "{
        for i := range a { if j := sort.SearchInts(a, t-a[i]); j < len(a) && a[i]+a[j] == t { return []int{i, j} } }
        return nil
    }";
    let shapes = [
        ("site.go", "func twoSum(a []int, t int) []int BODY"),
        ("package.go", "package leetcode\nimport \"sort\"\nfunc TwoSum(a []int, t int) (pair []int) BODY"),
        ("demo.go", "package main\ntype S struct{ Len int }\nfunc (S) twoSum(a []int, t int) []int BODY
            func main() { list := S{}; fmt.Println(list.Len, list.twoSum(nil, 1)) }"),
        ("whole.go", "package main\nimport (\"fmt\"; \"sort\")\nfunc twoSum(a []int, t int) []int BODY
            func main() { a := make([]int, 6); for i := range a { fmt.Scan(&a[i]) }; p := twoSum(a[1:5], a[5]); fmt.Println(2, p[0], p[1]) }"),
    ];
    let shapes = shapes.map(|(name, text)| (name, text.replace("BODY", BODY)));
    assert_all(&judge(&two_sum(), &shapes), "AC");
}

#[test]
#[ignore = "slow"]
#[needs("node", "tsc")]
fn javascript_in_many_shapes() {
    const BODY: &str = "{
        console.log('trying', t);
        const i = a.findIndex((x) => a.includes(t - x));
        const queue = Queue.fromArray([9, a.indexOf(t - a[i])]).enqueue(i);
        queue.dequeue();
        return Int32Array.from(MinPriorityQueue.fromArray([queue.pop(), queue.front()]));
    }";
    let shapes = [
        (
            "site.js",
            "#!/usr/bin/env node\n'use strict'\nvar twoSum = function (a, t) BODY\nmodule.exports = twoSum",
        ),
        (
            "demo.js",
            "function twoSum(a, t) BODY\nconsole.log(twoSum([1, 2], 3)); process.exit(1);",
        ),
        (
            "module.mjs",
            "export class Solution { static twoSum(a, t) BODY }",
        ),
        (
            "typed.ts",
            "type Row = number[];\nexport const twoSum = (a: Row, t: number) => BODY",
        ),
        (
            "whole.js",
            "function twoSum(a, t) { return [1, 2].map((i) => i * t / 18); }
            const all = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/);
            console.log(JSON.stringify(twoSum(all, all[5])));",
        ),
    ];
    let shapes = shapes.map(|(name, text)| (name, text.replace("BODY", BODY)));
    assert_all(&judge(&two_sum(), &shapes), "AC");
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn a_void_method_answers_with_the_changed_argument() {
    let signature = "fill(from: int[], k: int, to: int[]) -> void(to)";
    accepts(
        &problem(signature, &[("[1,2], 1, [0,0]", "[2,0]")]),
        &[
            (
                "a.cpp",
                "void fill(vector<int>& a, int k, vector<int>& b) { b[0] = a[k]; }",
            ),
            (
                "a.java",
                "class A { void fill(int[] a, int k, List<Integer> b) { b.set(0, a[k]); } }",
            ),
            ("a.py", "def fill(a, k, b):\n    b[0] = a[k]"),
            (
                "slice.rs",
                "fn fill(a: &[i32], k: usize, b: &mut [i32]) { b[0] = a[k]; }",
            ),
            (
                "vec.rs",
                "fn fill(a: &mut Vec<i32>, k: usize, b: &mut Vec<i32>) { b[0] = a[k]; }",
            ),
        ],
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn node_types_may_be_the_files_own() {
    let workspace = problem(
        "cut(root: TreeNode) -> void",
        &[("[1,2,3,null,4]", "[1,2,null,null,4]")],
    );
    accepts(&workspace, &[
        ("comment.cpp", "/** struct TreeNode { int val; }; */
            void cut(TreeNode* root) { delete root->right; root->right = nullptr; }"),
        ("own.cpp", "struct TreeNode { int val; TreeNode *left, *right; };
            void cut(TreeNode* root) { root->right = nullptr; }"),
        ("node.cpp", "class Node { public: int data; Node *left, *right; Node(int x) : data{x} {} };
            void cut(struct Node* root) { root->right = NULL; }"),
        ("own.java", "public class TreeNode { int val; TreeNode left, right; TreeNode(int x) { val = x; } }
            class Solution { void cut(TreeNode root) { root.right = null; } }"),
        ("node.java", "class Tree { class Node { int data; Node left, right; Node(int x) { data = x; } }
            void cut(Node root) { root.right = null; } }"),
        ("node.py", "class Node:\n  def __init__(self, x):\n    self.data, self.left, self.right = x, None, None\n\
            def cut(root):\n  root.right = root.data and None"),
        ("comment.rs", "// pub struct TreeNode { }\nuse std::{cell::RefCell, rc::Rc};
            fn cut(root: &mut Option<Rc<RefCell<TreeNode>>>) { root.as_ref().unwrap().borrow_mut().right = None; }"),
        ("own.rs", "type Link = Option<Rc<RefCell<TreeNode>>>;
            struct TreeNode { val: i64, left: Link, right: Link }
            fn cut(root: Link) { root.unwrap().borrow_mut().right = None; }"),
    ]);
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn recursion_may_go_deep() {
    let list = format!("{:?}", vec![1; 100_000]);
    accepts(
        &problem("size(head: ListNode) -> int", &[(&list, "100000")]),
        &[
            (
                "a.cpp",
                "int size(ListNode* a) { volatile int one[99] = {1}; return a ? size(a->next) + one[0] : 0; }",
            ),
            (
                "a.java",
                "int size(ListNode a) { return a == null ? 0 : size(a.next) + 1; }",
            ),
            (
                "a.py",
                "@cache\ndef size(a):\n    return size(a.next) + 1 if a else 0",
            ),
            (
                "a.rs",
                "fn size(a: Option<Box<ListNode>>) -> i32 { a.map_or(0, |a| std::hint::black_box(size(a.next)) + 1) }",
            ),
        ],
    );
}

#[test]
#[ignore = "slow"]
fn any_order_frees_the_outer_list() {
    let workspace = problem("pairs(n: int) -> int[][]", &[("2", "[[0,1],[1,2]]")]);
    let settings = workspace.read("cases/problem.toml") + "[compare]\nmode = \"any-order\"\n";
    workspace.file("cases/problem.toml", settings);
    let inner = "#!/bin/sh\necho '[[1,0],[2,1]]'";
    let outer = "#!/bin/sh\necho '2  2 1 2  2 0 1'";
    let results = judge(&workspace, &[("inner", inner), ("outer", outer)]);
    assert_eq!(
        [&results[0]["verdict"], &results[1]["verdict"]],
        ["WA", "AC"]
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn an_extra_argument_gets_the_length() {
    accepts(
        &problem("last(a: int[], add: int) -> int", &[("[5,3,4], 10", "14")]),
        &[
            (
                "array.cpp",
                "int last(int a[], int n, int add) { return a[n - 1] + add; }",
            ),
            (
                "moved.cpp",
                "int last(int n, vector<int> a, int add) { return a[n - 1] + add; }",
            ),
            (
                "array.java",
                "class A { static int last(int n, int a[], int add) { return a[n - 1] + add; } }",
            ),
            (
                "list.py",
                "def last(a, n, add): return choice([a[n - 1]]) + add",
            ),
        ],
    );
}

#[test]
#[ignore = "slow"]
#[needs("javac", "python3")]
fn a_demo_that_only_seems_to_be_a_program_hides_no_wrong_method() {
    let demos = [
        (
            "idle.java",
            "import java.util.*; class Stone { static int twice(int n) { return n; }
            public static void main(String[] a) {
                Scanner in = new Scanner(System.in); System.out.println(twice(4)); in.close(); } }",
        ),
        (
            "pause.py",
            "def twice(n): return n\nprint(twice(4))\ninput()",
        ),
        ("misnamed.py", "def double(n): return n\nprint(double(4))"),
    ];
    let workspace = problem("twice(n: int) -> int", &[("2", "4")]);
    assert_all(&judge(&workspace, &demos), "WA");
}
