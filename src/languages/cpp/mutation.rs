//! How C++ is mutated.

use crate::languages::mutation::{MutationRules, Switch};

pub const RULES: MutationRules = MutationRules {
    operations: &["binary_expression", "assignment_expression"],
    negation: "unary_expression",
    numbers: &["number_literal"],
    subscript: "subscript_expression",
    conditionals: &["if_statement", "conditional_expression"],
    false_literal: "false",
    loop_bound: MutationRules::bound_in_condition,
    droppable: &[
        "assignment_expression",
        "update_expression",
        "call_expression",
        "break_statement",
        "continue_statement",
    ],
    empty_statement: "{}",
    checks_initialization: false,
    incidental: &[
        &["sync_with_stdio"],
        &[".", "tie"],
        &["->", "tie"],
        &[".", "reserve"],
        &["assert"],
        &["cerr"],
    ],
    wide_types: &[
        (&["long", "long", "int"], "int"),
        (&["long", "double"], "double"),
        (&["long", "long"], "int"),
        (&["long", "int"], "int"),
        (&["long"], "int"),
        (&["int64_t"], "int32_t"),
        (&["uint64_t"], "uint32_t"),
        (&["__int128"], "long long"),
    ],
    wide_suffixes: &["LL", "ll", "L"],
    mixes_integers: true,

    values: &[
        "binary_expression",
        "unary_expression",
        "call_expression",
        "number_literal",
        "true",
        "false",
    ],
    fixed: &[
        "array_declarator.size",
        "case_statement.value",
        "template_argument_list",
        "initializer_list",
        "static_assert_declaration",
        "enumerator",
        "preproc_if.condition",
    ],
    bodies: &["compound_statement"],
    statements: &[
        "compound_statement",
        "expression_statement",
        "return_statement",
        "break_statement",
        "continue_statement",
        "if_statement",
        "for_statement",
        "for_range_loop",
        "while_statement",
    ],
    value_switch: Some(Switch {
        open: "(",
        branch: "\njudge_mutant == {number} ? ({code}) :",
        otherwise: "\n({code}))",
    }),
    statement_switch: Switch {
        open: "{",
        branch: "\nif (judge_mutant == {number}) { {code} } else",
        otherwise: "\n{ {code} }}",
    },
    // No type is named, since `int` and `long` may be macros by now.
    prelude: r#"
#include <cstdio>
static const auto judge_mutant = [] {
  auto judge_file = std::fopen("{file}", "r");
  std::fseek(judge_file, 0, SEEK_END);
  return std::ftell(judge_file);
}();
"#,
    epilogue: "",
    prelude_is_import: false,
};
