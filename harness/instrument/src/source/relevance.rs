//! Finds the tokens that decide what a crate's candidates mean. While those stay the same, so do
//! rustc's answers.

use std::collections::HashSet;
use std::ops::Range;

use super::bodies::{Body, Outline};
use super::file::SourceFile;
use super::lexer::Kind;
use crate::files::hash_of;

/// Attributes that add no item beside their function.
const INERT: &str = "allow cold deprecated doc expect ignore inline must_use should_panic test \
    track_caller";

pub(crate) struct Relevant {
    /// Where each token starts.
    pub(crate) offsets: Vec<usize>,
    pub(crate) hash: u64,
}

/// For each file, all but the bodies that are not asked about and the functions that only such
/// bodies could call. So adding a helper or a test seldom changes anything.
pub(crate) fn relevant(files: &[(&SourceFile, &Outline)]) -> Vec<Relevant> {
    let mut mentioned = HashSet::new();
    for &(file, outline) in files {
        let outside = tokens_outside(file, unasked(outline).map(|body| braces(file, body)));
        let uses = outside.filter(|&at| file.is(at, Kind::Word) && file.before(at, 1) != "fn");
        mentioned.extend(uses.map(|at| plain_name(file, at)));
    }
    let of_file = |&(file, outline): &(&SourceFile, &Outline)| {
        let irrelevant = unasked(outline).map(|body| {
            let is_called = mentioned.contains(plain_name(file, body.function.start + 1));
            whole_item(file, body).filter(|_| !is_called).unwrap_or_else(|| braces(file, body))
        });
        let tokens: Vec<usize> = tokens_outside(file, irrelevant).collect();
        Relevant {
            offsets: tokens.iter().map(|&at| file.tokens[at].start).collect(),
            hash: hash_of(tokens.iter().map(|&at| file.at(at)).collect::<Vec<_>>()),
        }
    };
    files.iter().map(of_file).collect()
}

fn unasked(outline: &Outline) -> impl Iterator<Item = &Body> {
    outline.bodies.iter().filter(|body| !body.is_asked_about)
}

fn plain_name(file: &SourceFile, at: usize) -> &str {
    file.at(at).trim_start_matches("r#")
}

fn braces(file: &SourceFile, body: &Body) -> Range<usize> {
    file.tokens[body.function.end - 1].partner..body.function.end
}

/// The function with its attributes, unless a macro or a call among them may do more.
fn whole_item(file: &SourceFile, body: &Body) -> Option<Range<usize>> {
    let keyword = body.function.start;
    let before = file.siblings_before(keyword).take_while(|&at| !matches!(file.at(at), ";" | "{"));
    let start = before.last().unwrap_or(keyword);
    let is_plain = |at| match file.at(at) {
        "#" => INERT.split_whitespace().any(|inert| inert == file.at(at + 2)),
        other => !matches!(other, "!" | "." | "{"),
    };
    (start..braces(file, body).start).all(is_plain).then_some(start..body.function.end)
}

/// `skipped` must be in order.
fn tokens_outside(
    file: &SourceFile,
    skipped: impl Iterator<Item = Range<usize>>,
) -> impl Iterator<Item = usize> {
    let mut skipped = skipped.peekable();
    (0..file.tokens.len()).filter(move |at| {
        while skipped.next_if(|range| range.end <= *at).is_some() {}
        skipped.peek().is_none_or(|range| !range.contains(at))
    })
}

#[cfg(test)]
mod tests {
    use super::super::{Macros, candidates, outline};
    use super::*;

    const CRATE: &str = "impl Bag { fn rows(&self) -> Vec<u8> { vec![] } }
        fn f(bag: Bag) { bag.rows().sort() }";

    fn changes_the_question(from: &str, to: &str) -> bool {
        let hash = |text: String| {
            let file = SourceFile::new(text);
            let found = candidates(&file);
            let outlines = outline(&[(&file, found)], &Macros::default());
            relevant(&[(&file, &outlines[0])])[0].hash
        };
        assert!(CRATE.contains(from));
        hash(CRATE.replace(from, to)) != hash(CRATE.to_owned())
    }

    #[test]
    fn functions_that_no_site_can_reach_are_irrelevant() {
        assert!(!changes_the_question("vec![]", "vec![1]"));
        assert!(!changes_the_question("fn f", "#[test] #[ignore] fn new() { f(bag) } fn f"));
        assert!(!changes_the_question("Bag {", "Bag { pub(crate) fn len(&self) -> u8 { 0 }"));
    }

    #[test]
    fn whatever_may_change_a_receiver_or_a_method_is_relevant() {
        assert!(changes_the_question("Vec<u8>", "Rows"));
        assert!(changes_the_question("Bag {", "Bag { fn sort(&self) {}"));
        assert!(changes_the_question("Bag {", "Bag { fn r#sort(&self) {}"));
        assert!(changes_the_question("fn f", "#[generates_items] fn new() {} fn f"));
        assert!(changes_the_question("fn f", "struct Vec<T>(T); fn new() {} fn f"));
        assert!(changes_the_question("fn f", "impl Deref for Bag { fn deref(&self) {} } fn f"));
    }
}
