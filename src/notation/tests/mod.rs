use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::model::{
    CaseText, Comparison, Difference, Hint, Mode, Parameter, Returns, Tolerance, seeded,
};

mod pasted;

const STONE: &str = "stoneGame(piles: int[]) -> bool";

fn signature(text: &str) -> Signature {
    parse_signature(text).unwrap()
}

fn plain(of: &str, text: &str) -> String {
    match input_to_plain(&signature(of), text) {
        Ok(plain) => String::from_utf8(plain).unwrap(),
        Err(error) => error.to_string(),
    }
}

fn examples(of: &str, text: &str) -> Result<Vec<String>, String> {
    let cases = examples_to_plain(&signature(of), text).map_err(|error| error.to_string())?;
    let joined = |case: CaseText| String::from_utf8([case.input, case.answer].concat()).unwrap();
    Ok(cases.into_iter().map(joined).collect())
}

fn differs(kind: &str, mode: Mode, answer: &str, output: &str) -> Option<Difference> {
    let signature = signature(&format!("f() -> {kind}"));
    let comparison = Comparison {
        mode,
        ..Comparison::default()
    };
    let answer = answer_to_plain(&signature, answer).unwrap();
    compare(&signature, &comparison, &answer, output.as_bytes())
}

#[test]
fn signatures_accept_each_languages_spelling() {
    for (typed, meant) in [
        (
            "f(a:List[List[int]],b:str)->boolean",
            "f(a: int[][], b: string) -> bool",
        ),
        (
            "f(a: vector<long long>) -> Option<Box<ListNode>>",
            "f(a: long[]) -> ListNode",
        ),
        (
            "f(n: int, a: int[], b: int[]) -> void",
            "f(n: int, a: int[], b: int[]) -> void(a)",
        ),
        (
            "f(a: int[], b: int[]) -> void(b)",
            "f(a: int[], b: int[]) -> void(b)",
        ),
    ] {
        assert_eq!(signature(typed).to_string(), meant);
    }
}

