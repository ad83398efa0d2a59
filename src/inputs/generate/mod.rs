//! Makes valid inputs from a description.
//!
//! `draw` makes wishes in the style that the seed asks for, and the `solver` turns them into the
//! nearest values that keep the rules. `roles` tells sizes from values, and `limits` applies the
//! size that was asked for.
//!
//! Snapshots depend on these inputs, so a seed must give the same one in every release. No step
//! uses floating point or the order of a hash table, and `tests` pins the results.

mod bounds;
mod contradiction;
mod draw;
mod errors;
mod limits;
mod removal;
mod roles;
mod solver;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

pub use self::contradiction::contradiction;
use self::draw::Wishes;
use self::draw::style::{Sizes, Style, SubCases};
use self::errors::Obstacle;
pub use self::errors::refuse_contradiction;
pub use self::removal::{Axis, Remover};
use self::roles::{Role, Roles};
pub use self::solver::integers::{to_integer, to_stored, unit};
use self::solver::{INFINITE, Interval, Solver, System};
use super::random::Random;
use crate::model::description::{Columns, Description, Id, Kind, Rule};
use crate::model::{Error, Problem, Result};

/// The solver keeps nearly every rule at the first attempt. For the others, later attempts are
/// smaller, until chance is enough.
const MOST_ATTEMPTS: u64 = 200;
const ATTEMPTS_AT_FULL_SIZE: u64 = 3;
const SMALL_SIZE: u64 = 8;
/// After these, every size up to the small one is tried in turn.
const ATTEMPTS_BEFORE_ANY_SIZE: u64 = 16;
/// After these, the rules are taken to demand more than the size that was asked for.
const ATTEMPTS_WITHIN_SIZE: u64 = 100;
/// For all the attempts at small sizes together, which lower bounds can make costly.
const MOST_EFFORT: u64 = 100_000;

pub struct Generator {
    system: System,
    roles: Roles,
    /// What the rules alone allow each variable.
    hulls: Vec<Interval>,
    largest_size: u64,
    is_for_growth: bool,
}

impl Generator {
    /// For the inputs of `problem` that belong in `group`, within its `[bounds]`. `None` if it has
    /// neither a description nor a signature.
    pub fn of(problem: &Problem, group: Option<&str>) -> Result<Option<Self>> {
        Self::keeping(problem, group, |_, _| true)
    }

    /// The same, without the `[bounds]` that `input` is outside of: they reject no input.
    pub fn around(problem: &Problem, group: Option<&str>, input: &[u8]) -> Result<Option<Self>> {
        Self::keeping(problem, group, |description, bound| {
            let columns = super::read(description, input);
            columns.is_ok_and(|it| super::check(description, [bound], &it).is_ok())
        })
    }

    pub fn exists_for(problem: &Problem) -> bool {
        problem.description.is_some()
            || problem
                .signature
                .as_ref()
                .is_some_and(|it| it.special_input().is_none())
    }

    /// Fails for a signature whose arguments no description can cover.
    pub fn require_ordinary(problem: &Problem) -> Result<()> {
        match problem.signature.as_ref().and_then(|it| it.special_input()) {
            Some(special) => Err(Error::new(
                format!(
                    "nothing makes inputs for {}: the judge cannot make up {special}",
                    problem.name
                ),
                "give --generator FILE, or add tools/generator.*",
            )),
            None => Ok(()),
        }
    }

    fn keeping(
        problem: &Problem,
        group: Option<&str>,
        keeps_bound: impl Fn(&Description, &Rule) -> bool,
    ) -> Result<Option<Self>> {
        Self::require_ordinary(problem)?;
        let of_signature = || Some(Arc::new(super::of_signature(problem.signature.as_ref()?)));
        let Some(description) = problem.description.clone().or_else(of_signature) else {
            return Ok(None);
        };
        let rules = super::rules_for(&description, group.unwrap_or_default());
        let mut rules: Vec<_> = rules.into_iter().cloned().collect();
        let bounds = bounds::rules(&description, &problem.bounds).into_iter();
        rules.extend(bounds.filter(|bound| keeps_bound(&description, bound)));
        Self::new(&description, rules).map(Some)
    }

    pub fn new(description: &Arc<Description>, rules: Vec<Rule>) -> Result<Self> {
        refuse_contradiction(description, &rules)?;
        let system = System::new(description, rules);
        let hulls = Solver::new(&system)
            .map_or_else(|| vec![Interval::ALL; system.ids().len()], |it| it.hulls);
        let mut generator = Self {
            roles: Roles::new(&system, &hulls),
            system,
            hulls,
            largest_size: 0,
            is_for_growth: false,
        };
        generator.largest_size = generator.find_largest_size(limits::USUAL_LENGTH);
        Ok(generator)
    }

    pub fn description(&self) -> &Description {
        &self.system.description
    }

    pub fn rules(&self) -> &[Rule] {
        &self.system.rules
    }

    /// The size from which on inputs are as large as the rules allow. A length without an upper
    /// bound counts as 1000 here, though it follows any size.
    pub fn largest_size(&self) -> u64 {
        self.largest_size
    }

    /// Whether the size limits numbers, since the input has no lengths.
    pub fn sizes_numbers(&self) -> bool {
        self.roles.of.contains(&Role::Magnitude)
    }

    /// A seed for each number, whose style aims at no extreme.
    pub fn ordinary_seed(&self, number: u64) -> u64 {
        // Where the size limits numbers, the plain style gives them all the same value.
        let rows = &Style::ORDINARY_ROWS[usize::from(self.sizes_numbers())..];
        number.wrapping_mul(Style::ROWS) + rows[(number % rows.len() as u64) as usize]
    }

