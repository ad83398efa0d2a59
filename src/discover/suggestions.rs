//! "Did you mean" hints and lists of names, for error messages.

/// The fix for an unknown `word`: the most similar of `choices`, or a list if none is close.
pub fn suggest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<_> = choices.into_iter().collect();
    let word = word.to_lowercase();
    let similarity = |choice: &str| {
        let choice = choice.to_lowercase();
        let is_substring = word.len() > 2 && choice.contains(&word);
        strsim::normalized_damerau_levenshtein(&word, &choice)
            + f64::from(u8::from(is_substring)) / 2.0
    };
    let scored = choices
        .iter()
        .rev()
        .map(|choice| (similarity(choice), choice));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((similarity, nearest)) if similarity >= 0.55 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("use one of {}", listing(&choices)),
        None => "there is none to choose from: add one first".to_owned(),
    }
}

/// Joins names with commas, and cuts a long list short.
pub fn listing(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 20;
    let shown: Vec<_> = names.iter().take(SHOWN).map(AsRef::as_ref).collect();
    shown.join(", ") + if names.len() > SHOWN { ", …" } else { "" }
}
