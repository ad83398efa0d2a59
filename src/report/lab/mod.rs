//! Views of what `judge stress`, `judge growth` and `judge audit` found.

pub mod audit;
pub mod growth;
pub mod stress;

/// Separates thousands: `1,234,567`.
fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
