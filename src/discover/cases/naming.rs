//! What a file's name says about the case that it belongs to.

const INPUT_EXTENSIONS: [&str; 3] = ["in", "inp", "input"];
const ANSWER_EXTENSIONS: [&str; 7] = ["out", "ans", "ok", "sol", "expected", "output", "answer"];
const INPUT_WORDS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] = [
    "out",
    "output",
    "outputs",
    "ans",
    "answer",
    "expected",
    "expected_output",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input,
    Answer,
}

/// A way of naming inputs and answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Convention {
    /// `x.in`, `x.in.1`, `in/x.txt`.
    Named,
    /// `input01.txt`, `I.1`: the input's and the answer's numbers may be padded differently.
    Numbered,
    /// `x/input.txt`, `x_input.txt`.
    Keyword,
    /// `01` and `01.a`.
    Bare,
}

/// What an input and its answer have in common. Bare names pair only with each other.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct PairingKey {
    is_bare: bool,
    case_name: String,
}

/// The input or the answer of a case, as told by the file's name.
#[derive(Debug, PartialEq)]
pub struct CaseFile {
    pub role: Role,
    pub convention: Convention,
    pub case_name: String,
}

impl CaseFile {
    /// Parses a path relative to the folder of cases.
    pub fn parse(path: &str) -> Option<Self> {
        let mut folders: Vec<_> = path.split('/').collect();
        let file = folders.pop()?;
        let role_folder = folders.iter().rposition(|folder| role_of(folder).is_some());
        let folder_role = role_folder.and_then(|index| role_of(folders.remove(index)));
        let (role, convention, stem) = parse_file_name(file, folder_role)?;
        if !stem.is_empty() || folders.is_empty() {
            folders.push(if stem.is_empty() { "input" } else { &stem });
        }
        let case_name = folders.join("/");
        Some(Self {
            role,
            convention,
            case_name,
        })
    }

    pub fn pairing_key(&self) -> PairingKey {
        let (group, base_name) = self
            .case_name
            .split_at(self.case_name.len() - self.base_name().len());
        let case_name = match self.convention {
            Convention::Numbered => format!("{group}{:0>1}", base_name.trim_start_matches('0')),
            _ => self.case_name.clone(),
        };
        let is_bare = self.convention == Convention::Bare;
        PairingKey { is_bare, case_name }
    }

    /// Whether the name can only mean a case, so that a missing input or answer is an error. Among
    /// sources, `input.txt` is often a scratch file, and `1` a compiled program.
    pub fn is_unambiguous(&self, among_sources: bool) -> bool {
        match self.convention {
            Convention::Named | Convention::Numbered => true,
            Convention::Keyword => !among_sources,
            Convention::Bare => !among_sources && is_number(self.base_name()),
        }
    }

    fn base_name(&self) -> &str {
        self.case_name.rsplit('/').next().unwrap_or_default()
    }
}

/// The role that a word such as `in` or `output` gives, as the name of a folder or a file.
pub fn role_of(word: &str) -> Option<Role> {
    role_among(word, &INPUT_WORDS, &ANSWER_WORDS)
}

pub fn role_among(word: &str, inputs: &[&str], answers: &[&str]) -> Option<Role> {
    let is_in = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    (is_in(inputs).then_some(Role::Input)).or_else(|| is_in(answers).then_some(Role::Answer))
}

/// The name without a final `.txt`, if it has one.
pub fn without_txt(file: &str) -> Option<&str> {
    let (stem, extension) = file.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("txt").then_some(stem)
}

fn parse_file_name(file: &str, folder_role: Option<Role>) -> Option<(Role, Convention, String)> {
    // Notepad saves `1.in` as `1.in.txt`.
    let stem = without_txt(file).unwrap_or(file);
    if let Some((role, stem)) = by_extension(stem) {
        return Some((role, Convention::Named, stem));
    }
    if let Some((role, number)) = by_number(stem) {
        return Some((
            folder_role.unwrap_or(role),
            Convention::Numbered,
            number.to_owned(),
        ));
    }
    let is_bare = !file.contains('.');
    let (role, convention, stem) = match (role_of(stem), folder_role) {
        (Some(role), _) => (role, Convention::Keyword, ""),
        (_, Some(role)) if is_bare || stem != file => (role, Convention::Named, stem),
        _ if is_bare => (Role::Input, Convention::Bare, file),
        _ if stem == file => (Role::Answer, Convention::Bare, file.strip_suffix(".a")?),
        _ => {
            let (stem, word) = stem.rsplit_once(['_', '-'])?;
            (role_of(word)?, Convention::Keyword, stem)
        }
    };
    Some((role, convention, stem.to_owned()))
}

fn by_extension(file: &str) -> Option<(Role, String)> {
    let role = |extension| role_among(extension, &INPUT_EXTENSIONS, &ANSWER_EXTENSIONS);
    let (stem, extension) = file.rsplit_once('.')?;
    if let Some(role) = role(extension) {
        return Some((role, stem.to_owned()));
    }
    let (stem, middle) = stem.rsplit_once('.')?;
    let is_numbered = extension.starts_with(|c: char| c.is_ascii_digit());
    let role = role(middle).filter(|_| is_numbered)?;
    Some((role, format!("{stem}.{extension}")))
}

fn by_number(stem: &str) -> Option<(Role, &str)> {
    let (word, number) = stem.split_at(stem.find(|c: char| c.is_ascii_digit())?);
    let role = role_among(word, &["i."], &["o."]);
    let role = role.or_else(|| role_of(word.trim_end_matches(['_', '-', '.', ' '])))?;
    is_number(number).then_some((role, number))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn other_files_are_neither_input_nor_answer() {
        for path in ["notes.txt", "gen.py", "1.in~", "1.in.bak", "in/README.md"] {
            assert_eq!(CaseFile::parse(path), None, "{path}");
        }
    }

    proptest! {
        #![proptest_config(crate::model::seeded(300))]

        #[test]
        fn any_name_pairs_by_extension(name in "([g-hé 0-9_]{1,3}/){0,2}[a-zé0-9][a-zé .0-9]{0,8}") {
            let input = CaseFile::parse(&format!("{name}.in")).unwrap();
            let answer = CaseFile::parse(&format!("{name}.OUT")).unwrap();
            prop_assert_eq!((input.role, answer.role), (Role::Input, Role::Answer));
            prop_assert_eq!(input.pairing_key(), answer.pairing_key());
            prop_assert_eq!(input.case_name, name);
        }

        #[test]
        fn every_case_file_names_its_case(path in "((in|out|put|I|é|\\.|0|1|txt|a|_){1,4}/?){1,3}") {
            if let Some(case_file) = CaseFile::parse(&path) {
                prop_assert!(!case_file.case_name.is_empty() && !case_file.pairing_key().case_name.is_empty());
            }
        }
    }
}
