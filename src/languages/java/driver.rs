//! The Java driver is a class of its own, which finds the method and its types by reflection.

use super::{program, types};
use crate::languages::edit::Edits;
use crate::languages::method::{Method, SOLUTION_CLASS};
use crate::languages::nodes::{NodeClass, provided_classes};
use crate::languages::prepare::{Prepared, StagedFile};
use crate::languages::subject::Subject;
use crate::languages::syntax::Syntax;
use crate::model::{Field, Signature, Type};
use crate::notation::FLUSHED_CALLS;

/// Imports on demand give way to anything that the file defines or imports by name.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.util.regex.*; import java.util.concurrent.*; \
    import java.util.concurrent.atomic.*; import java.math.*; import java.io.*; \
    import judge_driver.JudgeDriver.*; ";

pub fn drive(subject: &Subject, file_name: &str) -> Prepared {
    let (outline, syntax) = (subject.outline(), subject.outline().syntax);
    let mut edits = Edits::to(syntax.source);
    edits.insert(end_of_last(syntax, &["package"]), IMPORTS);
    // LeetCode's `Pair` is JavaFX's, which few JDKs have, so the driver has its own.
    for import in outline.declarations.iter().filter(|it| it.name == "Pair") {
        if (syntax.texts_in(import.span.clone())).starts_with(&["import", "javafx"]) {
            edits.blank(import.span.clone());
        }
    }
    if subject.scope().is_none() {
        let after_imports = end_of_last(syntax, &["package", "import"]);
        edits.insert(after_imports, &format!("class {SOLUTION_CLASS} {{ "));
        edits.append("\n}\n");
    }
    let driver = driver_source(subject);
    Prepared {
        driver: vec![StagedFile::source("JudgeDriver.java", driver)],
        entry: Some("judge_driver.JudgeDriver".to_owned()),
        ..Prepared::alone(program::staged(outline, file_name, edits))
    }
}

fn driver_source(subject: &Subject) -> String {
    let (outline, signature) = (subject.outline(), subject.signature());
    let calls = match subject {
        Subject::Method(method) => vec![call(signature, Some(method))],
        Subject::Class(class) => {
            let methods = signature
                .methods()
                .unwrap_or_default()
                .iter()
                .zip(&class.methods);
            let methods = methods.map(|(wanted, found)| call(wanted, found.as_ref()));
            [call(signature, class.constructor.as_ref())]
                .into_iter()
                .chain(methods)
                .collect()
        }
    };
    let classes: String = provided_classes(outline, signature)
        .iter()
        .map(node_class)
        .collect();
    include_str!("templates/JudgeDriver.java")
        .replace(
            "{class}",
            &program::binary_name(outline, subject.scope(), SOLUTION_CLASS),
        )
        .replace("{flushed}", &FLUSHED_CALLS.to_string())
        .replace("/* calls */", &calls.join(", "))
        .replace("/* nodes */", &classes)
}

/// An expression for the driver's `Call`.
fn call(signature: &Signature, method: Option<&Method>) -> String {
    let name = match method {
        _ if signature.methods().is_some() => "<init>",
        Some(method) => method.function.name,
        None => "<missing>",
    };
    let declared = method.iter().flat_map(|it| &it.function.parameters);
    let declared: Vec<_> = declared.map(|it| types::erased(&it.declared)).collect();
    let shapes: Vec<_> = signature
        .parameters
        .iter()
        .map(|it| shape(&it.kind))
        .collect();
    let index = |index: Option<usize>| index.map_or(-1, |it| it as isize);
    let length = method.and_then(|it| it.length);
    format!(
        "new Call(\"{name}\", \"{}\", new Shape[] {{{}}}, {}, {}, {}, {})",
        declared.join(","),
        shapes.join(", "),
        signature.result_type().map_or("null".to_owned(), shape),
        index(signature.changed()),
        index(length.map(|it| it.at)),
        index(length.map(|it| it.of)),
    )
}

/// An expression for the driver's `Shape`.
fn shape(kind: &Type) -> String {
    let fields = kind
        .innermost()
        .node()
        .into_iter()
        .flat_map(|node| node.fields);
    let fields: String = fields.map(|(name, _)| format!(", \"{name}\"")).collect();
    format!("new Shape({}{fields})", kind.nesting())
}

/// With a constructor for each number of leading fields.
fn node_class(&NodeClass { name, kind }: &NodeClass) -> String {
    let mut code = format!("public static class {name} {{ public {name}() {{}} ");
    let (mut parameters, mut assignments) = (Vec::new(), String::new());
    for (field, field_kind) in kind.fields {
        let (spelled, initializer) = match field_kind {
            Field::Int => ("int".to_owned(), ""),
            Field::Bool => ("boolean".to_owned(), ""),
            Field::Link | Field::BackLink => (name.to_owned(), ""),
            Field::Links => (format!("List<{name}>"), " = new ArrayList<>()"),
        };
        parameters.push(format!("{spelled} {field}"));
        assignments += &format!("this.{field} = {field}; ");
        code += &format!("public {spelled} {field}{initializer}; ");
        code += &format!(
            "public {name}({}) {{ {assignments}}} ",
            parameters.join(", ")
        );
    }
    code + "} "
}

/// The offset after the last statement that starts with one of these keywords, or 0.
fn end_of_last(syntax: &Syntax, keywords: &[&str]) -> usize {
    let keyword = syntax.tokens.iter().rfind(|it| keywords.contains(&it.text));
    let semicolon = keyword.and_then(|it| syntax.find_in(it.start..syntax.source.len(), ";"));
    semicolon.map_or(0, |semicolon| semicolon.end)
}
