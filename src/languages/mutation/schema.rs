//! A mutant schema: one source that holds many mutants, and picks one of them as it starts.
//!
//! A switch may convert a type or move an object in memory, so a schema only estimates how a mutant
//! behaves. Whatever is reported must be confirmed with the mutant's own source.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::{Range, RangeInclusive};

use tree_sitter::Node;

use super::{Change, Mutation, MutationRules, Slip};
use crate::languages::syntax::{Syntax, children};

/// The file in the working folder whose length picks the mutant: 0 for none, and else 1 more than
/// its index. Every language can ask for that in one line, and after any kind of warm start.
pub const MUTANT_FILE: &str = "judge_mutant";

/// The smallest piece of code around a change that can be chosen at run time.
#[derive(Clone)]
pub struct Site {
    span: Range<usize>,
    is_value: bool,
    /// The start of the top-level definition that holds it, or of the first if the prelude is an import.
    definition_start: usize,
}

impl Site {
    pub fn find(
        syntax: &Syntax,
        rules: &MutationRules,
        slip: Slip,
        changes: &[Change],
    ) -> Option<Self> {
        let [Change { span, .. }] = changes else {
            return None;
        };
        let changed = syntax
            .whole_tree()
            .descendant_for_byte_range(span.start, span.end)?;
        let path: Vec<_> = std::iter::successors(Some(changed), Node::parent).collect();
        let (at, is_value) = (0..path.len() - 1).find_map(|at| {
            let node = path[at];
            // An index and a condition are values, whatever their kind.
            let is_read = node.is_named()
                && node.byte_range() == *span
                && (slip == Slip::SpecialCase
                    || slip == Slip::Index && node.kind() != rules.subscript);
            let is_value = (is_read || rules.values.contains(&node.kind()))
                && can_choose_value(&path[at..], rules);
            let siblings = [node.prev_sibling(), node.next_sibling()];
            let shares_line = siblings.iter().flatten().any(|it| it.kind() == ";");
            let is_statement = rules.statements.contains(&node.kind()) && !shares_line;
            ((is_value || is_statement) && !node.has_error()).then_some((at, is_value))
        })?;
        let mut top_level = children(path[path.len() - 1]).into_iter();
        let first = top_level.find(|it| rules.prelude_is_import && it.kind() != "package_clause");
        Some(Self {
            span: path[at].byte_range(),
            is_value,
            definition_start: first.unwrap_or(path[path.len() - 2]).start_byte(),
        })
    }
}

/// `path` leads from an expression up to the root.
fn can_choose_value(path: &[Node], rules: &MutationRules) -> bool {
    if rules.value_switch.is_none() || path[1].kind() == "expression_statement" {
        return false;
    }
    for [child, parent] in path.array_windows() {
        let is_fixed = |place: &&str| match place.split_once('.') {
            Some((kind, field)) => {
                parent.kind() == kind && parent.child_by_field_name(field) == Some(*child)
            }
            None => parent.kind() == *place,
        };
        if rules.fixed.iter().any(is_fixed) {
            return false;
        } else if rules.bodies.contains(&parent.kind()) {
            return true;
        }
    }
    false
}

pub struct Schema {
    pub source: Vec<u8>,
    branches: Vec<Branch>,
}

struct Branch {
    mutant: usize,
    lines: RangeInclusive<usize>,
    is_value: bool,
}

/// A mutant whose code a compiler refused in a schema.
#[derive(Debug, PartialEq)]
pub struct Refused {
    pub mutant: usize,
    /// A statement means the same in a switch as in its place. A value need not.
    pub may_compile_alone: bool,
}

