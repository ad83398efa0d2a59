//! Reads source code, to find its entry point or to give a lone method its driver.
//!
//! Each language is a folder that implements [`Frontend`]. The files beside the folders are shared,
//! and see a source only through its [`Outline`](outline::Outline).

mod cpp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;

pub mod bundle;
mod edit;
mod frontend;
mod infer;
mod method;
pub mod mutation;
mod nodes;
mod outline;
mod prepare;
mod reach;
mod script;
mod subject;
mod syntax;
#[cfg(test)]
mod tests;
mod types;

pub use infer::infer_signature;
pub use prepare::{OtherFile, is_lone_method, prepare, runs_as_written};

use crate::model::{Dialect, Signature};
use frontend::Frontend;

fn frontend(dialect: Dialect) -> &'static dyn Frontend {
    match dialect {
        Dialect::Cpp => &cpp::Cpp,
        Dialect::Go => &go::Go,
        Dialect::Java => &java::Java,
        Dialect::JavaScript => &javascript::JavaScript::Plain,
        Dialect::Python => &python::Python,
        Dialect::Rust => &rust::Rust,
        Dialect::TypeScript => &javascript::JavaScript::Typed,
    }
}

pub fn has_entry_point(dialect: Dialect, source: impl AsRef<[u8]>) -> bool {
    let frontend = frontend(dialect);
    frontend
        .outline(&frontend.parse(source.as_ref()))
        .has_entry_point
}

/// Whether a checker is only a function. Statements at the top of a script may just set up tables,
/// so they make a program only if it looks at its arguments or its input.
pub fn is_function_checker(dialect: Dialect, source: &[u8]) -> bool {
    let frontend = frontend(dialect);
    let syntax = frontend.parse(source);
    let outline = frontend.outline(&syntax);
    let is_program =
        syntax.mentions("main") || syntax.mentions("argv") || !outline.input_reads.is_empty();
    !outline.has_entry_point
        || (!is_program && outline.functions.iter().any(|it| it.name == "check"))
}

/// The file that a new solution starts from. It compiles, and fails until it is written.
pub fn stub(dialect: Dialect, signature: Option<&Signature>) -> String {
    let frontend = frontend(dialect);
    match &signature.map(Signature::as_called) {
        Some(class) if let Some(methods) = class.methods() => frontend.class_stub(class, methods),
        Some(method) => frontend.method_stub(method),
        None => frontend.program_stub().to_owned(),
    }
}
