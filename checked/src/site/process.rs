//! The state that all threads share: the sites, what they have spent, and their counts.

use alloc::collections::BTreeMap;
use core::panic::Location;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicUsize};

use super::allowance::Budget;
use super::list::{List, Node};
use super::slots::{Counted, Slots};
use super::state::{Mark, Site};
use crate::os;
use crate::report::records::{AllTotals, Totals};

const BUCKETS: usize = 1024;

pub(super) static PROCESS: Process = Process::new();

pub(super) struct Process {
    /// A hash table, by the address of the `Location`.
    sites: [List<Site>; BUCKETS],
    pub(super) budget: Budget,
    /// The sites that get a record at exit.
    listed: List<Listed>,
    lasting_slots: List<LastingSlots>,
}

struct Listed {
    site: &'static Site,
    location: &'static Location<'static>,
    operation: &'static str,
}

/// Slots that outlive the thread that uses them, so that their counts can be read at exit.
pub(super) struct LastingSlots {
    pub(super) slots: Slots,
    is_taken: AtomicBool,
}

impl LastingSlots {
    pub(super) fn give_back(&self) {
        self.is_taken.store(false, Release);
    }
}

/// The first sites come from static memory, whose pages cost nothing until they are used.
fn new_site(key: usize) -> &'static Node<Site> {
    static UNUSED: [Node<Site>; 8192] = [const { Node::new(Site::new()) }; 8192];
    static TAKEN: AtomicUsize = AtomicUsize::new(0);
    let node = UNUSED.get(TAKEN.fetch_add(1, Relaxed));
    let node = node.unwrap_or_else(|| os::leak(Node::new(Site::new())));
    node.value.key.set(key as u64);
    node
}

impl Process {
    pub(super) const fn new() -> Self {
        Self {
            sites: [const { List::new() }; BUCKETS],
            budget: Budget::new(),
            listed: List::new(),
            lasting_slots: List::new(),
        }
    }

    #[inline]
    pub(super) fn site(&self, key: usize) -> &'static Site {
        self.sites[key / 8 % BUCKETS]
            .find_or_add(|site| site.key.get() == key as u64, || new_site(key))
    }

    /// The inlined path does not carry the operation's name, so a visit gives it.
    #[inline]
    pub(super) fn list(
        &self,
        site: &'static Site,
        location: &'static Location<'static>,
        operation: &'static str,
    ) {
        if site.mark(Mark::Listed) {
            let node: &Node<_> = os::leak(Node::new(Listed { site, location, operation }));
            self.listed.find_or_add(|_| false, || node);
        }
    }

    /// Slots that no other thread is using. They are empty.
    pub(super) fn take_lasting_slots(&self) -> &'static LastingSlots {
        let new =
            || Node::new(LastingSlots { slots: Slots::new(), is_taken: AtomicBool::new(true) });
        self.lasting_slots
            .find_or_add(|slots| !slots.is_taken.swap(true, Acquire), || os::leak(new()))
    }

    /// Every site that was checked, including the calls of threads that still run.
    pub(super) fn totals(&self) -> AllTotals {
        let mut in_slots = BTreeMap::<usize, alloc::vec::Vec<Counted>>::new();
        for slot in self.lasting_slots.iter().flat_map(|lasting| lasting.slots.iter()) {
            let (key, counted) = slot.counted();
            in_slots.entry(key).or_default().push(counted);
        }
        let mut totals = AllTotals::new();
        for Listed { site, location, operation } in self.listed.iter() {
            let counts = &site.counts;
            let in_site = Counted {
                calls: counts.calls.get(),
                total_len: counts.total_len.get(),
                audits: counts.audits.get(),
                work: counts.work.get(),
            };
            // Generic code that several crates compile has a `Location` in each.
            let sum: &mut Totals = totals.entry((*location, *operation)).or_default();
            sum.max_len = sum.max_len.max(counts.max_len.get());
            sum.is_sampled |= site.is(Mark::Sampled);
            sum.dropped = sum.dropped.and(site.dropped());
            let in_slots = in_slots.remove(&(site.key.get() as usize)).unwrap_or_default();
            for counted in in_slots.into_iter().chain([in_site]) {
                sum.calls = sum.calls.saturating_add(counted.calls);
                sum.total_len = sum.total_len.saturating_add(counted.total_len);
                sum.audits = sum.audits.saturating_add(counted.audits);
                sum.work = sum.work.saturating_add(counted.work);
            }
        }
        totals
    }

    #[cfg(all(test, any(feature = "expensive-checks", debug_assertions)))]
    pub(super) fn all_sites(&self) -> impl Iterator<Item = &'static Site> {
        self.listed.iter().map(|listed| listed.site)
    }
}
