//! The rows of the table, each with its goals.

mod accuracy;
mod everyday;
mod growth;
mod large;
mod stress;
mod tiny;

use crate::Result;
use crate::site::Site;
use crate::table::Table;

type Row = fn(&Site, &mut Table) -> Result<()>;

pub const ALL: [(&str, Row); 12] = [
    ("floor", tiny::floor),
    ("tiny", tiny::against_peers),
    ("equal", large::equal),
    ("crlf", large::crlf),
    ("floats", large::floats),
    ("unchanged", everyday::unchanged),
    ("edited", everyday::edited),
    ("cold", everyday::cold),
    ("scale", tiny::scale),
    ("accuracy", accuracy::memory_and_time),
    ("stress", stress::rounds),
    ("growth", growth::classes),
];
