//! The scan: takes intervals in order of start, and gives each a register or spills something.

use std::cell::Cell;
use std::rc::Rc;

use ordcheck::SortedSet;
use ordcheck::collections::BTreeSet;
use ordcheck_probe::Counter;

use super::interval::{ByEnd, Interval, Position, UNSPILLABLE};
use super::unhandled::Queue;
use crate::code::Place;
use crate::{Instr, Machine, Phase};

static INTERVALS: Counter = Counter::new("regalloc", "intervals", "Live intervals");
static HOLES: Counter = Counter::new("regalloc", "holes", "Holes in live intervals");
static SPILLS: Counter = Counter::new("regalloc", "spills", "Values spilled");
static EVICTIONS: Counter =
    Counter::new("regalloc", "evictions", "Values spilled that had a register");

/// Intervals with their final registers, in order of start.
pub(super) type Handled = BTreeSet<Rc<Interval>>;

struct Scan<'a, Q> {
    code: &'a [Instr],
    machine: &'a Machine,
    position: Position,
    slots: u32,
    unhandled: Q,
    /// Live at `position`: at most one for each register.
    active: SortedSet<Rc<Interval>, ByEnd>,
    /// They have a register, and are in a hole at `position`.
    inactive: BTreeSet<Rc<Interval>>,
    handled: Handled,
}

pub(super) fn scan<Q: Queue>(
    intervals: Vec<Interval>,
    code: &[Instr],
    machine: &Machine,
) -> Handled {
    let (precoloured, values): (Vec<_>, _) =
        intervals.into_iter().partition(|interval| matches!(interval.value, Place::Register(_)));
    INTERVALS.add(values.len() as u64);
    HOLES.add(values.iter().map(|interval| interval.ranges.len() as u64 - 1).sum());
    let unhandled = Phase::BuildUnhandled.time(|| Q::build(values.into_iter().map(Rc::new)));

    let _timer = Phase::Scan.start();
    let mut scan = Scan {
        code,
        machine,
        position: 0,
        slots: 0,
        unhandled,
        active: SortedSet::default(),
        // A precoloured interval is one that has its register from the outset.
        inactive: BTreeSet::from_iter(precoloured.into_iter().map(Rc::new)),
        handled: Handled::new(),
    };
    while let Some(interval) = scan.unhandled.take_earliest() {
        scan.advance(interval.range().start);
        scan.assign(interval);
    }
    scan.advance(Position::MAX);
    scan.handled
}

impl<Q: Queue> Scan<'_, Q> {
    /// Each set is in order of its next event, so only the intervals that change are looked at.
    fn advance(&mut self, position: Position) {
        self.position = position;
        while self.active.first().is_some_and(|first| first.range().end <= position) {
            let interval = self.active.pop_first().expect("just seen");
            self.file(interval);
        }
        while self.inactive.first().is_some_and(|first| first.range().start <= position) {
            let interval = self.inactive.pop_first().expect("just seen");
            self.file(interval);
        }
    }

    /// Puts an interval that has a register, and is in no set, where it now belongs.
    fn file(&mut self, interval: Rc<Interval>) {
        if interval.end() <= self.position {
            interval.current.set(0);
            self.handled.insert(interval);
            return;
        }
        interval.skip_to(self.position);
        if interval.range().start <= self.position {
            self.active.insert(interval);
        } else {
            self.inactive.insert(interval);
        }
    }

    /// Gives `interval` the register that is cheapest to clear, unless it is cheaper to spill itself.
    fn assign(&mut self, interval: Rc<Interval>) {
        let returning =
            self.inactive.iter().take_while(|other| other.range().start < interval.end());
        let rivals: Vec<_> =
            self.active.iter().chain(returning.filter(|other| other.overlaps(&interval))).collect();
        let mut costs = [0u64; 64];
        for rival in &rivals {
            let cost = &mut costs[usize::from(rival.register.get())];
            *cost = cost.saturating_add(rival.weight);
        }
        let cost = |register: &u8| costs[usize::from(*register)];
        let cheapest = interval.allowed.iter().min_by_key(cost);
        let Some(register) = cheapest.filter(|register| cost(register) < interval.weight) else {
            return self.spill(&interval);
        };

        let evicted: Vec<_> =
            rivals.into_iter().filter(|rival| rival.register.get() == register).cloned().collect();
        for rival in evicted {
            EVICTIONS.increment();
            if !self.active.remove(&rival) {
                self.inactive.remove(&rival);
            }
            self.spill(&rival);
        }
        interval.register.set(register);
        self.file(interval);
    }

    /// Moves a value to the stack, and leaves a one-position interval at each of its occurrences.
    /// Those already passed keep the register that the value had there, so the scan never goes back.
    fn spill(&mut self, interval: &Interval) {
        assert!(
            interval.weight != UNSPILLABLE,
            "every class has registers enough for one instruction"
        );
        SPILLS.increment();
        for &position in &interval.occurrences {
            let piece = Rc::new(Interval {
                value: interval.value,
                ranges: Vec::from_iter(Some(position..position + 1)),
                current: Cell::new(0),
                occurrences: vec![position],
                allowed: self.code[position / 2].allowed.and(self.machine.allocatable),
                weight: UNSPILLABLE,
                register: interval.register.clone(),
                slot: Some(self.slots),
            });
            if position < self.position {
                self.handled.insert(piece);
            } else {
                self.unhandled.add(piece);
            }
        }
        self.slots += 1;
    }
}
