//! Finds values in an input's columns, and evaluates expressions on them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use crate::model::description::{
    Columns, Description, Expr, Id, Kind, Number, Operator, Variable, lists_around,
};

/// An input with an index of where each list's items start.
pub struct View<'a> {
    pub variables: &'a [Variable],
    pub columns: &'a [Vec<i64>],
    /// For each list, the running total of its lengths, from 0.
    starts: Cow<'a, [Vec<usize>]>,
    /// The latest value of each sum, so that `a[i] <= sum(a)` does not take quadratic time.
    sums: RefCell<Vec<KnownSum>>,
}

struct KnownSum {
    sum: Expr,
    positions: Vec<usize>,
    value: Option<Number>,
}

impl<'a> View<'a> {
    pub fn new(description: &'a Description, columns: &'a Columns) -> Self {
        let starts_of = |(variable, column): (&Variable, &Vec<i64>)| {
            let mut starts = vec![0];
            if variable.kind == Kind::Length {
                starts.extend(column.iter().scan(0, |total, &length| {
                    *total += length as usize;
                    Some(*total)
                }));
            }
            starts
        };
        let starts = description.variables.iter().zip(&columns.0).map(starts_of);
        Self::with_starts(&description.variables, &columns.0, starts.collect())
    }

    pub(super) fn with_starts(
        variables: &'a [Variable],
        columns: &'a [Vec<i64>],
        starts: Cow<'a, [Vec<usize>]>,
    ) -> Self {
        Self {
            variables,
            columns,
            starts,
            sums: RefCell::default(),
        }
    }

    /// The value of `expr` at an item. `None` if it names a position that does not exist.
    pub fn eval(&self, expr: &Expr, positions: &[usize]) -> Option<Number> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Variable(id) => self.value(*id, self.index(*id, positions)?),
            Expr::At(id, at) => self.value(*id, self.index(*id, &self.positions(at, positions)?)?),
            Expr::Position(depth) => Some(Number::Integer(*positions.get(*depth)? as i128)),
            Expr::Binary(operator, left, right) => {
                Some(operator.apply(self.eval(left, positions)?, self.eval(right, positions)?))
            }
            Expr::Sum { over, depth, term } => {
                self.sum(expr, *over, term, positions.get(..*depth)?)
            }
        }
    }

    pub fn value(&self, id: Id, index: usize) -> Option<Number> {
        let stored = *self.columns[id].get(index)?;
        Some(Number::of(self.variables[id].kind, stored))
    }

    /// Evaluates the positions of an [`Expr::At`].
    pub fn positions(&self, at: &[Expr], positions: &[usize]) -> Option<Vec<usize>> {
        let position = |expr| match self.eval(expr, positions)? {
            Number::Integer(position) => usize::try_from(position).ok(),
            Number::Real(_) => None,
        };
        at.iter().map(position).collect()
    }

    /// Where in its column the value of `id` at `positions` is.
    pub fn index(&self, id: Id, positions: &[usize]) -> Option<usize> {
        let (range, depth) = self.narrow(id, positions)?;
        (depth <= positions.len()).then_some(range.start)
    }

    /// Where in its column the values of `id` are whose positions begin with `positions`.
    pub fn range(&self, id: Id, positions: &[usize]) -> Range<usize> {
        self.narrow(id, positions).map_or(0..0, |(range, _)| range)
    }

    /// The positions of the value of `id` that is at `index` in its column.
    pub fn positions_of(&self, id: Id, index: usize) -> Vec<usize> {
        let Some(list) = self.variables[id].within else {
            return Vec::new();
        };
        let row = self.starts[list].partition_point(|&start| start <= index) - 1;
        let mut positions = self.positions_of(list, row);
        positions.push(index - self.starts[list][row]);
        positions
    }

    /// Where the items are of those lists that lie at `rows` in the column of `list`.
    pub fn items(&self, list: Id, rows: Range<usize>) -> Range<usize> {
        self.starts[list][rows.start]..self.starts[list][rows.end]
    }

    /// Calls `visit` with the positions of each item of `list` that begin with `outer`, until it
    /// gives something. Without a list, there is one item.
    pub fn find_item<T>(
        &self,
        list: Option<Id>,
        outer: &[usize],
        visit: &mut impl FnMut(&[usize]) -> Option<T>,
    ) -> Option<T> {
        let mut lists = list.map_or(Vec::new(), |list| lists_around(self.variables, list));
        lists.extend(list);
        self.descend(lists.get(outer.len()..)?, &mut outer.to_vec(), visit)
    }

    fn descend<T>(
        &self,
        lists: &[Id],
        positions: &mut Vec<usize>,
        visit: &mut impl FnMut(&[usize]) -> Option<T>,
    ) -> Option<T> {
        let Some((&list, inner)) = lists.split_first() else {
            return visit(positions);
        };
        let length = *self.columns[list].get(self.index(list, positions)?)?;
        (0..length as usize).find_map(|position| {
            positions.push(position);
            let found = self.descend(inner, positions, visit);
            positions.pop();
            found
        })
    }

    /// The range of `id` under `positions`, and the number of lists around it.
    fn narrow(&self, id: Id, positions: &[usize]) -> Option<(Range<usize>, usize)> {
        let Some(list) = self.variables[id].within else {
            return Some((0..1, 0));
        };
        let (rows, depth) = self.narrow(list, positions)?;
        let mut items = *self.starts[list].get(rows.start)?..*self.starts[list].get(rows.end)?;
        if let Some(&position) = positions.get(depth) {
            let index = items.nth(position)?;
            items = index..index + 1;
        }
        Some((items, depth + 1))
    }

    fn sum(&self, sum: &Expr, over: Id, term: &Expr, outer: &[usize]) -> Option<Number> {
        let is_current = |known: &&KnownSum| known.sum == *sum && known.positions == outer;
        if let Some(known) = self.sums.borrow().iter().find(is_current) {
            return known.value;
        }
        let mut total = Number::Integer(0);
        let gap = self.find_item(Some(over), outer, &mut |positions| {
            let Some(value) = self.eval(term, positions) else {
                return Some(());
            };
            total = Operator::Add.apply(total, value);
            None
        });
        let value = gap.is_none().then_some(total);
        let mut sums = self.sums.borrow_mut();
        sums.retain(|known| known.sum != *sum);
        sums.push(KnownSum {
            sum: sum.clone(),
            positions: outer.to_vec(),
            value,
        });
        value
    }
}
