//! Decides whether a source is judged as a whole program or as a method, and what is staged for it.

use serde::{Deserialize, Serialize};

use super::frontend::Frontend;
use super::infer::{candidates, names};
use super::method::{Method, SOLUTION_CLASS, assume_method};
use super::nodes::used_classes;
use super::outline::{Declaration, Outline};
use super::reach::Reach;
use super::subject::Subject;
use crate::model::{Dialect, LIST_NODE, Signature, TREE_NODE, Type};
use crate::notation::loose_name;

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

/// For a language without a driver: whether the source has no word with which any language starts a
/// program or reads its input, and names the method or class of `signature`, if there is one.
pub fn is_lone_method(source: &[u8], signature: Option<&Signature>) -> bool {
    const STARTS: &str = "main stdin read scan fscan fget fread argf interact getline getchar getcontents \
        filegetcontents input";
    const WORDS: &str = "gets getc console open fopen file io requirerelative requireonce load";
    let text = String::from_utf8_lossy(source);
    let words = text
        .split(|it: char| !it.is_alphanumeric() && it != '_')
        .map(loose_name);
    let name = signature.map(|it| loose_name(&it.name));
    let (named, others): (Vec<_>, Vec<_>) = words.partition(|it| Some(it) == name.as_ref());
    let is_program_word = |word: &String| {
        STARTS.split_whitespace().any(|it| word.starts_with(it))
            || WORDS.split(' ').any(|it| word == it)
    };
    (name.is_none() || !named.is_empty())
        && !source.starts_with(b"#!")
        && !others.iter().any(is_program_word)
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
    if signature.innermost_types().contains(&&Type::Json) {
        return Err(format!(
            "the signature `{signature}` still has an `any`. Write its type in problem.toml; \
             unless it may be a node, examples that are pasted into `judge add` show it too."
        ));
    }
    if let Some(reason) = frontend.refusal(signature) {
        return Err(format!(
            "{file_name} cannot have the signature `{signature}`: {reason}."
        ));
    }
    let signature = &signature.as_called();
    let is_callable = |subject: Subject| subject.misfit().is_none();
    if syntax.has_errors()
        && signature.methods().is_none()
        && !Subject::find(frontend, &outline, signature).is_some_and(is_callable)
    {
        assume_method(&mut outline, signature);
    }
    declare_imported_nodes(frontend, &mut outline, others, signature);
    match Subject::find(frontend, &outline, signature) {
        Some(subject) => with_driver(frontend, &subject, file_name),
        None => without_named_method(frontend, &outline, file_name, signature),
    }
}

/// A class of nodes that another file defines counts as the main file's own, or the driver would
/// define it again.
fn declare_imported_nodes(
    frontend: &dyn Frontend,
    main: &mut Outline,
    others: &[OtherFile],
    signature: &Signature,
) {
    let used = used_classes(main, signature)
        .into_iter()
        .map(|class| class.name);
    for name in used.chain([LIST_NODE.class, TREE_NODE.class]) {
        let defines = |file: &OtherFile| {
            memchr::memmem::find(file.content, name.as_bytes()).is_some()
                && frontend
                    .outline(&frontend.parse(file.content))
                    .defines(name)
        };
        if others.iter().any(defines) {
            main.declarations.push(Declaration {
                name,
                scope: None,
                span: 0..0,
            });
        }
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

fn with_driver(
    frontend: &dyn Frontend,
    subject: &Subject,
    file_name: &str,
) -> Result<Prepared, String> {
    let (name, signature) = (subject.name(), subject.signature());
    if let Some((offset, mismatch)) = subject.misfit() {
        let line = subject.outline().syntax.line_of(offset);
        return Err(format!(
            "{file_name}:{line}: `{name}` {mismatch}, but the signature is `{signature}`. \
             Change one to match the other."
        ));
    }
    let mut notes = Vec::new();
    if frontend.has_demo(subject) {
        notes.push(format!(
            "its entry point reads no input, so `{name}` was judged"
        ));
    }
    if let Subject::Class(class) = subject {
        notes.extend(
            class
                .missing_methods()
                .map(|it| format!("`{name}` has no `{it}`, so a call of that fails")),
        );
    }
    Ok(Prepared {
        is_function: true,
        note: (!notes.is_empty()).then(|| notes.join("; ")),
        ..frontend.drive(subject, file_name)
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
        let what = if signature.methods().is_some() {
            "class"
        } else {
            "method"
        };
        let found = match functions.is_empty() {
            true => String::new(),
            false => format!(" It defines {}.", names(&functions)),
        };
        return Err(format!(
            "{file_name} has neither the {what} `{name}` nor an entry point.{found} \
             The signature is `{signature}`."
        ));
    }
    // Run as a program, a demo would pass whatever its method does.
    let methods = (functions.iter()).map(|it| Method::new(frontend, outline, it, signature));
    let mut fitting =
        methods.filter(|method| signature.methods().is_none() && method.could_answer());
    match (fitting.next(), fitting.next()) {
        (None, _) => as_program(frontend, outline, file_name),
        (Some(only), None) => with_driver(frontend, &Subject::Method(only), file_name),
        (Some(_), Some(_)) => Err(format!(
            "{file_name} reads no input and has no `{name}`. Give that name to the one of {} \
             that is the solution.",
            names(&functions)
        )),
    }
}
