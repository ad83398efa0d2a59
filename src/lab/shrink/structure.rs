//! A parsed input, from which parts can be removed without making it inconsistent.
//!
//! Lists that must stay equally long share an *axis*: the rows of a grid, or two lists under one
//! count. Removing a position from an axis removes it from each of those lists, lowers their count,
//! and renumbers the vertices that refer to the axis.

use crate::lab::random::Range;
use crate::notation::Value;

/// An index into [`Structure::axes`].
pub type Axis = usize;

#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    /// A value that is never shrunk.
    Fixed(Value),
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
pub struct Number {
    pub value: i64,
    /// The value that shrinking moves towards.
    pub simplest: i64,
    pub range: Range,
}

impl Number {
    pub fn fixed(value: i64) -> Self {
        Self::towards(value, value, (value, value))
    }

    pub fn towards(value: i64, simplest: i64, range: Range) -> Self {
        Self {
            value,
            simplest,
            range,
        }
    }

    /// A character that stays in its class: lower case, upper case or digit.
    pub fn letter(letter: char) -> Self {
        let kinds = ['a'..='z', 'A'..='Z', '0'..='9'];
        let kind = kinds.iter().find(|kind| kind.contains(&letter));
        let (low, high) = kind.map_or((letter, letter), |kind| (*kind.start(), *kind.end()));
        Self::towards(letter as i64, low as i64, (low as i64, high as i64))
    }

    pub fn distance(&self) -> u64 {
        self.value.abs_diff(self.simplest)
    }

    /// Moves the value to `distance` from the simplest, on the same side and within its range.
    pub fn set_distance(&mut self, distance: u64) {
        self.value = match self.value < self.simplest {
            true => (self.simplest.saturating_sub_unsigned(distance)).max(self.range.0),
            false => (self.simplest.saturating_add_unsigned(distance)).min(self.range.1),
        };
    }
}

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

/// What shrinking minimizes, compared field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    parts: usize,
    /// The sum of every number's distance from its simplest value.
    distance: u128,
}

impl Structure {
    /// Every accepted change must lower this, so shrinking always ends.
    pub fn complexity(&self) -> Complexity {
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

    /// The axes that can lose a position, outermost first.
    pub fn shrinkable_axes(&self) -> Vec<Axis> {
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

    /// A copy without the chosen positions of `axis`, or the edges that touch them. `None` if an
    /// axis would become too short.
    pub fn without(&self, axis: Axis, is_removed: impl Fn(usize) -> bool) -> Option<Self> {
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

    /// The numbers and letters, in the order of the text.
    pub fn numbers(&self) -> Vec<Number> {
        let mut numbers = Vec::new();
        self.root.visit(&mut |node| {
            if let Node::Number(number) | Node::Letter(number) = node {
                numbers.push(*number);
            }
        });
        numbers
    }

    /// A copy in which each number's distance is `distance(position, current distance)`.
    pub fn with_distances(&self, mut distance: impl FnMut(usize, u64) -> u64) -> Self {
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
        changed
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
