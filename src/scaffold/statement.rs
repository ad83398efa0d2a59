//! What `judge add` takes from a pasted statement for the signature and the comparison.

use super::{CaseWriter, SettingsFile};
use crate::inputs::statement;
use crate::languages;
use crate::model::{Error, Mode, NodeAnswer, Result, Returns, Signature};
use crate::notation::{self, Fit};
use crate::store::text;

impl CaseWriter {
    /// Adapts the problem and its `settings` to a statement, and describes each change. A key of
    /// `[compare]` that is set already is left alone.
    pub fn adapt(&mut self, statement: &str, settings: &mut SettingsFile) -> Result<Vec<String>> {
        let Ok(examples) = notation::parse_examples(statement) else {
            return Ok(Vec::new());
        };
        if examples
            .iter()
            .any(|it| notation::names_an_argument(&it.input))
        {
            self.refuse_undriven_method()?;
        }
        let problem = &mut self.problem;
        // Cases, bounds and rules may use the names that the arguments have now.
        let is_new =
            problem.cases.is_empty() && settings.has_none_of(&["bounds", "constraints", "groups"]);
        let fit = if is_new { Fit::Names } else { Fit::Types };
        let mut fitted = problem
            .signature
            .as_ref()
            .map(|it| notation::fit_signature(it, statement, fit));
        let rules = notation::answer_rules(statement, fitted.as_ref());
        if rules.is_random {
            let cause = "this problem's answers are random, which is not supported";
            return Err(Error::new(
                cause,
                "add only examples whose results are fixed, without the statement",
            ));
        }
        if let Some(Signature { returns, .. }) = &mut fitted
            && let (Returns::Value(kind), true) = (&*returns, rules.is_copy)
        {
            *returns = Returns::Node(NodeAnswer::Copy, kind.clone());
        }
        if let Some(signature) = &mut fitted {
            statement::widen_to_bounds(statement, signature);
        }
        let mut changes = Vec::new();
        if let Some(signature) = fitted.filter(|it| Some(it) != problem.signature.as_ref()) {
            settings.set("signature", signature.to_string());
            changes.push(format!(
                "to fit the statement, set signature = \"{signature}\""
            ));
            problem.signature = Some(signature);
        }
        if problem.tools.judges().next().is_some() {
            return Ok(changes);
        }
        let mut set = |reason: &str, key: &str, value: toml::Value| {
            if settings.add_to_table("compare", key, &value) {
                changes.push(format!("{reason}: set compare.{key} = {value}"));
            }
        };
        if rules.any_order && problem.comparison.mode != Mode::AnyOrder {
            set("the answer may be in any order", "mode", "any-order".into());
        }
        if rules.any_inner_order {
            set(
                "each list in the answer may be in any order",
                "any_inner_order",
                true.into(),
            );
        }
        if let Some(tolerance) = rules.tolerance {
            set(
                "the statement gives a precision",
                "float_tolerance",
                tolerance.into(),
            );
        }
        if rules.several_answers {
            set(
                "several answers are right, so a checker is needed (tools/checker.*)",
                "several_answers",
                true.into(),
            );
        }
        Ok(changes)
    }

    /// Without a signature, a method in a language with no driver would print nothing, and get WA.
    fn refuse_undriven_method(&self) -> Result<()> {
        let problem = &self.problem;
        let ([solution], None) = (&problem.solutions[..], &problem.signature) else {
            return Ok(());
        };
        let path = &solution.source.path;
        let is_method =
            |source: Vec<u8>| !source.is_empty() && languages::is_lone_method(&source, None);
        match problem.languages.of_file(path) {
            Some(language)
                if language.dialect.is_none() && text::read_source(path).is_ok_and(is_method) =>
            {
                let cause = format!(
                    "these are a method's examples and {} reads no input, but {} has no driver to \
                     call it",
                    solution.name, language.name
                );
                let fix = "give problem.toml a `signature`, and make the solution a whole program";
                Err(Error::new(cause, fix))
            }
            _ => Ok(()),
        }
    }

    /// Examples that do not fit a signature may be those of a problem that no signature can describe.
    pub fn explain(&self, statement: &str, error: Error) -> Error {
        let (cause, fix) = match &self.problem.signature {
            Some(class)
                if class.methods().is_some()
                    && !statement.contains(&format!("\"{}\"", class.name)) =>
            {
                (
                    "these examples are no lists of calls: a class that its site drives in another way, such as a codec or an iterator,",
                    "call the class yourself, in a whole program with no signature",
                )
            }
            Some(method)
                if method.methods().is_none() && notation::mentions_hidden_api(statement) =>
            {
                (
                    "this problem calls a hidden API, which",
                    "write the API yourself, in a whole program with no signature",
                )
            }
            _ => return error,
        };
        Error::new(format!("{cause} is not supported ({error})"), fix)
    }
}
