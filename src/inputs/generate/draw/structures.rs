//! Draws the variables that a rule about many values binds: graphs, trees, distinct items.

use std::collections::HashSet;

use super::graphs::{self, EdgeRules};
use super::style::{Distribution, Order};
use super::{Wishes, lists, required_order, tuples};
use crate::inputs::generate::solver::{Column, Keys, Solver};
use crate::model::description::{Check, Graph, GraphProperty, Id, Kind, Relation, Rule};

impl Wishes<'_> {
    /// If such a rule binds the column, leaves wishes for all its variables in `pending`.
    pub(super) fn draw_structure(&mut self, solver: &Solver, column: &Column) -> Option<()> {
        let (system, id) = (solver.system, column.id);
        if system.kind(id) == Kind::Children {
            let trees = lists(solver, id).into_iter();
            let shapes = trees.flat_map(|tree| {
                graphs::binary_tree(&mut self.random, self.style.tree, tree.len())
            });
            self.pending[id] = Some(shapes.collect());
            return Some(());
        }
        let rules = || system.rules.iter().filter(|rule| rule.only_if.is_none());
        let depth = |rule: &Rule| system.item_depth(rule.each);
        let is_open = |id: &Id| solver.columns[*id].is_empty();
        for rule in rules() {
            match rule.check {
                Check::Graph(ref graph) if [graph.from, graph.to].contains(&id) => {
                    return self.graph(solver, graph, depth(rule));
                }
                Check::Among {
                    part,
                    whole,
                    is_permutation,
                } if part == id => {
                    let is_distinct = rules().any(|it| it.check == Check::Distinct(vec![id]));
                    return self.among(
                        solver,
                        [part, whole],
                        depth(rule),
                        is_permutation || is_distinct,
                    );
                }
                Check::SearchTree {
                    value,
                    children,
                    allows_equal,
                } if value == id => {
                    return self.search_tree(solver, column, children, allows_equal);
                }
                _ => {}
            }
        }
        // If one place of a tuple is distinct, so is the tuple.
        let keyed = rules().filter_map(|rule| Some((system.keys(&rule.check)?, depth(rule))));
        let keyed = keyed.filter(|(keys, _)| !matches!(keys, Keys::Words { .. }));
        let keyed: Vec<_> = keyed
            .map(|(keys, depth)| (keys.variables(), depth))
            .collect();
        let is_implied = |ids: &[Id]| {
            ids.len() > 1
                && keyed
                    .iter()
                    .any(|(one, _)| matches!(one[..], [one] if ids.contains(&one)))
        };
        match keyed
            .iter()
            .find(|(ids, _)| ids.contains(&id) && ids.iter().all(is_open) && !is_implied(ids))
        {
            Some((ids, depth)) => self.distinct(solver, column, ids, *depth),
            None => Some(()),
        }
    }

    fn graph(&mut self, solver: &Solver, graph: &Graph, depth: usize) -> Option<()> {
        let (system, ends) = (solver.system, [graph.from, graph.to]);
        let has =
            |check: &dyn Fn(&Check) -> bool| system.rules.iter().any(|rule| check(&rule.check));
        let is = |property| {
            has(
                &|it| matches!(it, Check::Graph(other) if other.from == graph.from && other.property == property),
            )
        };
        let rules = EdgeRules {
            is_connected: is(GraphProperty::Tree) || is(GraphProperty::Connected),
            is_forest: is(GraphProperty::Tree) || is(GraphProperty::Forest),
            is_acyclic: is(GraphProperty::Acyclic),
            is_distinct: has(
                &|it| matches!(it, Check::Distinct(ids) if ends.iter().all(|end| ids.contains(end))),
            ),
            is_simple: is(GraphProperty::NoParallelEdges),
            relation: system.relation_between(graph.from, graph.to),
            child_end: ends
                .iter()
                .position(|end| has(&|it| *it == Check::Distinct(vec![*end]))),
        };
        let (view, mut columns) = (solver.view(), [Vec::new(), Vec::new()]);
        for group in solver.groups(graph.from, depth) {
            let positions = view.positions_of(graph.from, group.start);
            let [first, last] =
                [&graph.first, &graph.last].map(|it| solver.value_at(it, &positions));
            let ranks = solver.ranks_together(&ends, group.start)?;
            let range = |end: usize| {
                let (choices, (low, high)) = (&system.choices[ends[end]], ranks[end]);
                (choices.value(low), choices.value(high))
            };
            let ranges = [range(0), range(1)];
            let vertices = (
                first.unwrap_or(ranges[0].0.min(ranges[1].0)),
                last.unwrap_or(ranges[0].1.max(ranges[1].1)),
            );
            let mut edges = graphs::edges(
                &mut self.random,
                &rules,
                self.style.tree,
                vertices,
                &ranges,
                group.len(),
            )?;
            sort_as_required(solver, &ends, &mut edges);
            for (end, column) in columns.iter_mut().enumerate() {
                column.extend(edges.iter().map(|edge| edge[end]));
            }
        }
        for (end, column) in ends.into_iter().zip(columns) {
            self.pending[end] = Some(column);
        }
        Some(())
    }

    fn among(
        &mut self,
        solver: &Solver,
        [part, whole]: [Id; 2],
        depth: usize,
        takes_each_once: bool,
    ) -> Option<()> {
        let (view, mut wishes) = (solver.view(), Vec::new());
        for group in solver.groups(part, depth) {
            let mut positions = view.positions_of(part, group.start);
            positions.truncate(depth);
            let mut values = solver.columns[whole]
                .get(view.range(whole, &positions))?
                .to_vec();
            self.random.shuffle(&mut values);
            for index in 0..group.len() {
                let place = if takes_each_once {
                    index
                } else {
                    self.random.below(values.len().max(1))
                };
                wishes.push([*values.get(place)?]);
            }
            sort_as_required(solver, &[part], &mut wishes[group]);
        }
        self.pending[part] = Some(wishes.into_flattened());
        Some(())
    }

    fn search_tree(
        &mut self,
        solver: &Solver,
        column: &Column,
        children: Id,
        allows_equal: bool,
    ) -> Option<()> {
        let (system, id) = (solver.system, column.id);
        let is_distinct = system
            .rules
            .iter()
            .any(|rule| rule.check == Check::Distinct(vec![id]));
        let mut values = if allows_equal && !is_distinct {
            let ranks = self.values(solver, column).into_iter();
            ranks.map(|rank| system.choices[id].value(rank)).collect()
        } else {
            self.distinct(solver, column, &[id], system.depth(id) - 1)?;
            self.pending[id].take()?
        };
        let mut wishes = values.clone();
        for tree in lists(solver, id) {
            values[tree.clone()].sort_unstable();
            let nodes = graphs::in_order(&solver.columns[children][tree.clone()]);
            for (node, value) in nodes.into_iter().zip(&values[tree.clone()]) {
                wishes[tree.start + node] = *value;
            }
        }
        self.pending[id] = Some(wishes);
        Some(())
    }

    fn distinct(
        &mut self,
        solver: &Solver,
        column: &Column,
        ids: &[Id],
        depth: usize,
    ) -> Option<()> {
        let system = solver.system;
        let relation = match ids {
            [first, second] => system.relation_between(*first, *second),
            _ => None,
        };
        let distribution = self.distribution();
        let order = self.order();
        let mut columns = vec![Vec::new(); ids.len()];
        for group in solver.groups(column.id, depth) {
            let count = group.len();
            let whole = match ids {
                [_] => {
                    let ranges = group.clone().map(|index| column.ranks_at(index));
                    vec![ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?]
                }
                _ => solver.ranks_together(ids, group.start)?,
            };
            let least = if ids.len() == 1 {
                count
            } else {
                2 * count.isqrt() + 2
            } as i64;
            let window = |(id, range): (&Id, &_)| {
                distribution.window(
                    *range,
                    system.choices[*id].rank_near(0, *range),
                    self.size,
                    least,
                )
            };
            let windows: Vec<_> = ids.iter().zip(&whole).map(window).collect();
            let (mut seen, mut items) = (HashSet::new(), Vec::with_capacity(count * ids.len()));
            let mut accept = |ranks: &[i64], items: &mut Vec<i64>| {
                let start = items.len();
                items.extend(
                    ids.iter()
                        .zip(ranks)
                        .map(|(id, rank)| system.choices[*id].value(*rank)),
                );
                let is_taken = relation
                    .is_none_or(|it: Relation| it.holds(items[start].cmp(&items[start + 1])))
                    && seen.insert(fingerprint(ranks));
                items.truncate(if is_taken { items.len() } else { start });
                is_taken
            };
            if distribution == Distribution::Extremes && count > 1 {
                accept(
                    &Vec::from_iter(whole.iter().map(|range| range.0)),
                    &mut items,
                );
                accept(
                    &Vec::from_iter(whole.iter().map(|range| range.1)),
                    &mut items,
                );
            }
            // The windows may hold too few.
            for ranges in [windows, whole] {
                let missing = count - items.len() / ids.len();
                tuples::offer(&mut self.random, &ranges, missing, |ranks| {
                    accept(ranks, &mut items)
                });
            }
            let mut items: Vec<_> = items.chunks(ids.len()).collect();
            match order {
                _ if items.len() < count => return None,
                Order::Shuffled | Order::Mirrored | Order::Periodic => {
                    self.random.shuffle(&mut items)
                }
                Order::Ascending => items.sort_unstable(),
                Order::Descending => items.sort_unstable_by(|a, b| b.cmp(a)),
            }
            sort_as_required(solver, ids, &mut items);
            for (place, column) in columns.iter_mut().enumerate() {
                column.extend(items.iter().map(|item| item[place]));
            }
        }
        for (id, column) in ids.iter().zip(columns) {
            self.pending[*id] = Some(column);
        }
        Some(())
    }
}

/// Exact for one value or two. Longer tuples that collide only lose a turn.
fn fingerprint(ranks: &[i64]) -> u128 {
    let mix = |all: u128, rank: &i64| {
        all.wrapping_mul((1 << 64) + 0x9E37_79B9)
            .wrapping_add((*rank as u64).into())
    };
    ranks.iter().fold(0, mix)
}

/// Sorts tuples of the variables `ids` by the first of those that a rule wants sorted.
fn sort_as_required(solver: &Solver, ids: &[Id], items: &mut [impl AsRef<[i64]>]) {
    let orders = ids.iter().map(|id| required_order(solver, *id));
    if let Some((place, (_, order))) = orders
        .enumerate()
        .find_map(|(place, it)| Some((place, it?)))
    {
        items.sort_by_key(|item| item.as_ref()[place]);
        if order == Order::Descending {
            items.reverse();
        }
    }
}
