//! An input with its structure made plain, so that parts can be taken out consistently.
//!
//! Lists that must stay equally long share an *axis*: the rows of a grid, or two lists under one
//! count. Taking a position off an axis takes it out of each of its lists, lowers its count, and
//! renumbers the vertices that point into it.

use crate::lab::random::Range;
use crate::notation::Value;

pub type Axis = usize;

#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    /// Left as it is.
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
    /// One that is shorter than its axis lacks the first positions, as a list of parents does.
    List(Axis, Joint, Vec<Node>),
    Group(Joint, Vec<Node>),
}

/// What stands between items in a text.
pub type Joint = &'static str;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number {
    pub value: i64,
    /// Where shrinking takes it.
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

    /// A letter or a digit stays one of its kind.
    pub fn letter(letter: char) -> Self {
        let kinds = ['a'..='z', 'A'..='Z', '0'..='9'];
        let kind = kinds.iter().find(|kind| kind.contains(&letter));
        let (low, high) = kind.map_or((letter, letter), |kind| (*kind.start(), *kind.end()));
        Self::towards(letter as i64, low as i64, (low as i64, high as i64))
    }

    pub fn distance(&self) -> u64 {
        self.value.abs_diff(self.simplest)
    }

    /// Keeps it on its side of the simplest value, and within its range.
    pub fn set_distance(&mut self, distance: u64) {
        self.value = match self.value < self.simplest {
            true => (self.simplest.saturating_sub_unsigned(distance)).max(self.range.0),
            false => (self.simplest.saturating_add_unsigned(distance)).min(self.range.1),
        };
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Extent {
    pub length: usize,
    pub least: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sketch {
    pub root: Node,
    pub axes: Vec<Extent>,
}

impl Sketch {
    /// Its parts, then how far its numbers are from the simplest. Every step must lower this.
    pub fn weight(&self) -> (usize, u128) {
        let (mut parts, mut distance) = (0, 0);
        self.root.visit(&mut |node| match node {
            Node::Number(number) | Node::Letter(number) => {
                parts += 1;
                distance += u128::from(number.distance());
            }
            Node::Count(axis) => parts += self.axes[*axis].length,
            _ => parts += 1,
        });
        (parts, distance)
    }

    /// The axes that can lose a position, outermost first.
    pub fn loose_axes(&self) -> Vec<Axis> {
        let (mut seen, mut axes) = (vec![false; self.axes.len()], Vec::new());
        self.root.visit(&mut |node| {
            if let Node::List(axis, ..) | Node::Count(axis) = node
                && !std::mem::replace(&mut seen[*axis], true)
            {
                axes.push(*axis);
            }
        });
        axes.retain(|&axis| self.axes[axis].length > self.axes[axis].least);
        axes
    }

    /// Without those positions of `axis`, and the edges that touch them.
    pub fn without(&self, axis: Axis, is_gone: impl Fn(usize) -> bool) -> Option<Self> {
        let gone: Vec<_> = (0..self.axes[axis].length).map(is_gone).collect();
        let touches = |row: &Node| {
            row.children().iter().any(
                |it| matches!(it, Node::Vertex { axis: to, index, .. } if *to == axis && gone[*index]),
            )
        };
        let mut cuts = Vec::new();
        self.root.visit(&mut |node| {
            if let Node::List(edges, _, rows) = node
                && rows.iter().any(touches)
            {
                cuts.push((*edges, rows.iter().map(touches).collect::<Vec<_>>()));
            }
        });
        let mut smaller = self.clone();
        for (axis, gone) in cuts.iter().chain([&(axis, gone.clone())]) {
            smaller.cut(*axis, gone)?;
        }
        Some(smaller)
    }

    fn cut(&mut self, axis: Axis, gone: &[bool]) -> Option<()> {
        let extent = &mut self.axes[axis];
        if gone.len() != extent.length {
            return None;
        }
        extent.length = 0;
        let mut renumbered = Vec::new();
        for &is_gone in gone {
            renumbered.push(extent.length);
            extent.length += usize::from(!is_gone);
        }
        if extent.length < extent.least {
            return None;
        }
        self.root.change(&mut |node| match node {
            Node::List(own, _, items) if *own == axis => {
                let mut gone = gone[gone.len().saturating_sub(items.len())..].iter();
                items.retain(|_| gone.next() != Some(&true));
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

    /// Gives each number the distance that `distance` makes of its place and its present one.
    pub fn with_distances(&self, mut distance: impl FnMut(usize, u64) -> u64) -> Self {
        let (mut changed, mut place) = (self.clone(), 0);
        changed.root.change(&mut |node| {
            if let Node::Number(number) | Node::Letter(number) = node {
                let wanted = distance(place, number.distance());
                if wanted != number.distance() {
                    number.set_distance(wanted);
                }
                place += 1;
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

    fn visit(&self, look: &mut impl FnMut(&Self)) {
        look(self);
        self.children().iter().for_each(|item| item.visit(look));
    }

    fn change(&mut self, edit: &mut impl FnMut(&mut Self)) {
        edit(self);
        if let Self::List(_, _, items) | Self::Group(_, items) = self {
            items.iter_mut().for_each(|item| item.change(edit));
        }
    }
}
