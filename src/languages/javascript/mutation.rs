//! How JavaScript and TypeScript are mutated.

use crate::languages::mutation::{MutationRules, Switch};

pub const RULES: MutationRules = MutationRules {
    operations: &["binary_expression", "augmented_assignment_expression"],
    negation: "unary_expression",
    numbers: &["number"],
    subscript: "subscript_expression",
    conditionals: &["if_statement", "ternary_expression"],
    false_literal: "false",
    loop_bound: MutationRules::bound_in_condition,
    droppable: &[
        "assignment_expression",
        "augmented_assignment_expression",
        "update_expression",
        "call_expression",
        "break_statement",
        "continue_statement",
    ],
    empty_statement: "{}",
    checks_initialization: false,
    incidental: &[
        &["assert"],
        &["console", ".", "error"],
        &["stderr"],
        &["require"],
    ],
    wide_types: &[],
    wide_suffixes: &[],
    mixes_integers: false,

    values: &[
        "binary_expression",
        "unary_expression",
        "call_expression",
        "number",
        "true",
        "false",
    ],
    fixed: &["pair.key", "literal_type", "type_annotation", "enum_body"],
    bodies: &["program", "statement_block"],
    statements: &[
        "statement_block",
        "expression_statement",
        "return_statement",
        "break_statement",
        "continue_statement",
        "if_statement",
        "for_statement",
        "for_in_statement",
        "while_statement",
    ],
    value_switch: Some(Switch {
        open: "(",
        branch: "\njudgeMutant === {number} ? ({code}) :",
        otherwise: "\n({code}))",
    }),
    statement_switch: Switch {
        open: "{",
        branch: "\nif (judgeMutant === {number}) { {code} } else",
        otherwise: "\n{ {code} }}",
    },
    // A module has no `require`, and an older Node.js has nothing else.
    prelude: "const judgeMutant = (process.getBuiltinModule ?? require)(\"fs\").statSync(\"{file}\").size;\n",
    epilogue: "",
    prelude_is_import: false,
};
