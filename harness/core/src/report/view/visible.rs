//! Spells out characters that would act on a terminal, break a document or go unseen.

use std::borrow::Cow;

/// `text` on one line, with each invisible character written as Rust would escape it.
pub fn line(text: &str) -> Cow<'_, str> {
    escape_where(text, is_invisible)
}

/// The same for several lines: line ends and tabs are kept.
pub(super) fn lines(text: &str) -> String {
    let text = text.trim_end_matches(['\r', '\n']).replace("\r\n", "\n");
    escape_where(&text, |c| is_invisible(c) && !matches!(c, '\n' | '\t')).into_owned()
}

/// A shell command that still works: each invisible character becomes the shell's `$'\xNN'`.
pub(super) fn command(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let (mut open_quote, mut is_escaped) = (None, false);
    for c in text.chars() {
        if is_invisible(c) {
            let bytes = c.to_string().into_bytes().into_iter().map(|byte| format!("\\x{byte:02x}"));
            let quote = open_quote.map(String::from).unwrap_or_default();
            shown += &format!("{quote}$'{}'{quote}", bytes.collect::<String>());
        } else {
            shown.push(c);
        }
        if !is_escaped && matches!(c, '\'' | '"') && open_quote.is_none_or(|quote| quote == c) {
            open_quote = open_quote.xor(Some(c));
        }
        is_escaped = !is_escaped && c == '\\' && open_quote != Some('\'');
    }
    shown
}

/// A line of source code, in which every character must keep its column.
pub(super) fn source_line(text: &str) -> String {
    let picture = |c: char| match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)),
        _ => None,
    };
    let shown = |c| match c {
        _ if c == '\t' || !is_invisible(c) => c,
        _ => picture(c).unwrap_or(char::REPLACEMENT_CHARACTER),
    };
    text.chars().map(shown).collect()
}

/// Text for an XML or HTML element, or for a quoted attribute.
pub(super) fn markup(text: &str) -> String {
    let Ok(escaped) = askama::filters::escape(text, askama::filters::Html);
    escaped.to_string()
}

fn is_invisible(c: char) -> bool {
    let is_format_character = matches!(c,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{feff}');
    // XML forbids these two.
    let is_noncharacter = matches!(c, '\u{fffe}' | '\u{ffff}');
    c.is_control() || (c.is_whitespace() && c != ' ') || is_format_character || is_noncharacter
}

fn escape_where(text: &str, needs_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if needs_escape(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    Cow::Owned(escaped)
}
