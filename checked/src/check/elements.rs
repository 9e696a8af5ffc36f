//! The data under audit, with its type erased.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;
use core::cmp::Ordering;

use super::Answers;
use crate::Element;

/// Elements `0..len`, and perhaps at index `len` the query: the value looked up or inserted.
pub(crate) struct Elements<'a> {
    pub(super) len: usize,
    pub(super) has_query: bool,
    compare: &'a dyn Fn(usize, usize) -> Ordering,
    print: &'a dyn Fn(usize) -> Option<String>,
    answers: Option<&'a dyn Fn(usize, usize) -> Option<Answers>>,
    pub(super) borrowed: Option<&'a dyn Fn(usize, usize) -> Ordering>,
    position: Option<&'a dyn Fn(usize) -> Option<usize>>,
    total: usize,
    type_name: &'static str,
    work: Cell<usize>,
}

impl<'a> Elements<'a> {
    /// `T` is the type to name where an element cannot be printed.
    pub(crate) fn new<T: ?Sized>(
        len: usize,
        compare: &'a dyn Fn(usize, usize) -> Ordering,
        print: &'a dyn Fn(usize) -> Option<String>,
    ) -> Self {
        Self::named(core::any::type_name::<T>(), len, compare, print)
    }

    pub(crate) fn named(
        type_name: &'static str,
        len: usize,
        compare: &'a dyn Fn(usize, usize) -> Ordering,
        print: &'a dyn Fn(usize) -> Option<String>,
    ) -> Self {
        Self {
            len,
            has_query: false,
            compare,
            print,
            answers: None,
            borrowed: None,
            position: None,
            total: len,
            type_name,
            work: Cell::new(0),
        }
    }

    /// Every closure also takes index `len`, for the query.
    pub(crate) fn with_query(self) -> Self {
        Self { has_query: true, ..self }
    }

    /// For an order that comes from `Ord`: what the other traits say of a pair, where they can be asked.
    pub(crate) fn with_traits(self, answers: &'a dyn Fn(usize, usize) -> Option<Answers>) -> Self {
        Self { answers: Some(answers), ..self }
    }

    /// How two elements compare in the `Borrow` form that the query has.
    pub(crate) fn with_borrowed(self, borrowed: &'a dyn Fn(usize, usize) -> Ordering) -> Self {
        Self { borrowed: Some(borrowed), ..self }
    }

    /// For a part of a collection of `total`: where each element stands in it, if that is known.
    pub(crate) fn placed(self, position: &'a dyn Fn(usize) -> Option<usize>, total: usize) -> Self {
        Self { position: Some(position), total, ..self }
    }

    pub(crate) fn compare(&self, a: usize, b: usize) -> Ordering {
        self.add_work(1);
        (self.compare)(a, b)
    }

    pub(super) fn has_traits(&self) -> bool {
        self.answers.is_some()
    }

    pub(super) fn answers(&self, a: usize, b: usize) -> Option<Answers> {
        self.add_work(Answers::WORK);
        self.answers?(a, b)
    }

    /// Counts comparisons that were made some other way, such as by a hot scan.
    pub(crate) fn add_work(&self, work: usize) {
        self.work.set(self.work.get().saturating_add(work));
    }

    pub(crate) fn take_work(&self) -> usize {
        self.work.take()
    }

    pub(super) fn text(&self, index: usize) -> Option<String> {
        (self.print)(index)
    }

    /// Fills in `{0}`, `{1}` and `{2}` with the elements at `indexes`, and says where they stand.
    pub(crate) fn witness(&self, template: &str, indexes: &[usize]) -> (String, Vec<Element>) {
        let shown: Vec<Element> = indexes.iter().map(|&index| self.element(index)).collect();
        let label = |slot: usize| match (&shown[slot].text, shown[slot].index) {
            (Some(text), _) => text.clone(),
            (None, Some(position)) => format!("element {position}"),
            (None, None) if indexes[slot] == self.len => "the given value".into(),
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
        let position = || self.position.map_or(Some(index), |position| position(index));
        Element { index: (index < self.len).then(position).flatten(), text: self.text(index) }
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
        format!("{place}, of type `{}`", self.type_name)
    }
}
