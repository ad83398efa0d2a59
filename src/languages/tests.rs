use proptest::prelude::*;

use super::prepare::Prepared;
use super::*;
use crate::model::Dialect::{Cpp, Go, Java, JavaScript, Python, Rust, TypeScript};
use crate::model::{Languages, seeded};
use crate::notation::parse_signature;

fn dialects() -> Vec<Dialect> {
    let languages = Languages::default();
    languages.iter().filter_map(|it| it.dialect).collect()
}

fn prepared(dialect: Dialect, text: impl AsRef<[u8]>) -> Result<Prepared, String> {
    let signature = parse_signature("isBig(n: int) -> bool").unwrap();
    prepare(dialect, "a b.x", text.as_ref(), &[], Some(&signature))
}

fn with_method(dialect: Dialect, rest: &str) -> String {
    match dialect {
        Cpp => format!("bool isBig(int n) {{ return n > 9; }}\n{rest}"),
        Java => format!("class A {{ static boolean isBig(int n) {{ return n > 9; }}\n{rest} }}"),
        Go => format!("func isBig(n int) bool {{ return n > 9 }}\n{rest}"),
        JavaScript | TypeScript => format!("function isBig(n) {{ return n > 9; }}\n{rest}"),
        Python => format!("def isBig(n):\n    return n > 9\n{rest}"),
        Rust => format!("fn is_big(n: i32) -> bool {{ n > 9 }}\n{rest}"),
    }
}

#[test]
fn an_entry_point_that_reads_input_makes_a_whole_program() {
    for (dialect, rest) in [
        (Cpp, "int main() { int n; std::cin >> n; }"),
        (
            Cpp,
            "int rd() { return getchar(); }\nvoid go() { rd(); }\nsigned main() { go(); }",
        ),
        (
            Cpp,
            "#define RD(x) \\\n scanf(\"%d\", &x)\nint main() { int n; RD(n); }",
        ),
        (
            Cpp,
            "struct In { In& operator>>(int& n) { n = getc(stdin); } } in;\nint main() { in >> n; }",
        ),
        (
            Cpp,
            "struct In { int n; In() : n{0} { cin >> n; } };\nint main() { In in; }",
        ),
        (
            Java,
            "static Scanner in = new Scanner(System.in); public static void main(String[] a) { in.next(); }",
        ),
        (
            Java,
            "static class R { R() { b = System.in; } } public static void main(String... a) { new R(); }",
        ),
        (
            Java,
            "static { s = new Scanner(System.in); } public static void main(String a[]) { s.next(); }",
        ),
        (
            Java,
            "public void run() { System.in.read(); } public static void main(String[] a) { new Thread(new A()); }",
        ),
        (
            Cpp,
            "#if A\nvoid f(int) {\n#else\nvoid f() {\n#endif\n}\nint main() { cin >> n; }",
        ),
        (Cpp, "int main() { fgets(line, sizeof(line), stdin); }"),
        (
            Cpp,
            "tcT> void re(T& x) { cin >> x; }\nint main() { re(n); }",
        ),
        (
            Go,
            "var in = bufio.NewReader(os.Stdin)\nfunc main() { fmt.Fscan(in, &n) }",
        ),
        (Go, "func init() { fmt.Scan(&n) }\nfunc main() {}"),
        (JavaScript, "print(isBig(+readline()))"),
        (
            JavaScript,
            "const rl = require('readline').createInterface({ input });",
        ),
        (
            TypeScript,
            "import * as fs from 'fs';\nfunction main() { fs.readFileSync(0); }\nmain();",
        ),
        (Python, "get = input\nprint(get())"),
        (Python, "print(isBig(int(input())))"),
        (Python, "print(f'{isBig(int(input()))}')"),
        (
            Python,
            "get = sys.stdin.readline\ndef main():\n    get()\nif __name__ == '__main__':\n    main()",
        ),
        (
            Python,
            "from sys import stdin as source\nfor line in source:\n    pass",
        ),
        (Python, "n = int(open(0).read())"),
        (
            Rust,
            "fn main() { let text = std::io::read_to_string(std::io::stdin()); }",
        ),
        (
            Rust,
            "macro_rules! get { () => { stdin() } }\nfn main() { get!(); }",
        ),
        (
            Rust,
            "impl<'a> In<'a> { fn new() -> Self { In(io::stdin()) } }\nfn main() { In::new(); }",
        ),
    ] {
        let prepared = prepared(dialect, with_method(dialect, rest)).unwrap();
        assert!(!prepared.is_function && prepared.note.is_none(), "{rest}");
    }
}

