//! Inlines the headers of a C or C++ program.
//!
//! No condition is evaluated, since the site's macros are not known. A header that may be included
//! only once is left out where it surely has been, and is repeated under its guard where it only
//! may have been.

use std::collections::HashMap;
use std::path::Path;

use crate::languages::bundle::Sources;
use crate::store::paths::parent;

const MAX_DEPTH: usize = 200;
const MAX_SIZE: usize = 16 << 20;

pub fn bundle(sources: &Sources) -> Result<Vec<Vec<u8>>, String> {
    let mut inliner = Inliner {
        sources,
        text: Vec::new(),
        branches: Vec::new(),
        branches_seen: 0,
        included: HashMap::new(),
    };
    for unit in [&sources.main].into_iter().chain(&sources.units) {
        inliner.inline(unit, 0)?;
    }
    Ok(vec![inliner.text])
}

struct Inliner<'a> {
    sources: &'a Sources,
    text: Vec<u8>,
    /// The `#if` and `#else` branches that are open, each with a number of its own.
    branches: Vec<usize>,
    branches_seen: usize,
    /// For each guarded header, its number and the open branches at each place where it stands.
    included: HashMap<&'a Path, (usize, Vec<Vec<usize>>)>,
}

struct Line<'a> {
    text: &'a [u8],
    /// Its name and what follows: `("include", "<vector>")`.
    directive: Option<(&'a str, &'a str)>,
    has_code: bool,
}

impl<'a> Inliner<'a> {
    fn inline(&mut self, path: &'a Path, depth: usize) -> Result<(), String> {
        if depth > MAX_DEPTH || self.text.len() > MAX_SIZE {
            return Err(format!(
                "{} is included without end; give it `#pragma once`",
                path.display()
            ));
        }
        let lines = lines(&self.sources.files[path]);
        let is_once = |line: &Line| matches!(line.directive, Some(("pragma", rest)) if rest.starts_with("once"));
        let (has_pragma, guard) = (lines.iter().any(is_once), guard_of(&lines));
        let mut own_guard = None;
        if has_pragma || guard.is_some() {
            let count = self.included.len();
            let (number, places) = self.included.entry(path).or_insert((count + 1, Vec::new()));
            if places.iter().any(|place| self.branches.starts_with(place)) {
                return Ok(());
            }
            let may_repeat = !self.branches.is_empty() || !places.is_empty();
            own_guard = (guard.is_none() && may_repeat).then(|| format!("BUNDLED_HEADER_{number}"));
            places.push(self.branches.clone());
        }
        if let Some(name) = &own_guard {
            self.text
                .extend(format!("#ifndef {name}\n#define {name}\n").bytes());
        }
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !is_once(line)) {
            match line.directive {
                _ if guard.is_some_and(|ends| ends.contains(&index)) => self.write(line.text),
                Some(("include", operand))
                    if let Some((header, rest)) = self.resolve(path, operand) =>
                {
                    self.inline(header, depth + 1)?;
                    // A comment that starts on this line may go on.
                    if rest.contains("/*") {
                        self.write(rest.as_bytes());
                    }
                }
                Some((name, _)) => {
                    self.follow_branch(name);
                    let text = self.without_has_include(path, line.text);
                    self.write(&text);
                }
                None => self.write(line.text),
            }
        }
        if own_guard.is_some() {
            self.write(b"#endif");
        }
        Ok(())
    }

    fn write(&mut self, line: &[u8]) {
        self.text.extend(line);
        if !line.ends_with(b"\n") {
            self.text.push(b'\n');
        }
    }

    fn follow_branch(&mut self, directive: &str) {
        let is_alternative = directive.starts_with("el");
        if is_alternative || directive == "endif" {
            self.branches.pop();
        }
        if is_alternative || directive.starts_with("if") {
            self.branches_seen += 1;
            self.branches.push(self.branches_seen);
        }
    }

    /// The user's header that `"name"` or `<name>` means, and the text after that operand.
    fn resolve<'t>(&self, importer: &Path, operand: &'t str) -> Option<(&'a Path, &'t str)> {
        let sources = self.sources;
        let (name, rest) = operand.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
        let near = operand.starts_with('"').then(|| parent(importer));
        let mut folders = near
            .into_iter()
            .chain(sources.library.iter().map(|it| &**it));
        let header = folders.find_map(|folder| sources.find(folder, name))?;
        (!sources.is_kept(name)).then_some((header, rest))
    }

    /// The site has none of the user's headers, but the program must behave as if it had.
    fn without_has_include(&self, importer: &Path, line: &[u8]) -> Vec<u8> {
        const OPERATOR: &str = "__has_include";
        let Ok(line) = str::from_utf8(line) else {
            return line.to_vec();
        };
        let mut parts = line.split(OPERATOR);
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let operand = part.trim_start().strip_prefix('(').map(str::trim_start);
            text += &match operand.and_then(|operand| self.resolve(importer, operand)) {
                Some((_, rest)) => format!("(1{rest}"),
                None => format!("{OPERATOR}{part}"),
            };
        }
        text.into_bytes()
    }
}

fn lines(source: &[u8]) -> Vec<Line<'_>> {
    let syntax = super::syntax::parse(source);
    let mut start = 0;
    let line = |text: &'_ [u8]| {
        let span = start..start + text.len();
        start = span.end;
        let first = syntax
            .tokens_in(span.clone())
            .first()
            .map(|token| token.start - span.start);
        // In a comment or a raw string, a `#` starts no token.
        first.map(|at| (at, text[at] == b'#' && text[..at].trim_ascii().is_empty()))
    };
    let texts = || source.split_inclusive(|&byte| byte == b'\n');
    let lines = texts().zip(texts().map(line)).map(|(text, first_token)| {
        let directive = first_token
            .filter(|&(_, is_directive)| is_directive)
            .and_then(|(at, _)| {
                let words = text[at + 1..].utf8_chunks().next()?.valid().trim();
                let (name, rest) = words.split_at(
                    words
                        .find(|it: char| !it.is_ascii_alphabetic())
                        .unwrap_or(words.len()),
                );
                Some((name, rest.trim_start()))
            });
        Line {
            text,
            directive,
            has_code: first_token.is_some(),
        }
    });
    lines.collect()
}

/// The indices of the `#ifndef` and the `#endif` that enclose the whole of a header.
fn guard_of(lines: &[Line]) -> Option<[usize; 2]> {
    let is_pragma = |line: &Line| matches!(line.directive, Some(("pragma", _)));
    let mut code = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.has_code && !is_pragma(line));
    let (first, opening) = code.next()?;
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|it: char| !it.is_alphanumeric() && !"_!".contains(it));
        words
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect()
    };
    let tested = match opening.directive? {
        ("ifndef", rest) => words(rest).first()?.clone(),
        ("if", rest)
            if let [not_defined, name] = &words(rest)[..]
                && not_defined == "!defined" =>
        {
            name.clone()
        }
        _ => return None,
    };
    if !matches!(code.next()?.1.directive?, ("define", rest) if words(rest).first() == Some(&tested))
    {
        return None;
    }
    let mut depth = 1;
    let (last, _) = code.find(|(_, line)| {
        match line.directive {
            Some((name, _)) if name.starts_with("if") => depth += 1,
            Some(("endif", _)) => depth -= 1,
            Some((name, _)) if name.starts_with("el") && depth == 1 => depth = 0,
            _ => {}
        }
        depth == 0
    })?;
    code.next().is_none().then_some([first, last])
}
