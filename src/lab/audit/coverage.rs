//! `bound-not-reached` and `no-large-case`: what valid inputs can be, and no case is.

use super::supply::{Draw, Supply};
use super::{Context, Finding, Kind};
use crate::check::CaseData;
use crate::inputs::{self, Bound, View};
use crate::model::description::{self, Description};
use crate::model::{Data, Result};

/// For each round of looking for inputs that fill the gaps: how many it makes, and their size. A
/// round is made only while some bound has no such input.
const ROUNDS: [(u64, u64); 6] = [
    (8, u64::MAX),
    (16, 0),
    (32, 4),
    (32, 20),
    (16, u64::MAX),
    (64, 2),
];

/// The cases are small if a valid input can be this many times as large as any of them.
const SIZE_FACTOR: usize = 10;

pub struct Coverage<'a> {
    /// Only those that some valid input was found to fill.
    pub gaps: Vec<Gap<'a>>,
    /// Inputs, each with the indices of the gaps that it fills.
    pub candidates: Vec<(Draw, Vec<usize>)>,
    /// The bounds that neither a case nor a new input reaches. The rules may not allow them together.
    out_of_reach: Vec<String>,
    meter: Meter<'a>,
}

pub enum Gap<'a> {
    Bound {
        index: usize,
        text: String,
        rule: &'a str,
    },
    Size {
        largest_case: usize,
        largest_input: usize,
        unit: &'static str,
    },
}

/// Measures inputs against the description, if there is one.
struct Meter<'a> {
    description: Option<&'a Description>,
    bounds: Vec<Bound<'a>>,
}

#[derive(Clone)]
struct Reading {
    /// In values, or in bytes without a description.
    size: usize,
    /// By bound.
    reaches: Vec<bool>,
}

impl<'a> Coverage<'a> {
    pub fn measure(context: &Context<'a>, supply: &Supply, cases: &[CaseData]) -> Result<Self> {
        context.status("measuring the cases of", &context.problem.name);
        let description = context.problem.description.as_deref();
        let meter = Meter {
            description,
            bounds: description.map(inputs::bounds).unwrap_or_default(),
        };
        let stored = context
            .engine
            .map(cases, |_, case| Ok(meter.read(&case.bytes(case.input)?)))?;
        let is_reached =
            |readings: &[Reading], bound: usize| readings.iter().any(|it| it.reaches[bound]);
        let missed: Vec<_> = (0..meter.bounds.len())
            .filter(|&bound| !is_reached(&stored, bound))
            .collect();

        let (mut draws, mut readings) = (Vec::new(), Vec::new());
        let mut seeds = (0..).map(|number| context.options.seed.wrapping_add(number));
        for (count, size) in ROUNDS {
            let size = size
                .min(supply.largest_size())
                .max(description.is_none().into());
            let round: Vec<_> = seeds
                .by_ref()
                .take(count as usize)
                .map(|seed| Draw { seed, size })
                .collect();
            let made = context.engine.map(&round, |worker, &draw| {
                let input = supply.make(worker, draw)?;
                let data = Data::bytes(&input);
                let complaint = context
                    .searching
                    .validate(worker, context.searching.new_case(&data))?;
                Ok(complaint.is_none().then(|| (draw, meter.read(&input))))
            })?;
            for (draw, reading) in made.into_iter().flatten() {
                draws.push(draw);
                readings.push(reading);
            }
            if missed.iter().all(|&bound| is_reached(&readings, bound)) {
                break;
            }
        }

        let (reachable, out_of_reach): (Vec<_>, Vec<_>) = missed
            .into_iter()
            .partition(|&it| is_reached(&readings, it));
        let gap = |index: usize| {
            let bound = &meter.bounds[index];
            Gap::Bound {
                index,
                text: bound.text.clone(),
                rule: &bound.rule.line.text,
            }
        };
        let mut gaps: Vec<_> = reachable.into_iter().map(gap).collect();
        let [largest_case, largest_input] =
            [&stored, &readings].map(|all| all.iter().map(|it| it.size).max().unwrap_or(0));
        if largest_case.max(SIZE_FACTOR / 2) * SIZE_FACTOR < largest_input {
            let unit = if description.is_some() {
                "values"
            } else {
                "bytes"
            };
            gaps.push(Gap::Size {
                largest_case,
                largest_input,
                unit,
            });
        }
        let candidates = draws
            .into_iter()
            .zip(&readings)
            .map(|(draw, it)| (draw, filled(&gaps, it)));
        Ok(Self {
            candidates: candidates.collect(),
            out_of_reach: out_of_reach
                .iter()
                .map(|&it| format!("`{}`", meter.bounds[it].text))
                .collect(),
            gaps,
            meter,
        })
    }

    /// The indices of the gaps that an input fills.
    pub fn filled_by(&self, input: &[u8]) -> Vec<usize> {
        filled(&self.gaps, &self.meter.read(input))
    }

    pub fn note(&self) -> Option<String> {
        let bounds = self.out_of_reach.join(", ");
        (!bounds.is_empty())
            .then(|| format!("no case has {bounds}, and no valid input was found that has"))
    }
}

fn filled(gaps: &[Gap], reading: &Reading) -> Vec<usize> {
    let is_filled = |gap: &Gap| match *gap {
        Gap::Bound { index, .. } => reading.reaches[index],
        Gap::Size { largest_input, .. } => 2 * reading.size >= largest_input,
    };
    (0..gaps.len())
        .filter(|&index| is_filled(&gaps[index]))
        .collect()
}

impl Gap<'_> {
    pub fn finding(&self) -> Finding {
        match self {
            Self::Bound { text, rule, .. } => Finding::new(
                Kind::BoundNotReached,
                format!("no case has {text}, which `{}` allows", rule.trim()),
                "add such a case",
            ),
            Self::Size {
                largest_case,
                largest_input,
                unit,
            } => Finding::new(
                Kind::NoLargeCase,
                format!(
                    "a valid input can have {largest_input} {unit}, and no case has over {largest_case}"
                ),
                "add a case of the largest size, or a slow solution will pass",
            ),
        }
    }
}

impl Meter<'_> {
    fn read(&self, input: &[u8]) -> Reading {
        let parsed = self
            .description
            .and_then(|it| Some((it, inputs::read(it, input).ok()?)));
        let Some((description, columns)) = parsed else {
            return Reading {
                size: input.len(),
                reaches: vec![false; self.bounds.len()],
            };
        };
        let view = View::new(description, &columns);
        Reading {
            size: (description.variables.iter().zip(&columns.0))
                .filter(|(variable, _)| variable.kind != description::Kind::Length)
                .map(|(_, column)| column.len())
                .sum(),
            reaches: self
                .bounds
                .iter()
                .map(|bound| bound.is_reached(&view))
                .collect(),
        }
    }
}
