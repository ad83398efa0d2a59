//! Getting cases ready: generated, validated and answered, before any solution is blamed.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use sha2::Digest as _;

use super::loaded::{ContentKey, LoadedCase};
use crate::check::CaseData;
use crate::compile::Program;
use crate::engine::prepared::NO_ANSWER;
use crate::engine::{Engine, PreparedProblem, Worker};
use crate::inputs;
use crate::model::{
    Answer, Case, CaseOptions, CaseSelection, Data, Error, Event, GeneratorCall, Input, Result,
    Source,
};
use crate::store::{Digest, judge_identity};

/// The one file of a cache entry that holds an input or an answer.
const CONTENT: &str = "content";

/// A case whose input and answer both exist.
pub struct ReadyCase<'a> {
    pub definition: &'a Case,
    pub input: Cow<'a, Data>,
    pub answer: Cow<'a, Data>,
    pub key: ContentKey,
}

impl<'a> ReadyCase<'a> {
    fn new(definition: &'a Case, input: Cow<'a, Data>, answer: Cow<'a, Data>) -> Self {
        Self {
            definition,
            input,
            answer,
            key: ContentKey::new(),
        }
    }

    fn stored(case: &'a Case) -> Option<Self> {
        let (Input::Stored(input), Answer::Stored(answer)) = (&case.input, &case.answer) else {
            return None;
        };
        Some(Self::new(case, Cow::Borrowed(input), Cow::Borrowed(answer)))
    }

    pub fn name(&self) -> &str {
        &self.definition.name
    }

    pub fn options(&self) -> &CaseOptions {
        options_of(self.definition)
    }
}

fn options_of(case: &Case) -> &CaseOptions {
    static NONE: LazyLock<CaseOptions> = LazyLock::new(CaseOptions::default);
    case.options.as_deref().unwrap_or(&NONE)
}

impl Engine<'_> {
    /// Calls `work` with every case of the problem, generated, validated and answered.
    pub fn with_cases<T>(
        &self,
        prepared: &PreparedProblem,
        work: impl FnOnce(&[CaseData]) -> Result<T>,
    ) -> Result<T> {
        let ready = self.prepare_cases(prepared, &CaseSelection::All)?;
        let loaded = ready.iter().map(|case| LoadedCase::new(case, prepared));
        let loaded: Vec<_> = loaded.collect::<Result<_>>()?;
        work(&Vec::from_iter(loaded.iter().map(LoadedCase::data)))
    }

    pub(super) fn prepare_cases<'a>(
        &self,
        prepared: &PreparedProblem<'a>,
        selection: &'a CaseSelection,
    ) -> Result<Vec<ReadyCase<'a>>> {
        let (problem, validators) = (prepared.problem, &prepared.config.validators);
        let cases = selection.of(problem);
        if validators.is_empty()
            && problem.description.is_none()
            && let Some(ready) = cases.iter().map(ReadyCase::stored).collect()
        {
            return Ok(ready);
        }
        self.emit(Event::Preparing {
            problem: &problem.name,
        });
        let rules = (validators, format!("{:?}", problem.description));
        let validity_key = Digest::of(&("valid", judge_identity(), rules, &problem.name));
        let lacks_answers = cases
            .iter()
            .any(|case| case.answer == Answer::FromReference);
        let reference = problem.reference.as_ref().filter(|_| lacks_answers);
        let maker = CaseMaker {
            prepared,
            generators: self.build_generators(prepared, cases)?,
            reference: reference
                .map(|source| self.build_reference(problem, source))
                .transpose()?,
            known_valid: self.cache.load(validity_key).unwrap_or_default(),
        };
        let made = self.map(cases, |worker, case| maker.make(worker, case))?;

        let mut valid: HashSet<_> = made.iter().filter_map(|(_, key)| *key).collect();
        if !valid.is_subset(&maker.known_valid) {
            if selection.is_partial() {
                valid.extend(maker.known_valid);
            }
            self.cache.save(validity_key, &valid);
        }
        Ok(made.into_iter().map(|(case, _)| case).collect())
    }

    /// The input of one of the problem's cases, as programs read it. It is not validated.
    pub fn input_of(&self, prepared: &PreparedProblem, case: &Case) -> Result<Vec<u8>> {
        let maker = CaseMaker {
            prepared,
            generators: self.build_generators(prepared, std::slice::from_ref(case))?,
            reference: None,
            known_valid: HashSet::new(),
        };
        let input = maker.input(&mut self.worker(), case)?;
        prepared
            .own_case(&case.name, options_of(case), &input, &NO_ANSWER)
            .bytes(&input)
    }

    /// Its answer, which the reference gives if none is stored.
    pub fn answer_of(&self, prepared: &PreparedProblem, case: &Case) -> Result<Vec<u8>> {
        let selection = CaseSelection::Only(vec![case.clone()]);
        let ready = self.prepare_cases(prepared, &selection)?.remove(0);
        let data = prepared.own_case(&case.name, options_of(case), &ready.input, &ready.answer);
        data.bytes(data.answer)
    }

    /// The input and the answer of each of the problem's cases, all of them validated.
    pub(in crate::engine) fn data_of(&self, prepared: &PreparedProblem) -> Result<Vec<[Data; 2]>> {
        let ready = self
            .prepare_cases(prepared, &CaseSelection::All)?
            .into_iter();
        Ok(ready
            .map(|case| [case.input, case.answer].map(Cow::into_owned))
            .collect())
    }

    fn build_generators<'a>(
        &self,
        prepared: &PreparedProblem,
        cases: &'a [Case],
    ) -> Result<HashMap<&'a Source, Arc<Program>>> {
        let mut seen = HashSet::new();
        let sources = cases.iter().filter_map(|case| match &case.input {
            Input::Generated(call) => Some(&call.generator),
            Input::Stored(_) | Input::Described { .. } => None,
        });
        let sources: Vec<_> = sources.filter(|source| seen.insert(*source)).collect();
        let built = self.map(&sources, |_, source| {
            self.build_generator(prepared.problem, source)
        })?;
        Ok(sources.into_iter().zip(built).collect())
    }
}

