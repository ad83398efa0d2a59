//! Views of what `judge stress` and `judge growth` found.

pub mod growth;
pub mod stress;

/// Separates thousands: `1,234,567`.
fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
