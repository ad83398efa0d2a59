//! The example submissions of a Kattis package.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::declarations::{self, Declaration};
use super::{
    BAPCTOOLS_MARKER, Package, is_kept, programs, substitute_in_included_files_only, yaml,
};
use crate::model::{
    Diagnostics, Error, Expectation, Languages, Problem, Result, Rule, Scope, Solution, Verdict,
};
use crate::packages::program;
use crate::store::walk::{self, Entry};

const SUBMISSIONS_FILE: &str = "submissions/submissions.yaml";

pub fn read(
    package: &Package,
    best_score: Option<f64>,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    let reader = SubmissionReader {
        package,
        best_score,
        languages: Arc::clone(&problem.languages),
        declared: read_declarations(package, problem)?,
    };
    let mut names = Vec::new();
    for folder in walk::children(&package.root.join("submissions"))? {
        if !is_kept(&folder, diagnostics) {
            continue;
        }
        if !folder.is_folder() {
            if folder.name != "submissions.yaml" {
                let reason = "it is not in a folder such as accepted/";
                let is_source = problem.languages.of_file(&folder.path).is_some();
                diagnostics
                    .passed_over
                    .push(folder.passed_over(reason).judgeable_if(is_source));
            }
            continue;
        }
        for entry in programs::programs_in(&folder.path, diagnostics)? {
            names.push(format!("{}/{}", folder.name, entry.name));
            match reader.solution(&folder.name, &entry) {
                Ok(Some(solution)) => problem.solutions.push(solution),
                Ok(None) => {
                    let reason = "it declares no verdict: move it to a folder such as accepted/";
                    diagnostics
                        .passed_over
                        .push(entry.passed_over(reason).judgeable_if(true));
                }
                Err(error) => diagnostics.errors.push(error),
            }
        }
    }
    seek_declared_messages(problem);
    if problem.derived_time.is_some() {
        let partial = problem
            .solutions
            .iter()
            .filter(|solution| forbids_tle_on_some_cases_only(solution));
        diagnostics
            .warnings
            .extend(partial.map(|Solution { name, .. }| {
                format!(
                    "{name} must be fast on some cases only, so it does not raise the time limit"
                )
            }));
    }
    for (glob, _) in &reader.declared {
        if !names.iter().any(|name| glob.covers(name)) {
            let warning = format!("{SUBMISSIONS_FILE}: `{glob}` matches no submission");
            diagnostics.warnings.push(warning);
        }
    }
    Ok(())
}

fn seek_declared_messages(problem: &mut Problem) {
    let rules = (problem.solutions.iter()).flat_map(|solution| &solution.expectation.rules);
    let messages: Vec<_> = rules.filter_map(|rule| rule.message.clone()).collect();
    for case in problem.cases.iter_mut().filter(|_| !messages.is_empty()) {
        let options = Arc::make_mut(case.options.get_or_insert_default());
        options.sought_messages.clone_from(&messages);
    }
}

/// Reads `submissions.yaml`: each glob over submissions, with what it declares.
fn read_declarations(package: &Package, problem: &Problem) -> Result<Vec<(Scope, Declaration)>> {
    let path = package.root.join(SUBMISSIONS_FILE);
    let declared: BTreeMap<String, Option<Declaration>> = yaml::read(&path, &[])?;
    let declared = declared.into_iter();
    let declared = declared.map(|(glob, keys)| (Scope::new(&glob), keys.unwrap_or_default()));
    let declared: Vec<_> = declared.collect();
    for (glob, nested) in declared
        .iter()
        .flat_map(|(_, declaration)| &declaration.scoped)
    {
        if let Some(key) = nested.scoped.keys().next() {
            let cause = format!("`{key}` is not a known key under `{glob}`");
            let fix = "use permitted, required, score, message or use_for_time_limit";
            return Err(Error::at(path, cause, fix));
        }
        let scope = Scope::new(glob);
        if !problem.cases.iter().any(|case| scope.covers(&case.name)) {
            let cause = format!("`{glob}` is neither a known key nor a match for any case");
            return Err(Error::at(
                path,
                cause,
                "name cases relative to data/, as in secret/group1",
            ));
        }
    }
    Ok(declared)
}

