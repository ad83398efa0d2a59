//! How Go is mutated.

use crate::languages::mutation::{MutationRules, Switch};
use crate::languages::syntax::Syntax;
use tree_sitter::Node;

pub const RULES: MutationRules = MutationRules {
    operations: &["binary_expression", "assignment_statement"],
    negation: "unary_expression",
    numbers: &["int_literal", "float_literal"],
    subscript: "index_expression",
    conditionals: &["if_statement"],
    false_literal: "false",
    loop_bound: bound_in_clause,
    droppable: &[
        "assignment_statement",
        "inc_statement",
        "dec_statement",
        "call_expression",
        "break_statement",
        "continue_statement",
    ],
    empty_statement: "{}",
    checks_initialization: false,
    incidental: &[&["Stderr"], &["SetGCPercent"], &[".", "Grow"], &["println"]],
    // An `int` has 64 bits too, and no type converts by itself.
    wide_types: &[],
    wide_suffixes: &[],
    mixes_integers: false,

    values: &[],
    fixed: &[],
    bodies: &["block", "statement_list"],
    statements: &[
        "expression_statement",
        "assignment_statement",
        "inc_statement",
        "dec_statement",
        "return_statement",
        "break_statement",
        "continue_statement",
        "if_statement",
        "for_statement",
    ],
    value_switch: None,
    statement_switch: Switch {
        open: "{",
        branch: "\nif judgeMutant == {number} { {code} } else",
        otherwise: "\n{ {code} }}",
    },
    prelude: "import judgeOs \"os\"\n",
    epilogue: "\nvar judgeMutant = func() int64 { file, _ := judgeOs.Stat(\"{file}\"); return file.Size() }()\n",
    prelude_is_import: true,
};

fn bound_in_clause<'t>(syntax: &Syntax, node: Node<'t>) -> Option<Node<'t>> {
    let condition = node.child_by_field_name("condition")?;
    let is_bound = node.kind() == "for_clause" && syntax.field_text(condition, "operator") == "<";
    condition.child_by_field_name("right").filter(|_| is_bound)
}
