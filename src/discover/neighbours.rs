//! One folder of loose files for a whole contest: `a_1.in` is a case of `a.py`, and not of `b.py`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::draft::Draft;
use crate::model::{Case, Error, Input, PassedOver, Result};
use crate::store::walk;

/// Helpers, not solutions: the cases `test1` and `gen_1` do not belong to `test.py` and `gen.py`.
const HELPER_NAMES: &str = "test tests sample samples example examples case cases data input gen \
    generate generator rand random stress";

/// Splits the loose programs of `folder` into problems, by the sources that cases are named after.
/// A case that is named after no source belongs to every problem.
pub fn split(draft: Draft, folder: &Path) -> Result<Vec<Draft>> {
    let mut files = walk::children(folder)?;
    files.retain(|file| draft.problem.languages.of_file(&file.path).is_some());
    let mut stems: BTreeSet<_> = files.iter().map(|file| stem_of(&file.path)).collect();
    stems.retain(|stem| !HELPER_NAMES.split(' ').any(|helper| helper == stem));
    if stems.len() < 2 {
        return Ok(vec![draft]);
    }
    let cases = draft.problem.cases.iter();
    let owners: BTreeSet<_> = cases.map(|case| owner(&case.name, &stems)).collect();
    // If all cases are one source's, the other sources are other solutions to its problem.
    if owners.len() < 2 {
        return Ok(vec![draft]);
    }
    let owners: BTreeSet<_> = owners.into_iter().flatten().cloned().collect();
    let mut by_owner = BTreeMap::<_, Vec<_>>::new();
    for solution in &draft.selection.solutions {
        // `a_brute.py` has no cases of its own, and shares those of `a.py`.
        let stem = stem_of(&solution.source.path);
        let own = owners.get(&stem).or_else(|| owner(&stem, &owners));
        by_owner
            .entry(own.unwrap_or(&stem).clone())
            .or_default()
            .push(solution.clone());
    }
    let is_one_problem = by_owner.len() == 1;
    let problems = by_owner.into_iter().map(|(own, solutions)| {
        let mut draft = draft.clone();
        draft.selection.solutions = solutions;
        drop_cases(&mut draft, owners.contains(&own), |name| {
            owner(name, &owners).is_some_and(|owner| *owner != own)
        });
        if !is_one_problem {
            draft.problem.name = own;
        }
        draft
    });
    Ok(problems.collect())
}

/// Removes the cases, and the errors in cases, whose names are foreign. A program that has no
/// cases of its own may have been meant to get them, so its report names them.
fn drop_cases(draft: &mut Draft, has_own: bool, is_foreign: impl Fn(&str) -> bool) {
    let cases = &mut draft.problem.cases;
    for Case { input, .. } in cases.extract_if(.., |case| is_foreign(&case.name)) {
        if let Input::Stored(data) = input {
            let reason = "it is named after another source";
            let file = data
                .path()
                .map(|path| PassedOver::new(path, reason).judgeable_if(!has_own));
            draft.diagnostics.passed_over.extend(file);
        }
    }
    draft.faults.retain(|error| match error {
        Error::Fault(fault) => {
            !(fault.path.as_deref()).is_some_and(|path| is_foreign(&stem_of(path)))
        }
        Error::Interrupted => true,
    });
}

fn stem_of(path: &Path) -> String {
    walk::as_text(path.file_stem().unwrap_or_default()).to_lowercase()
}

/// The longest of `stems` with which the case's name, or one of its groups, starts.
fn owner<'a>(case: &str, stems: &'a BTreeSet<String>) -> Option<&'a String> {
    let case = case.to_lowercase();
    case.split('/').find_map(|part| {
        let leading = (stems.iter()).filter(|stem| starts_with_word(part, stem));
        // `a2.in` is the second case of `a.py`, even beside `a2.py`; and `1.in` is only a number.
        let is_name = |stem: &&String| !stem.bytes().all(|byte| byte.is_ascii_digit());
        (leading.max_by_key(|stem| stem.len())).or_else(|| stems.get(part).filter(is_name))
    })
}

/// Whether `name` is `word` and more, where the rest continues neither its letters nor its digits.
fn starts_with_word(name: &str, word: &str) -> bool {
    let next = name.strip_prefix(word).and_then(|rest| rest.chars().next());
    next.zip(word.chars().last()).is_some_and(|(next, last)| {
        !(next.is_alphabetic() && last.is_alphabetic() || next.is_numeric() && last.is_numeric())
    })
}
