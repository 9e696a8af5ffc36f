//! Replacements in a file's text, and the way back from the new text to the old.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub(crate) bytes: Range<usize>,
    pub(crate) text: String,
}

impl Edit {
    pub(crate) fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub(crate) fn replace(bytes: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { bytes, text }
    }
}

/// Edits of one file, in order and without overlap.
#[derive(Debug, Default)]
pub(crate) struct Edits(Vec<Edit>);

impl Edits {
    /// Drops an edit that repeats another, or lies within what another replaces.
    pub(crate) fn new(mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
        edits.dedup_by(|later, earlier| later == earlier || later.bytes.start < earlier.bytes.end);
        Self(edits)
    }

    pub(crate) fn insertions(&self) -> impl Iterator<Item = &str> {
        let insertions = self.0.iter().filter(|edit| edit.bytes.is_empty());
        insertions.map(|edit| &*edit.text)
    }

    pub(crate) fn apply(&self, text: &str) -> String {
        let mut edited = String::with_capacity(text.len());
        let mut done = 0;
        for edit in &self.0 {
            edited.push_str(&text[done..edit.bytes.start]);
            edited.push_str(&edit.text);
            done = edit.bytes.end;
        }
        edited + &text[done..]
    }

    /// The old offset for a new one, and whether that lies in inserted text.
    pub(crate) fn original(&self, offset: usize) -> (usize, bool) {
        let (mut old, mut new) = (0, 0);
        for edit in &self.0 {
            let start = new + (edit.bytes.start - old);
            if offset < start {
                break;
            }
            if offset < start + edit.text.len() {
                let within = (offset - start).min(edit.bytes.len());
                return (edit.bytes.start + within, edit.bytes.is_empty());
            }
            (old, new) = (edit.bytes.end, start + edit.text.len());
        }
        (old + (offset - new), false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_lead_back_through_each_kind_of_edit() {
        let edits = Edits::new(vec![
            Edit::insert(7, "()"),
            Edit::replace(2..6, "sOrt"),
            Edit::insert(7, "()"),
            Edit::replace(9..14, "!"),
            Edit::insert(11, "lost"),
        ]);
        let edited = edits.apply("v.sort(){a + b}z");
        assert_eq!(edited, "v.sOrt(()){!}z");
        assert_eq!(edits.original(3), (3, false));
        assert_eq!(edits.original(8), (7, true));
        assert_eq!(edits.original(13), (15, false));
    }
}
