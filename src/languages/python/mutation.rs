//! How Python is mutated.

use tree_sitter::Node;

use crate::languages::mutation::{MutationRules, Switch};
use crate::languages::syntax::{Syntax, children};

pub const RULES: MutationRules = MutationRules {
    operations: &[
        "binary_operator",
        "boolean_operator",
        "comparison_operator",
        "augmented_assignment",
    ],
    negation: "unary_operator",
    numbers: &["integer", "float"],
    subscript: "subscript",
    conditionals: &["if_statement", "elif_clause"],
    false_literal: "False",
    loop_bound: end_of_range,
    droppable: &[
        "assignment",
        "augmented_assignment",
        "call",
        "break_statement",
        "continue_statement",
    ],
    empty_statement: "pass",
    checks_initialization: false,
    incidental: &[
        &["assert"],
        &["setrecursionlimit"],
        &["stack_size"],
        &["stderr"],
        &["cache_clear"],
    ],
    wide_types: &[],
    wide_suffixes: &[],
    mixes_integers: false,

    values: &[
        "binary_operator",
        "boolean_operator",
        "comparison_operator",
        "unary_operator",
        "call",
        "subscript",
        "integer",
        "float",
        "true",
        "false",
    ],
    fixed: &[
        "assignment.left",
        "augmented_assignment.left",
        "for_statement.left",
        "delete_statement",
        "case_pattern",
        "string",
        "type",
    ],
    bodies: &["module", "block"],
    statements: &[
        "expression_statement",
        "return_statement",
        "break_statement",
        "continue_statement",
        "delete_statement",
    ],
    value_switch: Some(Switch {
        open: "(",
        branch: "\n({code}) if judge_mutant == {number} else",
        otherwise: "\n({code}))",
    }),
    statement_switch: Switch {
        open: "\n{indent}if False: pass",
        branch: "\n{indent}elif judge_mutant == {number}: {code}",
        otherwise: "\n{indent}else: {code}",
    },
    prelude: "judge_mutant = __import__(\"os\").stat(\"{file}\").st_size\n",
    epilogue: "",
    prelude_is_import: false,
};

fn end_of_range<'t>(syntax: &Syntax, node: Node<'t>) -> Option<Node<'t>> {
    let arguments = node.child_by_field_name("arguments")?;
    match children(arguments)[..] {
        [end] | [_, end, ..] if syntax.field_text(node, "function") == "range" => Some(end),
        _ => None,
    }
}
