//! The Java driver is a class of its own, which finds the method and its types by reflection.

use super::{program, types};
use crate::languages::edit::Edits;
use crate::languages::method::{Method, SOLUTION_CLASS};
use crate::languages::prepare::{Prepared, StagedFile};
use crate::languages::syntax::Syntax;
use crate::model::{Returns, Signature};

/// Imports on demand give way to anything that the file defines or imports by name.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.util.regex.*; import java.util.concurrent.*; \
    import java.util.concurrent.atomic.*; import java.math.*; import java.io.*; \
    import judge_driver.JudgeDriver.*; ";

pub fn drive(method: &Method, file_name: &str, signature: &Signature) -> Prepared {
    let (outline, syntax) = (method.outline, method.outline.syntax);
    let mut edits = Edits::to(syntax.source);
    edits.insert(end_of_last(syntax, &["package"]), IMPORTS);
    // LeetCode's `Pair` is JavaFX's, which few JDKs have, so the driver has its own.
    for import in outline.declarations.iter().filter(|it| it.name == "Pair") {
        if (syntax.texts_in(import.span.clone())).starts_with(&["import", "javafx"]) {
            edits.blank(import.span.clone());
        }
    }
    if method.function.scope.is_none() {
        let after_imports = end_of_last(syntax, &["package", "import"]);
        edits.insert(after_imports, &format!("class {SOLUTION_CLASS} {{ "));
        edits.append("\n}\n");
    }
    let driver = driver_source(method, signature);
    Prepared {
        driver: vec![StagedFile::source("JudgeDriver.java", driver)],
        entry: Some("judge_driver.JudgeDriver".to_owned()),
        ..Prepared::alone(program::staged(outline, file_name, edits))
    }
}

fn driver_source(method: &Method, signature: &Signature) -> String {
    let function = method.function;
    let class = program::binary_name(method.outline, function.scope, SOLUTION_CLASS);
    let parameters = function.parameters.iter();
    let parameters: Vec<_> = parameters.map(|it| types::erased(&it.declared)).collect();
    let changed = match signature.returns {
        Returns::Value(_) => None,
        Returns::Changed(index) => Some(index),
    };
    let index = |index: Option<usize>| index.map_or("-1".to_owned(), |it| it.to_string());
    include_str!("templates/JudgeDriver.java")
        .replace("{class}", &class)
        .replace("{method}", function.name)
        .replace("{parameters}", &parameters.join(","))
        .replace("{length at}", &index(method.length.map(|it| it.at)))
        .replace("{length of}", &index(method.length.map(|it| it.of)))
        .replace("{changed}", &index(changed))
        .replace("{answer}", &signature.answer_type().to_string())
}

/// The offset after the last statement that starts with one of these keywords, or 0.
fn end_of_last(syntax: &Syntax, keywords: &[&str]) -> usize {
    let keyword = syntax.tokens.iter().rfind(|it| keywords.contains(&it.text));
    let semicolon = keyword.and_then(|it| syntax.find_in(it.start..syntax.source.len(), ";"));
    semicolon.map_or(0, |semicolon| semicolon.end)
}
