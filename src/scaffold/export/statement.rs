//! The statement: as Markdown, or for the legacy format as LaTeX.

use std::path::{Component, Path};

use regex_lite::{Captures, Regex};

use super::{Contents, Package};
use crate::model::{MIB, Result};
use crate::store::{paths, text};

const MAX_SIZE: u64 = 64 * MIB;

pub fn add(package: &mut Package, contents: &Contents) -> Result<()> {
    let folder = if contents.is_legacy() {
        "problem_statement"
    } else {
        "statement"
    };
    let mut markdown = String::new();
    if let Some(path) = &contents.problem.statement {
        markdown = text::read(path, MAX_SIZE)?;
        for image in pattern(r"!\[[^\]]*\]\(([^)\s]+)").captures_iter(&markdown) {
            let (name, file) = (&image[1], paths::parent(path).join(&image[1]));
            let mut parts = Path::new(name).components();
            if parts.all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
                && file.is_file()
            {
                let name = name.replace("./", "");
                package.add(
                    format!("{folder}/{name}"),
                    text::read_bytes(&file, MAX_SIZE)?,
                );
            } else {
                package.warn(format!(
                    "the image {name} is left out: it is not in the statement's folder"
                ));
            }
        }
    } else {
        package.warn("there is no statement.md, so the statement is only a title");
    }
    // The title is in problem.yaml.
    let body = pattern(r"^\s*# .*\n*").replace(&markdown, "");
    match contents.is_legacy() {
        true => package.add(
            format!("{folder}/problem.en.tex"),
            latex(contents.title(), &body),
        ),
        false => package.add(format!("{folder}/problem.en.md"), body.as_bytes()),
    }
    Ok(())
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Converts headings, code, emphasis, links, images and `$formulas$`. A table is set as it is typed,
/// and each item of a list as a paragraph.
pub(super) fn latex(title: &str, markdown: &str) -> String {
    let pieces = pattern(concat!(
        r"(?m)^```.*\n(?P<block>(?s:.*?))^```.*|(?P<table>(?:^\|.*\n?)+)|^#+ +(?P<heading>.*)",
        r"|^ *(?P<item>[-*+]|\d+\.) +|(?P<formula>\$\$[^$]+\$\$|\$[^$\s](?:[^$\n]*[^$\s])?\$)",
        r"|`(?P<code>[^`]+)`|\*\*(?P<bold>[^*]+)\*\*|\B\*(?P<italic>\w(?:[^*\n]*\w)?)\*\B",
        r"|!\[[^\]]*\]\((?P<image>[^)\s]+)[^)]*\)|\[(?P<link>[^\]]+)\]\([^)]*\)|(?P<special>[^\w\s]|_)",
    ));
    let convert = |found: &Captures| {
        let mut names = pieces.capture_names().flatten();
        let piece = names.find_map(|name| Some((name, found.name(name)?.as_str())));
        match piece.unwrap_or_default() {
            ("block" | "table", text) => {
                format!(
                    "\\begin{{verbatim}}\n{}\n\\end{{verbatim}}\n",
                    text.trim_end()
                )
            }
            ("heading", text) => format!("\\section*{{{}}}", escaped(text)),
            ("item", "-" | "*" | "+") => "\\par\\textbullet{} ".to_owned(),
            ("item", number) => format!("\\par {number} "),
            ("formula", text) => text.to_owned(),
            ("code", text) => format!("\\texttt{{{}}}", escaped(text)),
            ("bold", text) => format!("\\textbf{{{}}}", escaped(text)),
            ("italic", text) => format!("\\emph{{{}}}", escaped(text)),
            ("image", name) => format!("\\includegraphics[width=0.8\\textwidth]{{{name}}}"),
            (_, text) => escaped(text),
        }
    };
    let body = pieces.replace_all(markdown, convert);
    format!("\\problemname{{{}}}\n\n{body}", escaped(title))
}

fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '^' | '~' => format!("\\{character}{{}}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '<' | '>' | '|' => format!("${character}$"),
        '≤' => "$\\le$".to_owned(),
        '≥' => "$\\ge$".to_owned(),
        '≠' => "$\\ne$".to_owned(),
        other => other.to_string(),
    };
    text.chars().map(escape).collect()
}
