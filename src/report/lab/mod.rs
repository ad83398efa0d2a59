//! Views of what `judge stress` and `judge growth` found.

pub mod growth;
pub mod stress;

/// `1,234,567`.
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
