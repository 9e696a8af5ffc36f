//! Splits Rust source into a flat list of tokens.
//!
//! This runs on every file of every unit, so it finds only what edits need: byte ranges and
//! matching brackets. The tests hold it to proc-macro2's answers.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// A string, a character or the digits of a number.
    Literal,
    Lifetime,
    Punctuation,
    Open,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(super) kind: Kind,
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// The matching bracket of a bracket; of any other token, itself.
    pub(crate) partner: usize,
    /// The opening bracket of the group around this token.
    pub(super) parent: Option<usize>,
}

/// Returns `None` if the brackets do not match or a literal or comment is left open.
pub(super) fn lex(text: &str) -> Option<Vec<Token>> {
    let bytes = text.as_bytes();
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 8);
    let mut parent: Option<usize> = None;
    let mut at = preamble_length(text);
    while at < bytes.len() {
        let start = at;
        let rest = &text[at..];
        let (kind, length) = match rest.as_bytes() {
            [b' ' | b'\t'..=b'\r', ..] => (None, 1),
            [b'/', b'/', ..] => (None, rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => (None, block_comment_length(rest.as_bytes())?),
            [b'(' | b'[' | b'{', ..] => (Some(Kind::Open), 1),
            [b')' | b']' | b'}', ..] => (Some(Kind::Close), 1),
            [b'"', ..] => (Some(Kind::Literal), quoted_length(rest.as_bytes())?),
            [b'\'', ..] => character_or_lifetime(rest)?,
            [b'0'..=b'9', ..] => (Some(Kind::Literal), word_length(rest)),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => word_or_prefixed_literal(rest)?,
            [..0x80, ..] => (Some(Kind::Punctuation), 1),
            _ => match word_length(rest) {
                0 => (None, rest.chars().next()?.len_utf8()),
                length => (Some(Kind::Word), length),
            },
        };
        at += length;
        // A word straight after a literal is its suffix, even one that could start a raw string.
        if kind == Some(Kind::Literal) {
            at += word_length(&text[at..]);
        }
        let Some(kind) = kind else { continue };

        let index = tokens.len();
        let mut partner = index;
        if kind == Kind::Close {
            partner = parent?;
            let pair = [bytes[tokens[partner].start], bytes[start]];
            if !matches!(&pair, b"()" | b"[]" | b"{}") {
                return None;
            }
            tokens[partner].partner = index;
            parent = tokens[partner].parent;
        }
        tokens.push(Token { kind, start, end: at, partner, parent });
        if kind == Kind::Open {
            parent = Some(index);
        }
    }
    parent.is_none().then_some(tokens)
}

/// A byte order mark and a shebang line.
fn preamble_length(text: &str) -> usize {
    let mut rest = text.strip_prefix('\u{feff}').unwrap_or(text);
    if let Some(after) = rest.strip_prefix("#!")
        && !after.trim_start().starts_with('[')
    {
        rest = &after[after.find('\n').unwrap_or(after.len())..];
    }
    text.len() - rest.len()
}

fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut ascii = 0;
    while ascii < bytes.len() {
        match bytes[ascii] {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => ascii += 1,
            ..0x80 => return ascii,
            _ => break,
        }
    }
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}');
    let ends_word = |c: char| is_space(c) || c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_';
    text[ascii..].find(ends_word).map_or(text.len(), |at| ascii + at)
}

fn block_comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1_usize, 2);
    while depth > 0 {
        match bytes.get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

/// The length of a literal that ends with the quote it starts with.
fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn character_or_lifetime(text: &str) -> Option<(Option<Kind>, usize)> {
    let mut characters = text[1..].chars();
    if characters.next()? == '\\' || characters.next() == Some('\'') {
        return Some((Some(Kind::Literal), quoted_length(text.as_bytes())?));
    }
    Some((Some(Kind::Lifetime), 1 + word_length(&text[1..])))
}

fn word_or_prefixed_literal(text: &str) -> Option<(Option<Kind>, usize)> {
    let length = word_length(text);
    let (word, rest) = text.split_at(length);
    if !matches!(rest.as_bytes(), [b'"' | b'\'' | b'#', ..]) {
        return Some((Some(Kind::Word), length));
    }
    let unhashed = rest.trim_start_matches('#');
    let hashes = &rest[..rest.len() - unhashed.len()];
    let (kind, more) = match (word, unhashed.strip_prefix('"')) {
        ("r" | "br" | "cr", Some(body)) => {
            let body_length = body.find(&format!("\"{hashes}"))?;
            (Kind::Literal, body_length + 2 * (hashes.len() + 1))
        }
        ("r", None) if hashes.len() == 1 => (Kind::Word, 1 + word_length(unhashed)),
        ("b", _) | ("c", Some(_)) if hashes.is_empty() => {
            (Kind::Literal, quoted_length(rest.as_bytes())?)
        }
        _ => (Kind::Word, 0),
    };
    Some((Some(kind), length + more))
}

#[cfg(test)]
mod tests {
    use proc_macro2::{Delimiter, TokenStream, TokenTree};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "sort", "r#fn", "größe", "b", "r", ".", "::", "#", "!", "(x)", "{ y }", "[z]", "7", "0xff_u8",
        "'a", "'static", "'x'", "'\\''", "'\"'", "'('", "'é'", "b'\\\\'", "\"a\\\"(\"", "\"\\\\\"",
        "r\"\\\"", "r##\"a\"#b\"##", "br#\"}\"#", "c\"x\"", "b\"//\"", "// \"(\n", "/* /* ' */ ) */",
        "/**/", "\r\n", "\u{2028}",
    ];

    fn oracle(stream: TokenStream, starts: &mut Vec<usize>) {
        let mut in_lifetime = false;
        for tree in stream {
            if let TokenTree::Group(group) = &tree {
                assert_ne!(group.delimiter(), Delimiter::None);
                starts.push(group.span_open().byte_range().start);
                oracle(group.stream(), starts);
                starts.push(group.span_close().byte_range().start);
            } else if !in_lifetime {
                starts.push(tree.span().byte_range().start);
            }
            in_lifetime = matches!(&tree, TokenTree::Punct(mark) if mark.as_char() == '\'');
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn tokens_start_where_proc_macro2_says(
            pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24),
        ) {
            let text = pieces.join(" ");
            let mut expected = Vec::new();
            oracle(text.parse().unwrap(), &mut expected);
            let starts: Vec<usize> = lex(&text).unwrap().iter().map(|token| token.start).collect();
            prop_assert_eq!(starts, expected);
        }

        #[test]
        fn damaged_text_gives_whole_tokens_or_nothing(
            pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12),
            cut in any::<prop::sample::Index>(),
        ) {
            let mut characters: Vec<char> = pieces.concat().chars().chain(['x']).collect();
            characters.remove(cut.index(characters.len()));
            let text: String = characters.into_iter().collect();
            for token in lex(&text).unwrap_or_default() {
                prop_assert!(text.get(token.start..token.end).is_some_and(|t| !t.is_empty()));
            }
        }
    }

    #[test]
    fn a_literals_suffix_starts_no_raw_string() {
        assert_eq!(lex(r##""x"r#"y""##).unwrap().len(), 3);
    }

    #[test]
    fn there_are_c_strings_but_no_c_characters() {
        assert_eq!(lex("c'r").unwrap().len(), 2);
    }

    #[test]
    fn a_byte_order_mark_and_a_shebang_are_not_tokens() {
        assert_eq!(lex("\u{feff}#!/bin/run it's\r\nx").unwrap().len(), 1);
        assert_eq!(lex("\u{feff}#![no_std]").unwrap().len(), 5);
    }
}
