//! What a language supplies for mutation: kinds of its grammar's nodes, and a few words.

use tree_sitter::Node;

use crate::languages::syntax::Syntax;

pub struct MutationRules {
    /// Nodes whose unnamed children are binary or assignment operators.
    pub operations: &'static [&'static str],
    pub negation: &'static str,
    pub numbers: &'static [&'static str],
    /// `a[i]`.
    pub subscript: &'static str,
    /// Nodes with a field `condition` that guards a branch.
    pub conditionals: &'static [&'static str],
    pub false_literal: &'static str,
    /// The end of the range that a loop or a range at this node runs over.
    pub loop_bound: for<'t> fn(&Syntax, Node<'t>) -> Option<Node<'t>>,
    /// Statements, and expressions that stand as one, which can be left out.
    pub droppable: &'static [&'static str],
    pub empty_statement: &'static str,
    /// The compiler refuses to read a variable that may not have been assigned.
    pub checks_initialization: bool,
    /// Simple statements with any of these runs of tokens do not affect the answer.
    pub incidental: &'static [&'static [&'static str]],
    /// Runs of tokens that stand for 64 bits, longest first, each with its 32-bit form.
    pub wide_types: &'static [(&'static [&'static str], &'static str)],
    /// The suffixes of 64-bit literals.
    pub wide_suffixes: &'static [&'static str],
    /// Integers convert implicitly, so that a single type can be narrowed.
    pub mixes_integers: bool,

    /// Expressions that are never assigned to, unless `fixed` says so.
    pub values: &'static [&'static str],
    /// Where no value may be chosen at run time: below a node's `kind`, or its `kind.field`.
    pub fixed: &'static [&'static str],
    /// Nodes within which code runs, as against declarations and constants.
    pub bodies: &'static [&'static str],
    /// Statements and blocks that declare nothing for the code after them.
    pub statements: &'static [&'static str],
    /// `None` if the language has no conditional expression.
    pub value_switch: Option<Switch>,
    pub statement_switch: Switch,
    /// These define the number that the switches test, as the length of the file `{file}`. The
    /// first goes before the definitions that use it, the second at the end of the source.
    pub prelude: &'static str,
    pub epilogue: &'static str,
    /// The prelude is an import, which must come before every definition.
    pub prelude_is_import: bool,
}

/// Code that chooses among mutants. `{indent}` stands for blanks up to the original's column.
pub struct Switch {
    pub open: &'static str,
    /// One mutant's `{code}`, under its `{number}`. It must start a new line.
    pub branch: &'static str,
    /// The original `{code}`. It must start a new line.
    pub otherwise: &'static str,
}

impl MutationRules {
    /// For languages with C's loops: the `n` of a condition `i < n`.
    pub fn bound_in_condition<'t>(syntax: &Syntax, node: Node<'t>) -> Option<Node<'t>> {
        let condition = node.child_by_field_name("condition")?;
        let is_bound =
            node.kind() == "for_statement" && syntax.field_text(condition, "operator") == "<";
        condition.child_by_field_name("right").filter(|_| is_bound)
    }
}
