//! Which classes of nodes a source uses, and which of them a driver must define.

use std::collections::HashSet;

use super::outline::Outline;
use crate::model::{LIST_NODE, NODE_KINDS, NodeKind, Signature, TREE_NODE, Type};

/// What sites call most kinds of node, and some sites all of them.
pub const ANY_NODE: &str = "Node";
pub const NESTED_INTEGER: &str = "NestedInteger";

#[derive(Clone, Copy)]
pub struct NodeClass {
    pub name: &'static str,
    pub kind: &'static NodeKind,
}

/// The classes of the signature's nodes, by the names that the source has for them.
pub fn used_classes(outline: &Outline, signature: &Signature) -> Vec<NodeClass> {
    let mentions = |name| outline.syntax.mentions(name);
    let classes = signature.node_kinds().into_iter().map(|kind| NodeClass {
        name: if mentions(ANY_NODE) && !mentions(kind.class) {
            ANY_NODE
        } else {
            kind.class
        },
        kind,
    });
    classes.collect()
}

/// Those, with `ListNode` and `TreeNode`, unless the source defines them.
pub fn provided_classes(outline: &Outline, signature: &Signature) -> Vec<NodeClass> {
    let common = [&LIST_NODE, &TREE_NODE].map(|kind| NodeClass {
        name: kind.class,
        kind,
    });
    let mut classes = used_classes(outline, signature);
    classes.extend(common);
    let mut names = HashSet::new();
    classes.retain(|class| !outline.defines(class.name) && names.insert(class.name));
    classes
}

pub fn provides_nested_integer(outline: &Outline, signature: &Signature) -> bool {
    signature.innermost_types().contains(&&Type::Nested) && !outline.defines(NESTED_INTEGER)
}

/// What a source means by `Node`, going by the fields that its code and its comments name.
pub fn kind_of_any_node(source: &[u8]) -> Option<&'static NodeKind> {
    let text = String::from_utf8_lossy(source).to_lowercase();
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let pieces = text.split_inclusive(|letter| !is_letter(letter));
    let fields = pieces.filter(|piece| !piece.ends_with('('));
    let words: HashSet<_> = fields
        .map(|it| it.trim_end_matches(|letter| !is_letter(letter)))
        .collect();
    NODE_KINDS.into_iter().find(|kind| {
        let mut links = kind.fields.iter().filter(|field| field.1.is_link());
        links.all(|field| words.contains(&*field.0.to_lowercase()))
    })
}
