//! Wording that several stages share.

use sha2::{Digest, Sha256};

/// The first few of `items`, and how many more there are.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 5;
    let more = items.len().saturating_sub(MOST);
    let first = items.take(MOST).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{first} and {more} more") } else { first }
}

/// "did you mean `x`?" if one of `choices` is close to `typed`, and otherwise the list of them.
pub(crate) fn suggest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 30;
    let choices: Vec<&str> = choices.into_iter().collect();
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let close = choices.iter().filter_map(|choice| {
        let (most, lower) = ((choice.len() / 3).clamp(1, 3), choice.to_lowercase());
        // The distance takes quadratic time, and is at least the difference in length.
        (lower.chars().count().abs_diff(length) <= most)
            .then(|| (strsim::damerau_levenshtein(&typed, &lower), choice))
            .filter(|&(distance, _)| distance <= most)
    });
    match close.min_by_key(|&(distance, _)| distance) {
        Some((_, choice)) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => "there is nothing to choose from".to_owned(),
        None => {
            let listed: Vec<_> =
                choices.iter().take(MOST_LISTED).map(|c| format!("`{c}`")).collect();
            let more = if choices.len() > MOST_LISTED { ", …" } else { "" };
            format!("expected one of {}{more}", listed.join(", "))
        }
    }
}

/// `words` as one line that a POSIX shell splits into the same words.
pub(crate) fn shell_command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quote =
        |word: &str| quoter.quote(word).map(|quoted| quoted.into_owned()).unwrap_or_default();
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Twelve hexadecimal digits that stand for `text` in a file name, the same on every machine.
pub(crate) fn short_hash(text: &str) -> String {
    format!("{:.12x}", Sha256::digest(text))
}
