//! Takes apart what a derived `Debug` prints, to see in which fields the witnesses differ.

/// How each witness prints, in the part that is being looked at.
pub(super) type Texts<'a> = Option<Vec<&'a str>>;

/// The key in the text of an element, which a sort by key prints as "ELEMENT (key KEY)".
pub(super) fn key_of(text: &str) -> &str {
    let key = text.strip_suffix(')').and_then(|text| Some(text.rsplit_once(" (key ")?.1));
    key.or(text.strip_prefix("key ")).unwrap_or(text)
}

pub(super) fn are_alike(texts: &Texts<'_>) -> bool {
    let is_whole = |text: &str| !text.ends_with('…') && !text.contains("NaN");
    matches!(texts.as_deref(), Some([first, rest @ ..]) if is_whole(first) && !rest.is_empty() && rest.iter().all(|it| it == first))
}

/// The texts of a `field`, by its name or number, if every witness prints as a `name`.
pub(super) fn field<'a>(texts: &Texts<'a>, name: &str, field: &str) -> Texts<'a> {
    let of_one = |text: &&'a str| {
        let inside = text.strip_prefix(name)?;
        match field.parse::<usize>() {
            Ok(index) => members(inside.strip_prefix('(')?.strip_suffix(')')?).get(index).copied(),
            Err(_) => members(inside.strip_prefix(" { ")?.strip_suffix(" }")?)
                .into_iter()
                .find_map(|member| member.strip_prefix(field)?.strip_prefix(": ")),
        }
    };
    texts.as_ref()?.iter().map(of_one).collect()
}

/// Splits at the commas that stand outside all brackets and quotes.
fn members(text: &str) -> Vec<&str> {
    let (mut members, mut start, mut depth, mut quote) = (Vec::new(), 0, 0, None);
    let mut characters = text.char_indices();
    while let Some((index, character)) = characters.next() {
        match (quote, character) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            (None, ',') if depth == 0 => {
                members.push(text[start..index].trim());
                start = index + 1;
            }
            (None, _) => {}
        }
    }
    members.push(text[start..].trim());
    members
}
