//! An n-ary tree as a binary one, in which a node's left child is its first child, and its right
//! child is its next sibling. So both kinds are generated and shrunk alike.

use std::collections::VecDeque;

use crate::notation::Value;

/// Both trees are in level order, as statements write them.
pub fn to_binary(nary: &[Value]) -> Vec<Value> {
    let (mut nodes, mut links) = (Vec::new(), Vec::<[Option<usize>; 2]>::new());
    for (index, siblings) in nary.split(|slot| *slot == Value::Null).enumerate() {
        let mut previous = index.checked_sub(1).map(|parent| (parent, 0));
        for value in siblings {
            if let Some((node, side)) = previous {
                links[node][side] = Some(nodes.len());
            }
            previous = Some((nodes.len(), 1));
            nodes.push(value);
            links.push([None; 2]);
        }
    }
    let (mut slots, mut queue) = (Vec::new(), VecDeque::from([nodes.first().map(|_| 0)]));
    while let Some(slot) = queue.pop_front() {
        slots.push(slot.map_or(Value::Null, |node| nodes[node].clone()));
        queue.extend(slot.into_iter().flat_map(|node| links[node]));
    }
    without_trailing_nulls(slots)
}

/// A root has no siblings, so those that the binary tree gives it become its last children.
pub fn from_binary(binary: &[Value]) -> Vec<Value> {
    let is_node = |slot: &usize| binary.get(*slot).is_some_and(|it| *it != Value::Null);
    let mut left_of = vec![0; binary.len()];
    for (node, slot) in (0..binary.len()).filter(is_node).enumerate() {
        left_of[slot] = 2 * node + 1;
    }
    let siblings = |first: usize| {
        let next = |slot: &usize| Some(left_of[*slot] + 1).filter(is_node);
        std::iter::successors(Some(first).filter(is_node), next)
    };
    let mut slots = Vec::from_iter(binary.first().cloned());
    let mut parents = VecDeque::from_iter(siblings(0).take(1));
    while let Some(parent) = parents.pop_front() {
        slots.push(Value::Null);
        let adopted = siblings(0).skip(1).take_while(|_| parent == 0);
        for child in siblings(left_of[parent]).chain(adopted) {
            slots.push(binary[child].clone());
            parents.push_back(child);
        }
    }
    without_trailing_nulls(slots)
}

fn without_trailing_nulls(mut slots: Vec<Value>) -> Vec<Value> {
    while slots.pop_if(|slot| *slot == Value::Null).is_some() {}
    slots
}
