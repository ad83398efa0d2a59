//! A parsed input, from which parts can be removed without making it inconsistent.
//!
//! Lists that must stay equally long share an *axis*: the rows of a grid, or two lists under one
//! count. Removing a position from an axis removes it from each of those lists, lowers their count,
//! and renumbers the vertices that refer to the axis.

use crate::lab::shrink::number::Number;
use crate::lab::shrink::{Complexity, Shrinkable};

/// An index into [`Structure::axes`].
pub type Axis = usize;

#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    /// A word that is never shrunk.
    Fixed(String),
    Number(Number),
    Letter(Number),
    /// The length of an axis.
    Count(Axis),
    /// A position on an axis, written as `index + base`.
    Vertex {
        axis: Axis,
        index: usize,
        base: usize,
    },
    /// An item for each position on an axis. A shorter list lacks the first positions, as a tree's
    /// list of parents does.
    List(Axis, Separator, Vec<Node>),
    /// A fixed sequence of nodes.
    Group(Separator, Vec<Node>),
}

/// The text written between items.
pub type Separator = &'static str;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AxisLength {
    pub length: usize,
    pub min_length: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Structure {
    pub root: Node,
    pub axes: Vec<AxisLength>,
}

impl Shrinkable for Structure {
    type Axis = Axis;

    fn complexity(&self) -> Complexity {
        let (mut parts, mut distance) = (0, 0);
        self.root.visit(&mut |node| match node {
            Node::Number(number) | Node::Letter(number) => {
                parts += 1;
                distance += u128::from(number.distance());
            }
            Node::Count(axis) => parts += self.axes[*axis].length,
            _ => parts += 1,
        });
        Complexity { parts, distance }
    }

    fn axes(&self) -> Vec<Axis> {
        let (mut seen, mut axes) = (vec![false; self.axes.len()], Vec::new());
        self.root.visit(&mut |node| {
            if let Node::List(axis, ..) | Node::Count(axis) = node
                && !std::mem::replace(&mut seen[*axis], true)
            {
                axes.push(*axis);
            }
        });
        axes.retain(|&axis| self.axes[axis].length > self.axes[axis].min_length);
        axes
    }

    fn length(&self, axis: Axis) -> usize {
        self.axes[axis].length
    }

    /// The edges that touch the removed positions go too.
    fn without(&self, axis: Axis, is_removed: impl Fn(usize) -> bool) -> Option<Self> {
        let removed: Vec<_> = (0..self.axes[axis].length).map(is_removed).collect();
        let touches = |row: &Node| {
            row.children().iter().any(
                |child| matches!(child, Node::Vertex { axis: to, index, .. } if *to == axis && removed[*index]),
            )
        };
        let mut edge_removals = Vec::new();
        self.root.visit(&mut |node| {
            if let Node::List(edges, _, rows) = node
                && rows.iter().any(touches)
            {
                edge_removals.push((*edges, rows.iter().map(touches).collect::<Vec<_>>()));
            }
        });
        let mut smaller = self.clone();
        for (axis, removed) in edge_removals.iter().chain([&(axis, removed.clone())]) {
            smaller.remove_positions(*axis, removed)?;
        }
        Some(smaller)
    }

    fn numbers(&self) -> Vec<Number> {
        let mut numbers = Vec::new();
        self.root.visit(&mut |node| {
            if let Node::Number(number) | Node::Letter(number) = node {
                numbers.push(*number);
            }
        });
        numbers
    }

    fn with_distances(&self, mut distance: impl FnMut(usize, u64) -> u64) -> Option<Self> {
        let (mut changed, mut position) = (self.clone(), 0);
        changed.root.visit_mut(&mut |node| {
            if let Node::Number(number) | Node::Letter(number) = node {
                let wanted = distance(position, number.distance());
                if wanted != number.distance() {
                    number.set_distance(wanted);
                }
                position += 1;
            }
        });
        Some(changed)
    }
}

impl Structure {
    fn remove_positions(&mut self, axis: Axis, removed: &[bool]) -> Option<()> {
        let extent = &mut self.axes[axis];
        if removed.len() != extent.length {
            return None;
        }
        extent.length = 0;
        let mut renumbered = Vec::new();
        for &is_removed in removed {
            renumbered.push(extent.length);
            extent.length += usize::from(!is_removed);
        }
        if extent.length < extent.min_length {
            return None;
        }
        self.root.visit_mut(&mut |node| match node {
            Node::List(own, _, items) if *own == axis => {
                let mut removed = removed[removed.len().saturating_sub(items.len())..].iter();
                items.retain(|_| removed.next() != Some(&true));
            }
            Node::Vertex {
                axis: own, index, ..
            } if *own == axis => *index = renumbered[*index],
            _ => {}
        });
        Some(())
    }
}

impl Node {
    pub fn children(&self) -> &[Self] {
        match self {
            Self::List(_, _, items) | Self::Group(_, items) => items,
            _ => &[],
        }
    }

    fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        visitor(self);
        self.children().iter().for_each(|item| item.visit(visitor));
    }

    fn visit_mut(&mut self, visitor: &mut impl FnMut(&mut Self)) {
        visitor(self);
        if let Self::List(_, _, items) | Self::Group(_, items) = self {
            items.iter_mut().for_each(|item| item.visit_mut(visitor));
        }
    }
}
