//! The parts of a statement that are laid out as AtCoder lays them out.

use super::sections::heading;
use super::{has_constraints, pattern};

/// A browser starts a new line, after a blank, for each typeset formula and for each subscript and
/// exponent in one. A subscript ends with a line that holds only a zero-width space.
pub fn joined_formulas(statement: &str) -> String {
    let subscript = pattern(" \n([^\n]+)\n\u{200b}?\n ");
    let is_typeset = statement.contains("Standard Input")
        && (statement.contains("\nCopy\n") || subscript.is_match(statement));
    if !is_typeset {
        return statement.to_owned();
    }
    let exponent = pattern(" \n([^\n ]+)\n ");
    let mut text = statement.to_owned();
    // The second pass takes the outer script of `A_{R_i}`.
    for _ in 0..2 {
        let lowered = subscript.replace_all(&text, "_{$1}");
        text = exponent.replace_all(&lowered, "^{$1}").into_owned();
    }
    // The stroke of `≠` is a character of the formula's font.
    pattern("\n\u{e020}?\n=")
        .replace_all(&text, "≠")
        .replace(" \n", " ")
}

/// The lines under `Input`, if they describe the input and are not an example of it.
fn input_section(statement: &str) -> Vec<&str> {
    let lines = statement
        .lines()
        .skip_while(|line| !matches!(heading(line).as_str(), "input" | "input format"));
    let is_end = |line: &str| {
        line.starts_with("##")
            || line.starts_with("@{")
            || ["output", "outputs", "output format", "constraints"]
                .contains(&heading(line).as_str())
    };
    let section: Vec<_> = lines.skip(1).take_while(|line| !is_end(line)).collect();
    let is_description = |line: &&str| {
        line.contains("following format")
            || line.contains("Standard Input")
            || line.starts_with('$') && line.ends_with('$')
    };
    if section.iter().any(is_description) && has_constraints(statement) {
        section
    } else {
        Vec::new()
    }
}

/// The format that follows `in the following format`. A second one describes each test case or
/// query, and goes in the place of `case_1 ... case_T`.
pub fn input_format(statement: &str) -> Option<String> {
    let section = input_section(statement).into_iter();
    let mut blocks = vec![Vec::new()];
    for line in section
        .map(str::trim)
        .filter(|line| !["", "```", "~~~", "Copy"].contains(line))
    {
        let is_word = |word: &&str| {
            word.len() > 1
                && word
                    .trim_end_matches([',', '.', ':'])
                    .chars()
                    .all(char::is_lowercase)
        };
        match line.split(' ').filter(is_word).count() >= 3
            || line.len() > 1 && line.ends_with([':', ','])
        {
            true => blocks.push(Vec::new()),
            false => blocks.last_mut()?.push(line),
        }
    }
    blocks.retain(|block| !block.is_empty());
    let is_placeholder = |line: &str| {
        ["case", "test", "query"]
            .iter()
            .any(|it| line.to_lowercase().contains(it))
    };
    let (outer, inner) = blocks.split_first()?;
    let Some(start) = outer.iter().position(|line| is_placeholder(line)) else {
        return Some(outer.join("\n"));
    };
    let ([inner], Some((_, count))) = (inner, outer.last()?.rsplit_once('_')) else {
        return None;
    };
    let count = count.trim_matches(['{', '}', '$', ' ']);
    Some(format!(
        "{}\n{count} times:\n  {}",
        outer[..start].join("\n"),
        inner.join("\n  ")
    ))
}

/// Just the samples of a whole page, whose `Input` and `Output` describe formats and are no example.
/// The explanation that may follow an output is left out.
pub fn samples(statement: &str) -> Option<String> {
    let is_sample = |line: &str| {
        heading(line.trim_end_matches("Copy")).starts_with("sample ") && line.len() < 30
    };
    input_section(statement).first()?;
    let (mut samples, mut lines) = (String::new(), statement.lines().peekable());
    while let Some(title) = lines.find(|line| is_sample(line)) {
        samples += &format!("{}\n", title.trim_end_matches("Copy"));
        while lines
            .next_if(|line| ["", "Copy", "```"].contains(&line.trim()))
            .is_some()
        {}
        let is_prose = |line: &str| {
            line.starts_with(char::is_uppercase)
                && (line.split(' ').count() > 3 || line.ends_with([' ', '.', ':']))
                && line.contains(char::is_lowercase)
        };
        let mut is_first = true;
        let is_output = heading(title).contains("output");
        while let Some(line) = lines.next_if(|line| {
            !(is_sample(line)
                || *line == "```"
                || is_output && (line.is_empty() || !is_first && is_prose(line)))
        }) {
            samples += &format!("{line}\n");
            is_first = false;
        }
    }
    Some(samples)
}
