//! The kinds of linked nodes that a signature can name.
//!
//! Drivers know nothing of any kind but its fields, so a new kind is a row of [`NODE_KINDS`], and
//! perhaps a [`Layout`].

use serde::Serialize;

use Field::{BackLink, Bool, Int, Link, Links};

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
pub struct NodeKind {
    /// Its name in a signature.
    pub name: &'static str,
    /// Its name in a solution.
    pub class: &'static str,
    /// In the order of its constructor's arguments. The first is the node's value.
    pub fields: &'static [(&'static str, Field)],
    pub layout: Layout,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub enum Field {
    Int,
    Bool,
    Link,
    /// To the node that links to this one.
    BackLink,
    /// A list of links. Only the last field can be one.
    Links,
}

/// How a statement writes a structure of nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub enum Layout {
    /// `[1,2,3]`
    List,
    /// `[1,null,2]`: level by level, with `null` for a gap.
    Tree,
    /// An argument is a `Tree`. An answer follows `next` along each level: `[1,#,2,3,#]`.
    LinkedLevels,
    /// `[1,null,2,3,null,4]`: level by level, with `null` before each node's children.
    NaryTree,
    /// `[[2],[1]]`: the neighbours of the nodes 1, 2 and so on.
    Adjacency,
    /// `[[7,null],[13,0]]`: each node's value, and the index of its `random`.
    RandomPairs,
    /// `[1,2,null,null,3]`: lists that each end in `null`, and are indented to their parent by more.
    Multilevel,
    /// As a `Tree` with four children, of `[isLeaf,val]`.
    QuadTree,
}

pub const LIST_NODE: NodeKind = NodeKind {
    name: "ListNode",
    class: "ListNode",
    fields: &[("val", Int), ("next", Link)],
    layout: Layout::List,
};

pub const TREE_NODE: NodeKind = NodeKind {
    name: "TreeNode",
    class: "TreeNode",
    fields: &[("val", Int), ("left", Link), ("right", Link)],
    layout: Layout::Tree,
};

/// A source's `Node` is the first of these whose links it names.
pub const NODE_KINDS: [&NodeKind; 10] = [
    &NodeKind {
        name: "QuadTreeNode",
        class: "Node",
        fields: &[
            ("val", Bool),
            ("isLeaf", Bool),
            ("topLeft", Link),
            ("topRight", Link),
            ("bottomLeft", Link),
            ("bottomRight", Link),
        ],
        layout: Layout::QuadTree,
    },
    &NodeKind {
        name: "GraphNode",
        class: "Node",
        fields: &[("val", Int), ("neighbors", Links)],
        layout: Layout::Adjacency,
    },
    &NodeKind {
        name: "NaryTreeNode",
        class: "Node",
        fields: &[("val", Int), ("children", Links)],
        layout: Layout::NaryTree,
    },
    &NodeKind {
        name: "RandomListNode",
        class: "Node",
        fields: &[("val", Int), ("next", Link), ("random", Link)],
        layout: Layout::RandomPairs,
    },
    &NodeKind {
        name: "MultilevelListNode",
        class: "Node",
        fields: &[
            ("val", Int),
            ("prev", BackLink),
            ("next", Link),
            ("child", Link),
        ],
        layout: Layout::Multilevel,
    },
    &NodeKind {
        name: "NextTreeNode",
        class: "Node",
        fields: &[
            ("val", Int),
            ("left", Link),
            ("right", Link),
            ("next", Link),
        ],
        layout: Layout::LinkedLevels,
    },
    &NodeKind {
        name: "ParentTreeNode",
        class: "Node",
        fields: &[
            ("val", Int),
            ("left", Link),
            ("right", Link),
            ("parent", BackLink),
        ],
        layout: Layout::Tree,
    },
    &NodeKind {
        name: "DoublyListNode",
        class: "Node",
        fields: &[("val", Int), ("prev", BackLink), ("next", Link)],
        layout: Layout::List,
    },
    &TREE_NODE,
    &LIST_NODE,
];

impl Field {
    pub fn is_link(self) -> bool {
        matches!(self, Link | BackLink | Links)
    }
}
