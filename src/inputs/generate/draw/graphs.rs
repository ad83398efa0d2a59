//! Draws the edges of a graph, and the shape of a binary tree.

use std::collections::HashSet;

use super::style::TreeShape;
use super::tuples;
use crate::inputs::random::{Random, Range};
use crate::model::description::Relation;

/// All that the rules ask of one list of edges.
#[derive(Default)]
pub struct EdgeRules {
    pub is_connected: bool,
    pub is_forest: bool,
    pub is_acyclic: bool,
    /// No edge comes twice.
    pub is_distinct: bool,
    /// Nor once in each direction.
    pub is_simple: bool,
    /// Of an edge's first end to its second.
    pub relation: Option<Relation>,
    /// The end that differs in all edges, and so must be the child in a tree.
    pub child_end: Option<usize>,
}

/// `count` edges on `vertices`, with their ends within `ends`.
pub fn edges(
    random: &mut Random,
    rules: &EdgeRules,
    shape: TreeShape,
    vertices: Range,
    ends: &[Range],
    count: usize,
) -> Option<Vec<[i64; 2]>> {
    let total = usize::try_from(vertices.1.checked_sub(vertices.0)?)
        .ok()?
        .saturating_add(1);
    // Among very many vertices, a few edges need only the first ones.
    let used = total.min(if rules.is_connected {
        count + 1
    } else {
        2 * count + 1
    });
    let is_tidy = random.one_in(3);
    let mut labels: Vec<i64> = (vertices.0..=vertices.1).take(used).collect();
    if !is_tidy {
        // Many problems root their tree at the first vertex, so it often stays the root.
        let fixed = usize::from(random.one_in(2) || rules.child_end.is_some());
        random.shuffle(&mut labels[fixed..]);
    }
    let mut edges = Vec::with_capacity(count);
    if rules.is_connected || rules.is_forest || shape != TreeShape::Random {
        let may_flip = !is_tidy && !rules.is_acyclic;
        for child in 1..used {
            let mut edge = [labels[parent(random, shape, child)], labels[child]];
            let is_flipped = match (rules.relation, rules.child_end) {
                (Some(Relation::Less | Relation::AtMost), _) => edge[0] > edge[1],
                (Some(Relation::Greater | Relation::AtLeast), _) => edge[0] < edge[1],
                (_, Some(end)) => end == 0,
                _ => may_flip && random.one_in(2),
            };
            if is_flipped {
                edge.reverse();
            }
            edges.push(edge);
        }
        edges.retain(|edge| {
            edge.iter()
                .zip(ends)
                .all(|(end, range)| (range.0..=range.1).contains(end))
        });
        if rules.is_forest && !is_tidy {
            random.shuffle(&mut edges);
        }
        edges.truncate(count);
    }
    add_edges(random, rules, &labels, ends, count, &mut edges)?;
    if !is_tidy {
        random.shuffle(&mut edges);
    }
    Some(edges)
}

/// In an acyclic graph, the new edges follow the order of `labels`, as those of its tree do.
fn add_edges(
    random: &mut Random,
    rules: &EdgeRules,
    labels: &[i64],
    ends: &[Range],
    count: usize,
    edges: &mut Vec<[i64; 2]>,
) -> Option<()> {
    if edges.len() == count {
        return Some(());
    }
    let first = *labels.iter().min()?;
    let mut places = vec![0; labels.len()];
    for (place, label) in labels.iter().enumerate() {
        places[(label - first) as usize] = first + place as i64;
    }
    let place = |vertex: i64| {
        places
            .get(vertex.abs_diff(first) as usize)
            .copied()
            .unwrap_or(vertex)
    };
    let follows_labels =
        rules.is_acyclic && matches!(rules.relation, None | Some(Relation::Unequal));
    let key = |[from, to]: [i64; 2]| {
        if rules.is_simple && from > to {
            [to, from]
        } else {
            [from, to]
        }
    };
    let mut seen: HashSet<_> = edges.iter().copied().map(key).collect();
    let is_complete = tuples::offer(random, ends, count - edges.len(), |edge| {
        let edge = [edge[0], edge[1]];
        let is_taken = rules
            .relation
            .is_none_or(|it| it.holds(edge[0].cmp(&edge[1])))
            && (!rules.is_acyclic || edge[0] != edge[1])
            && (!follows_labels || place(edge[0]) < place(edge[1]))
            && (!rules.is_simple && !rules.is_distinct || seen.insert(key(edge)));
        edges.extend(is_taken.then_some(edge));
        is_taken
    });
    is_complete.then_some(())
}

fn parent(random: &mut Random, shape: TreeShape, child: usize) -> usize {
    match shape {
        TreeShape::Random => random.below(child),
        TreeShape::Path => child - 1,
        TreeShape::Star => 0,
        TreeShape::Deep => child - 1 - random.below(child.min(3)),
        TreeShape::Binary => (child - 1) / 2,
    }
}

/// For each of `count` nodes in level order, which children it has: 1 for left, plus 2 for right.
pub fn binary_tree(random: &mut Random, shape: TreeShape, count: usize) -> Vec<i64> {
    let sides: &[i64] = random.pick(&[&[1][..], &[2], &[1, 2]]);
    let mut placed = 1;
    let children = |node: usize| {
        let wish = match shape {
            TreeShape::Path => random.pick(sides),
            TreeShape::Binary | TreeShape::Star => 3,
            TreeShape::Deep => random.pick(&[0, 1, 1, 1, 2, 2, 2, 3]),
            TreeShape::Random => random.pick(&[0, 1, 2, 3, 3]),
        };
        let is_last_so_far = placed == node + 1;
        let children: i64 = match (wish, count - placed) {
            (_, 0) => 0,
            (3, 1) => 1,
            (0, _) if is_last_so_far => random.pick(&[1, 2]),
            _ => wish,
        };
        placed += children.count_ones() as usize;
        children
    };
    (0..count).map(children).collect()
}

/// For each node in level order, its left and right child.
pub fn links(children: &[i64]) -> Vec<[Option<usize>; 2]> {
    let mut nodes = 1..;
    let link = |children: &i64| [1, 2].map(|side| (children & side != 0).then(|| nodes.next())?);
    children.iter().map(link).collect()
}

/// The nodes from left to right.
pub fn in_order(children: &[i64]) -> Vec<usize> {
    let (links, mut order, mut above) = (links(children), Vec::new(), Vec::new());
    let mut next = (!children.is_empty()).then_some(0);
    loop {
        while let Some(node) = next {
            above.push(node);
            next = links[node][0];
        }
        let Some(node) = above.pop() else {
            return order;
        };
        order.push(node);
        next = links[node][1];
    }
}