#[test]
fn bad_signatures_say_what_is_wrong() {
    let nested = |depth| format!("f() -> int{}", "[]".repeat(depth));
    assert!(parse_signature(&nested(32)).is_ok());
    for (text, cause) in [
        ("f(a: itn) -> int", "column 6: expected a type, found `itn`"),
        ("f(a: int)", "expected `->`"),
        ("f(a: int, a: int) -> int", "two arguments are named `a`"),
        ("f(a: int) -> void", "needs an argument that it can change"),
        ("f(a: int[]) -> void(b)", "`b` is not an argument"),
        ("class LRUCache", "expected `{` and the methods"),
        ("f(p: TreeNode in root) -> int", "an earlier argument"),
        (
            "f(hidden a: ListNode) -> int",
            "no argument is a node of the hidden `a`",
        ),
        ("f(a: int) -> copy(int)", "a kind of node"),
        (
            "get(key: int) -> int; put(key: int) -> int",
            "expected nothing more",
        ),
        (&nested(33), "at most 32 deep"),
        (
            &format!("f() -> {}", "Vec<".repeat(100_000)),
            "at most 32 deep",
        ),
    ] {
        let error = parse_signature(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_way_of_typing_a_case_means_the_same() {
    for text in [
        "piles = {5, 3, 4, 5}",
        "piles = [5,3,4,5]",
        "[5,3,4,5]",
        "4\n5 3 4 5\n",
        "4 5 3 4 5",
        "Input : piles[] =\u{a0}[5, 3,\r\n 4, +5,];",
    ] {
        assert_eq!(plain(STONE, text), "4\n5 3 4 5\n", "{text}");
    }
}

#[test]
fn the_plain_form_of_each_type() {
    for (kinds, text, expected) in [
        (
            "a: long, b: double, c: bool",
            "c = True, b = 1e3, a = −7",
            "-7\n1000.0\ntrue\n",
        ),
        ("a: int[][]", "[[1,2],[],[3]]", "3\n2\n1 2\n0\n1\n3\n"),
        ("a: char[]", r#"["a",' ',"\""]"#, "3\na \" \" \"\\\"\"\n"),
        (
            "a: string[]",
            r#"["a b","",“é”," x"]"#,
            "4\na b\n\"\"\né\n\" x\"\n",
        ),
        ("a: string[]", "3\nx y z", "3\nx\ny\nz\n"),
        ("a: string", "()[]{}", "()[]{}\n"),
        ("a: string", r#""\ud83d\ude00, b = 1""#, "😀, b = 1\n"),
        ("a: TreeNode", "[1,null,2,3,None,null]", "4\n1 null 2 3\n"),
        ("a: ListNode[]", "[[1,2],null]", "2\n2\n1 2\n0\n"),
        ("num_rows: int", "numRows = 5", "5\n"),
    ] {
        assert_eq!(plain(&format!("f({kinds}) -> int"), text), expected);
    }
}

#[test]
fn bad_values_are_named_with_their_place() {
    for (kinds, text, error) in [
        (
            "a: int[]",
            "a = [1,\n \"x\"]",
            "line 2, column 2: expected an int, found `\"x\"`",
        ),
        (
            "a: int[]",
            "[1, 2.5]",
            "line 1, column 5: expected an int, found `2.5`",
        ),
        (
            "a: int[]",
            "[2147483648]",
            "column 2: expected an int in the range of 32 bits",
        ),
        ("a: long", "9223372036854775808", "range of 64 bits"),
        (
            "a: int[]",
            "b = [1], a = [1]",
            "column 1: there is no argument named `b`",
        ),
        ("a: int, b: int", "a = 1", "`b` is missing"),
        ("a: int", "a = 1, a = 2", "column 8: `a` is given twice"),
        (
            "a: int[]",
            "3\n1 2\n",
            "line 2, column 4: expected item 3 of 3",
        ),
        (
            "a: int[]",
            "1\n1 2\n",
            "line 2, column 3: expected nothing more",
        ),
        ("a: int[]", "[1 2]", "column 4: expected `,` or `]`"),
        ("a: int[]", "[[[[[", "column 2: expected an int"),
        ("a: string", "a = 12", "column 5: expected text in quotes"),
        ("a: string", "\"abc", "never closed"),
        ("a: char", "\"é\"", "one ASCII character"),
        ("a: double", "nan", "expected a double"),
        (
            "a: TreeNode",
            "[1,null,null,2]",
            "item 4 of this tree has no parent",
        ),
        (
            "a: int",
            "[\"LRUCache\",\"put\"]\n[[2],[1,1]]",
            "design problem",
        ),
    ] {
        let found = plain(&format!("f({kinds}) -> int"), text);
        assert!(found.contains(error), "{text}: {found}");
    }
}

#[test]
fn examples_are_found_however_they_were_pasted() {
    for text in [
        "    Input : piles = {5, 3}\n    Output : True\n\n    Input : piles = {1}\n Output : False",
        "\u{feff}Title\r\nExample 1:\r\n\r\nInput:\u{a0}piles = [5,\r\n3]\r\nOutput: true\r\n\
         Explanation: \r\nA wins.\r\nExample 2:\r\nInput: piles = [1]\r\nOutput: false\r\n\u{a0}\r\n\
         Constraints:\r\n2 <= n",
        "**Input:** `[5,3]`\n**Output:** true\n```\nInput: [1]\nOutput: false\n```\nMore prose",
        "Example 1: Input: [5,3] Output: true Explanation: no\nInput: [1]\nOutput: false\n\nProse",
        "Sample Input 1\n2\n5 3\nSample Output 1\n\ntrue\n\nInput\n1\n1\nOutput\nfalse\nNote\nSo.",
    ] {
        assert_eq!(
            examples(STONE, text).unwrap(),
            ["2\n5 3\ntrue\n", "1\n1\nfalse\n"],
            "{text}"
        );
    }
    let text = "Input: s = \"a Output: b\"\nOutput: \"Input: c\"";
    let found = examples("f(s: string) -> string", text).unwrap();
    assert_eq!(found, ["a Output: b\n\"Input: c\"\n"]);
}

#[test]
fn examples_keep_their_text_without_a_signature() {
    let found = parse_examples("Input:\n1 2\nOutput:\nCase #1: a\n\nb\n").unwrap();
    let expected = examples::Example {
        input: "1 2".into(),
        output: "Case #1: a\n\nb".into(),
    };
    assert_eq!(found, [expected]);
}

#[test]
fn bad_examples_are_named_with_their_place() {
    for (text, error) in [
        (
            "Input: [1]\nOutput: true\n\nInput: [x]\nOutput: true",
            "line 4, column 9",
        ),
        (
            "Input: [1]\nOutput: maybe",
            "line 2, column 9: expected a bool",
        ),
        (
            "Input: [1]\nInput: [2]\nOutput: true",
            "line 1, column 1: this `Input` has no",
        ),
        (
            "Input: [1]\nOutput: true\nOutput: true",
            "line 3, column 1: this `Output` has no",
        ),
        ("piles = [1]", "no examples"),
        (
            "Input\n[\"MinStack\",\"pop\"]\n[[],[]]\nOutput\n[null,1]",
            "design problem",
        ),
    ] {
        let found = examples(STONE, text).unwrap_err();
        assert!(found.contains(error), "{text}: {found}");
    }
}

#[test]
fn outputs_are_compared_as_values() {
    use Mode::{AnyOrder, Exact, Lines};
    for (kind, mode, answer, output, is_right) in [
        ("bool", Lines, "True", "true\r\n", true),
        ("bool", Lines, "True", "true true", false),
        ("int[]", Lines, "[1,2]", "2\n1 2", true),
        ("int[]", Lines, "[1,2]", "1 2", false),
        ("int[]", Lines, "[]", "", false),
        ("long", Lines, "9007199254740993", "9007199254740992", false),
        ("double", Lines, "2.00000", "2.00001", true),
        ("double", Lines, "2.00000", "2.0001", false),
        ("double", Lines, "2", "nan", false),
        ("double", Exact, "2", "2.000001", false),
        ("string", Lines, r#""a b""#, "a b\n", true),
        ("string", Lines, r#""a b""#, "a  b\n", false),
        ("string", Lines, r#""a""#, r#""\"a\"""#, false),
        ("string", Lines, r#""a""#, r#""a ""#, false),
        ("string", Lines, r#""""#, "\n", true),
        (
            "TreeNode",
            Lines,
            "[1,null,2]",
            "[1,null,2,null,null]",
            true,
        ),
        ("TreeNode", AnyOrder, "[1,2,3]", "[1,3,2]", false),
        ("int[][]", AnyOrder, "[[1,2],[3]]", "[[3],[1,2]]", true),
        ("int[][]", AnyOrder, "[[1,2],[3]]", "[[3],[2,1]]", false),
        ("int[]", AnyOrder, "[1,1,2]", "[1,2,2]", false),
        (
            "double[][]",
            AnyOrder,
            "[[0,5],[1e-6,9]]",
            "[[0,9],[1e-6,5]]",
            true,
        ),
    ] {
        let found = differs(kind, mode, answer, output);
        assert_eq!(found.is_none(), is_right, "{answer} against {output}");
    }
}

#[test]
fn a_difference_is_shown_in_the_notation() {
    let shown = |answer, output| {
        let found = differs("int[][]", Mode::Lines, answer, output).unwrap();
        let marked = [found.expected, found.actual].map(Option::unwrap_or_default);
        marked.map(|snippet| format!("{}<{}>{}", snippet.before, snippet.token, snippet.after))
    };
    assert_eq!(
        shown("[[1],[2,3]]", "2 1 1 2 2 40"),
        ["[[1],[2,<3>]]", "[[1],[2,<40>]]"]
    );
    assert_eq!(shown("[[1],[2]]", "[[1]]"), ["[[1],<[2]>]", "[[1]<]>"]);
    assert_eq!(shown("[[1]]", "[[x]]"), ["<[[1]]>", "[[<x]]>"]);
}

#[test]
fn near_misses_get_a_hint() {
    for (kind, answer, output, hint) in [
        ("int[]", "[1,2]", "[2,1]", Hint::OnlyOrder),
        ("string[]", r#"["É"]"#, r#"["é"]"#, Hint::OnlyLetterCase),
        ("double", "0.33333", "0.33", Hint::OnlyRounding),
        ("int", "1", " \n", Hint::NoOutput),
    ] {
        assert_eq!(
            differs(kind, Mode::Lines, answer, output).unwrap().hint,
            Some(hint)
        );
    }
}

fn kinds() -> impl Strategy<Value = Type> {
    use Type::*;
    let leaf = prop::sample::select(vec![
        Int, Long, Double, Bool, Char, String, ListNode, TreeNode,
    ]);
    (leaf, 0..3).prop_map(|(leaf, depth)| (0..depth).fold(leaf, |kind, _| Array(kind.into())))
}

/// Text made of the pieces that mean something to a reader.
fn tricky_text(pieces: usize) -> impl Strategy<Value = String> {
    let all = "a|p0|=|1|-|.|e|,|[|]|{|}|(|)|<|>|\"|'|“|\\|u|d83d| |\n|\r|\0|\u{a0}|é|😀|:|null|\
               Input|Output|\nInput:|\nOutput:|Example|*|`|int|->|void";
    let piece = prop::sample::select(all.split('|').collect::<Vec<_>>());
    vec(piece, 0..pieces).prop_map(|pieces| pieces.concat())
}

fn values(kind: &Type) -> BoxedStrategy<Value> {
    let int = || any::<i32>().prop_map(|number| Value::Integer(number.into()));
    match kind {
        Type::Int => int().boxed(),
        Type::Long => any::<i64>().prop_map(Value::Integer).boxed(),
        Type::Double => any::<f64>().prop_map(Value::Double).boxed(),
        Type::Bool => any::<bool>().prop_map(Value::Bool).boxed(),
        Type::Char => (0..128_u8)
            .prop_map(|byte| Value::Char(byte.into()))
            .boxed(),
        Type::String => tricky_text(4).prop_map(Value::String).boxed(),
        Type::Array(item) => vec(values(item), 0..4).prop_map(Value::Array).boxed(),
        Type::ListNode => vec(int(), 0..4).prop_map(Value::Array).boxed(),
        Type::TreeNode => {
            let node = (int(), any::<bool>()).prop_map(|(node, after_gap)| match after_gap {
                true => vec![node.clone(), Value::Null, node],
                false => vec![node],
            });
            vec(node, 0..4)
                .prop_map(|nodes| Value::Array(nodes.concat()))
                .boxed()
        }
        Type::Node(_) | Type::Nested | Type::Json => unreachable!("`kinds` gives none"),
    }
}

fn signatures() -> impl Strategy<Value = Signature> {
    vec(kinds(), 1..4).prop_map(|kinds| Signature {
        name: "f".into(),
        returns: Returns::Value(kinds[0].clone()),
        parameters: (kinds.into_iter().zip(0..))
            .map(|(kind, index)| Parameter::new(&format!("p{index}"), kind))
            .collect(),
    })
}

fn calls() -> impl Strategy<Value = (Signature, Vec<Value>)> {
    signatures().prop_flat_map(|signature| {
        let arguments: Vec<_> = signature
            .parameters
            .iter()
            .map(|parameter| values(&parameter.kind))
            .collect();
        (Just(signature), arguments)
    })
}

/// Tries every pairing.
fn can_pair(expected: &[[u8; 2]], actual: &[[u8; 2]]) -> bool {
    let Some((first, rest)) = expected.split_first() else {
        return true;
    };
    (0..actual.len()).any(|index| {
        let mut others = actual.to_vec();
        let partner = others.remove(index);
        (0..2).all(|axis| first[axis].abs_diff(partner[axis]) <= 1) && can_pair(rest, &others)
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn printing_then_parsing_gives_the_value_back((signature, arguments) in calls()) {
        assert_eq!(parse_signature(&signature.to_string()).unwrap(), signature);
        let plain = arguments_to_plain(&signature, &arguments);
        assert_eq!(parse_input(&signature, str::from_utf8(&plain).unwrap()).unwrap(), arguments);

        let (input, answer) = (show_input(&signature, &plain).unwrap(), arguments_to_plain(&signature, &arguments[..1]));
        let output = show_answer(&signature, &answer).unwrap();
        assert_eq!(compare(&signature, &Comparison::default(), &answer, output.as_bytes()), None);
        let example = format!("Input: {input}\nOutput: {output}");
        assert_eq!(examples_to_plain(&signature, &example).unwrap(), [CaseText::new(plain, answer)]);
    }

    #[test]
    fn any_text_is_read_or_refused((signature, arguments) in calls(), text in tricky_text(12)) {
        let _ = (parse_signature(&text), parse_examples(&text), parse_input(&signature, &text));
        let _ = examples_to_plain(&signature, &format!("Input:{text}\nOutput:{text}"));
        let answer = arguments_to_plain(&signature, &arguments[..1]);
        if compare(&signature, &Comparison::default(), &answer, text.as_bytes()).is_none() {
            assert!(output_to_plain(&signature, text.as_bytes()).is_some());
        }
    }

    #[test]
    fn any_order_finds_a_pairing_whenever_there_is_one(rows in vec([[0..4_u8, 0..4], [0..4, 0..4]], 0..7)) {
        let (expected, actual): (Vec<_>, Vec<_>) = rows.into_iter().map(|[a, b]| (a, b)).unzip();
        let comparison = Comparison {
            mode: Mode::AnyOrder,
            tolerance: Some(Tolerance { absolute: 1.0, relative: 0.0 }),
            ..Comparison::default()
        };
        let [answer, output] = [&expected, &actual].map(|rows| format!("{rows:?}").into_bytes());
        let found = compare(&signature("f() -> double[][]"), &comparison, &answer, &output);
        assert_eq!(found.is_none(), can_pair(&expected, &actual));
    }
}
