//! The example submissions of a Kattis package.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::declarations::{self, Declaration};
use super::yaml::{self, Loose};
use super::{BAPCTOOLS_MARKER, Package, children, confine_constants, programs};
use crate::model::{
    Diagnostics, Error, Expectation, Languages, Problem, Result, Rule, Scope, Solution, Verdict,
};
use crate::packages::program;
use crate::store::walk::Entry;

const SETTINGS: &str = "submissions/submissions.yaml";

pub fn read(
    package: &Package,
    best_score: Option<f64>,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    let reader = Reader {
        package,
        best_score,
        languages: Arc::clone(&problem.languages),
        declared: declared(package, problem)?,
    };
    let mut names = Vec::new();
    for folder in children(&package.root.join("submissions"))? {
        if !folder.is_folder() {
            if folder.name != "submissions.yaml" {
                let reason = "it is not in a folder such as accepted/";
                diagnostics.passed_over.push(folder.passed_over(reason));
            }
            continue;
        }
        for entry in programs::programs_in(&folder.path, diagnostics)? {
            names.push(format!("{}/{}", folder.name, entry.name));
            match reader.solution(&folder.name, &entry)? {
                Some(solution) => problem.solutions.push(solution),
                None => diagnostics
                    .passed_over
                    .push(entry.passed_over("it declares no verdict")),
            }
        }
    }
    if problem.derived_time.is_some() {
        let partly_fast = problem.solutions.iter().filter(|it| is_partly_fast(it));
        diagnostics
            .warnings
            .extend(partly_fast.map(|Solution { name, .. }| {
                format!(
                    "{name} must be fast on some cases only, so it does not raise the time limit"
                )
            }));
    }
    for (glob, _) in &reader.declared {
        if !names.iter().any(|name| glob.covers(name)) {
            let warning = format!("{SETTINGS}: `{glob}` matches no submission");
            diagnostics.warnings.push(warning);
        }
    }
    Ok(())
}

fn declared(package: &Package, problem: &Problem) -> Result<Vec<(Scope, Declaration)>> {
    let path = package.root.join(SETTINGS);
    let declared: BTreeMap<String, Option<Declaration>> = yaml::read(&path, &[])?;
    let declared = declared.into_iter();
    let declared = declared.map(|(glob, it)| (Scope::new(&glob), it.unwrap_or_default()));
    let declared: Vec<_> = declared.collect();
    for (glob, within) in declared.iter().flat_map(|(_, it)| &it.scoped) {
        if let Some(key) = within.scoped.keys().next() {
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
                "name cases from data/, as in secret/group1",
            ));
        }
    }
    Ok(declared)
}

fn bars_slowness(rule: &Rule) -> bool {
    !rule.permitted.contains(&Verdict::TimeLimit)
}

fn is_partly_fast(solution: &Solution) -> bool {
    let rules = solution.expectation.rules.iter();
    let mut barring = rules.filter(|rule| bars_slowness(rule)).peekable();
    barring.peek().is_some() && barring.all(|rule| rule.scope.is_some())
}

struct Reader<'a> {
    package: &'a Package<'a>,
    best_score: Option<f64>,
    languages: Arc<Languages>,
    declared: Vec<(Scope, Declaration)>,
}

impl Reader<'_> {
    /// `None` for a submission of which nothing is expected.
    fn solution(&self, folder: &str, entry: &Entry) -> Result<Option<Solution>> {
        let name = format!("{folder}/{}", entry.name);
        let own = self.declared.iter().filter(|(glob, _)| glob.covers(&name));
        let own: Vec<_> = own.collect();
        let expectation = self.expectation(folder, entry, &own)?;
        if expectation.rules.is_empty() {
            return Ok(None);
        }
        let language = own.iter().rev().find_map(|(_, it)| it.language.as_deref());
        let mut source = programs::source(self.package, &entry.path, language, &self.languages);
        programs::add_included(self.package, &mut source, &self.languages)?;
        // Against the text of the format, BAPCtools replaces no constants in submissions.
        if self.package.root.join(BAPCTOOLS_MARKER).exists() {
            confine_constants(self.package, &mut source);
        }
        let entrypoint = own.iter().rev().find_map(|(_, it)| it.entrypoint.clone());
        source.entry = entrypoint.or(source.entry);

        let uses = own
            .iter()
            .filter_map(|(_, it)| it.use_for_time_limit.as_ref());
        let opts_out = uses.filter_map(Loose::text).any(|it| it == "false");
        let counts = folder == "accepted" || !self.package.metadata.is_legacy();
        let bars = |rule: &Rule| rule.scope.is_none() && bars_slowness(rule);
        Ok(Some(Solution {
            sets_time_limit: counts && !opts_out && expectation.rules.iter().any(bars),
            ..program::solution(name, source, expectation, &self.languages)
        }))
    }

    fn expectation(
        &self,
        folder: &str,
        entry: &Entry,
        own: &[&(Scope, Declaration)],
    ) -> Result<Expectation> {
        let is_legacy = self.package.metadata.is_legacy();
        let usual = declarations::of_comment(&entry.path)?
            .or_else(|| declarations::of_folder(folder, is_legacy, self.best_score));
        let mut expectation = usual.unwrap_or_else(|| Expectation {
            label: folder.to_owned(),
            rules: vec![Rule::default()],
        });
        let rules = &mut expectation.rules;
        for (glob, declaration) in own {
            // A folder's bare name changes its defaults; any other glob adds to them.
            if glob.to_string() == folder {
                let changed = declaration.over(rules[0].clone());
                if changed.required != rules[0].required || changed.permitted != rules[0].permitted
                {
                    folder.clone_into(&mut expectation.label);
                }
                rules[0] = changed;
            } else {
                rules.push(declaration.over(Rule::default()));
            }
            rules.extend(declaration.scoped_rules());
        }
        rules.retain(|rule| *rule != Rule::default());
        Ok(expectation)
    }
}