#[test]
fn beside_a_demo_the_method_is_judged() {
    for (dialect, rest) in [
        (
            Cpp,
            "int main() { cin.tie(0); freopen(\"a\", \"r\", stdin); /* cin >> n; */ puts(\"cin\"); getchar(); }",
        ),
        (
            Cpp,
            "int unused() { return getchar(); }\nint main() { auto s = R\"(\" cin )\"; }",
        ),
        (
            Java,
            "static Scanner in = new Scanner(System.in); public static void main(String[] a) { int input = 1; }",
        ),
        (
            Python,
            "input = sys.stdin.readline\n# input()\nprint(isBig(3), 'input()')",
        ),
        (
            Java,
            "class R { int next() { return System.in.read(); } } public static void main(String[] a) { list.next(); }",
        ),
        (
            Cpp,
            "tcT> void re(T& x) { cin >> x; }\nint main() { rep(i, 3) isBig(i); }",
        ),
        (
            Go,
            "func read() { fmt.Scan(&n) }\nfunc main() { println(isBig(3)) }",
        ),
        (
            JavaScript,
            "const read = () => readline();\nconsole.log(isBig(3));",
        ),
        (Python, "input = [3]\nprint(isBig(input[0]))"),
        (Python, "if __name__ == '__main__':\n    print(isBig(3))"),
        (
            Rust,
            "use std::io::stdin;\nfn main() { /* /* */ stdin() */ let _ = ('\"', r#\"\" stdin\"#); }",
        ),
    ] {
        let prepared = prepared(dialect, with_method(dialect, rest)).unwrap();
        assert!(prepared.is_function, "{rest}");
        assert!(prepared.note.unwrap().contains("reads no input"), "{rest}");
    }
}

#[test]
fn a_method_that_cannot_be_called_is_explained() {
    for (dialect, text, message) in [
        (
            Python,
            "def is_large(n):\n    pass",
            "neither the method `isBig` nor an entry point. It defines `is_large`.",
        ),
        (
            Cpp,
            "\nbool isBig(int n, int m) {}\nint main() {}",
            "a b.x:2: `isBig` takes 2 arguments",
        ),
        (
            Java,
            "class A { boolean isBig(List<Integer> n) {} }",
            "takes `n` as int[]",
        ),
        (Rust, "fn is_big(n: i32) -> String {}", "returns string"),
        (Rust, "fn is_big(n: i32) {}", "returns nothing"),
    ] {
        let found = prepared(dialect, text).unwrap_err();
        assert!(found.contains(message), "{found}");
    }
    let found = prepare(Cpp, "a.cpp", b"class Solution {};", &[], None).unwrap_err();
    assert!(found.contains("give problem.toml a `signature`"), "{found}");
}

#[test]
fn a_misnamed_method_is_judged_in_place_of_its_demo() {
    let misnamed = prepared(Rust, "fn is_large(n: i32) -> bool {}\nfn main() {}").unwrap();
    assert!(misnamed.is_function && misnamed.note.unwrap().contains("`is_large` was judged"));
    let two = "fn a(n: i32) -> bool {}\nfn b(n: i32) -> bool {}\nfn main() {}";
    assert!(prepared(Rust, two).unwrap_err().contains("`a`, `b`"));
    assert_eq!(prepared(Rust, "fn main() {}").unwrap().note, None);
}

#[test]
fn a_reader_in_another_file_makes_a_whole_program() {
    let is_program = |dialect, main, other: &str, is_imported| {
        let signature = parse_signature("isBig(n: int) -> bool").unwrap();
        let (source, content) = (with_method(dialect, main), other.as_bytes());
        let others = [OtherFile {
            content,
            is_imported,
        }];
        let prepared = prepare(dialect, "a.x", source.as_bytes(), &others, Some(&signature));
        !prepared.unwrap().is_function
    };
    let java_main = "public static void main(String[] a) { Io.in.nextInt(); }";
    let java_reader = "class Io { static Scanner in = new Scanner(System.in); }";
    let stream = "struct In {} in;\nIn& operator>>(In& in, int& n) { n = getchar(); }";
    for (dialect, main, other) in [
        (
            Cpp,
            "int main() { rd(); }",
            "int rd() { return getchar(); }",
        ),
        (
            Cpp,
            "int main() { RD(n); }",
            "#define RD(x) /* read */ cin >> x",
        ),
        (Cpp, "int main() { in >> n; }", stream),
        (Java, java_main, java_reader),
        (Python, "print(rd())", "def rd():\n    return int(input())"),
        (Python, "print(io.n)", "n = int(input())"),
        (Rust, "fn main() { io::rd(); }", "pub fn rd() { stdin(); }"),
    ] {
        assert!(is_program(dialect, main, other, true), "{other}");
    }
    for (dialect, main, other, is_imported) in [
        (Cpp, "int main() {}", "int rd() { return getchar(); }", true),
        (
            Python,
            "print(1)",
            "if __name__ == '__main__':\n    print(input())",
            true,
        ),
        (Python, "print(1)", "print(input())", false),
    ] {
        assert!(!is_program(dialect, main, other, is_imported), "{other}");
    }
}

