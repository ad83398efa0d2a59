//! How Rust is mutated.

use tree_sitter::Node;

use crate::languages::mutation::{MutationRules, Switch};
use crate::languages::syntax::Syntax;

pub const RULES: MutationRules = MutationRules {
    operations: &[
        "binary_expression",
        "compound_assignment_expr",
        "token_tree",
    ],
    negation: "unary_expression",
    numbers: &["integer_literal", "float_literal"],
    subscript: "index_expression",
    conditionals: &["if_expression"],
    false_literal: "false",
    loop_bound: end_of_range,
    droppable: &[
        "assignment_expression",
        "compound_assignment_expr",
        "call_expression",
        "break_expression",
        "continue_expression",
    ],
    empty_statement: "{}",
    checks_initialization: true,
    incidental: &[
        &["assert"],
        &["assert_eq"],
        &["debug_assert"],
        &["eprintln"],
        &["dbg"],
    ],
    wide_types: &[
        (&["i64"], "i32"),
        (&["u64"], "u32"),
        (&["i128"], "i64"),
        (&["u128"], "u64"),
    ],
    wide_suffixes: &["i64", "u64"],
    mixes_integers: false,

    values: &[
        "binary_expression",
        "range_expression",
        "integer_literal",
        "boolean_literal",
    ],
    fixed: &[
        "const_item",
        "static_item",
        "array_type",
        "array_expression.length",
        "type_arguments",
        "field_expression",
        "token_tree",
        "match_pattern",
        "let_declaration.pattern",
        "let_condition.pattern",
    ],
    bodies: &["block"],
    statements: &["block", "expression_statement"],
    value_switch: Some(Switch {
        open: "(",
        branch: "\nif *crate::JUDGE_MUTANT == {number} { {code} } else",
        otherwise: "\n{ {code} })",
    }),
    statement_switch: Switch {
        open: "{",
        branch: "\nif *crate::JUDGE_MUTANT == {number} { {code} } else",
        otherwise: "\n{ {code} }}",
    },
    prelude: "",
    epilogue: r#"
static JUDGE_MUTANT: std::sync::LazyLock<u64> =
    std::sync::LazyLock::new(|| std::fs::metadata("{file}").unwrap().len());
"#,
    prelude_is_import: false,
};

fn end_of_range<'t>(_: &Syntax, node: Node<'t>) -> Option<Node<'t>> {
    let last = node.children(&mut node.walk()).last()?;
    (node.kind() == "range_expression" && last.is_named()).then_some(last)
}
