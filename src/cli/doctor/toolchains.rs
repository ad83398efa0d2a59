//! What `judge doctor` says of compilers and interpreters.

use crate::compile::{Toolchain, Toolchains};
use crate::model::{Error, Language, Languages, Result, pattern};
use crate::report::style::{CAUTION, GOOD, STRONG, paint};
use crate::report::text::{COLUMNS, hang, one_line, width};

/// Names every language. Of the missing ones, as many get their advice as fit in `room` lines.
pub fn summary(languages: &Languages, toolchains: &Toolchains, room: usize) -> Vec<String> {
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    let stands_in = |row: &Language| {
        (languages.iter()).any(|other| other.otherwise.as_ref() == Some(&row.name))
    };
    for language in (languages.iter()).filter(|row| !row.tools.is_empty() && !stands_in(row)) {
        let name = one_line(&language.name);
        match toolchains.find_row(language, languages) {
            Ok((_, toolchain)) => found.push(format!("{name} ({})", short_name(&toolchain))),
            Err(advice) => missing.push((name, one_line(&advice))),
        }
    }
    let with_advice_for = |count: usize| {
        let (advised, others) = missing.split_at(count);
        let mut lines = vec![paint(STRONG, "Toolchains")];
        lines.extend(list(&label(true), found.iter()));
        for (name, advice) in advised {
            lines.extend(list(&label(false), [format!("{name}: {advice}")].iter()));
        }
        lines.extend(list(&label(false), others.iter().map(|(name, _)| name)));
        if let Some((name, _)) = others.first() {
            lines[0] += &format!(" (`judge doctor {name}` says how to get a missing one)");
        }
        lines
    };
    let mut layouts = (1..=missing.len()).rev().map(with_advice_for);
    let fitting = layouts.find(|lines| screen_lines(lines) <= room);
    fitting.unwrap_or_else(|| with_advice_for(0))
}

pub fn details(
    names: &[String],
    languages: &Languages,
    toolchains: &Toolchains,
) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for name in names {
        let language = languages.named(name).ok_or_else(|| {
            let known: Vec<_> = languages.iter().map(|row| &*row.name).collect();
            let fix = format!("name one of {}", known.join(", "));
            Error::new(format!("there is no language called {name}"), fix)
        })?;
        lines.push(paint(STRONG, &one_line(name)));
        lines.extend(facts(language, languages, toolchains));
    }
    Ok(lines)
}

fn facts(language: &Language, languages: &Languages, toolchains: &Toolchains) -> Vec<String> {
    match toolchains.find_row(language, languages) {
        Ok((_, toolchain)) => {
            let place = toolchain.tool.as_ref();
            let place = place.map_or("needs no tool".into(), |tool| tool.to_string_lossy());
            let facts = toolchain.version.lines().take(1).chain([&*place]);
            hang(&label(true), facts.map(one_line))
        }
        Err(advice) => hang(&label(false), advice.split("; ").map(one_line)),
    }
}

/// Such as `g++ 12.2.0`.
fn short_name(toolchain: &Toolchain) -> String {
    let tool = toolchain.name();
    let number = pattern(r"\d+(?:\.\d+)+").find(&toolchain.version);
    one_line(&number.map_or(tool.clone(), |number| format!("{tool} {}", number.as_str())))
}

fn label(is_found: bool) -> String {
    match is_found {
        true => format!("  {}    ", paint(GOOD, "found")),
        false => format!("  {}  ", paint(CAUTION, "missing")),
    }
}

/// Items between commas, in lines that break only between items.
fn list<'a>(label: &str, items: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if width(label) + width(line) + 2 + width(item) <= COLUMNS => {
                *line += &format!(", {item}");
            }
            _ => lines.push(item.clone()),
        }
    }
    hang(label, lines)
}

/// A long line takes several on the screen.
fn screen_lines(lines: &[String]) -> usize {
    lines.iter().map(|line| width(line).div_ceil(COLUMNS)).sum()
}
