//! What `judge add` takes from a pasted statement for the signature and the comparison.

use super::{CaseWriter, SettingsFile};
use crate::model::{Error, Mode, NodeAnswer, Result, Returns, Signature};
use crate::notation::{self, Fit};

impl CaseWriter {
    /// Adapts the problem and its `settings` to a statement, and describes each change. A key of
    /// `[compare]` that is set already is left alone.
    pub fn adapt(&mut self, statement: &str, settings: &mut SettingsFile) -> Result<Vec<String>> {
        if notation::parse_examples(statement).is_err() {
            return Ok(Vec::new());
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
