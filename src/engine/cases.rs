//! Getting cases ready: generated, validated and answered, before any solution is blamed.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::sync::Arc;

use sha2::Digest as _;

use super::reuse::{Fingerprint, Loaded, judge_identity};
use super::{Conditions, Engine, Trial, Worker};
use crate::check::CaseData;
use crate::compile::{Call, Program, Side, temporary_fault};
use crate::model::{
    Answer, AtPath, Case, Data, Error, Event, GeneratorCall, Input, Problem, Result, Signature,
};
use crate::notation;
use crate::store::{Digest, text};

/// The one file of a cache entry that holds an input or an answer.
const CONTENT: &str = "content";

type ToPlain = fn(&Signature, &str) -> Result<Vec<u8>>;

impl Engine<'_> {
    /// Afterwards every input and answer is stored.
    pub(super) fn prepare_cases(
        &self,
        problem: &mut Problem,
        conditions: &Conditions,
    ) -> Result<()> {
        let mut generators = HashMap::new();
        for case in &problem.cases {
            if let Input::Generated(call) = &case.input
                && !generators.contains_key(&call.generator)
            {
                generators.insert(
                    call.generator.clone(),
                    self.build_tool(problem, &call.generator)?,
                );
            }
        }
        let unanswered = problem
            .cases
            .iter()
            .any(|case| case.answer == Answer::FromReference);
        if generators.is_empty() && !unanswered && conditions.validators.is_empty() {
            return Ok(());
        }
        self.tell(Event::Preparing {
            problem: &problem.name,
        });
        let reference = problem.reference.as_ref().filter(|_| unanswered);
        let validity_key = Digest::of(&(
            "valid",
            judge_identity(),
            &conditions.validators,
            &problem.name,
        ));
        let preparation = Preparation {
            problem,
            conditions,
            generators,
            reference: reference
                .map(|source| self.build_reference(problem, source))
                .transpose()?,
            known_valid: self.cache.load(validity_key).unwrap_or_default(),
        };
        let prepared = self.map(&problem.cases, |worker, case| {
            preparation.prepare(worker, case.clone())
        })?;

        let mut valid: HashSet<_> = prepared.iter().filter_map(|(_, key)| *key).collect();
        if !valid.is_subset(&preparation.known_valid) {
            valid.extend(
                preparation
                    .known_valid
                    .into_iter()
                    .filter(|_| problem.filtered),
            );
            self.cache.save(validity_key, &valid);
        }
        problem.cases = prepared.into_iter().map(|(case, _)| case).collect();
        Ok(())
    }
}

struct Preparation<'a> {
    problem: &'a Problem,
    conditions: &'a Conditions,
    generators: HashMap<crate::model::Source, Arc<Program>>,
    reference: Option<Arc<Program>>,
    known_valid: HashSet<Digest>,
}