#[test]
fn a_syntax_error_in_our_reading_is_left_to_the_compiler() {
    for (dialect, text) in [
        (
            Cpp,
            "class Solution { void f() { each(auto x, a) if (x) go; else do_ ( }\nbool isBig(int n) {} };",
        ),
        (
            Cpp,
            "BEGIN class Solution FINAL { PUBLIC bool isBig(int n IN_RANGE(1, 9)) BODY };",
        ),
        (
            Java,
            "class Solution { boolean isBig(int n { return n > 9; } }",
        ),
        (
            Python,
            "class Solution:\n    def isBig(self, n:\n        return n > 9",
        ),
        (Rust, "impl Solution { fn is_big(n: i32 -> bool { n > 9 } }"),
    ] {
        assert!(prepared(dialect, text).unwrap().is_function, "{text}");
    }
    let broken = b"class Stone extends { public static void main(String[] a { } }";
    let prepared = prepare(Java, "a.java", broken, &[], None).unwrap();
    assert_eq!(prepared.entry.unwrap(), "Stone");
}

#[test]
fn an_edit_keeps_every_other_byte() {
    let source = b"// \xFF\nclass Solution { bool isBig(int n) { return *\"\xE9\" == n; } };";
    let edited =
        b"// \xFF\nclass Solution { public: bool isBig(int n) { return *\"\xE9\" == n; } };";
    assert_eq!(prepared(Cpp, source).unwrap().solution.content, edited);
}

#[test]
fn java_starts_the_class_that_has_main() {
    let main = "public static void main(String[] args) {}";
    for (text, entry) in [
        (
            format!("package a.b;\n@Deprecated public final class Stone {{ {main} }}"),
            "a.b.Stone",
        ),
        (
            format!("// class No {{\nclass A<T> {{ static class B {{ {main} }} }}"),
            "A$B",
        ),
        (
            format!("class Test {{ {main} }} public class Real {{ {main} }}"),
            "Real",
        ),
        (format!("record P(int x) {{}} enum E {{ A; {main} }}"), "E"),
        (
            format!("class A {{ void main(int n) {{}} }} interface B {{ {main} }}"),
            "B",
        ),
    ] {
        let prepared = prepare(Java, "dp-port 2.java", text.as_bytes(), &[], None).unwrap();
        assert_eq!(prepared.entry.unwrap(), entry);
        assert_eq!(prepared.solution.content.len(), text.len());
    }
}

