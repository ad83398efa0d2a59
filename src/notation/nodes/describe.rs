//! From linked nodes to each layout. A solution may have linked them in any way at all.

use std::collections::{HashMap, VecDeque};

use super::{Flaw, NULL, NodeId, Nodes, back_link, children_of, position};
use crate::model::{Layout, NodeKind};
use crate::notation::Value;

pub fn describe(nodes: &Nodes, kind: &'static NodeKind, first: NodeId) -> Result<Vec<Value>, Flaw> {
    // Subtrees may be shared, so a node that is visited twice does not prove a cycle.
    let visits_left = (16 * nodes.rows.len()).max(1 << 16);
    Reader {
        nodes,
        kind,
        visits_left,
    }
    .describe(first)
}

struct Reader<'a> {
    nodes: &'a Nodes,
    kind: &'static NodeKind,
    visits_left: usize,
}

impl<'a> Reader<'a> {
    fn describe(&mut self, first: NodeId) -> Result<Vec<Value>, Flaw> {
        if first == NULL {
            return Ok(Vec::new());
        }
        let mut items = match self.kind.layout {
            Layout::List => self.values_from(first)?,
            Layout::Tree | Layout::QuadTree => self.tree(first)?,
            Layout::LinkedLevels => self.linked_levels(first)?,
            Layout::NaryTree => self.nary_tree(first)?,
            Layout::Adjacency => self.adjacency(first)?,
            Layout::RandomPairs => self.random_pairs(first)?,
            Layout::Multilevel => self.multilevel(first)?,
        };
        while items.last() == Some(&Value::Null) {
            items.pop();
        }
        Ok(items)
    }

    fn tree(&mut self, root: NodeId) -> Result<Vec<Value>, Flaw> {
        let (mut slots, mut items) = (VecDeque::from([root]), Vec::new());
        while let Some(node) = slots.pop_front() {
            if node == NULL {
                items.push(Value::Null);
                continue;
            }
            for side in children_of(self.kind.layout) {
                slots.push_back(self.follow(node, side)?);
            }
            items.push(match (self.kind.layout, &self.nodes.rows[node - 1][..]) {
                // The value of a node that is no leaf means nothing.
                (Layout::QuadTree, &[value, is_leaf, ..]) => {
                    let pair = [is_leaf != 0, is_leaf == 0 || value != 0];
                    Value::Array(pair.map(|it| Value::Integer(it.into())).into())
                }
                _ => self.value(node),
            });
        }
        Ok(items)
    }

    fn linked_levels(&mut self, root: NodeId) -> Result<Vec<Value>, Flaw> {
        let (mut level, mut items) = (vec![root], Vec::new());
        while let Some(&leftmost) = level.first() {
            items.extend(self.values_from(leftmost)?);
            items.push(Value::String("#".to_owned()));
            let mut below = Vec::new();
            for node in level {
                below.extend([self.follow(node, "left")?, self.follow(node, "right")?]);
            }
            below.retain(|node| *node != NULL);
            level = below;
        }
        Ok(items)
    }

    fn nary_tree(&mut self, root: NodeId) -> Result<Vec<Value>, Flaw> {
        let (mut parents, mut items) = (VecDeque::from([root]), vec![self.value(root)]);
        while let Some(parent) = parents.pop_front() {
            items.push(Value::Null);
            for child in self.links(parent)? {
                items.push(self.value(child));
                parents.push_back(child);
            }
        }
        Ok(items)
    }

    fn adjacency(&mut self, first: NodeId) -> Result<Vec<Value>, Flaw> {
        let number = |node: NodeId| self.nodes.rows[node - 1][0];
        let (mut by_number, mut pending) = (HashMap::new(), vec![first]);
        while let Some(node) = pending.pop() {
            match by_number.insert(number(node), node) {
                None => pending.extend(self.links(node)?),
                Some(other) if other != node => return Err("two nodes with one value"),
                Some(_) => {}
            }
        }
        let rows = (1..=by_number.len() as i64).map(|number| {
            let node = by_number
                .get(&number)
                .ok_or("a node that cannot be reached")?;
            let neighbors = self.links(*node)?.into_iter().map(|it| self.value(it));
            Ok(Value::Array(neighbors.collect()))
        });
        rows.collect()
    }

    fn random_pairs(&mut self, head: NodeId) -> Result<Vec<Value>, Flaw> {
        let chain = self.chain(head)?;
        let indices: HashMap<_, _> = chain.iter().copied().zip(0..).collect();
        let pairs = chain.iter().map(|&node| {
            let random = match self.link(node, "random") {
                NULL => Value::Null,
                other => Value::Integer(*indices.get(&other).ok_or("a `random` outside the list")?),
            };
            Ok(Value::Array(vec![self.value(node), random]))
        });
        pairs.collect()
    }

    fn multilevel(&mut self, mut head: NodeId) -> Result<Vec<Value>, Flaw> {
        let mut items = Vec::new();
        loop {
            let chain = self.chain(head)?;
            items.extend(chain.iter().map(|&node| self.value(node)));
            let Some(index) = chain.iter().position(|&it| self.link(it, "child") != NULL) else {
                return Ok(items);
            };
            items.resize(items.len() + 1 + index, Value::Null);
            head = self.link(chain[index], "child");
        }
    }

    fn values_from(&mut self, head: NodeId) -> Result<Vec<Value>, Flaw> {
        Ok(self
            .chain(head)?
            .into_iter()
            .map(|it| self.value(it))
            .collect())
    }

    fn chain(&mut self, mut node: NodeId) -> Result<Vec<NodeId>, Flaw> {
        let mut chain = Vec::new();
        while node != NULL {
            chain.push(node);
            node = self.follow(node, "next")?;
        }
        Ok(chain)
    }

    fn value(&self, node: NodeId) -> Value {
        self.nodes.value(self.kind, node)
    }

    fn link(&self, node: NodeId, name: &str) -> NodeId {
        self.nodes.rows[node - 1][position(self.kind, name)] as NodeId
    }

    fn follow(&mut self, from: NodeId, name: &str) -> Result<NodeId, Flaw> {
        self.count_visits(1)?;
        match (self.link(from, name), back_link(self.kind)) {
            (to, Some(back)) if to != NULL && self.link(to, back) != from => {
                Err("a wrong link back")
            }
            (to, _) => Ok(to),
        }
    }

    fn links(&mut self, node: NodeId) -> Result<Vec<NodeId>, Flaw> {
        let links: &'a [i64] = &self.nodes.rows[node - 1][self.kind.fields.len() - 1..];
        // A graph's nodes are visited once each, however many links lead to them.
        if self.kind.layout != Layout::Adjacency {
            self.count_visits(links.len())?;
        }
        match links.contains(&(NULL as i64)) {
            true => Err("a null among a node's links"),
            false => Ok(links.iter().map(|&it| it as NodeId).collect()),
        }
    }

    fn count_visits(&mut self, count: usize) -> Result<(), Flaw> {
        self.visits_left = self.visits_left.checked_sub(count).ok_or("a cycle")?;
        Ok(())
    }
}
