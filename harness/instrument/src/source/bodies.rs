//! Finds the function bodies that rustc need not see to resolve the methods in the others.
//!
//! Leaving them out makes asking rustc several times cheaper, and lets its answers outlive most
//! edits.

use std::collections::HashSet;
use std::ops::Range;

use super::file::{Role, SourceFile};
use super::lexer::Kind;
use super::{Candidate, Macros};
use crate::files::hash_of;

/// Words by which a body can affect the code outside it, or the list of the crate's files.
const DECLARING: [&str; 6] =
    ["impl", "mod", "macro_export", "include", "include_str", "include_bytes"];

/// A body that nothing outside it depends on.
pub(crate) struct Body {
    pub(crate) bytes: Range<usize>,
    /// Whether it holds a candidate, or uses a macro that does.
    pub(crate) is_asked_about: bool,
    /// The tokens from the `fn` to the closing brace.
    pub(super) function: Range<usize>,
}

/// A file, divided by what an edit of each part can change.
pub(crate) struct Outline {
    pub(crate) bodies: Vec<Body>,
    /// A hash of what decides which files the crate has.
    pub(crate) layout: u64,
    /// A hash of everything but `bodies` and comments.
    pub(crate) interface: u64,
}

/// Outlines each file of a crate, given the candidates in each.
pub(crate) fn outline(files: &[(&SourceFile, Vec<Candidate>)], macros: &Macros) -> Vec<Outline> {
    let declaring = macros.reaching(DECLARING.into_iter());
    let candidates = files.iter().flat_map(|(_, candidates)| candidates);
    let asking = macros.reaching(candidates.flat_map(|c| &c.defining_macros).map(|name| &**name));
    files
        .iter()
        .map(|(file, candidates)| outline_file(file, candidates, &declaring, &asking))
        .collect()
}

fn outline_file(
    file: &SourceFile,
    candidates: &[Candidate],
    declaring: &HashSet<&str>,
    asking: &HashSet<&str>,
) -> Outline {
    let (mut layout, mut interface) = (String::new(), String::new());
    let spell = |into: &mut String, tokens: Range<usize>| {
        for index in tokens {
            into.push_str(file.at(index));
            into.push(' ');
        }
    };
    // No `!` need follow a macro's name: another macro may take the name and call it.
    let mentions = |body: usize, words: &HashSet<&str>| {
        file.words_in(file.inside(body)).any(|(_, word)| words.contains(word))
    };

    let mut bodies = Vec::new();
    let (mut keyword, mut next_body) = (0, None);
    let mut index = 0;
    while index < file.tokens.len() {
        spell(&mut interface, index..index + 1);
        match file.at(index) {
            "fn" if next_body.is_none_or(|body| body < index) => {
                keyword = index;
                next_body = replaceable_body(file, index).filter(|&b| !mentions(b, declaring));
            }
            "mod" => spell(&mut layout, index..index + 3),
            "cfg" | "cfg_attr" | "!" if file.is(index + 1, Kind::Open) => {
                // Any macro may include a file that its arguments name.
                spell(&mut layout, index.saturating_sub(1)..index);
                spell(&mut layout, file.inside(index + 1));
            }
            "path" if file.before(index, 1) == "[" => spell(&mut layout, index..index + 3),
            _ => {}
        }
        if next_body == Some(index) {
            let bytes = file.bytes_inside(index);
            let is_asked_about =
                candidates.iter().any(|c| bytes.contains(&c.name.start)) || mentions(index, asking);
            index = file.tokens[index].partner;
            bodies.push(Body { bytes, is_asked_about, function: keyword..index + 1 });
        }
        index += 1;
    }
    Outline { bodies, layout: hash_of(layout), interface: hash_of(interface) }
}

/// The body, unless its value or its type can be seen from outside, or a macro reads it.
fn replaceable_body(file: &SourceFile, keyword: usize) -> Option<usize> {
    let body = file.body_of(keyword)?;
    let is_qualifier = |&index: &usize| {
        matches!(file.at(index), "const" | "async" | "unsafe" | "extern")
            || file.is(index, Kind::Literal)
    };
    let mut qualifiers = (0..keyword).rev().take_while(is_qualifier);
    let parameters = file.siblings_from(keyword).find(|&i| file.at(i) == "(")?;
    let mut result = file.words_in(file.tokens[parameters].partner..body);
    let in_macro =
        |group| matches!(file.role(group), Role::MacroCall(_) | Role::MacroDefinition(_));
    let is_visible = qualifiers.any(|index| file.at(index) == "const")
        || result.any(|(index, word)| word == "impl" || file.at(index + 1) == "!")
        || file.ancestors(keyword).any(in_macro);
    (!is_visible).then_some(body)
}
