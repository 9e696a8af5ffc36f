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
pub fn suggest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 30;
    let choices: Vec<&str> = choices.into_iter().collect();
    let typed = typed.to_lowercase();
    let distance = |choice: &str| strsim::damerau_levenshtein(&typed, &choice.to_lowercase());
    let nearest = choices.iter().min_by_key(|choice| distance(choice));
    match nearest {
        None => "there is nothing to choose from".to_owned(),
        Some(choice) if distance(choice) <= (choice.len() / 3).clamp(1, 3) => {
            format!("did you mean `{choice}`?")
        }
        Some(_) => {
            let listed: Vec<_> =
                choices.iter().take(MOST_LISTED).map(|c| format!("`{c}`")).collect();
            let more = if choices.len() > MOST_LISTED { ", …" } else { "" };
            format!("expected one of {}{more}", listed.join(", "))
        }
    }
}

/// `words` as one line that a POSIX shell splits into the same words.
pub fn shell_command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quote =
        |word: &str| quoter.quote(word).map(|quoted| quoted.into_owned()).unwrap_or_default();
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Twelve hexadecimal digits that stand for `text` in a file name, the same on every machine.
pub fn short_hash(text: &str) -> String {
    format!("{:.12x}", Sha256::digest(text))
}
