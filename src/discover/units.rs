//! Limits as people write them. Each needs its unit: a bare `2000` could be seconds or
//! milliseconds.

use std::time::Duration;

use crate::model::MIB;

const TIME_UNITS: [(&str, f64); 5] = [
    ("ms", 0.001),
    ("s", 1.0),
    ("m", 60.0),
    ("min", 60.0),
    ("h", 3600.0),
];
const MAX_SECONDS: f64 = 24.0 * 3600.0;
const MAX_BYTES: u64 = MIB * MIB;

pub fn parse_time(text: &str) -> Result<Duration, String> {
    let unit = |word: &str| Some(TIME_UNITS.iter().find(|unit| unit.0 == word)?.1);
    match quantity(text, unit) {
        Some(seconds) if (0.001..=MAX_SECONDS).contains(&seconds) => {
            Ok(Duration::from_micros((seconds * 1e6).round() as u64))
        }
        Some(_) => Err(format!("`{text}` is not between 1ms and 24h")),
        None => Err(format!("`{text}` is not a time like 2s, 1.5s or 500ms")),
    }
}

/// Returns bytes. `MB` is `MiB`, as it is on online judges.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let unit = |word: &str| match word {
        "b" => Some(1.0),
        "k" | "kb" | "kib" => Some(1024.0),
        "m" | "mb" | "mib" => Some(MIB as f64),
        "g" | "gb" | "gib" => Some(1024.0 * MIB as f64),
        _ => None,
    };
    match quantity(text, unit) {
        Some(bytes) if (1.0..=MAX_BYTES as f64).contains(&bytes) => Ok(bytes.round() as u64),
        Some(_) => Err(format!("`{text}` is not between 1B and 1024GiB")),
        None => Err(format!("`{text}` is not a size like 256MiB or 1GiB")),
    }
}

pub fn parse_tolerance(text: &str) -> Result<f64, String> {
    match text.trim().parse() {
        Ok(bound) if (0.0..1.0).contains(&bound) => Ok(bound),
        _ => Err(format!(
            "`{text}` is not a tolerance like 1e-6: it must be at least 0 and below 1"
        )),
    }
}

fn quantity(text: &str, unit: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim();
    let (number, word) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    Some(number.parse::<f64>().ok()? * unit(&word.trim().to_ascii_lowercase())?)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn units_are_read_as_people_write_them() {
        assert_eq!(parse_time("1.5s"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_time(" 2 MIN "), Ok(Duration::from_secs(120)));
        assert_eq!(parse_size("256 MB"), Ok(256 * MIB));
        assert_eq!(parse_size("0.5GiB"), Ok(512 * MIB));
        assert_eq!(parse_tolerance("1e-6"), Ok(1e-6));
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in ["", "2", "0s", "-1s", "1,5s", "1e3s", "25h", "infs", "2MiB"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
        for text in ["256", "0MiB", "2s", "99999999999999999999GiB"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
        for text in ["1", "6", "-1e-6", "nan", "inf"] {
            assert!(parse_tolerance(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::model::seeded(200))]

        #[test]
        fn whole_numbers_are_exact(count in 1..1_000_000u64) {
            prop_assert_eq!(parse_time(&format!("{count}ms")), Ok(Duration::from_millis(count)));
            prop_assert_eq!(parse_size(&format!("{count}MiB")), Ok(count * MIB));
        }
    }
}