impl Preparation<'_> {
    /// Also gives the key under which the case is now known to be valid.
    fn prepare(&self, worker: &mut Worker, mut case: Case) -> Result<(Case, Option<Digest>)> {
        let options = case.options.clone().unwrap_or_default();
        if let Input::Generated(call) = &case.input {
            let path = self.generate(worker, &case, call, options.input_sha256.as_deref())?;
            case.input = Input::Stored(Data::File(path));
        }
        // Neither the validators nor the reference are concerned with a stored answer.
        let question = Case {
            answer: Answer::FromReference,
            ..case.clone()
        };
        let loaded = Loaded::new(&question, self.conditions)?;
        let (sample, key) = (
            loaded.sample(self.conditions),
            loaded.key(&Fingerprint::new()),
        );
        let key = key.map(|key| Digest::of(&(key, sample.verbatim)));
        if !key.is_some_and(|key| self.known_valid.contains(&key))
            && let Some(complaint) = worker.validate(self.conditions, sample)?
        {
            return Err(self.fault(
                &case,
                &format!("is invalid: {complaint}"),
                "fix the case, or the validator",
            ));
        }
        if case.answer == Answer::FromReference {
            let path = self.answer(worker, &case, sample, key, options.answer_sha256.as_deref())?;
            case.answer = Answer::Stored(Data::File(path));
        }
        Ok((case, key))
    }

    fn generate(
        &self,
        worker: &mut Worker,
        case: &Case,
        call: &GeneratorCall,
        sha256: Option<&str>,
    ) -> Result<PathBuf> {
        let (generator, conditions) = (&self.generators[&call.generator], self.conditions);
        let key = Digest::of(&(
            "input",
            generator,
            &call.arguments,
            &call.file_names,
            &conditions.signature,
            sha256,
        ));
        if let Some(entry) = worker.engine.cache.find(key) {
            return Ok(entry.join(CONTENT));
        }
        let failed = |how: &str| {
            let cause = format!(
                "could not be generated: {} {how}",
                call.generator.file_name()
            );
            self.fault(case, &cause, "fix the generator, or its arguments")
        };
        // It may take its seed from an address, which spares share.
        let starts_anew = true;
        if let Some(how) = worker.generate(conditions, generator, &call.arguments, starts_anew)? {
            return Err(failed(&how));
        }
        let engine = worker.engine;
        let desk = &worker.runner()?.tool;
        let content: Box<dyn BufRead> = match call
            .file_names
            .iter()
            .find_map(|name| desk.folder.open(name))
        {
            Some(file) => Box::new(BufReader::new(file)),
            None if call.file_names.is_empty() => {
                Box::new(desk.output.reader().map_err(temporary_fault)?)
            }
            None => return Err(failed(&format!("did not write {}", call.file_names[0]))),
        };
        self.keep(engine, case, key, content, notation::input_to_plain, sha256)
    }

    fn answer(
        &self,
        worker: &mut Worker,
        case: &Case,
        sample: CaseData,
        input: Option<Digest>,
        sha256: Option<&str>,
    ) -> Result<PathBuf> {
        let failed = |how: &str| {
            self.fault(
                case,
                &format!("has no answer: {how}"),
                "name a reference solution that handles it",
            )
        };
        let program = self
            .reference
            .as_ref()
            .ok_or_else(|| failed("there is no reference solution"))?;
        let (engine, conditions) = (worker.engine, &self.conditions.generous());
        let input = input.ok_or_else(|| failed("its input changed while it was read"))?;
        let how_it_runs = (
            &conditions.signature,
            &conditions.named_files,
            &conditions.interactor,
        );
        let key = Digest::of(&("answer", program, input, how_it_runs, sha256));
        if let Some(entry) = engine.cache.find(key) {
            return Ok(entry.join(CONTENT));
        }
        let runner = worker.runner()?;
        runner.tool.folder.clear().map_err(temporary_fault)?;
        let attempt = Trial {
            program,
            conditions,
            sample,
        }
        .execute(runner, false)?;
        if !attempt.ruling.is_accepted() {
            let how = attempt.ruling.message.unwrap_or_default();
            return Err(failed(&format!(
                "the reference solution got {}: {how}",
                attempt.ruling.verdict
            )));
        }
        let output = runner.solution.output.reader().map_err(temporary_fault)?;
        self.keep(engine, case, key, output, notation::answer_to_plain, sha256)
    }

    /// Puts what a program made into the cache, in the plain form if the problem has a signature.
    fn keep(
        &self,
        engine: &Engine,
        case: &Case,
        key: Digest,
        mut content: impl BufRead,
        to_plain: ToPlain,
        sha256: Option<&str>,
    ) -> Result<PathBuf> {
        let entry = engine.cache.scratch()?;
        let path = entry.path().join(CONTENT);
        let unwritable = |error| engine.cache.fault(error);
        File::create(&path)
            .and_then(|mut file| io::copy(&mut content, &mut file))
            .map_err(unwritable)?;
        if let Some(wanted) = sha256 {
            let found = format!(
                "{:x}",
                sha2::Sha256::digest(std::fs::read(&path).at_path(&path)?)
            );
            if !found.eq_ignore_ascii_case(wanted) {
                let cause = format!("came out with the SHA-256 {found}, and not {wanted}");
                return Err(self.fault(
                    case,
                    &cause,
                    "if the problem was changed, bring its hashes up to date",
                ));
            }
        }
        if let Some(signature) = &self.conditions.signature {
            let plain =
                to_plain(signature, &text::read_strict(&path, u64::MAX)?).map_err(|error| {
                    self.fault(
                        case,
                        &format!("came out not fitting the signature: {error}"),
                        "fix the program that made it",
                    )
                })?;
            std::fs::write(&path, plain).map_err(unwritable)?;
        }
        Ok(engine.cache.publish(key, entry.path())?.join(CONTENT))
    }

    fn fault(&self, case: &Case, cause: &str, fix: &str) -> Error {
        let error = Error::new(
            format!("case {} of {} {cause}", case.name, self.problem.name),
            fix,
        );
        let original = self
            .problem
            .cases
            .iter()
            .find(|original| original.name == case.name);
        match original.map(|case| &case.input) {
            Some(Input::Stored(Data::File(path))) => error.in_file(path),
            _ => error,
        }
    }
}

impl Worker<'_> {
    /// The first complaint of any validator.
    pub fn validate(
        &mut self,
        conditions: &Conditions,
        sample: CaseData,
    ) -> Result<Option<String>> {
        for (index, validator) in conditions.validators.iter().enumerate() {
            let Some(validator) = validator else { continue };
            let arguments = sample
                .options
                .validator_arguments
                .get(index)
                .map_or(&[][..], Vec::as_slice);
            if let Some(complaint) =
                validator.validate(self.runner()?, sample, arguments, conditions.tool_quota)?
            {
                return Ok(Some(complaint));
            }
        }
        Ok(None)
    }

    /// Leaves what a generator made on the tools' desk, or says how it failed.
    pub fn generate(
        &mut self,
        conditions: &Conditions,
        program: &Arc<Program>,
        arguments: &[String],
        starts_anew: bool,
    ) -> Result<Option<String>> {
        let (runner, quota) = (self.runner()?, conditions.tool_quota);
        runner
            .tool
            .folder
            .clear()
            .and_then(|()| runner.tool.input.clear())
            .map_err(temporary_fault)?;
        let outcome = runner.run(
            Side::Tool,
            Call {
                program,
                arguments,
                quota,
                starts_anew,
            },
            false,
        )?;
        Ok((!outcome.succeeded()).then(|| {
            let how = outcome.breach.map_or_else(
                || outcome.ending.to_string(),
                |breach| breach.describe(&quota),
            );
            format!(
                "{how}\n{}",
                text::end_of(program.stderr(&outcome).as_bytes(), 600)
            )
            .trim()
            .to_owned()
        }))
    }
}
