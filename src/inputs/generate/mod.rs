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
pub use self::removal::{Axis, Remover};
use self::roles::{Role, Roles};
pub use self::solver::integers::{to_integer, to_stored, unit};
use self::solver::{INFINITE, Interval, MOST_VALUES, Solver, System};
use super::random::Random;
use crate::model::description::{Columns, Description, Id, Kind, Line, Rule};
use crate::model::{Error, Problem, Result};

/// The solver keeps nearly every rule at the first attempt. For the others, later attempts are
/// smaller, until chance is enough.
const MOST_ATTEMPTS: u64 = 200;
const ATTEMPTS_AT_FULL_SIZE: u64 = 3;
const SMALL_SIZE: u64 = 8;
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

/// Why an attempt gave no input.
enum Obstacle {
    NoValueFor(Id),
    Broke(Option<Arc<Line>>),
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
        for attempt in 1.. {
            let cost = &mut 0;
            let obstacle = match self.attempt(random.split(), style, size, cost) {
                Ok(columns) => return Ok(super::write(self.description(), &columns)),
                Err(obstacle) => obstacle,
            };
            effort += if size <= SMALL_SIZE { *cost } else { 0 };
            let is_size_fixed = self.is_for_growth && attempt == ATTEMPTS_AT_FULL_SIZE;
            if attempt == MOST_ATTEMPTS
                || effort > MOST_EFFORT
                || is_size_fixed && size > SMALL_SIZE
            {
                return Err(self.gave_up(obstacle));
            }
            style = Style::of_seed(if attempt == 1 {
                1
            } else {
                random.below(16) as u64
            });
            if attempt >= ATTEMPTS_AT_FULL_SIZE && size > SMALL_SIZE {
                size = (size.min(self.largest_size) / 8).max(SMALL_SIZE);
            }
        }
        unreachable!("the attempts are counted")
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

    fn refuse_the_huge(&self) -> Result<()> {
        let least_count = |id: Id| {
            let lengths = self.system.lists[id]
                .iter()
                .map(|list| self.hulls[*list].low.max(0));
            lengths.fold(1, i128::saturating_mul)
        };
        match self
            .system
            .ids()
            .find(|id| least_count(*id) > MOST_VALUES as i128)
        {
            Some(id) => Err(Error::new(
                format!(
                    "the rules ask for too many items: over {MOST_VALUES} of {}",
                    self.system.variables[id].name
                ),
                "lower the bounds, or write a generator",
            )),
            None => Ok(()),
        }
    }

    fn gave_up(&self, obstacle: Obstacle) -> Error {
        let constraints = self.system.constraints.iter();
        let lines: Vec<_> = match obstacle {
            Obstacle::Broke(Some(line)) => vec![line],
            Obstacle::Broke(None) => constraints.filter_map(|it| it.line.clone()).collect(),
            Obstacle::NoValueFor(id) => {
                let naming = constraints.filter(|constraint| constraint.variables().contains(&id));
                naming.filter_map(|it| it.line.clone()).collect()
            }
        };
        let fix = "if they do not contradict each other, write a generator, or start one of them with `?`";
        fault(
            "no input was found that keeps all of these rules",
            &distinct_lines(lines),
            fix,
        )
    }
}

fn distinct_lines(lines: impl IntoIterator<Item = Arc<Line>>) -> Vec<Arc<Line>> {
    let mut distinct = Vec::new();
    for line in lines {
        if !distinct.contains(&line) {
            distinct.push(line);
        }
    }
    distinct
}

/// Fails, and names the lines, if `rules` are found to contradict each other.
pub fn refuse_contradiction(description: &Description, rules: &[Rule]) -> Result<()> {
    contradiction(description, rules).map_or(Ok(()), |lines| {
        Err(fault(
            "no input keeps all of these rules",
            &lines,
            "correct one of them",
        ))
    })
}

fn fault(cause: &str, lines: &[Arc<Line>], fix: &str) -> Error {
    let quoted: String = lines
        .iter()
        .map(|line| format!("\n  {}", line.text))
        .collect();
    let error = Error::new(format!("{cause}:{quoted}"), fix);
    match lines
        .iter()
        .find_map(|line| Some((line.path.as_ref()?, line.number)))
    {
        Some((path, number)) => error.in_file(path).on_line(number, 1),
        None => error,
    }
}
