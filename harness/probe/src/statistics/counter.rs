//! Counters, and the list of those that have been used.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, Once};

use super::{CounterKey, Label, cells};
use crate::{Snapshot, Statistic, lock, snapshot};

/// Beyond every table, even with a key's index added, so that the first use takes the slow path.
const UNUSED: usize = usize::MAX / 2;

#[derive(Clone, Copy, Debug)]
struct Declaration {
    group: &'static str,
    name: &'static str,
    description: &'static str,
    len: usize,
    push_labels: fn(usize, &mut Vec<Label>),
}

/// Each used family, after the position of its first count.
static USED: Mutex<Vec<(usize, Declaration)>> = Mutex::new(Vec::new());

/// A named count, exact under threads and always on. Declare it as a `static`.
///
/// ```
/// use ordcheck_probe::Counter;
///
/// static SPILLS: Counter = Counter::new("regalloc", "spills", "Values spilled");
///
/// SPILLS.increment();
/// SPILLS.add(2);
/// assert_eq!(SPILLS.get(), 3);
/// ```
#[derive(Debug)]
pub struct Counter(CounterFamily<()>);

impl Counter {
    /// A counter at zero. Reports call it `group.name`, and add up counters that share both.
    pub const fn new(group: &'static str, name: &'static str, description: &'static str) -> Self {
        Self(CounterFamily::new(group, name, description))
    }

    /// Adds one.
    #[inline(always)]
    pub fn increment(&'static self) {
        self.0.add((), 1);
    }

    /// Adds `amount`, wrapping at 2⁶⁴.
    #[inline(always)]
    pub fn add(&'static self, amount: u64) {
        self.0.add((), amount);
    }

    /// The sum over all threads. Takes a lock, so keep it out of hot loops.
    pub fn get(&self) -> u64 {
        self.0.get(())
    }
}

/// One [`Counter`] for each value of a key, so that a new variant is counted with no further edit.
///
/// ```
/// use ordcheck_probe::{CounterFamily, Snapshot};
///
/// ordcheck_probe::counter_keys! {
///     enum Side { Top, Bottom }
///     enum Reason { Stall => "avoids a stall", Order => "node order" }
/// }
/// static PICKS: CounterFamily<(Side, Reason)> = CounterFamily::new("sched", "picks", "Picks");
///
/// PICKS.increment((Side::Top, Reason::Stall));
///
/// let counted = &Snapshot::take().statistics[0];
/// assert_eq!(counted.key(), "sched.picks.Top.Stall");
/// assert_eq!(counted.description, "Picks: Top, avoids a stall");
/// ```
#[derive(Debug)]
pub struct CounterFamily<K> {
    first: AtomicUsize,
    declaration: Declaration,
    key: PhantomData<fn(K)>,
}

impl<K: CounterKey> CounterFamily<K> {
    /// A family at zero. Each member's name and description are these, followed by its key's.
    pub const fn new(group: &'static str, name: &'static str, description: &'static str) -> Self {
        Self {
            first: AtomicUsize::new(UNUSED),
            declaration: Declaration {
                group,
                name,
                description,
                len: K::COUNT,
                push_labels: K::push_labels,
            },
            key: PhantomData,
        }
    }

    /// Adds one to the count of `key`.
    #[inline(always)]
    pub fn increment(&'static self, key: K) {
        self.add(key, 1);
    }

    /// Adds `amount` to the count of `key`, wrapping at 2⁶⁴.
    #[inline(always)]
    pub fn add(&'static self, key: K, amount: u64) {
        if !cells::try_add(self.first.load(Relaxed) + key.index(), amount) {
            register_and_add(&self.first, &self.declaration, key.index(), amount);
        }
    }

    /// The count of `key`, summed over all threads. Takes a lock, so keep it out of hot loops.
    pub fn get(&self, key: K) -> u64 {
        cells::sum(self.first.load(Relaxed) + key.index())
    }
}

#[cold]
fn register_and_add(first: &AtomicUsize, declaration: &Declaration, index: usize, amount: u64) {
    static REGISTERED: Once = Once::new();
    let source = || Snapshot { statistics: counted_so_far(), ..Snapshot::default() };
    REGISTERED.call_once(|| snapshot::add_source(source));
    let mut used = lock(&USED);
    if first.load(Relaxed) == UNUSED {
        let position = used.last().map_or(0, |(first, family)| first + family.len);
        used.push((position, *declaration));
        first.store(position, Relaxed);
    }
    drop(used);
    cells::add(first.load(Relaxed) + index, amount);
}

/// Every count that is not zero, in no useful order.
pub(crate) fn counted_so_far() -> Vec<Statistic> {
    let mut statistics = Vec::new();
    for (first, family) in lock(&USED).iter() {
        let counts = (0..family.len).map(|index| (index, cells::sum(first + index)));
        let counted = counts.filter(|&(_, value)| value != 0);
        statistics.extend(counted.map(|(index, value)| family.member(index, value)));
    }
    statistics
}

impl Declaration {
    fn member(&self, index: usize, value: u64) -> Statistic {
        let mut labels = Vec::new();
        (self.push_labels)(index, &mut labels);
        let (mut name, mut description) = (self.name.to_owned(), self.description.to_owned());
        for (position, (identifier, text)) in labels.into_iter().enumerate() {
            name.extend([".", identifier]);
            description.extend([if position == 0 { ": " } else { ", " }, text]);
        }
        Statistic { group: self.group.to_owned(), name, description, value }
    }
}
