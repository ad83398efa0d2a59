//! What each language implements.

use super::bundle::Sources;
use super::mutation::MutationRules;
use super::outline::Outline;
use super::prepare::Prepared;
use super::subject::Subject;
use super::syntax::Syntax;
use crate::model::Signature;

/// Stages a whole program, given its file name. The error is a message for the verdict CE.
pub type ProgramAdapter = fn(&Outline, &str) -> Result<Prepared, String>;

/// Gives the bundles to try, the smallest first. The error is the cause of a failure.
pub type Bundle = fn(&Sources) -> Result<Vec<Vec<u8>>, String>;

pub trait Frontend {
    /// Accepts any bytes: judging syntax is the compiler's job.
    fn parse<'a>(&self, source: &'a [u8]) -> Syntax<'a>;

    fn outline<'a>(&self, syntax: &'a Syntax<'a>) -> Outline<'a>;

    /// Stages the file with a driver, which talks to the judge as [`Exchange`](crate::notation::Exchange)
    /// describes, and sends what the solution prints to stderr. The user's file keeps its name and
    /// its line numbers.
    fn drive(&self, subject: &Subject, file_name: &str) -> Prepared;

    fn program_stub(&self) -> &'static str;

    fn method_stub(&self, signature: &Signature) -> String;

    fn class_stub(&self, class: &Signature, methods: &[Signature]) -> String;

    /// Why no solution in the language can have this signature.
    fn refusal(&self, _signature: &Signature) -> Option<&'static str> {
        None
    }

    /// What `judge audit` needs to mutate the language.
    fn mutation_rules(&self) -> Option<&'static MutationRules> {
        None
    }

    /// What `judge bundle` needs to make one file of a program and its library.
    fn bundler(&self) -> Option<Bundle> {
        None
    }

    /// For a language in which even a whole program must be read before it can be built.
    fn program_adapter(&self) -> Option<ProgramAdapter> {
        None
    }

    /// Whether the file has a demo of its own, which the driver replaces.
    fn has_demo(&self, subject: &Subject) -> bool {
        subject.outline().has_entry_point
    }

    /// Whether a type that is not declared is left as `any`, for the examples to show.
    fn is_often_untyped(&self) -> bool {
        false
    }

    /// Whether a call fails if its arguments are not of the declared types.
    fn enforces_types(&self) -> bool {
        true
    }

    /// Whether the driver can pass an array's length as an extra argument.
    fn passes_length(&self) -> bool {
        true
    }

    /// The name of a method or a parameter, as a signature spells it.
    fn signature_name(&self, name: &str) -> String {
        name.to_owned()
    }
}
