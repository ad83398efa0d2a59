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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    /// `x.in`, `x.in.1`, `in/x.txt`.
    Named,
    /// `input01.txt`, `I.1`: the padding may differ between the two.
    Numbered,
    /// `x/input.txt`, `x_input.txt`.
    Worded,
    /// `01` and `01.a`.
    Bare,
}

/// One half of a case.
#[derive(Debug, PartialEq)]
pub struct Half {
    pub role: Role,
    pub style: Style,
    pub case: String,
}

impl Half {
    /// Reads a path from the folder of cases.
    pub fn of(path: &str) -> Option<Self> {
        let mut folders: Vec<_> = path.split('/').collect();
        let file = folders.pop()?;
        let side = folders.iter().rposition(|folder| role_of(folder).is_some());
        let side = side.and_then(|index| role_of(folders.remove(index)));
        let (role, style, stem) = read_file_name(file, side)?;
        if !stem.is_empty() || folders.is_empty() {
            folders.push(if stem.is_empty() { "input" } else { &stem });
        }
        let case = folders.join("/");
        Some(Self { role, style, case })
    }

    /// What the two halves of a case have in common.
    pub fn key(&self) -> (bool, String) {
        let (group, last) = self.case.split_at(self.case.len() - self.last().len());
        let key = match self.style {
            Style::Numbered => format!("{group}{:0>1}", last.trim_start_matches('0')),
            _ => self.case.clone(),
        };
        (self.style == Style::Bare, key)
    }

    /// Whether the name alone shows that a case was meant, so that a lone half is a fault. Beside
    /// sources, `input.txt` is often scratch, and `1` a built program.
    pub fn is_telling(&self, among_sources: bool) -> bool {
        match self.style {
            Style::Named | Style::Numbered => true,
            Style::Worded => !among_sources,
            Style::Bare => !among_sources && is_number(self.last()),
        }
    }

    fn last(&self) -> &str {
        self.case.rsplit('/').next().unwrap_or_default()
    }
}

/// The half that a folder such as `in/` or `output/` holds, or that a file so named is.
pub fn role_of(word: &str) -> Option<Role> {
    role_among(word, &INPUT_WORDS, &ANSWER_WORDS)
}

fn role_among(word: &str, inputs: &[&str], answers: &[&str]) -> Option<Role> {
    let is_in = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    (is_in(inputs).then_some(Role::Input)).or_else(|| is_in(answers).then_some(Role::Answer))
}

/// The name without a final `.txt`, if it has one.
pub fn without_txt(file: &str) -> Option<&str> {
    let (stem, extension) = file.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("txt").then_some(stem)
}

fn read_file_name(file: &str, side: Option<Role>) -> Option<(Role, Style, String)> {
    // Notepad saves `1.in` as `1.in.txt`.
    let stem = without_txt(file).unwrap_or(file);
    if let Some((role, stem)) = by_extension(stem) {
        return Some((role, Style::Named, stem));
    }
    if let Some((role, number)) = by_number(stem) {
        return Some((side.unwrap_or(role), Style::Numbered, number.to_owned()));
    }
    let is_bare = !file.contains('.');
    let (role, style, stem) = match (role_of(stem), side) {
        (Some(role), _) => (role, Style::Worded, ""),
        (_, Some(role)) if is_bare || stem != file => (role, Style::Named, stem),
        _ if is_bare => (Role::Input, Style::Bare, file),
        _ if stem == file => (Role::Answer, Style::Bare, file.strip_suffix(".a")?),
        _ => {
            let (stem, word) = stem.rsplit_once(['_', '-'])?;
            (role_of(word)?, Style::Worded, stem)
        }
    };
    Some((role, style, stem.to_owned()))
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
    fn other_files_are_no_half_of_a_case() {
        for path in ["notes.txt", "gen.py", "1.in~", "1.in.bak", "in/README.md"] {
            assert_eq!(Half::of(path), None, "{path}");
        }
    }

    proptest! {
        #![proptest_config(crate::model::seeded(300))]

        #[test]
        fn any_name_pairs_by_extension(name in "([g-hé 0-9_]{1,3}/){0,2}[a-zé0-9][a-zé .0-9]{0,8}") {
            let input = Half::of(&format!("{name}.in")).unwrap();
            let answer = Half::of(&format!("{name}.OUT")).unwrap();
            prop_assert_eq!((input.role, answer.role), (Role::Input, Role::Answer));
            prop_assert_eq!(input.key(), answer.key());
            prop_assert_eq!(input.case, name);
        }

        #[test]
        fn every_half_has_a_name(path in "((in|out|put|I|é|\\.|0|1|txt|a|_){1,4}/?){1,3}") {
            if let Some(half) = Half::of(&path) {
                prop_assert!(!half.case.is_empty() && !half.key().1.is_empty());
            }
        }
    }
}
