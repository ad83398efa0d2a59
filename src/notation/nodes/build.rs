//! From each layout to linked nodes.

use std::collections::VecDeque;

use super::{Flaw, NULL, NodeId, Nodes, back_link, children_of};
use crate::model::{Field, Layout, NodeKind};
use crate::notation::Value;

pub fn build(nodes: &mut Nodes, kind: &'static NodeKind, value: &Value) -> Result<(), Flaw> {
    Builder { nodes, kind }.build(list(value)?)
}

fn list(value: &Value) -> Result<&[Value], Flaw> {
    match value {
        Value::Array(items) => Ok(items),
        Value::Null => Ok(&[]),
        _ => Err("a single value in place of a list"),
    }
}

fn int(value: &Value) -> Result<i64, Flaw> {
    match value {
        Value::Integer(number) if i32::try_from(*number).is_ok() => Ok(*number),
        _ => Err("an item that is no int"),
    }
}

fn pair(value: &Value) -> Result<&[Value; 2], Flaw> {
    list(value)?.try_into().or(Err("an item that is no pair"))
}

const ORPHAN: Flaw = "a node without a parent";

struct Builder<'a> {
    nodes: &'a mut Nodes,
    kind: &'static NodeKind,
}

impl Builder<'_> {
    fn build(&mut self, items: &[Value]) -> Result<(), Flaw> {
        let before = self.nodes.rows.len();
        // The node that an item refers to by its number, where the first has the number `lowest`.
        let numbered = |number: &Value, lowest: i64| match usize::try_from(int(number)? - lowest) {
            Ok(index) if index < items.len() => Ok(before + index + 1),
            _ => Err("a link to a node that is not there"),
        };
        match self.kind.layout {
            Layout::List => {
                let mut last = NULL;
                for item in items {
                    last = self.add_after(last, "next", &[int(item)?]);
                }
            }
            Layout::RandomPairs => {
                let mut last = NULL;
                for item in items {
                    let [value, random] = pair(item)?;
                    last = self.add_after(last, "next", &[int(value)?]);
                    if *random != Value::Null {
                        self.nodes
                            .set_link(self.kind, last, "random", numbered(random, 0)?);
                    }
                }
            }
            Layout::Adjacency => {
                for (neighbors, value) in items.iter().zip(1..) {
                    let node = self.add(&[value]);
                    for neighbor in list(neighbors)? {
                        self.nodes.rows[node - 1].push(numbered(neighbor, 1)? as i64);
                    }
                }
            }
            Layout::Tree | Layout::LinkedLevels | Layout::QuadTree => self.tree(items)?,
            Layout::NaryTree => self.nary_tree(items)?,
            Layout::Multilevel => self.multilevel(items)?,
        }
        Ok(())
    }

    fn tree(&mut self, items: &[Value]) -> Result<(), Flaw> {
        let mut slots = VecDeque::from([(NULL, "")]);
        for item in items {
            let slot = slots.pop_front();
            let values = match (item, self.kind.layout) {
                (Value::Null, _) => continue,
                (_, Layout::QuadTree) => {
                    let [is_leaf, value] = pair(item)?;
                    vec![int(value)?, int(is_leaf)?]
                }
                _ => vec![int(item)?],
            };
            let (parent, side) = slot.ok_or(ORPHAN)?;
            let node = self.add_after(parent, side, &values);
            slots.extend(
                children_of(self.kind.layout)
                    .iter()
                    .map(|side| (node, *side)),
            );
        }
        Ok(())
    }

    fn nary_tree(&mut self, items: &[Value]) -> Result<(), Flaw> {
        let before = self.nodes.rows.len();
        for (index, siblings) in items.split(|item| *item == Value::Null).enumerate() {
            let parent = before + index;
            if siblings.len() > 1 && index == 0
                || !siblings.is_empty() && parent > self.nodes.rows.len()
            {
                return Err(ORPHAN);
            }
            for item in siblings {
                let node = self.add(&[int(item)?]);
                if index > 0 {
                    self.nodes.rows[parent - 1].push(node as i64);
                }
            }
        }
        Ok(())
    }

    fn multilevel(&mut self, items: &[Value]) -> Result<(), Flaw> {
        let (mut above, mut indent) = (Vec::new(), 0);
        for level in items.split(|item| *item == Value::Null) {
            let Some((head, rest)) = level.split_first() else {
                indent += 1;
                continue;
            };
            let mut nodes = vec![self.add(&[int(head)?])];
            if !above.is_empty() || indent > 0 {
                let parent = *above.get(indent).ok_or(ORPHAN)?;
                self.nodes.set_link(self.kind, parent, "child", nodes[0]);
            }
            for (item, index) in rest.iter().zip(0..) {
                nodes.push(self.add_after(nodes[index], "next", &[int(item)?]));
            }
            (above, indent) = (nodes, 0);
        }
        Ok(())
    }

    fn add(&mut self, values: &[i64]) -> NodeId {
        let mut row = values.to_vec();
        let fixed = self
            .kind
            .fields
            .iter()
            .filter(|field| field.1 != Field::Links);
        row.resize(fixed.count(), NULL as i64);
        self.nodes.rows.push(row);
        self.nodes.rows.len()
    }

    fn add_after(&mut self, from: NodeId, link: &str, values: &[i64]) -> NodeId {
        let node = self.add(values);
        if from != NULL {
            self.nodes.set_link(self.kind, from, link, node);
            if let Some(back) = back_link(self.kind) {
                self.nodes.set_link(self.kind, node, back, from);
            }
        }
        node
    }
}
