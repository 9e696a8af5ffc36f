//! The data under audit. This is the one place where its type is erased.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use super::answers::Answers;
use super::audit::Audit;
use super::callbacks::Callbacks;
use super::pairs::Pairs;
use super::panics::catch_quietly;
use crate::finding::Element;

/// The index by which a [`Source`] knows the query: the value that is looked up or inserted.
pub(crate) const QUERY: usize = usize::MAX;

/// Elements by index, behind one vtable, which keeps the code for each element type small.
pub(crate) trait Source {
    /// The type to name where an element cannot be printed.
    fn type_name(&self) -> &'static str;

    fn compare(&self, a: usize, b: usize) -> Ordering;

    fn print(&self, index: usize) -> Option<String>;

    /// What the other traits say of a pair, if the order comes from `Ord` and they must agree on it.
    fn answers(&self, _a: usize, _b: usize, _: &Audit) -> Option<Answers> {
        None
    }

    /// How two elements compare in the `Borrow` form that the query has, if that is another type.
    fn compare_borrowed(&self, _a: usize, _b: usize) -> Option<Ordering> {
        None
    }
}

/// Elements that are only printed: their type's name, and the text of each.
pub(crate) struct Printed<'a>(
    pub(crate) &'static str,
    pub(crate) &'a dyn Fn(usize) -> Option<String>,
);

impl Source for Printed<'_> {
    fn type_name(&self) -> &'static str {
        self.0
    }

    fn compare(&self, _: usize, _: usize) -> Ordering {
        Ordering::Equal
    }

    fn print(&self, index: usize) -> Option<String> {
        self.1(index)
    }
}

/// `len` elements, `stride` apart. Any such part of sorted data is sorted too.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) start: usize,
    pub(crate) stride: usize,
    pub(crate) len: usize,
}

impl Part {
    #[inline(always)]
    pub(crate) fn index(self, place: usize) -> usize {
        self.start + place * self.stride
    }
}

impl From<Range<usize>> for Part {
    #[inline]
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start, stride: 1, len: range.len() }
    }
}

/// A part of a source, numbered `0..len`. The query, if there is one, has the number `len`.
///
/// Once the audit's meter has stopped, none of the user's code is called, and every pair ties.
#[derive(Clone, Copy)]
pub(crate) struct Elements<'a> {
    source: &'a dyn Source,
    pub(crate) audit: &'a Audit,
    part: Part,
    pub(super) has_query: bool,
    /// The length of the collection that the source is part of.
    pub(super) total: usize,
    /// Where the source starts in that collection, if that is known.
    offset: Option<usize>,
}

impl<'a> Elements<'a> {
    pub(crate) fn new(source: &'a dyn Source, len: usize, audit: &'a Audit) -> Self {
        Self { source, audit, part: (0..len).into(), has_query: false, total: len, offset: Some(0) }
    }

    /// Some of these elements, numbered anew.
    pub(crate) fn within(self, part: impl Into<Part>) -> Self {
        let Part { start, stride, len } = part.into();
        let part = Part { start: self.part.index(start), stride: self.part.stride * stride, len };
        Self { part, ..self }
    }

    pub(crate) fn with_query(self, has_query: bool) -> Self {
        Self { has_query, ..self }
    }

    /// For a source that holds only some of `total` elements.
    pub(crate) fn placed(self, offset: Option<usize>, total: usize) -> Self {
        Self { offset, total, ..self }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.part.len
    }

    #[inline(always)]
    fn index(&self, place: usize) -> usize {
        if place == self.part.len { QUERY } else { self.part.index(place) }
    }

    #[inline(always)]
    pub(crate) fn is_stopped(&self) -> bool {
        self.audit.meter.is_stopped()
    }

    pub(crate) fn compare(&self, a: usize, b: usize) -> Ordering {
        match self.audit.meter.spend(1) {
            true => self.source.compare(self.index(a), self.index(b)),
            false => Ordering::Equal,
        }
    }

    pub(super) fn answers(&self, a: usize, b: usize) -> Option<Answers> {
        self.if_known(Answers::WORK, || {
            self.source.answers(self.index(a), self.index(b), self.audit)
        })
    }

