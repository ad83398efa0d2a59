//! Java under any file name, and its driver, which finds its way by reflection.

use super::Prepared;
use super::edit::Edits;
use super::method::{Argument, Length, Method};
use super::outline::{Declaration, Outline};
use crate::model::{Returns, Signature};

/// Imports on demand give way to anything that the file defines or imports by name.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.util.regex.*; import java.util.concurrent.*; \
    import java.util.concurrent.atomic.*; import java.math.*; import java.io.*; \
    import judge_driver.JudgeDriver.*; ";

pub fn program(outline: &Outline, file_name: &str) -> Result<Prepared, String> {
    let stem = stem(file_name);
    let mains = outline.main_functions().min_by_key(|main| {
        let class = outline.class_of(main);
        let is_public =
            class.is_some_and(|it| outline.find(it.header.clone(), &["public"]).is_some());
        let name = class.map(|class| class.name);
        (
            main.parameters.is_empty(),
            name != Some(stem),
            !is_public,
            name != Some("Main"),
        )
    });
    let main = mains.ok_or_else(|| {
        format!(
            "{file_name} has no `public static void main(String[] args)`. Add one, or give \
             problem.toml a `signature` to judge a method on its own."
        )
    })?;
    Ok(Prepared {
        entry: Some(class_name(outline, main.scope, stem)),
        ..Prepared::program(
            &staged_name(file_name),
            without_public(outline, stem).apply(),
        )
    })
}

pub fn drive(method: &Method, file_name: &str, signature: &Signature) -> Prepared {
    let (outline, function) = (method.outline, method.function);
    let mut edits = without_public(outline, stem(file_name));
    edits.insert(end_of_last(outline, &["package"]), IMPORTS);
    // The site's `Pair` is JavaFX's, which few JDKs have.
    let is_pair =
        |it: &&Declaration| it.name == "Pair" && outline.at(it.tokens.start + 1) == "javafx";
    if let Some(import) = outline.declarations.iter().find(is_pair) {
        edits.blank(outline.span(import.tokens.clone()));
    }
    if function.scope.is_none() {
        edits.insert(
            end_of_last(outline, &["package", "import"]),
            "class Solution { ",
        );
        edits.insert(outline.text.len(), "\n}\n");
    }
    let mut types: Vec<_> = method.arguments.iter().map(erased).collect();
    let mut length = ["-1".to_owned(), "-1".to_owned()];
    if let Some(Length { argument, at, of }) = &method.length {
        types.insert(*at, erased(argument));
        length = [at.to_string(), of.to_string()];
    }
    let changed = match signature.returns {
        Returns::Value(_) => "-1".to_owned(),
        Returns::Changed(index) => index.to_string(),
    };
    let driver = include_str!("drivers/JudgeDriver.java")
        .replace("{class}", &class_name(outline, function.scope, "Solution"))
        .replace("{method}", function.name)
        .replace("{parameters}", &types.join(","))
        .replace("{length at}", &length[0])
        .replace("{length of}", &length[1])
        .replace("{changed}", &changed)
        .replace("{answer}", &signature.answer_type().to_string());

    let mut prepared = Prepared::program(&staged_name(file_name), edits.apply());
    prepared.add("JudgeDriver.java", driver);
    prepared.entry = Some("judge_driver.JudgeDriver".to_owned());
    prepared
}

fn stem(file_name: &str) -> &str {
    file_name
        .rsplit_once('.')
        .map_or(file_name, |(stem, _)| stem)
}

/// `javac` takes no other extension, not even `.JAVA`.
fn staged_name(file_name: &str) -> String {
    format!("{}.java", stem(file_name))
}

/// Only a public class must be in a file of its own name.
fn without_public<'a>(outline: &Outline<'a>, stem: &str) -> Edits<'a> {
    let mut edits = Edits::to(outline.text);
    for class in outline
        .scopes
        .iter()
        .filter(|it| it.parent.is_none() && it.name != stem)
    {
        if let Some(public) = outline.find(class.header.clone(), &["public"]) {
            edits.blank(outline.tokens[public].span());
        }
    }
    edits
}

/// The offset after the last statement that starts with one of these keywords, or 0.
fn end_of_last(outline: &Outline, keywords: &[&str]) -> usize {
    let tokens = &outline.tokens;
    let last = tokens.iter().rposition(|token| token.is_any(keywords));
    let end = last.and_then(|start| outline.find(start..tokens.len(), &[";"]));
    end.map_or(0, |end| tokens[end].span().end)
}

/// As in `games.Outer$Inner`; `unnamed` is the class of a method outside any.
fn class_name(outline: &Outline, scope: Option<usize>, unnamed: &str) -> String {
    let mut name = String::new();
    if outline.at(0) == "package" {
        let package = outline.tokens[1..].iter().take_while(|it| it.text != ";");
        name.extend(package.map(|token| token.text).chain(["."]));
    }
    match scope {
        Some(_) => name + &outline.path(scope).join("$"),
        None => name + unnamed,
    }
}

/// A parameter's type as `Class.getSimpleName` gives it, which tells overloads apart.
fn erased(argument: &Argument) -> String {
    let outer = argument.kind.iter().take_while(|token| token.text != "<");
    let name = outer
        .filter(|token| token.is_word())
        .last()
        .map_or("", |it| it.text);
    let after = argument
        .kind
        .iter()
        .rev()
        .take_while(|token| !token.is_word() && token.text != ">");
    let marks: String = after.map(|token| token.text).collect();
    let depth = marks.matches('[').count() + marks.matches("...").count();
    format!("{name}{}", "[]".repeat(depth))
}
