//! Lets a Java program have any file name, package and class name.

use crate::languages::edit::Edits;
use crate::languages::outline::{Outline, ScopeId};
use crate::languages::prepare::{Prepared, StagedFile};

pub fn adapt(outline: &Outline, file_name: &str) -> Result<Prepared, String> {
    let class = main_class(outline, stem(file_name)).ok_or_else(|| {
        format!(
            "{file_name} has no `public static void main(String[] args)`. Add one, or give \
             problem.toml a `signature` to judge a method on its own."
        )
    })?;
    Ok(Prepared {
        entry: Some(class),
        ..Prepared::alone(staged(outline, file_name, Edits::to(outline.syntax.source)))
    })
}

/// The file with `edits` made, and as `javac` takes it: under no other extension, not even `.JAVA`,
/// and with no public class that is not named after it.
pub fn staged(outline: &Outline, file_name: &str, mut edits: Edits) -> StagedFile {
    let stem = stem(file_name);
    let top_level = outline.scopes.iter().filter(|it| it.parent.is_none());
    for class in top_level.filter(|class| class.name != stem) {
        if let Some(public) = outline.syntax.find_in(class.header.clone(), "public") {
            edits.blank(public.span());
        }
    }
    StagedFile::source(&format!("{stem}.java"), edits.apply())
}

/// As in `games.Outer$Inner`. `unnamed` is the class of a method outside any.
pub fn binary_name(outline: &Outline, scope: Option<ScopeId>, unnamed: &str) -> String {
    let tokens = outline.syntax.tokens.iter().map(|token| token.text);
    let declaration = tokens.skip_while(|text| *text != "package").skip(1);
    let package: String = declaration.take_while(|text| *text != ";").collect();
    let dot = if package.is_empty() { "" } else { "." };
    match scope {
        Some(_) => format!("{package}{dot}{}", outline.path(scope).join("$")),
        None => format!("{package}{dot}{unnamed}"),
    }
}

fn main_class(outline: &Outline, stem: &str) -> Option<String> {
    let syntax = outline.syntax;
    let main = outline.main_functions().min_by_key(|main| {
        let (class, name) = (outline.class(main.scope), outline.class_name(main.scope));
        let public = class.and_then(|class| syntax.find_in(class.header.clone(), "public"));
        (
            main.parameters.is_empty(),
            name != Some(stem),
            public.is_none(),
            name != Some("Main"),
        )
    });
    if main.is_some_and(|main| main.scope.is_some()) || !syntax.has_errors() {
        return Some(binary_name(outline, main?.scope, stem));
    }
    // Syntax errors hide the class. In case `javac` finds none, take the last one before `main`.
    let before_main = syntax.tokens.split(|token| token.text == "main").next()?;
    let mut pairs = before_main.array_windows();
    let class = pairs.rfind(|[keyword, _]| keyword.text == "class");
    let name = class.map_or(stem, |[_, name]| name.text);
    Some(binary_name(outline, None, name))
}

fn stem(file_name: &str) -> &str {
    let parts = file_name.rsplit_once('.');
    parts.map_or(file_name, |(stem, _)| stem)
}
