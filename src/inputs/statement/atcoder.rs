//! The parts of a statement that are laid out as AtCoder lays them out.

use regex_lite::Regex;

use super::sections::heading;

/// A browser copies each subscript and exponent of a typeset formula onto a line of its own.
pub fn joined_formulas(statement: &str) -> String {
    let pattern = |text| Regex::new(text).expect("the pattern is valid");
    let statement = statement.replace(" \n⋮", "\n⋮");
    let lowered = pattern(" \n([^\n]+)\n\u{200b}\n ?").replace_all(&statement, "_{$1}");
    let raised = pattern("([0-9A-Za-z]) \n([0-9A-Za-z−-]+)\n ").replace_all(&lowered, "$1^{$2}");
    raised.into_owned()
}

/// The format that follows `in the following format`. A second one describes each test case or
/// query, and goes in the place of `case_1 ... case_T`.
pub fn input_format(statement: &str) -> Option<String> {
    let section = statement
        .lines()
        .skip_while(|line| !matches!(heading(line).as_str(), "input" | "input format"));
    let section = section
        .skip(1)
        .take_while(|line| !heading(line).starts_with("output") && heading(line) != "constraints");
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
    let start = statement.lines().position(is_sample)?;
    statement
        .lines()
        .take(start)
        .find(|line| heading(line) == "input")?;
    let (mut samples, mut lines) = (String::new(), statement.lines().skip(start).peekable());
    while let Some(title) = lines.find(|line| is_sample(line)) {
        samples += &format!("{}\n", title.trim_end_matches("Copy"));
        while lines
            .next_if(|line| ["", "Copy", "```"].contains(&line.trim()))
            .is_some()
        {}
        let is_prose = |line: &str| {
            line.starts_with(char::is_uppercase)
                && line.split(' ').count() > 3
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
