//! Removes items from an input, for shrinking, so that what is left still belongs together.
//!
//! Lists whose lengths the rules tie form a *family*, and lose the same positions. Values that
//! index the family are renumbered. [`Generator::repair`] then sets the counts, and moves whatever
//! else breaks a rule.

mod edit;
mod structures;

use self::edit::Edit;
use super::Generator;
use super::roles::{Role, upper_bounds};
use super::solver::variables_in;
use crate::inputs::View;
use crate::model::description::{Check, Columns, Expr, Graph, Id, Kind};

/// A count above this is only lowered as a number.
const MOST_POSITIONS: i64 = 10_000_000;

/// The positions that one instance of a family has: those of one sub-case, say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Axis {
    family: usize,
    /// Which value of the family's outermost member.
    row: usize,
    /// Values that are merely bounded by a length may not be positions at all, so both ways are tried.
    renumbers: bool,
}

pub struct Remover<'a> {
    generator: &'a Generator,
    families: Vec<Family<'a>>,
}

struct Family<'a> {
    lists: Vec<Id>,
    /// The numbers that count its items.
    counts: Vec<Id>,
    /// A member whose values are the family's instances, unless there is only one.
    outermost: Option<Id>,
    /// The graphs whose vertices it counts.
    graphs: Vec<&'a Graph>,
    /// The other variables that its length bounds.
    indices: Vec<Id>,
    /// The number of its first position.
    base: i64,
}

impl<'a> Remover<'a> {
    /// The rows of a grid that is rectangular in `input` stay so. With `ties_equal_lengths`, so do
    /// any lists that are equally long there.
    pub fn new(generator: &'a Generator, input: &Columns, ties_equal_lengths: bool) -> Self {
        let (system, mut family) = (&generator.system, generator.roles.family.clone());
        let is_outer_list = |id: &Id| system.kind(*id) == Kind::Length && system.depth(*id) == 0;
        for id in system
            .ids()
            .filter(is_outer_list)
            .filter(|_| ties_equal_lengths)
        {
            if let Some(equal) = (0..id)
                .filter(is_outer_list)
                .find(|it| input.0[*it] == input.0[id])
            {
                let (from, to) = (family[id].max(family[equal]), family[id].min(family[equal]));
                family
                    .iter_mut()
                    .filter(|it| **it == from)
                    .for_each(|it| *it = to);
            }
        }
        let members = |first: Id| Vec::from_iter(system.ids().filter(|id| family[*id] == first));
        let firsts = system
            .ids()
            .filter(|id| family[*id] == *id && *id < input.0.len());
        let sizes =
            firsts.filter(|id| !matches!(generator.roles.of[*id], Role::Value | Role::Magnitude));
        let families = sizes.map(|first| Family::new(generator, &members(first), input));
        Self {
            generator,
            families: families.collect(),
        }
    }

    /// Whether the values of `id` follow from the lengths of lists.
    pub fn is_count(&self, id: Id) -> bool {
        (self.families.iter()).any(|family| !family.lists.is_empty() && family.counts.contains(&id))
    }

    /// The outermost come first.
    pub fn axes(&self, input: &Columns) -> Vec<Axis> {
        let (view, mut axes) = (View::new(self.generator.description(), input), Vec::new());
        for (index, family) in self.families.iter().enumerate() {
            for row in 0..family.outermost.map_or(1, |id| input.0[id].len()) {
                let ways = [true, false]
                    .into_iter()
                    .take(if family.indices.is_empty() { 1 } else { 2 });
                let ways = ways.filter(|_| family.length(&view, &family.positions(&view, row)) > 0);
                axes.extend(ways.map(|renumbers| Axis {
                    family: index,
                    row,
                    renumbers,
                }));
            }
        }
        axes.sort_by_key(|axis| {
            self.families[axis.family]
                .outermost
                .map(|id| self.generator.system.depth(id))
        });
        axes
    }

    pub fn length(&self, input: &Columns, axis: Axis) -> usize {
        let (view, family) = (
            View::new(self.generator.description(), input),
            &self.families[axis.family],
        );
        match family.outermost {
            Some(id) if axis.row >= input.0[id].len() => 0,
            _ => family.length(&view, &family.positions(&view, axis.row)),
        }
    }