/// Makes what cases lack, and keeps it in the cache.
struct CaseMaker<'a> {
    prepared: &'a PreparedProblem<'a>,
    generators: HashMap<&'a Source, Arc<Program>>,
    reference: Option<Arc<Program>>,
    known_valid: HashSet<Digest>,
}

impl CaseMaker<'_> {
    /// Also gives the key under which the input is now known to be valid.
    fn make<'c>(
        &self,
        worker: &mut Worker,
        case: &'c Case,
    ) -> Result<(ReadyCase<'c>, Option<Digest>)> {
        let input = self.input(worker, case)?;
        // Neither the validators nor the reference are concerned with a stored answer.
        let unanswered = ReadyCase::new(case, input, Cow::Borrowed(&NO_ANSWER));
        let loaded = LoadedCase::new(&unanswered, self.prepared)?;
        let (data, key) = (loaded.data(), loaded.key());
        // The name tells which group's rules apply.
        let valid_key = key.map(|key| Digest::of(&(key, &case.name)));
        let is_advisory = self.prepared.problem.is_advisory(&case.name);
        if !is_advisory
            && !valid_key.is_some_and(|key| self.known_valid.contains(&key))
            && let Some(complaint) = self.prepared.validate(worker, data)?
        {
            let cause = format!("is invalid: {complaint}");
            return Err(self.fault(
                case,
                &cause,
                "fix the case, or the rule or validator that rejects it",
            ));
        }
        let answer = match &case.answer {
            Answer::Stored(data) => Cow::Borrowed(data),
            Answer::FromReference => Cow::Owned(self.answer(worker, case, data, key)?),
        };
        let valid_key = valid_key.filter(|_| !is_advisory);
        Ok((ReadyCase::new(case, unanswered.input, answer), valid_key))
    }

    fn input<'c>(&self, worker: &mut Worker, case: &'c Case) -> Result<Cow<'c, Data>> {
        Ok(match case.input {
            Input::Stored(ref data) => Cow::Borrowed(data),
            Input::Generated(ref call) => Cow::Owned(self.generate(worker, case, call)?),
            Input::Described { seed, size } => Cow::Owned(self.describe(worker, case, seed, size)?),
        })
    }

    fn describe(&self, worker: &mut Worker, case: &Case, seed: u64, size: u64) -> Result<Data> {
        let problem = self.prepared.problem;
        let rules = (
            format!("{:?}", problem.description),
            &problem.signature,
            &problem.bounds,
        );
        let key = Digest::of(&("described", judge_identity(), rules, &case.name, seed, size));
        self.cached(worker.engine, case, key, None, || {
            let generator = inputs::Generator::of(problem, Some(&case.name))?;
            let missing = || self.fault(case, "needs a description", "set `input` or `signature`");
            generator.ok_or_else(missing)?.generate(seed, size)
        })
    }

    fn generate(&self, worker: &mut Worker, case: &Case, call: &GeneratorCall) -> Result<Data> {
        let (prepared, options) = (self.prepared, options_of(case));
        let generator = &self.generators[&call.generator];
        let sha256 = options.input_sha256.as_deref();
        let form = (&prepared.config.signature, prepared.is_verbatim(options));
        let key = Digest::of(&(
            "input",
            generator,
            &call.arguments,
            &call.file_names,
            form,
            sha256,
        ));
        self.cached(worker.engine, case, key, sha256, || {
            let made = prepared.generate(
                worker,
                generator,
                &call.arguments,
                &call.file_names,
                options,
            )?;
            made.map_err(|how| {
                let cause = format!(
                    "could not be generated: {} {how}",
                    call.generator.file_name()
                );
                self.fault(case, &cause, "fix the generator, or its arguments")
            })
        })
    }

    fn answer(
        &self,
        worker: &mut Worker,
        case: &Case,
        data: CaseData,
        input_key: Option<Digest>,
    ) -> Result<Data> {
        let failed = |why: &str| {
            self.fault(
                case,
                &format!("has no answer: {why}"),
                "name a reference solution that handles it",
            )
        };
        let reference =
            (self.reference.as_ref()).ok_or_else(|| failed("there is no reference solution"))?;
        let input_key = input_key.ok_or_else(|| failed("its input changed while it was read"))?;
        let (config, sha256) = (&self.prepared.config, data.options.answer_sha256.as_deref());
        let how_it_runs = (&config.signature, &config.named_files, &config.interactor);
        let key = Digest::of(&("answer", reference, input_key, how_it_runs, sha256));
        self.cached(worker.engine, case, key, sha256, || {
            let answer = self.prepared.answer(worker, reference, data)?;
            answer.map_err(|how| failed(&format!("the reference solution {how}")))
        })
    }

    /// The file that the cache holds under `key`, made first if need be.
    fn cached(
        &self,
        engine: &Engine,
        case: &Case,
        key: Digest,
        sha256: Option<&str>,
        make: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Data> {
        let cache = &engine.cache;
        if let Some(entry) = cache.find(key) {
            return Ok(Data::File(entry.join(CONTENT)));
        }
        let content = make()?;
        if let Some(wanted) = sha256 {
            let found = format!("{:x}", sha2::Sha256::digest(&content));
            if !found.eq_ignore_ascii_case(wanted) {
                let cause = format!("came out with the SHA-256 {found}, and not {wanted}");
                let fix = "if the problem was changed, bring its hashes up to date";
                return Err(self.fault(case, &cause, fix));
            }
        }
        let entry = cache.scratch()?;
        std::fs::write(entry.path().join(CONTENT), content).map_err(|error| cache.fault(error))?;
        Ok(Data::File(cache.publish(key, entry.path())?.join(CONTENT)))
    }

    fn fault(&self, case: &Case, cause: &str, fix: &str) -> Error {
        let problem = &self.prepared.problem.name;
        let error = Error::new(format!("case {} of {problem} {cause}", case.name), fix);
        match (&case.origin, &case.input) {
            (Some((path, Some(line))), _) => error.in_file(path).on_line(*line, 1),
            (Some((path, None)), _) | (None, Input::Stored(Data::File(path))) => {
                error.in_file(path)
            }
            _ => error,
        }
    }
}