#[test]
fn signatures_are_inferred() {
    for (dialect, text, signature) in [
        (
            Cpp,
            "class Solution { int go(int i) {} public: vector<int> twoSum(const std::vector<int> &nums, long long k) {} };",
            "twoSum(nums: int[], k: long) -> int[]",
        ),
        (
            Cpp,
            "struct ListNode { ListNode(int x) : val(x) {} };\nListNode *join(vector<ListNode*>& all, int a[]) {}",
            "join(all: ListNode[], a: int[]) -> ListNode",
        ),
        (
            Java,
            "class Stone { static void sort(final int a[], String... s) { swap(); } static void swap() {} }",
            "sort(a: int[], s: string[]) -> void(a)",
        ),
        (
            Java,
            "class Solution { @Override public List<List<Integer>> f(TreeNode root) {} }",
            "f(root: TreeNode) -> int[][]",
        ),
        (
            Python,
            "class Solution:\n    @cache\n    def f(self, a: list[list[str]], b: 'TreeNode' | None) -> float:\n        def g(): pass",
            "f(a: string[][], b: TreeNode) -> double",
        ),
        (
            Python,
            "class Solution(object):\n  def f(self, a):\n    \"\"\"\n    :type a: List[int]\n    :rtype: None Do not return anything\n    \"\"\"",
            "f(a: int[]) -> void(a)",
        ),
        (
            Rust,
            "impl Solution { pub fn max_sum<'a>(mut num_rows: usize, s: &'a [&str]) -> Option<Box<ListNode>> {} fn go() {} }",
            "maxSum(numRows: int, s: string[]) -> ListNode",
        ),
        (
            Go,
            "func f(a, b [][]byte, n int64) (ans []*TreeNode) { h := hp{} }\ntype hp struct{}\nfunc (h hp) Len() int {}",
            "f(a: char[][], b: char[][], n: long) -> TreeNode[]",
        ),
        (
            JavaScript,
            "/**\n * @param {character[][]} a\n * @param {_Node} b\n * @return {void} In place.\n */\nvar f = function (a, b) { b.neighbors; };",
            "f(a: char[][], b: GraphNode) -> void(a)",
        ),
        (
            TypeScript,
            "class Heap { push(x: number) {} top(): number {} }\nfunction f(a: Array<ListNode | null>): [number, number][] { new Heap(); }",
            "f(a: ListNode[]) -> int[][]",
        ),
        (
            Python,
            "# class Node: val, left, right, next\nclass Solution:\n    def f(self, a: 'Optional[Node]') -> int: pass",
            "f(a: NextTreeNode) -> int",
        ),
        (
            Java,
            "class Trie { void add(int k) {} } class Lru { Trie t = new Trie(); Lru(int n) {} int get(int k) {} void put(int k) {} private void evict() {} }",
            "class Lru(n: int) { get(k: int) -> int; put(k: int) -> void }",
        ),
        (
            Rust,
            "struct A; impl A { fn new(n: i32) -> Self { A } fn fill(all: &mut Vec<i32>) {} fn get(&self) -> i32 { 0 } }",
            "class A(n: int) { get() -> int }",
        ),
    ] {
        assert_eq!(
            infer_signature(dialect, text.as_bytes())
                .unwrap()
                .to_string(),
            signature
        );
    }
}

#[test]
fn inference_says_what_it_could_not_tell() {
    for (dialect, text, message) in [
        (
            Python,
            "def f(a): return g(a).left",
            "the argument `a` of `f` has no declared type",
        ),
        (
            Cpp,
            "int f(map<int, int> a) {}",
            "the argument `a` of `f` has a type that no signature",
        ),
        (Rust, "fn f() {} fn g() {}", "any of `f`, `g`"),
        (Cpp, "int main() {}", "no method"),
        (
            Java,
            "class Solution { int search(ArrayReader reader) {} }",
            "If `ArrayReader` is a hidden API",
        ),
    ] {
        let found = infer_signature(dialect, text.as_bytes()).unwrap_err();
        assert!(found.contains(message), "{found}");
    }
}

#[test]
fn a_stub_has_the_signature_that_it_was_made_from() {
    for dialect in dialects() {
        for text in [
            "twoSum(allNums: int[][], s: string) -> TreeNode",
            "f(x: int, a: bool[], n: NestedInteger[]) -> void",
            "class MinStack(size: int) { push(x: int[]) -> void; getMin() -> ListNode }",
        ] {
            let signature = parse_signature(text).unwrap();
            let stub = stub(dialect, Some(&signature));
            assert!(!has_entry_point(dialect, stub.as_bytes()));
            assert_eq!(
                infer_signature(dialect, stub.as_bytes()).unwrap(),
                signature
            );
        }
        assert!(has_entry_point(dialect, stub(dialect, None).as_bytes()));
    }
}

fn scraps() -> impl Strategy<Value = String> {
    let all = "isBig|isBig(int n)|def isBig(n):|fn is_big(n: i32)|main|main()|class |class A|struct |impl |fn |def |\
               use |func |function |import |package |operator|public|private|as |for |é|a|1|R|r|f| |\n|\n  |(|)|[|]|{|{|}|}|\
               <|>|,|;|:|::|=|->|@|#|#define |*|&|.|\"|'|\\|/*|*/|//";
    let piece = prop::sample::select(all.split('|').collect::<Vec<_>>());
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    #[ignore = "slow"]
    fn any_text_is_prepared_or_refused_and_keeps_its_lines(text in scraps()) {
        for dialect in dialects() {
            let _ = infer_signature(dialect, text.as_bytes());
            let whole = prepare(dialect, "a.x", text.as_bytes(), &[], None);
            for prepared in [whole, prepared(dialect, &text)].into_iter().flatten() {
                assert!(String::from_utf8_lossy(&prepared.solution.content).lines().count() >= text.lines().count());
            }
        }
    }
}