    /// The lowest and the highest value that the rules allow `id`, where they give one.
    pub fn range(&self, id: Id) -> [Option<i64>; 2] {
        let Interval { low, high } = self.hulls[id];
        [low, high].map(|end| {
            (end.abs() < INFINITE).then(|| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
        })
    }

    /// Whether `input` keeps the rules and the bounds.
    pub fn admits(&self, input: &[u8]) -> bool {
        let columns = super::read(self.description(), input);
        columns.is_ok_and(|columns| self.check(&columns).is_ok())
    }

    /// An input as programs read it. No length is above `size`, unless the rules demand that.
    pub fn generate(&self, seed: u64, size: u64) -> Result<Vec<u8>> {
        self.refuse_the_huge()?;
        let (mut random, mut size, mut effort) = (Random::new(seed), size, 0);
        let mut style = if self.is_for_growth {
            Style::PLAIN
        } else {
            Style::of_seed(seed)
        };
        let (small_size, mut attempts) = (size.min(SMALL_SIZE), 0);
        loop {
            let cost = &mut 0;
            let obstacle = match self.attempt(random.split(), style, size, cost) {
                Ok(columns) => return Ok(super::write(self.description(), &columns)),
                Err(obstacle) => obstacle,
            };
            attempts += 1;
            effort += if size <= SMALL_SIZE { *cost } else { 0 };
            let must_be_smaller = attempts >= ATTEMPTS_AT_FULL_SIZE && size > SMALL_SIZE;
            if attempts == MOST_ATTEMPTS
                || effort > MOST_EFFORT
                || must_be_smaller && self.is_for_growth
            {
                return Err(self.gave_up(obstacle));
            }
            style = match attempts {
                1 => Style::PLAIN,
                _ => Style::of_seed(random.below(16) as u64),
            };
            if must_be_smaller {
                size = (size.min(self.largest_size) / 8).max(SMALL_SIZE);
            } else if attempts >= ATTEMPTS_BEFORE_ANY_SIZE && !self.is_for_growth {
                let largest = if attempts < ATTEMPTS_WITHIN_SIZE {
                    small_size
                } else {
                    SMALL_SIZE
                };
                size = attempts % (largest + 1);
            }
        }
    }

    /// The nearest input to `wished` that has its lengths and keeps the rules, if one is found.
    pub fn repair(&self, wished: &Columns) -> Option<Columns> {
        let (system, mut solver) = (&self.system, Solver::new(&self.system)?);
        let is_length = |id: Id| system.kind(id) == Kind::Length;
        let mut is_possible = solver.restrict_to_types();
        for (id, column) in wished.0.iter().enumerate().filter(|(id, _)| is_length(*id)) {
            if let (Some(low), Some(high)) = (column.iter().min(), column.iter().max()) {
                is_possible &= solver.restrict(id, Interval::new(*low, *high));
            }
        }
        is_possible.then_some(())?;
        for id in solver.order(|id| (!is_length(id), !self.roles.of[id].is_size())) {
            let stored = wished.0.get(id).map_or(&[0][..], Vec::as_slice);
            let wishes: Vec<_> = stored
                .iter()
                .map(|it| to_integer(system.kind(id), *it))
                .collect();
            solver.choose(solver.column(id)?, &wishes)?;
            if is_length(id) && solver.columns[id] != wishes {
                return None;
            }
        }
        let mut repaired = solver.finish();
        // A real number keeps the decimals that solving does not know of.
        for (id, (column, wished)) in repaired.0.iter_mut().zip(&wished.0).enumerate() {
            let integer = |stored: i64| to_integer(system.kind(id), stored);
            let unmoved = column
                .iter_mut()
                .zip(wished)
                .filter(|(now, was)| integer(**now) == integer(**was));
            unmoved.for_each(|(now, was)| *now = *was);
        }
        self.check(&repaired).ok().map(|()| repaired)
    }

    fn check(&self, columns: &Columns) -> Result<(), Obstacle> {
        let checked = super::check(self.description(), self.rules(), columns);
        checked.map_err(|violation| Obstacle::Broke(violation.rule))
    }

    fn attempt(
        &self,
        random: Random,
        style: Style,
        size: u64,
        cost: &mut u64,
    ) -> Result<Columns, Obstacle> {
        let size = size.min(i64::MAX as u64) as i64;
        let budgets = self.budgets(size);
        let mut solver = self.solver_within(size).ok_or(Obstacle::Broke(None))?;
        budgets.iter().for_each(|budget| solver.prefer(budget));
        let sizes = self.free_sizes(&solver);
        let has_one_case =
            style.sub_cases == SubCases::One || !self.roles.of.contains(&Role::SubCases);
        if style.sizes == Sizes::Balanced && has_one_case && !self.sizes_numbers() {
            limits::balance(&mut solver, &sizes);
        }
        let mut wishes = Wishes::new(&self.roles, random, style, size, &sizes);
        let priority = |id: Id| match self.roles.of[id] {
            Role::SubCases => 0,
            _ if wishes.focus == Some(id) => 1,
            Role::Size | Role::Magnitude | Role::Row | Role::Word => 2,
            Role::Derived => 3,
            Role::Value => 4,
        };
        for id in solver.order(priority) {
            let chosen = solver.column(id).and_then(|column| {
                let wished = wishes.draw(&solver, &column)?;
                solver.choose(column, &wished)
            });
            *cost = solver.effort();
            chosen.ok_or(Obstacle::NoValueFor(id))?;
        }
        let columns = solver.finish();
        self.check(&columns).map(|()| columns)
    }
}
