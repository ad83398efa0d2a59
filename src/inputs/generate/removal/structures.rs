//! Removes the vertices of a graph, and the nodes of a binary tree.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::edit::{Edit, kept_before};
use crate::inputs::View;
use crate::inputs::generate::draw::graphs::links;
use crate::inputs::generate::solver::System;
use crate::model::description::{Check, Graph, GraphProperty, Id, Number};

/// The first vertex, and how many there are.
pub fn vertices(view: &View, graph: &Graph, at: &[usize]) -> Option<(i64, i64)> {
    let end = |expr| match view.eval(expr, at)? {
        Number::Integer(end) => i64::try_from(end).ok(),
        Number::Real(_) => None,
    };
    let (first, last) = (end(&graph.first)?, end(&graph.last)?);
    Some((first, last.checked_sub(first)?.checked_add(1)?))
}

impl Edit<'_> {
    /// In a graph that must be connected, a removed vertex is merged into a neighbour, so a tree
    /// stays a tree. In any other, its edges go with it.
    pub(super) fn remove_vertices(
        &mut self,
        system: &System,
        graph: &Graph,
        at: &[usize],
        removed: &[bool],
    ) -> Option<()> {
        let is = |wanted: &[GraphProperty]| {
            let is_wanted =
                |other: &Graph| other.from == graph.from && wanted.contains(&other.property);
            (system.rules.iter())
                .any(|rule| matches!(&rule.check, Check::Graph(other) if is_wanted(other)))
        };
        let (first, list) = (
            vertices(self.view, graph, at)?.0,
            self.view.variables[graph.from].within?,
        );
        let indices = self.view.range(graph.from, at);
        let vertex = |id: Id, index: usize| {
            let vertex = usize::try_from(self.columns[id][index].checked_sub(first)?).ok()?;
            (vertex < removed.len()).then_some(vertex)
        };
        let edges = indices
            .clone()
            .map(|index| Some([vertex(graph.from, index)?, vertex(graph.to, index)?]));
        let edges: Vec<_> = edges.collect::<Option<_>>()?;
        let mut targets: Vec<_> = (0..removed.len())
            .map(|it| (!removed[it]).then_some(it))
            .collect();
        if is(&[GraphProperty::Tree, GraphProperty::Connected]) {
            merge_into_neighbours(&edges, &mut targets);
        }
        let is_simple = is(&[GraphProperty::NoParallelEdges]);
        let relation = system.relation_between(graph.from, graph.to);
        let (numbers, mut seen) = (kept_before(removed), HashSet::new());
        for (index, edge) in indices.zip(edges) {
            let [Some(from), Some(to)] = edge.map(|end| targets[end]) else {
                self.kept[list][index] = false;
                continue;
            };
            let is_new = seen.insert((from.min(to), from.max(to)));
            let is_moved = [from, to] != edge;
            self.kept[list][index] = match is_simple {
                true => is_new && (from != to || !is_moved),
                false => !is_moved || is_new && from != to,
            };
            let is_flipped = relation.is_some_and(|it| !it.holds(from.cmp(&to)));
            let ends = if is_flipped { [to, from] } else { [from, to] };
            for (id, end) in [graph.from, graph.to].into_iter().zip(ends) {
                self.columns[id][index] = first + numbers[end] as i64;
            }
        }
        Some(())
    }

    /// A removed node gives its place to its left subtree, or else to its right one.
    pub(super) fn remove_nodes(
        &mut self,
        list: Id,
        children: Id,
        nodes: Range<usize>,
        kept: &[bool],
    ) {
        let links = links(&self.view.columns[children][nodes.clone()]);
        let mut successors = vec![None; kept.len()];
        for node in (0..kept.len()).rev() {
            let below = links[node]
                .iter()
                .flatten()
                .find_map(|child| successors[*child]);
            successors[node] = kept[node].then_some(node).or(below);
        }
        let mut pending = VecDeque::from_iter(successors.first().copied().flatten());
        for index in nodes.clone() {
            let Some(node) = pending.pop_front() else {
                self.kept[list][index] = false;
                continue;
            };
            let [left, right] = links[node].map(|child| successors[child?]);
            pending.extend(left.into_iter().chain(right));
            for (id, variable) in self.view.variables.iter().enumerate() {
                if variable.within == Some(list) {
                    self.columns[id][index] = self.view.columns[id][nodes.start + node];
                }
            }
            self.columns[children][index] =
                i64::from(left.is_some()) + 2 * i64::from(right.is_some());
        }
    }
}

/// Gives each vertex without a target that of the nearest one that has.
fn merge_into_neighbours(edges: &[[usize; 2]], targets: &mut [Option<usize>]) {
    let mut neighbours = vec![Vec::new(); targets.len()];
    for &[from, to] in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let mut pending: VecDeque<_> = targets.iter().flatten().copied().collect();
    while let Some(vertex) = pending.pop_front() {
        for &neighbour in &neighbours[vertex] {
            if targets[neighbour].is_none() {
                targets[neighbour] = targets[vertex];
                pending.push_back(neighbour);
            }
        }
    }
}
