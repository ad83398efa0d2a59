//! JSON that is safe to print: it holds no raw control character but its own line breaks.

use std::fmt::Write as _;
use std::io::{self, Write};

use serde::Serialize;

use super::text::is_control;

pub fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    out.write_all((escaped(&serde_json::to_string(value)?, is_control) + "\n").as_bytes())
}

/// Escapes the unwanted characters as `\uXXXX`. They must be ones that can occur only inside JSON
/// strings.
pub fn escaped(json: &str, is_unwanted: impl Fn(char) -> bool) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        if is_unwanted(character) {
            let _ = write!(safe, "\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::super::{ReportFormat, fixtures};
    use crate::model::Report;

    #[test]
    fn a_report_reads_back_whole() {
        for report in [
            fixtures::failures(),
            fixtures::scored(),
            fixtures::hostile(),
        ] {
            let json = fixtures::render(ReportFormat::Json, &report);
            assert_eq!(serde_json::from_str::<Report>(&json).unwrap(), report);
        }
    }
}
