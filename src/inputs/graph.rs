//! Checks the properties of graphs and search trees.

use std::collections::{HashSet, VecDeque};

use super::{View, Violation};
use crate::model::description::{Graph, GraphProperty, Number};

pub fn broken(view: &View, graph: &Graph, at: &[usize]) -> Option<Violation> {
    let (Number::Integer(first), Number::Integer(last)) =
        (view.eval(&graph.first, at)?, view.eval(&graph.last, at)?)
    else {
        return None;
    };
    let start = view.range(graph.from, at).start;
    let [from, to] = [graph.from, graph.to].map(|id| &view.columns[id][view.range(id, at)]);
    let about_edge = |edge: usize, what: &str| Violation {
        value: Some((graph.from, start + edge)),
        ..Violation::new(format!("the edge ({}, {}) {what}", from[edge], to[edge]))
    };
    let ends = || from.iter().copied().zip(to.iter().copied());
    let is_vertex = |vertex: i64| (first..=last).contains(&vertex.into());
    if let Some(edge) = ends().position(|(from, to)| !is_vertex(from) || !is_vertex(to)) {
        return Some(about_edge(edge, &format!("is not within {first}..{last}")));
    }
    let vertices = last.saturating_sub(first).saturating_add(1);
    let (size, edges) = renumbered(ends().collect(), first, vertices);
    match graph.property {
        GraphProperty::NoParallelEdges => {
            let mut seen = HashSet::new();
            let edge = ends().position(|(from, to)| !seen.insert((from.min(to), from.max(to))))?;
            Some(about_edge(edge, "is there twice"))
        }
        GraphProperty::Acyclic => has_directed_cycle(size, edges)
            .then(|| Violation::new("the graph has a cycle".to_owned())),
        GraphProperty::Tree | GraphProperty::Forest | GraphProperty::Connected => {
            let mut parents: Vec<_> = (0..size).collect();
            let mut components = vertices;
            for (edge, (from, to)) in edges.into_iter().enumerate() {
                let (from, to) = (root(&mut parents, from), root(&mut parents, to));
                if from != to {
                    parents[from] = to;
                    components -= 1;
                } else if graph.property != GraphProperty::Connected {
                    return Some(about_edge(edge, "closes a cycle"));
                }
            }
            (components > 1 && graph.property != GraphProperty::Forest)
                .then(|| Violation::new(format!("the graph has {components} components")))
        }
    }
}

/// Numbers the vertices from 0, and gives a bound on those numbers. A graph may declare far more
/// vertices than fit in memory; then only those with an edge get a number.
fn renumbered(edges: Vec<(i64, i64)>, first: i128, vertices: i128) -> (usize, Vec<(usize, usize)>) {
    let apply = |number: &dyn Fn(i64) -> usize| {
        let edges = edges.iter().map(|&(from, to)| (number(from), number(to)));
        edges.collect()
    };
    if vertices <= 2 * edges.len() as i128 {
        let number = |vertex| (i128::from(vertex) - first) as usize;
        return (vertices.max(0) as usize, apply(&number));
    }
    let mut used: Vec<_> = edges.iter().flat_map(|&(from, to)| [from, to]).collect();
    used.sort_unstable();
    (
        used.len(),
        apply(&|vertex| used.partition_point(|&it| it < vertex)),
    )
}

fn root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

/// Removes vertices that no edge enters, for as long as there are any. A cycle is what remains.
fn has_directed_cycle(size: usize, mut edges: Vec<(usize, usize)>) -> bool {
    edges.sort_unstable();
    let mut entering = vec![0; size];
    edges.iter().for_each(|&(_, to)| entering[to] += 1);
    let mut free: Vec<_> = (0..size).filter(|&vertex| entering[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        let leaving = &edges[edges.partition_point(|edge| edge.0 < vertex)..];
        for &(_, to) in leaving.iter().take_while(|edge| edge.0 == vertex) {
            entering[to] -= 1;
            free.extend((entering[to] == 0).then_some(to));
        }
    }
    entering.iter().any(|&count| count > 0)
}

/// The first node, in level order, that is on the wrong side of an ancestor.
pub fn misplaced_node(values: &[i64], children: &[i64], allows_equal: bool) -> Option<usize> {
    let gap = i128::from(!allows_equal);
    let mut allowed = VecDeque::from([(i128::MIN, i128::MAX)]);
    values.iter().zip(children).position(|(&value, sides)| {
        let Some((low, high)) = allowed.pop_front() else {
            return true;
        };
        let value = i128::from(value);
        allowed.extend((sides & 1 != 0).then_some((low, value - gap)));
        allowed.extend((sides & 2 != 0).then_some((value + gap, high)));
        !(low..=high).contains(&value)
    })
}