    /// A valid input without the chosen positions of `axis`, if one is found.
    pub fn without(
        &self,
        input: &Columns,
        axis: Axis,
        is_removed: impl Fn(usize) -> bool,
    ) -> Option<Columns> {
        let removed: Vec<_> = (0..self.length(input, axis)).map(is_removed).collect();
        let count = removed.iter().filter(|it| **it).count() as i64;
        (count > 0).then_some(())?;
        let (system, family) = (&self.generator.system, &self.families[axis.family]);
        let view = View::new(self.generator.description(), input);
        let at = family.positions(&view, axis.row);
        let item_count = |id: Id| {
            if system.kind(id) == Kind::Length {
                view.items(id, 0..input.0[id].len()).len()
            } else {
                0
            }
        };
        let mut edit = Edit {
            view: &view,
            columns: input.0.clone(),
            kept: (0..input.0.len())
                .map(|id| vec![true; item_count(id)])
                .collect(),
        };
        for &list in family
            .lists
            .iter()
            .filter(|list| !family.holds_edges(&view, **list))
        {
            for row in view.range(list, &at) {
                edit.remove_positions(list, row, &removed);
            }
        }
        for graph in &family.graphs {
            edit.remove_vertices(system, graph, &at, &removed)?;
        }
        for &id in family.indices.iter().filter(|_| axis.renumbers) {
            let is_permutation = system.variables[id]
                .within
                .is_some_and(|list| family.lists.contains(&list))
                && system
                    .rules
                    .iter()
                    .any(|rule| rule.check == Check::Distinct(vec![id]));
            match is_permutation {
                true => edit.compress(id, &at, family.base),
                false => edit.renumber(id, &at, family.base, &removed),
            }
        }
        for &id in &family.counts {
            edit.columns[id][view.range(id, &at)]
                .iter_mut()
                .for_each(|it| *it = it.saturating_sub(count));
        }
        self.generator.repair(&edit.finish())
    }
}

impl<'a> Family<'a> {
    fn new(generator: &'a Generator, members: &[Id], input: &Columns) -> Self {
        let system = &generator.system;
        let real = members.iter().copied().filter(|id| *id < input.0.len());
        let (lists, counts): (Vec<_>, Vec<_>) =
            real.partition(|id| system.kind(*id) == Kind::Length);
        let is_grid = |id: &Id| {
            generator.roles.of[*id] == Role::Row && input.0[*id].windows(2).all(|it| it[0] == it[1])
        };
        let outermost = members.iter().copied().min_by_key(|id| system.depth(*id));
        let names = |expr: &Expr, ids: &[Id]| variables_in(expr).iter().any(|id| ids.contains(id));
        let mut graphs: Vec<&Graph> = Vec::new();
        for rule in &system.rules {
            if let Check::Graph(graph) = &rule.check
                && names(&graph.last, members)
                && graphs.iter().all(|other| other.from != graph.from)
            {
                graphs.push(graph);
            }
        }
        let is_own_position = |id: Id, bound: &Expr| {
            let mut found = false;
            bound.walk(&mut |part| {
                found |= matches!(part, Expr::Position(depth) if system.lists[id].get(*depth).is_some_and(|it| lists.contains(it)));
            });
            found
        };
        let is_vertex = |id: Id| {
            graphs
                .iter()
                .any(|graph| [graph.from, graph.to].contains(&id))
        };
        let mut indices = Vec::new();
        while let Some((id, _)) = upper_bounds(system).find(|&(id, bound)| {
            let is_bounded =
                names(bound, members) || names(bound, &indices) || is_own_position(id, bound);
            is_bounded
                && generator.roles.of[id] == Role::Value
                && !is_vertex(id)
                && !indices.contains(&id)
        }) {
            indices.push(id);
        }
        Self {
            outermost: outermost.filter(|id| system.depth(*id) > 0 && !is_grid(id)),
            base: indices.iter().all(|id| generator.hulls[*id].low > 0).into(),
            lists,
            counts,
            graphs,
            indices,
        }
    }

    fn positions(&self, view: &View, row: usize) -> Vec<usize> {
        self.outermost
            .map_or(Vec::new(), |id| view.positions_of(id, row))
    }

    fn holds_edges(&self, view: &View, list: Id) -> bool {
        self.graphs
            .iter()
            .any(|graph| view.variables[graph.from].within == Some(list))
    }

    fn length(&self, view: &View, at: &[usize]) -> usize {
        let counts = if self.lists.is_empty() && !self.indices.is_empty() {
            &self.counts[..]
        } else {
            &[]
        };
        let lengths = self
            .lists
            .iter()
            .chain(counts)
            .flat_map(|id| &view.columns[*id][view.range(*id, at)]);
        let vertices = self
            .graphs
            .iter()
            .filter_map(|graph| structures::vertices(view, graph, at));
        let lengths = lengths.copied().chain(vertices.map(|(_, count)| count));
        lengths
            .max()
            .filter(|it| (0..=MOST_POSITIONS).contains(it))
            .unwrap_or(0) as usize
    }
}
