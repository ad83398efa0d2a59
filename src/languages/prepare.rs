//! Decides whether a source is judged as a whole program or as a method, and what is staged for it.

use serde::{Deserialize, Serialize};

use super::frontend::Frontend;
use super::infer::{candidates, names};
use super::method::{Method, SOLUTION_CLASS, assume_method};
use super::outline::Outline;
use super::reach::Reach;
use crate::model::{Dialect, Signature};

/// A source, a header or a module of a program, other than its main file.
#[derive(Serialize)]
pub struct OtherFile<'a> {
    pub content: &'a [u8],
    /// A folder may also hold a script that nothing imports, whose top-level code never runs.
    pub is_imported: bool,
}

/// The files that take the place of a program's main source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prepared {
    /// The user's own file, perhaps edited.
    pub solution: StagedFile,
    pub driver: Vec<StagedFile>,
    /// The name of the file to compile or to run.
    pub main: String,
    /// The class to start.
    pub entry: Option<String>,
    pub is_function: bool,
    /// Says which part of the file is judged, such as its method in place of its `main`.
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StagedFile {
    pub name: String,
    pub content: Vec<u8>,
    /// Another file includes it, so the compiler is not given it by name.
    pub is_included: bool,
}

impl StagedFile {
    pub(super) fn source(name: &str, content: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.to_owned(),
            content: content.into(),
            is_included: false,
        }
    }

    pub(super) fn included(name: &str, content: impl Into<Vec<u8>>) -> Self {
        Self {
            is_included: true,
            ..Self::source(name, content)
        }
    }
}

impl Prepared {
    pub(super) fn alone(solution: StagedFile) -> Self {
        Self {
            main: solution.name.clone(),
            solution,
            driver: Vec::new(),
            entry: None,
            is_function: false,
            note: None,
        }
    }
}

/// Whether it is plain without parsing that [`prepare`] would leave the source as it is.
pub fn runs_as_written(dialect: Dialect, source: &[u8], signature: Option<&Signature>) -> bool {
    signature.is_none()
        && super::frontend(dialect).program_adapter().is_none()
        && memchr::memmem::find(source, SOLUTION_CLASS.as_bytes()).is_none()
}

/// The error is a message for the verdict CE.
pub fn prepare(
    dialect: Dialect,
    file_name: &str,
    source: &[u8],
    others: &[OtherFile],
    signature: Option<&Signature>,
) -> Result<Prepared, String> {
    let frontend = super::frontend(dialect);
    let syntax = frontend.parse(source);
    let mut outline = frontend.outline(&syntax);
    let Some(signature) = signature else {
        if !outline.has_entry_point && outline.defines(SOLUTION_CLASS) && !syntax.has_errors() {
            return Err(format!(
                "{file_name} has no entry point. To judge a method on its own, give problem.toml \
                 a `signature`; `judge new NAME --from FILE` works it out."
            ));
        }
        return as_program(frontend, &outline, file_name);
    };
    if outline.has_entry_point && reads_input(frontend, &outline, others) {
        return as_program(frontend, &outline, file_name);
    }
    let is_callable = |method: Method| method.mismatch.is_none();
    if syntax.has_errors() && !Method::find(frontend, &outline, signature).is_some_and(is_callable)
    {
        assume_method(&mut outline, signature);
    }
    match Method::find(frontend, &outline, signature) {
        Some(method) => as_method(frontend, &method, file_name, signature),
        None => without_named_method(frontend, &outline, file_name, signature),
    }
}

/// The other files can be a whole library, so they are parsed only if the main one leaves it open.
fn reads_input(frontend: &dyn Frontend, main: &Outline, others: &[OtherFile]) -> bool {
    if Reach::new(&[main]).reads_input() {
        return true;
    }
    let syntaxes: Vec<_> = others.iter().map(|it| frontend.parse(it.content)).collect();
    let mut outlines: Vec<_> = syntaxes.iter().map(|it| frontend.outline(it)).collect();
    for (file, outline) in others.iter().zip(&mut outlines) {
        if !file.is_imported {
            outline.load_code.clear();
        }
    }
    let files: Vec<_> = [main].into_iter().chain(&outlines).collect();
    Reach::new(&files).reads_input()
}

fn as_program(
    frontend: &dyn Frontend,
    outline: &Outline,
    file_name: &str,
) -> Result<Prepared, String> {
    let unchanged = || StagedFile::source(file_name, outline.syntax.source);
    match frontend.program_adapter() {
        Some(adapt) => adapt(outline, file_name),
        None => Ok(Prepared::alone(unchanged())),
    }
}

fn as_method(
    frontend: &dyn Frontend,
    method: &Method,
    file_name: &str,
    signature: &Signature,
) -> Result<Prepared, String> {
    let name = method.function.name;
    if let Some(mismatch) = &method.mismatch {
        let line = (method.outline.syntax).line_of(method.function.name_span.start);
        return Err(format!(
            "{file_name}:{line}: `{name}` {mismatch}, but the signature is `{signature}`. \
             Change one to match the other."
        ));
    }
    let note = || format!("its entry point reads no input, so `{name}` was judged");
    Ok(Prepared {
        is_function: true,
        note: frontend.has_demo(method).then(note),
        ..frontend.drive(method, file_name, signature)
    })
}

fn without_named_method(
    frontend: &dyn Frontend,
    outline: &Outline,
    file_name: &str,
    signature: &Signature,
) -> Result<Prepared, String> {
    let (name, functions) = (&signature.name, candidates(outline));
    if !outline.has_entry_point {
        let found = match functions.is_empty() {
            true => String::new(),
            false => format!(" It defines {}.", names(&functions)),
        };
        return Err(format!(
            "{file_name} has neither the method `{name}` nor an entry point.{found} \
             The signature is `{signature}`."
        ));
    }
    // Run as a program, a demo would pass whatever its method does.
    let methods = (functions.iter()).map(|it| Method::new(frontend, outline, it, signature));
    let mut fitting = methods.filter(|method| method.could_answer(signature));
    match (fitting.next(), fitting.next()) {
        (None, _) => as_program(frontend, outline, file_name),
        (Some(only), None) => as_method(frontend, &only, file_name, signature),
        (Some(_), Some(_)) => Err(format!(
            "{file_name} reads no input and has no `{name}`. Give that name to the one of {} \
             that is the solution.",
            names(&functions)
        )),
    }
}
