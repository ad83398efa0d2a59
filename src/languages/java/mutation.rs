//! How Java is mutated.

use crate::languages::mutation::{MutationRules, Switch};

pub const RULES: MutationRules = MutationRules {
    operations: &["binary_expression", "assignment_expression"],
    negation: "unary_expression",
    numbers: &["decimal_integer_literal", "decimal_floating_point_literal"],
    subscript: "array_access",
    conditionals: &["if_statement", "ternary_expression"],
    false_literal: "false",
    loop_bound: MutationRules::bound_in_condition,
    droppable: &[
        "assignment_expression",
        "update_expression",
        "method_invocation",
        "break_statement",
        "continue_statement",
    ],
    empty_statement: "{}",
    checks_initialization: true,
    incidental: &[&["assert"], &["System", ".", "err"], &["printStackTrace"]],
    wide_types: &[
        (&["long"], "int"),
        (&["Long"], "Integer"),
        (&["nextLong"], "nextInt"),
        (&["parseLong"], "parseInt"),
    ],
    wide_suffixes: &["L", "l"],
    mixes_integers: true,

    values: &[
        "binary_expression",
        "unary_expression",
        "method_invocation",
        "decimal_integer_literal",
        "true",
        "false",
    ],
    // The compiler treats `while (true)` as endless, and narrows only constants to `char`.
    fixed: &[
        "switch_label",
        "annotation",
        "while_statement.condition",
        "array_initializer",
    ],
    bodies: &["block", "constructor_body"],
    statements: &[
        "block",
        "expression_statement",
        "return_statement",
        "break_statement",
        "continue_statement",
        "if_statement",
        "for_statement",
        "enhanced_for_statement",
        "while_statement",
    ],
    value_switch: Some(Switch {
        open: "(",
        branch: "\nJudgeMutant.NUMBER == {number} ? ({code}) :",
        otherwise: "\n({code}))",
    }),
    statement_switch: Switch {
        open: "{",
        branch: "\nif (JudgeMutant.NUMBER == {number}) { {code} } else",
        otherwise: "\n{ {code} }}",
    },
    prelude: "",
    epilogue: "\ninterface JudgeMutant { long NUMBER = new java.io.File(\"{file}\").length(); }\n",
    prelude_is_import: false,
};
