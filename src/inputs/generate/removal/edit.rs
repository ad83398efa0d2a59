//! Removes items from lists, and renumbers the values that refer to them.

use crate::inputs::View;
use crate::model::description::{Columns, Id, Kind, Variable};

/// An input whose values are being changed in place, and whose items are being marked for removal.
pub struct Edit<'a> {
    /// The input as it was.
    pub view: &'a View<'a>,
    pub columns: Vec<Vec<i64>>,
    /// For each list, which of its items stay.
    pub kept: Vec<Vec<bool>>,
}

impl Edit<'_> {
    /// A list that is one or two shorter than the axis lacks its first positions, as a list of
    /// parents does. A much shorter one loses a proportional part.
    pub fn remove_positions(&mut self, list: Id, row: usize, removed: &[bool]) {
        let items = self.view.items(list, row..row + 1);
        let (length, lacking) = (items.len(), removed.len().saturating_sub(items.len()));
        let place = |position: usize| {
            if lacking <= 2 {
                position + lacking
            } else {
                position * removed.len() / length
            }
        };
        let kept: Vec<_> = (0..length)
            .map(|position| removed.get(place(position)) != Some(&true))
            .collect();
        let is_shape = |it: &Variable| it.kind == Kind::Children && it.within == Some(list);
        match self.view.variables.iter().position(is_shape) {
            Some(children) => self.remove_nodes(list, children, items, &kept),
            None => self.kept[list][items].copy_from_slice(&kept),
        }
    }

    /// A removed position becomes the next one that stays.
    pub fn renumber(&mut self, id: Id, at: &[usize], base: i64, removed: &[bool]) {
        let before = kept_before(removed);
        for value in &mut self.columns[id][self.view.range(id, at)] {
            if let Ok(position) = usize::try_from(value.saturating_sub(base)) {
                let last = position.min(removed.len());
                *value -= (last - before[last]) as i64;
            }
        }
    }

    /// Numbers the values that stay from `base` on, in their order.
    pub fn compress(&mut self, id: Id, at: &[usize], base: i64) {
        let Some(list) = self.view.variables[id].within else {
            return;
        };
        let mut staying: Vec<_> = self
            .view
            .range(id, at)
            .filter(|index| self.kept[list][*index])
            .collect();
        staying.sort_by_key(|index| self.columns[id][*index]);
        for (index, value) in staying.into_iter().zip(base..) {
            self.columns[id][index] = value;
        }
    }

    pub fn finish(mut self) -> Columns {
        // A list comes before the variables within it, so its own removal is known by then.
        for (id, variable) in self.view.variables.iter().enumerate() {
            let stays = variable
                .within
                .map_or(vec![true], |list| self.kept[list].clone());
            for (row, stays) in stays
                .iter()
                .enumerate()
                .filter(|_| variable.kind == Kind::Length)
            {
                let items = &mut self.kept[id][self.view.items(id, row..row + 1)];
                items.iter_mut().for_each(|item| *item &= stays);
                self.columns[id][row] = items.iter().filter(|it| **it).count() as i64;
            }
            let mut stays = stays.into_iter();
            self.columns[id].retain(|_| stays.next() == Some(true));
        }
        Columns(self.columns)
    }
}

/// For each position, and for the end, how many earlier ones stay.
pub fn kept_before(removed: &[bool]) -> Vec<usize> {
    let mut counts = vec![0];
    for is_removed in removed {
        counts.push(counts[counts.len() - 1] + usize::from(!is_removed));
    }
    counts
}
