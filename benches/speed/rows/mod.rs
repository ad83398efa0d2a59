//! The rows of the table.

mod accuracy;
mod audit;
mod everyday;
mod growth;
mod large;
mod methods;
mod stress;
mod tiny;
mod validation;

use crate::Result;
use crate::context::Context;
use crate::table::Table;
use crate::timing::{Subject, time_in_turns};

type Row = fn(&Context, &mut Table) -> Result<()>;

pub const ALL: [(&str, Row); 20] = [
    ("floor", tiny::floor),
    ("tiny", tiny::two_jobs),
    ("python-tiny", tiny::python),
    ("python-method", methods::python),
    ("java-method", methods::java),
    ("equal", large::equal),
    ("crlf", large::crlf),
    ("floats", large::floats),
    ("unchanged", everyday::unchanged),
    ("edited", everyday::edited),
    ("cold", everyday::cold),
    ("scale", tiny::scale),
    ("accuracy", accuracy::memory_and_time),
    ("stress", stress::cpp),
    ("python-stress", stress::python),
    ("java-stress", stress::java),
    ("validate", validation::million_numbers),
    ("audit", audit::cpp),
    ("python-audit", audit::python),
    ("growth", growth::classes),
];

/// Times the judge and `others` in turns, and adds their lines to the table.
fn compare<'a>(
    context: &Context,
    table: &mut Table,
    workload: &str,
    mut judge: Subject<'a>,
    others: impl IntoIterator<Item = Subject<'a>>,
) -> Result<()> {
    let mut others = Vec::from_iter(others);
    time_in_turns(&mut judge, &mut others, context.budget)?;
    table.times(workload, &judge, &others);
    Ok(())
}
