//! Names that the format allows.

use std::collections::HashSet;

/// `name` in the characters `A-Za-z0-9_-`, and without a dash at its start.
pub fn portable(name: &str) -> String {
    let replace = |character: char| match character {
        '/' | '-' => '-',
        _ if character.is_ascii_alphanumeric() => character,
        _ => '_',
    };
    let name: String = name.chars().take(200).map(replace).collect();
    match name.starts_with('-') || name.is_empty() {
        true => format!("_{name}"),
        false => name,
    }
}

/// Portable names that sort as they are given, since the first failing case decides a verdict and
/// the format's order is lexicographic. They are numbered only where that takes numbers.
pub fn in_order<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let names: Vec<_> = names.into_iter().map(portable).collect();
    let distinct: HashSet<_> = names.iter().map(|it| it.to_ascii_lowercase()).collect();
    // Some tools sort the names, and others the files.
    let is_sorted = |suffix| names.iter().map(|it| format!("{it}{suffix}")).is_sorted();
    if distinct.len() == names.len() && is_sorted("") && is_sorted(".in") {
        return names;
    }
    let width = names.len().to_string().len();
    let numbered = names.iter().zip(1..);
    numbered
        .map(|(name, number)| format!("{number:0width$}-{name}"))
        .collect()
}
