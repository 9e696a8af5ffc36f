//! One file's tokens, and the constructs that can be told from tokens alone.

use std::ops::Range;

use super::lexer::{Kind, Token, lex};

/// Tokens are named by their index, and a group by the index of its opening bracket.
pub(crate) struct SourceFile {
    pub(crate) text: String,
    pub(crate) tokens: Vec<Token>,
}

/// What a group belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role<'a> {
    Attribute,
    MacroCall(&'a str),
    MacroDefinition(&'a str),
    /// The left side of one of a macro's rules.
    Matcher,
    Module,
    Other,
}

/// Words after which `!(` is a negation.
const BEFORE_EXPRESSION: [&str; 8] =
    ["if", "while", "match", "return", "break", "in", "mut", "yield"];

impl SourceFile {
    /// A file that is not Rust has no tokens.
    pub(crate) fn new(text: String) -> Self {
        let tokens = lex(&text).unwrap_or_default();
        Self { text, tokens }
    }

    /// The token's text, or nothing past either end of the file.
    pub(crate) fn at(&self, index: usize) -> &str {
        match self.tokens.get(index) {
            Some(token) => &self.text[token.start..token.end],
            None => "",
        }
    }

    pub(crate) fn before(&self, index: usize, distance: usize) -> &str {
        self.at(index.wrapping_sub(distance))
    }

    pub(super) fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|t| t.kind == kind)
    }

    pub(crate) fn is_word(&self, index: usize) -> bool {
        self.is(index, Kind::Word)
    }

    /// Whether the token is a word or a literal.
    pub(crate) fn is_atom(&self, index: usize) -> bool {
        self.is_word(index) || self.is(index, Kind::Literal)
    }

    pub(super) fn inside(&self, group: usize) -> Range<usize> {
        group + 1..self.tokens[group].partner
    }

    pub(super) fn words_in(&self, range: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
        let words = range.filter(|&index| self.tokens[index].kind == Kind::Word);
        words.map(|index| (index, self.at(index)))
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = (usize, &str)> {
        self.words_in(0..self.tokens.len())
    }

    /// The groups around a token, innermost first.
    pub(super) fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.tokens[index].parent, |&g| self.tokens[g].parent)
    }

    /// A token and those after it in its group, stepping over nested groups.
    pub(crate) fn siblings_from(&self, index: usize) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| Some(self.tokens.get(index)?.partner + 1);
        std::iter::successors(Some(index), next)
            .take_while(|&index| index < self.tokens.len() && !self.is(index, Kind::Close))
    }

    /// The tokens before one in its group, nearest first, with a group as its opening bracket.
    pub(crate) fn siblings_before(&self, index: usize) -> impl Iterator<Item = usize> {
        let previous = |&index: &usize| {
            let token = self.tokens.get(index.checked_sub(1)?)?;
            (token.kind != Kind::Open).then_some(token.partner)
        };
        std::iter::successors(Some(index), previous).skip(1)
    }

    pub(super) fn role(&self, group: usize) -> Role<'_> {
        let before = |distance| self.before(group, distance);
        let opens_rules = |group| self.before(group, 3) == "macro_rules";
        // A name in a macro's body may be a metavariable.
        let name = if before(2) == "$" { 2 } else { 1 };
        let after = self.tokens[group].partner + 1;
        if self.at(group) == "[" && (before(1) == "#" || [before(2), before(1)] == ["#", "!"]) {
            Role::Attribute
        } else if before(name + 2) == "macro_rules" && before(name + 1) == "!" {
            Role::MacroDefinition(before(1))
        } else if before(1) == "!"
            && self.is(group.wrapping_sub(2), Kind::Word)
            && !BEFORE_EXPRESSION.contains(&before(2))
        {
            Role::MacroCall(before(2))
        } else if self.at(group) == "{" && before(name + 1) == "mod" {
            Role::Module
        } else if [self.at(after), self.at(after + 1)] == ["=", ">"]
            && self.tokens[group].parent.is_some_and(opens_rules)
        {
            Role::Matcher
        } else {
            Role::Other
        }
    }

    /// The body of the function that starts at `keyword`.
    pub(crate) fn body_of(&self, keyword: usize) -> Option<usize> {
        if !self.is(keyword + 1, Kind::Word) && self.at(keyword + 1) != "$" {
            return None;
        }
        let is_const_argument = |group: usize| {
            let around = (self.before(group, 1), self.at(self.tokens[group].partner + 1));
            matches!(around, ("<" | "!", _) | (_, ">") | ("," | "=", ","))
                && self.before(group, 2) != ">"
        };
        self.siblings_from(keyword)
            .take_while(|&index| self.at(index) != ";")
            .find(|&index| self.at(index) == "{" && !is_const_argument(index))
    }

    /// The arguments of each call of a macro or attribute with one of these names.
    pub(super) fn uses_of(&self, names: &[&str]) -> impl Iterator<Item = usize> {
        let uses = self.words().filter(move |(_, word)| names.contains(word));
        uses.map(|(index, _)| index + if self.at(index + 1) == "!" { 2 } else { 1 })
            .filter(|&group| self.is(group, Kind::Open))
    }

    /// The contents of a string literal, with escapes left as they are.
    pub(super) fn string_at(&self, index: usize) -> Option<&str> {
        let (_, rest) = self.at(index).split_once('"')?;
        Some(rest.rsplit_once('"')?.0)
    }

    fn strings_in(&self, group: usize) -> impl Iterator<Item = &str> {
        self.inside(group).filter_map(|index| self.string_at(index))
    }

    /// The path's last literal of each `include_str!` and `include_bytes!`.
    pub(crate) fn quoted_files(&self) -> impl Iterator<Item = &str> {
        self.uses_of(&["include_str", "include_bytes"])
            .filter_map(|group| self.strings_in(group).last())
    }

    pub(crate) fn expected_panics(&self) -> impl Iterator<Item = &str> {
        self.uses_of(&["should_panic"]).flat_map(|group| self.strings_in(group))
    }

    pub(crate) fn has_attribute(&self, name: &str) -> bool {
        let in_attribute = |index| self.ancestors(index).any(|g| self.role(g) == Role::Attribute);
        self.words().any(|(index, word)| word == name && in_attribute(index))
    }

    /// Whether a root file may say `no_std`, and never says `extern crate std`.
    pub(crate) fn lacks_std(&self) -> bool {
        let links_std = |(index, word)| word == "std" && self.before(index, 1) == "crate";
        self.has_attribute("no_std") && !self.words().any(links_std)
    }

    /// The bytes between the braces of each inline module, in the order in which they open, with
    /// the macro in whose body it is written.
    pub(crate) fn modules(&self) -> Vec<(Range<usize>, Option<&str>)> {
        let maker = |group| match self.role(group) {
            Role::MacroDefinition(name) => Some(name),
            _ => None,
        };
        let in_matcher = |group| self.ancestors(group).any(|g| self.role(g) == Role::Matcher);
        let keywords = self.words().filter(|&(_, word)| word == "mod");
        keywords
            .map(|(index, _)| index + if self.at(index + 1) == "$" { 3 } else { 2 })
            .filter(|&group| self.at(group) == "{" && !in_matcher(group))
            .map(|group| (self.bytes_inside(group), self.ancestors(group).find_map(maker)))
            .collect()
    }

    pub(super) fn bytes_inside(&self, group: usize) -> Range<usize> {
        let open = &self.tokens[group];
        open.end..self.tokens[open.partner].start
    }

    /// The words that start in lower case and have a capital, as the runtime's methods do.
    pub(crate) fn mixed_case_words(&self) -> impl Iterator<Item = &str> {
        self.words().map(|(_, word)| word.trim_start_matches("r#")).filter(|word| {
            word.starts_with(|c: char| c.is_ascii_lowercase())
                && word.bytes().any(|b| b.is_ascii_uppercase())
        })
    }

    /// The line and the column, both from 1, that `Location` gives for a byte offset.
    pub(crate) fn position(&self, offset: usize) -> (u32, u32) {
        let before = &self.text[..offset];
        let line = before.rsplit('\n').next().unwrap_or_default();
        let line = line.trim_start_matches('\u{feff}');
        let newlines = before.matches('\n').count();
        (newlines as u32 + 1, line.chars().map(Self::display_width).sum::<u32>() + 1)
    }

    /// rustc's columns in `Location` are display columns, with four for a tab.
    pub(crate) fn display_width(character: char) -> u32 {
        match character {
            '\t' => 4,
            other => unicode_width::UnicodeWidthChar::width(other).unwrap_or(1) as u32,
        }
    }
}