fn forbids_tle(rule: &Rule) -> bool {
    !rule.permitted.contains(&Verdict::TimeLimit)
}

fn forbids_tle_on_some_cases_only(solution: &Solution) -> bool {
    let rules = solution.expectation.rules.iter();
    let mut forbidding = rules.filter(|rule| forbids_tle(rule)).peekable();
    forbidding.peek().is_some() && forbidding.all(|rule| rule.scope.is_some())
}

struct SubmissionReader<'a> {
    package: &'a Package<'a>,
    best_score: Option<f64>,
    languages: Arc<Languages>,
    declared: Vec<(Scope, Declaration)>,
}

impl SubmissionReader<'_> {
    /// Returns `None` if nothing declares a verdict for the submission.
    fn solution(&self, folder: &str, entry: &Entry) -> Result<Option<Solution>> {
        let name = format!("{folder}/{}", entry.name);
        let matching = self.declared.iter().filter(|(glob, _)| glob.covers(&name));
        let matching: Vec<_> = matching.collect();
        let mut kind = folder;
        let mut expectation = self.expectation(kind, entry, &matching)?;
        if let Some(standard) =
            declarations::standard_folder(folder).filter(|_| expectation.rules.is_empty())
        {
            kind = standard;
            expectation = self.expectation(kind, entry, &matching)?;
        }
        if expectation.rules.is_empty() {
            return Ok(None);
        }
        let language = matching
            .iter()
            .rev()
            .find_map(|(_, declaration)| declaration.language.as_deref());
        let mut source = programs::source(self.package, &entry.path, language, &self.languages);
        programs::add_included(self.package, &mut source, &self.languages)?;
        // Contrary to the specification, BAPCtools replaces no constants in submissions.
        if self.package.root.join(BAPCTOOLS_MARKER).exists() {
            substitute_in_included_files_only(self.package, &mut source);
        }
        let entrypoint = matching
            .iter()
            .rev()
            .find_map(|(_, declaration)| declaration.entrypoint.clone());
        source.entry = entrypoint.or(source.entry);

        // Opting out holds for one glob's rule. Only the folder's own name edits the folder's rule.
        let (opting_out, counted): (Vec<_>, Vec<_>) = (matching.iter().copied())
            .partition(|(_, declaration)| declaration.opts_out_of_time_limit());
        let folder_opts_out = opting_out
            .iter()
            .any(|(glob, _)| glob.to_string() == folder);
        let counted_rules = match folder_opts_out {
            true => Vec::from_iter(counted.iter().map(|(_, own)| own.apply_to(Rule::default()))),
            false => self.expectation(kind, entry, &counted)?.rules,
        };
        let is_eligible = kind == "accepted" || !self.package.metadata.is_legacy();
        let forbids_tle_everywhere = |rule: &Rule| rule.scope.is_none() && forbids_tle(rule);
        Ok(Some(Solution {
            sets_time_limit: is_eligible && counted_rules.iter().any(forbids_tle_everywhere),
            ..program::solution(name, source, expectation, &self.languages)
        }))
    }

    fn expectation(
        &self,
        folder: &str,
        entry: &Entry,
        matching: &[&(Scope, Declaration)],
    ) -> Result<Expectation> {
        let is_legacy = self.package.metadata.is_legacy();
        let default = declarations::of_comment(&entry.path)?
            .or_else(|| declarations::of_folder(folder, is_legacy, self.best_score));
        let mut expectation = default.unwrap_or_else(|| Expectation {
            label: folder.to_owned(),
            rules: vec![Rule::default()],
        });
        let rules = &mut expectation.rules;
        for (glob, declaration) in matching {
            // A glob that is exactly the folder's name edits the folder's rule. Others add rules.
            if glob.to_string() == folder {
                let changed = declaration.apply_to(rules[0].clone());
                if changed.required != rules[0].required || changed.permitted != rules[0].permitted
                {
                    folder.clone_into(&mut expectation.label);
                }
                rules[0] = changed;
            } else {
                rules.push(declaration.apply_to(Rule::default()));
            }
            rules.extend(declaration.scoped_rules());
        }
        rules.retain(|rule| *rule != Rule::default());
        Ok(expectation)
    }
}
