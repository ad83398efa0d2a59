//! Links nodes as a value describes them, and describes linked nodes as a value.

mod build;
mod describe;

use super::Value;
use crate::model::{Field, Layout, NodeKind};

/// A node's position in its [`Nodes`], from 1.
pub type NodeId = usize;
pub const NULL: NodeId = 0;

/// Says what is wrong with a structure, worded to follow "this has".
pub type Flaw = &'static str;

/// Linked nodes, of any kinds.
#[derive(Default)]
pub struct Nodes {
    /// Each node's fields, in the order of its kind. A list of links is all the rest.
    pub rows: Vec<Vec<i64>>,
}

impl Nodes {
    /// Adds the nodes that `value` describes, and returns the first.
    pub fn build(&mut self, kind: &'static NodeKind, value: &Value) -> Result<NodeId, Flaw> {
        let first = self.rows.len() + 1;
        build::build(self, kind, value)?;
        Ok(if self.rows.len() < first { NULL } else { first })
    }

    /// The structure that starts at `first`, as a statement writes it.
    pub fn describe(&self, kind: &'static NodeKind, first: NodeId) -> Result<Value, Flaw> {
        describe::describe(self, kind, first).map(Value::Array)
    }

    pub fn value(&self, kind: &NodeKind, node: NodeId) -> Value {
        match (node, kind.fields[0].1) {
            (NULL, _) => Value::Null,
            (_, Field::Bool) => Value::Bool(self.rows[node - 1][0] != 0),
            _ => Value::Integer(self.rows[node - 1][0]),
        }
    }

    pub fn set_link(&mut self, kind: &NodeKind, from: NodeId, name: &str, to: NodeId) {
        self.rows[from - 1][position(kind, name)] = to as i64;
    }
}

fn position(kind: &NodeKind, name: &str) -> usize {
    let position = kind.fields.iter().position(|field| field.0 == name);
    position.expect("a kind has the fields that its layout needs")
}

fn back_link(kind: &NodeKind) -> Option<&'static str> {
    let field = kind.fields.iter().find(|field| field.1 == Field::BackLink);
    field.map(|field| field.0)
}

fn children_of(layout: Layout) -> &'static [&'static str] {
    match layout {
        Layout::QuadTree => &["topLeft", "topRight", "bottomLeft", "bottomRight"],
        _ => &["left", "right"],
    }
}
