//! Where a value is live.

use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use ordcheck::order::Order;
use ordcheck::prelude::*;

use crate::code::Place;
use crate::machine::{Register, RegisterSet};

/// Instruction `i` reads at position `2 * i`, and writes at `2 * i + 1`.
pub(super) type Position = usize;

pub(super) fn is_write(position: Position) -> bool {
    position % 2 == 1
}

/// The weight of what cannot be spilled: a precoloured register, or the result of a spill.
pub(super) const UNSPILLABLE: u64 = u64::MAX;

/// Ordered by the start of the current range, and then by value.
///
/// The sets share their intervals with the scan, so what changes is in cells. The current range is
/// a part of the key: an interval must leave its set before [`Interval::skip_to`].
#[derive(Debug)]
pub(super) struct Interval {
    pub(super) value: Place,
    /// Ascending, and never empty. The gaps are holes, in which others may use the register.
    pub(super) ranges: Vec<Range<Position>>,
    pub(super) current: Cell<usize>,
    /// Where the value is read or written.
    pub(super) occurrences: Vec<Position>,
    pub(super) allowed: RegisterSet,
    /// What spilling it would cost.
    pub(super) weight: u64,
    pub(super) register: Cell<Register>,
    /// Set if the value lives in this stack slot, and the interval is for one occurrence of it.
    pub(super) slot: Option<u32>,
}

impl Interval {
    pub(super) fn range(&self) -> &Range<Position> {
        &self.ranges[self.current.get()]
    }

    pub(super) fn end(&self) -> Position {
        self.ranges[self.ranges.len() - 1].end
    }

    /// Drops the ranges that end by `position`, but for the last.
    pub(super) fn skip_to(&self, position: Position) {
        while self.range().end <= position && self.range().end < self.end() {
            self.current.set(self.current.get() + 1);
        }
    }

    /// Whether the two are ever live at once, from their current ranges on.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let [mut few, mut many] =
            [self, other].map(|interval| &interval.ranges[interval.current.get()..]);
        if few.len() > many.len() {
            (few, many) = (many, few);
        }
        few.iter().any(|range| {
            let next = many.checked().partition_point(|other| other.end <= range.start);
            many.get(next).is_some_and(|other| other.start < range.end)
        })
    }
}

impl Ord for Interval {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.range().start, self.value).cmp(&(other.range().start, other.value))
    }
}

impl PartialOrd for Interval {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Interval {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Interval {}

/// By the end of the current range, and then by value.
pub(super) enum ByEnd {}

impl Order<Rc<Interval>> for ByEnd {
    fn cmp(a: &Rc<Interval>, b: &Rc<Interval>) -> Ordering {
        (a.range().end, a.value).cmp(&(b.range().end, b.value))
    }
}
