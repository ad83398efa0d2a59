//! Reads source code, to find its entry point or to give a lone method its driver.
//!
//! Each language is a folder that implements [`Frontend`]. The files beside the folders are shared,
//! and see a source only through its [`Outline`](outline::Outline).

mod cpp;
mod java;
mod python;
mod rust;

pub mod bundle;
mod edit;
mod frontend;
mod infer;
mod method;
#[allow(dead_code, unused_imports)]
pub mod mutation;
mod outline;
mod prepare;
mod reach;
mod syntax;
#[cfg(test)]
mod tests;
mod types;

pub use infer::infer_signature;
pub use prepare::{OtherFile, prepare, runs_as_written};

use crate::model::{Dialect, Signature};
use frontend::Frontend;

fn frontend(dialect: Dialect) -> &'static dyn Frontend {
    match dialect {
        Dialect::Cpp => &cpp::Cpp,
        Dialect::Java => &java::Java,
        Dialect::Python => &python::Python,
        Dialect::Rust => &rust::Rust,
    }
}

pub fn has_entry_point(dialect: Dialect, source: impl AsRef<[u8]>) -> bool {
    let frontend = frontend(dialect);
    frontend
        .outline(&frontend.parse(source.as_ref()))
        .has_entry_point
}

/// The file that a new solution starts from. It compiles, and fails until it is written.
pub fn stub(dialect: Dialect, signature: Option<&Signature>) -> String {
    match signature {
        Some(signature) => frontend(dialect).method_stub(signature),
        None => frontend(dialect).program_stub().to_owned(),
    }
}
