//! A described input, as the passes see it. Every change is repaired, so every candidate is valid.

use super::number::Number;
use super::{Codec, Complexity, Shrinkable};
use crate::inputs::{self, Axis, Generator, Remover, to_integer, to_stored, unit};
use crate::model::description::{Columns, Format, Id, Kind};

pub struct Described<'a> {
    generator: &'a Generator,
    remover: Remover<'a>,
    /// If every number of the first input is positive, an unstated rule may require it.
    all_positive: bool,
    /// Whether letters may be changed even where no rule gives their alphabet.
    may_change_letters: bool,
}

impl<'a> Described<'a> {
    /// Lists that are equally long may have to be, by an unstated rule. So one codec keeps them
    /// so, and if `is_checked`, a second does not.
    pub fn codecs(generator: &'a Generator, input: &[u8], is_checked: bool) -> Vec<Self> {
        let description = generator.description();
        let Ok(columns) = inputs::read(description, input) else {
            return Vec::new();
        };
        let mut numbers = description.variables.iter().zip(&columns.0);
        let all_positive = numbers.all(|(variable, column)| {
            !matches!(variable.kind, Kind::Int | Kind::Long | Kind::Real)
                || column.iter().all(|it| *it > 0)
        });
        let codec = |ties_equal_lengths| Self {
            generator,
            remover: Remover::new(generator, &columns, ties_equal_lengths),
            all_positive,
            may_change_letters: is_checked,
        };
        match (&description.format, is_checked) {
            // No rule makes two methods be called equally often.
            (Format::Arguments(class, _), _) if class.methods().is_some() => vec![codec(false)],
            (_, true) => vec![codec(true), codec(false)],
            (_, false) => vec![codec(true)],
        }
    }

    /// The variables whose values are lowered, rather than set by removing items.
    fn lowered(&self) -> impl Iterator<Item = (Id, Kind)> {
        let kinds = self
            .generator
            .description()
            .variables
            .iter()
            .map(|it| it.kind)
            .enumerate();
        kinds.filter(|(id, kind)| {
            !matches!(kind, Kind::Length | Kind::Children) && !self.remover.is_count(*id)
        })
    }

    fn number(&self, id: Id, kind: Kind, stored: i64) -> Number {
        let value = to_integer(kind, stored);
        let (low, high) = match (self.generator.range(id), kind) {
            ([None, _], Kind::Char) => {
                let letter = char::from_u32(value as u32).filter(|_| self.may_change_letters);
                return letter.map_or(Number::fixed(value), Number::letter);
            }
            ([None, high], Kind::Int | Kind::Long | Kind::Real) if self.all_positive => {
                (unit(kind), high)
            }
            ([low, high], _) => (low.unwrap_or(i64::MIN), high),
        };
        let (low, high) = (low.min(value), high.unwrap_or(i64::MAX).max(value));
        Number::towards(value, 0.clamp(low, high), (low, high))
    }
}

#[derive(Clone)]
pub struct Input<'a> {
    codec: &'a Described<'a>,
    columns: Columns,
}

impl PartialEq for Input<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns
    }
}

impl<'a> Codec for &'a Described<'a> {
    type Input = Input<'a>;

    fn read(&self, input: &[u8]) -> Option<Input<'a>> {
        let columns = inputs::read(self.generator.description(), input).ok()?;
        Some(Input {
            codec: self,
            columns,
        })
    }

    fn write(&self, input: &Input) -> Option<Vec<u8>> {
        Some(inputs::write(self.generator.description(), &input.columns))
    }
}

impl Shrinkable for Input<'_> {
    type Axis = Axis;

    fn complexity(&self) -> Complexity {
        Complexity {
            parts: self.columns.0.iter().map(Vec::len).sum(),
            distance: self
                .numbers()
                .iter()
                .map(|it| u128::from(it.distance()))
                .sum(),
        }
    }

    fn axes(&self) -> Vec<Axis> {
        self.codec.remover.axes(&self.columns)
    }

    fn length(&self, axis: Axis) -> usize {
        self.codec.remover.length(&self.columns, axis)
    }

    fn without(&self, axis: Axis, is_removed: impl Fn(usize) -> bool) -> Option<Self> {
        let Described {
            generator, remover, ..
        } = self.codec;
        let columns = remover.without(&self.columns, axis, is_removed)?;
        // A list that no rule allows to be empty does not become so.
        let has_empty = |columns: &Columns, id: Id| columns.0[id].contains(&0);
        let mut lists = generator.description().variables.iter().enumerate();
        let is_emptied = lists.any(|(id, variable)| {
            variable.kind == Kind::Length
                && generator.range(id)[0].is_none()
                && has_empty(&columns, id)
                && !has_empty(&self.columns, id)
        });
        (!is_emptied).then_some(Self { columns, ..*self })
    }

    fn numbers(&self) -> Vec<Number> {
        let numbers = |(id, kind): (Id, Kind)| {
            self.columns.0[id]
                .iter()
                .map(move |it| self.codec.number(id, kind, *it))
        };
        self.codec.lowered().flat_map(numbers).collect()
    }

    fn with_distances(&self, mut distance: impl FnMut(usize, u64) -> u64) -> Option<Self> {
        let (mut columns, mut positions) = (self.columns.clone(), 0..);
        for (id, kind) in self.codec.lowered() {
            for (stored, position) in columns.0[id].iter_mut().zip(&mut positions) {
                let mut number = self.codec.number(id, kind, *stored);
                let wanted = distance(position, number.distance());
                if wanted != number.distance() {
                    number.set_distance(wanted);
                    *stored = to_stored(kind, number.value);
                }
            }
        }
        let columns = self.codec.generator.repair(&columns)?;
        Some(Self { columns, ..*self })
    }
}