    pub(super) fn compare_borrowed(&self, a: usize, b: usize) -> Option<Ordering> {
        self.if_known(1, || self.source.compare_borrowed(self.index(a), self.index(b)))
    }

    pub(super) fn type_name(&self) -> &'static str {
        self.source.type_name()
    }

    /// The type whose `Ord` compares the elements at `places`, if the order comes from one.
    ///
    /// Only [`Answers::of`] knows it, and says so when it may call nothing but `cmp`. That way
    /// a sound audit pays nothing for the name.
    pub(super) fn key_type(&self, places: &[usize]) -> Option<&'static str> {
        let (&first, &last) = places.iter().min().zip(places.iter().max())?;
        let risky = self.audit.risky.replace(Callbacks::PARTIAL_ORD.and(Callbacks::EQ));
        let has_traits = self.source.answers(self.index(first), self.index(last), self.audit);
        self.audit.risky.set(risky);
        has_traits.and(self.audit.spared_type.take())
    }

    /// Counts `work` only if the source had an answer.
    #[inline(always)]
    fn if_known<R>(&self, work: usize, ask: impl FnOnce() -> Option<R>) -> Option<R> {
        let answer = if self.is_stopped() { None } else { ask() }?;
        self.audit.meter.spend(work).then_some(answer)
    }

    /// The first of `pairs` that `is_wanted`. There is none once the meter has stopped.
    pub(super) fn find(
        &self,
        pairs: Pairs,
        is_wanted: &mut dyn FnMut(usize, usize) -> bool,
    ) -> Option<(usize, usize)> {
        let found = pairs.find(self.len(), |a, b| is_wanted(a, b) || self.is_stopped());
        found.filter(|_| !self.is_stopped())
    }

    /// The numbers of the elements, for as long as the meter runs.
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).take_while(|_| !self.is_stopped())
    }

    /// `None` if values are hidden, the element cannot be printed, or its `Debug` panics.
    pub(super) fn text(&self, place: usize) -> Option<String> {
        let (dropped, mut text) = (&self.audit.dropped, None);
        if self.audit.shows_values
            && !dropped.get().has(Callbacks::DEBUG)
            && catch_quietly(|| text = self.source.print(self.index(place))).is_err()
        {
            dropped.set(dropped.get().and(Callbacks::DEBUG));
        }
        text
    }

    /// Fills in `{0}`, `{1}` and `{2}` with the elements at `indexes`, and says where they stand.
    pub(crate) fn witness(&self, template: &str, indexes: &[usize]) -> (String, Vec<Element>) {
        let shown: Vec<Element> = indexes.iter().map(|&index| self.element(index)).collect();
        let label = |slot: usize| match (&shown[slot].text, shown[slot].index) {
            (Some(text), _) => text.clone(),
            (None, Some(position)) => format!("element {position}"),
            (None, None) if indexes[slot] == self.len() => "the given value".into(),
            (None, None) => format!("element {}", char::from(b'A' + slot as u8)),
        };
        // One pass over the template, so that braces in an element's text stay as they are.
        let mut pieces = template.split('{');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece.as_bytes() {
                [digit @ b'0'..=b'2', b'}', ..] => {
                    text += &(label(usize::from(digit - b'0')) + &piece[2..])
                }
                _ => text += &format!("{{{piece}"),
            }
        }
        (format!("{text}   ({})", self.whereabouts(&shown)), shown)
    }

    fn element(&self, index: usize) -> Element {
        let offset = self.offset.filter(|_| index < self.len());
        Element { index: offset.map(|offset| offset + self.index(index)), text: self.text(index) }
    }

    fn whereabouts(&self, shown: &[Element]) -> String {
        let positions: Vec<String> =
            shown.iter().filter_map(|element| Some(element.index?.to_string())).collect();
        let total = self.total;
        let place = match &positions[..] {
            [] => format!("among {total}"),
            [only] => format!("element {only} of {total}"),
            [others @ .., last] => format!("elements {} and {last} of {total}", others.join(", ")),
        };
        if shown.iter().all(|element| element.text.is_some()) {
            return place;
        }
        format!("{place}, of type `{}`", self.type_name())
    }
}