impl Schema {
    /// Of the switchable ones among `mutants`, which are indices.
    pub fn of(mutation: &Mutation, mutants: &[usize]) -> Self {
        let mut sites = BTreeMap::<_, (&Site, Vec<usize>)>::new();
        for &index in mutants {
            if let Some(site) = &mutation.mutants[index].site {
                let outermost_first = (site.span.start, Reverse(site.span.end), site.is_value);
                sites
                    .entry(outermost_first)
                    .or_insert((site, Vec::new()))
                    .1
                    .push(index);
            }
        }
        let first_definition = sites
            .values()
            .next()
            .map_or(0, |(site, _)| site.definition_start);
        let mut writer = Writer {
            mutation,
            text: Vec::new(),
            line: 1,
            branches: Vec::new(),
        };
        let [prelude, epilogue] = [mutation.rules.prelude, mutation.rules.epilogue]
            .map(|it| it.replace("{file}", MUTANT_FILE));
        writer.write(&mutation.source[..first_definition]);
        writer.write(prelude.as_bytes());
        writer.copy(
            first_definition..mutation.source.len(),
            &mut sites.into_values().peekable(),
        );
        writer.write(epilogue.as_bytes());
        Self {
            source: writer.text,
            branches: writer.branches,
        }
    }

    /// The mutants on whose lines a compiler's `message` finds errors.
    pub fn refused_in(&self, message: &str, file_name: &str) -> Vec<Refused> {
        let errors = message
            .lines()
            .filter(|line| !line.contains("warning") && !line.contains("note:"));
        let lines: Vec<usize> = errors
            .filter_map(|line| {
                let after_name = line.split_once(file_name)?.1;
                let number = after_name
                    .strip_prefix(':')
                    .or(after_name.strip_prefix("\", line "))?;
                number
                    .split(|it: char| !it.is_ascii_digit())
                    .next()?
                    .parse()
                    .ok()
            })
            .collect();
        let blamed = self
            .branches
            .iter()
            .filter(|branch| lines.iter().any(|it| branch.lines.contains(it)));
        blamed
            .map(|branch| Refused {
                mutant: branch.mutant,
                may_compile_alone: branch.is_value,
            })
            .collect()
    }
}

struct Writer<'a> {
    mutation: &'a Mutation,
    text: Vec<u8>,
    line: usize,
    branches: Vec<Branch>,
}

impl<'a> Writer<'a> {
    fn write(&mut self, bytes: &[u8]) {
        self.line += memchr::memchr_iter(b'\n', bytes).count();
        self.text.extend(bytes);
    }

    /// Copies a span of the source, with a switch at each of the next `sites` that lie in it.
    fn copy(
        &mut self,
        span: Range<usize>,
        sites: &mut Peekable<impl Iterator<Item = (&'a Site, Vec<usize>)>>,
    ) {
        let (source, rules) = (&self.mutation.source, self.mutation.rules);
        let mut copied = span.start;
        while let Some((site, mutants)) = sites.next_if(|(site, _)| site.span.end <= span.end) {
            self.write(&source[copied..site.span.start]);
            let value_switch = rules.value_switch.as_ref().filter(|_| site.is_value);
            let switch = value_switch.unwrap_or(&rules.statement_switch);
            let indent = indent_at(source, site.span.start);
            let around_code = |template: &str, number: usize| {
                let text = template
                    .replace("{indent}", &indent)
                    .replace("{number}", &number.to_string());
                let (before, after) = text.split_once("{code}").unwrap_or((&text, ""));
                [before, after].map(|part| part.as_bytes().to_vec())
            };
            self.write(&around_code(switch.open, 0)[0]);
            for mutant in mutants {
                let Change { span, text } = &self.mutation.mutants[mutant].changes[0];
                let [before, after] = around_code(switch.branch, mutant + 1);
                let code = [
                    &source[site.span.start..span.start],
                    text.as_bytes(),
                    &source[span.end..site.span.end],
                ];
                let first_line = self.line + 1;
                self.write(&[before, code.concat(), after].concat());
                self.branches.push(Branch {
                    mutant,
                    lines: first_line..=self.line,
                    is_value: site.is_value,
                });
            }
            let [before, after] = around_code(switch.otherwise, 0);
            self.write(&before);
            self.copy(site.span.clone(), sites);
            self.write(&after);
            copied = site.span.end;
        }
        self.write(&source[copied..span.end]);
    }
}

/// Blanks that reach from the start of a line to `offset`, with its own tabs.
fn indent_at(source: &[u8], offset: usize) -> String {
    let line_start = memchr::memrchr(b'\n', &source[..offset]).map_or(0, |end| end + 1);
    let before = source[line_start..offset].iter();
    before
        .map(|&byte| if byte == b'\t' { '\t' } else { ' ' })
        .collect()
}
