//! Seeded properties: no text panics the parsers, and checks agree with their definitions.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{complaint, described, try_describe};
use crate::inputs::statement::{self, Known};
use crate::inputs::{read, validate, write};
use crate::model::{Data, seeded};
use crate::notation::{input_to_plain, parse_signature};

const RULE_WORDS: &str = "a a[i] a[0] a[i+1] g g[i] g[i][j] s n m 0 1 2 10^18 1e400 <= < == != , ( ) [ ] | - * / % ^ .length \
    is are of and or for i sum( min( distinct sorted even tree digits consists 'x' ... _{ } \\ \n \n ? é";
const FORMAT_WORDS: &str =
    "N M A_1 A_N A_{N-1} A_{1,1} A_{1,M} A_{N,1} A_{N,M} B_1 B_N S ... : \n \n \n times: { _ é";

fn text_of(words: &'static str) -> impl Strategy<Value = String> {
    let word = (
        select(Vec::from_iter(words.split(' '))),
        select(&["", " ", " ", " "][..]),
    );
    vec(word, 0..12).prop_map(|words| words.into_iter().flat_map(<[_; 2]>::from).collect())
}

fn joined(numbers: &[i64]) -> String {
    Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ")
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn whatever_is_pasted_gives_rules_that_the_example_keeps(text in text_of(RULE_WORDS)) {
        let (parameters, example) = ("a: int[], g: int[][], s: string, n: int", "[1,2], [[1,2],[3,4]], \"x\", 2");
        let known = Known {
            signature: Some(&parse_signature(&format!("f({parameters}) -> int")).unwrap()),
            inputs: &[Data::bytes(example)],
            ..Known::default()
        };
        let stated = statement::read(&format!("Constraints:\n{text}"), known);
        let lines = Vec::from_iter(stated.rules.iter().map(|rule| rule.line()));
        prop_assert_eq!(complaint(parameters, &lines.join("\n"), example), None);
    }

    #[test]
    fn any_format_is_read_or_refused_with_its_line(shape in text_of(FORMAT_WORDS), input in "[0-2 \n]{0,12}") {
        match try_describe(&shape, "") {
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
            Ok(description) => if let Ok(columns) = read(&description, input.as_bytes()) {
                prop_assert_eq!(read(&description, &write(&description, &columns)), Ok(columns));
            },
        }
    }

    #[test]
    fn arguments_are_written_as_programs_read_them(rows in vec(vec(any::<i32>(), 0..3), 0..4), slots in vec(any::<bool>(), 0..9)) {
        // Each node opens two more slots, and the tree ends where none is open.
        let tree = slots.iter().scan(2, |open, &is_node| {
            (*open > 0).then_some(())?;
            *open += if is_node { 1 } else { -1 };
            Some(if is_node { ",7" } else { ",null" })
        });
        let typed = format!("{rows:?}, [1{}]", tree.collect::<String>());
        let description = described("g: int[][], t: TreeNode", "");
        let signature = parse_signature("f(g: int[][], t: TreeNode) -> int").unwrap();
        let columns = read(&description, typed.as_bytes()).unwrap();
        prop_assert_eq!(write(&description, &columns), input_to_plain(&signature, &typed).unwrap());
    }

    #[test]
    fn calls_and_nary_trees_are_written_as_programs_read_them(children in vec(0..4usize, 0..6), methods in vec(any::<bool>(), 0..6)) {
        let (mut tree, mut nodes) = (String::from("0"), 1);
        for (parent, count) in children.into_iter().enumerate() {
            if parent < nodes {
                tree += ",null";
                tree.extend((nodes..nodes + count).map(|node| format!(",{node}")));
                nodes += count;
            }
        }
        let (mut names, mut arguments) = (vec!["C"], format!("[[{tree}]]"));
        for (turn, is_put) in methods.into_iter().enumerate() {
            names.push(if is_put { "put" } else { "get" });
            arguments += &if is_put { format!(",[{turn},\"a b\"]") } else { ",[]".to_owned() };
        }
        let class = "class C(root: NaryTreeNode) { get() -> int; put(key: int, word: string) -> void }";
        let (description, typed) = (described(class, ""), format!("{names:?}\n[{arguments}]"));
        let columns = read(&description, typed.as_bytes()).unwrap();
        prop_assert_eq!(write(&description, &columns), input_to_plain(&parse_signature(class).unwrap(), &typed).unwrap());
    }

    #[test]
    fn checks_of_lists_agree_with_their_definitions(cases in vec(vec(-1..4i64, 0..4), 1..3)) {
        let text: String = cases.iter().map(|it| format!("{}\n{}\n", it.len(), joined(it))).collect();
        let text = format!("{}\n{text}", cases.len());
        type Definition = fn(&[i64]) -> bool;
        let definitions: [(&str, Definition); 4] = [
            ("0 <= A_i < N", |list| list.iter().all(|it| (0..list.len() as i64).contains(it))),
            ("A is sorted", |list| list.is_sorted()),
            ("A is distinct", |list| HashSet::<&i64>::from_iter(list).len() == list.len()),
            ("2 * A_i <= sum(A)", |list| list.iter().all(|it| 2 * it <= list.iter().sum())),
        ];
        for (rule, holds) in definitions {
            let description = described("T\nT times:\n  N\n  A_1 ... A_N", rule);
            let is_valid = validate(&description, "1", text.as_bytes()).is_ok();
            prop_assert_eq!(is_valid, cases.iter().all(|it| holds(it)), "{}", rule);
        }
    }

    #[test]
    #[ignore = "slow"]
    fn checks_of_graphs_agree_with_reachability(edges in vec((0..4usize, 0..4usize), 0..6)) {
        let closure = |is_directed: bool| {
            let mut paths = [[false; 4]; 4];
            for &(from, to) in &edges {
                paths[from][to] = true;
                paths[to][from] |= !is_directed;
            }
            for (via, from, to) in (0..64).map(|it| (it / 16, it / 4 % 4, it % 4)) {
                paths[from][to] |= paths[from][via] && paths[via][to];
            }
            paths
        };
        let is_connected = closure(false)[0][1..].iter().all(|it| *it);
        let is_acyclic = (0..4).all(|vertex| !closure(true)[vertex][vertex]);
        let text: String = edges.iter().map(|(from, to)| format!("{from} {to}\n")).collect();
        let text = format!("4 {}\n{text}", edges.len());
        for (what, holds) in [("connected", is_connected), ("acyclic", is_acyclic), ("a tree", is_connected && edges.len() == 3)] {
            let rules = format!("0 <= u_i, v_i < N\n(u, v) is {what}");
            prop_assert_eq!(complaint("N M\nu_1 v_1\n:\nu_M v_M", &rules, &text).is_none(), holds, "{}", what);
        }
    }
}

#[test]
fn descriptions_built_to_explode_are_refused() {
    let doubling: String = (1..60)
        .map(|at| format!("n{at} == n{0} * n{0}\n", at - 1))
        .collect();
    let nested = format!("{}n0{} > 0", "abs(".repeat(22), ")".repeat(22));
    for rules in [
        doubling,
        nested,
        "(".repeat(400),
        "n0 > 0\n".repeat(300),
        "n0 < ".repeat(500),
    ] {
        assert!(try_describe("n0", &rules).is_err());
    }
    assert_eq!(complaint("n", "n < 10^10^10^10", "5"), None);
}
