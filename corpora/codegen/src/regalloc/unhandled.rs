//! The intervals that the scan has not reached, in either of two containers.

use std::cmp::Reverse;
use std::rc::Rc;

use ordcheck::SortedSet;
use ordcheck::collections::BTreeSet;

use super::interval::Interval;
use super::scan::{Handled, scan};
use crate::{Instr, Machine};

/// The container of the allocator's unhandled set. `cargo bench -p codegen` measures both.
#[derive(Clone, Copy, Debug, Default)]
pub enum Unhandled {
    /// A `BTreeSet`, which is the faster from about 10,000 instructions on.
    #[default]
    BTree,
    /// A `SortedSet` in reverse, so that the next interval comes off the end of its vector.
    Flat,
}

impl Unhandled {
    pub(super) fn scan(
        self,
        intervals: Vec<Interval>,
        code: &[Instr],
        machine: &Machine,
    ) -> Handled {
        match self {
            Self::BTree => scan::<BTreeSet<_>>(intervals, code, machine),
            Self::Flat => scan::<SortedSet<_>>(intervals, code, machine),
        }
    }
}

pub(super) trait Queue {
    fn build(intervals: impl Iterator<Item = Rc<Interval>>) -> Self;
    fn add(&mut self, interval: Rc<Interval>);
    fn take_earliest(&mut self) -> Option<Rc<Interval>>;
}

impl Queue for BTreeSet<Rc<Interval>> {
    fn build(intervals: impl Iterator<Item = Rc<Interval>>) -> Self {
        Self::from_iter(intervals)
    }

    fn add(&mut self, interval: Rc<Interval>) {
        self.insert(interval);
    }

    fn take_earliest(&mut self) -> Option<Rc<Interval>> {
        self.pop_first()
    }
}

impl Queue for SortedSet<Reverse<Rc<Interval>>> {
    fn build(intervals: impl Iterator<Item = Rc<Interval>>) -> Self {
        Self::from_iter(intervals.map(Reverse))
    }

    fn add(&mut self, interval: Rc<Interval>) {
        self.insert(Reverse(interval));
    }

    fn take_earliest(&mut self) -> Option<Rc<Interval>> {
        self.pop_last().map(|Reverse(interval)| interval)
    }
}
