//! Stands in for `thread` without std: all threads share one set of slots, and sites that collide
//! share an allowance. Racing threads may lose counts, and nothing worse.

use core::panic::Location;

use super::allowance::Budget;
use super::counter::Counter;
use super::rules::Rules;
use super::slots::{Slot, Slots};
use super::state::Site;
use crate::finding::{Finding, Severity};
use crate::settings::Mode;

static SLOTS: Slots = Slots::new();
static SITES: [Site; 32] = [const { Site::new() }; 32];
static BUDGET: Budget = Budget::new();
static WORK: Counter = Counter::zero();

pub(super) struct Thread;

#[inline(always)]
pub(super) fn current() -> &'static Thread {
    &Thread
}

pub(super) fn slots() -> &'static Slots {
    &SLOTS
}

#[inline(always)]
pub(super) fn slot(key: usize) -> &'static Slot {
    let slot = SLOTS.first_way(key);
    if slot.is_for(key) { slot } else { find_slot(key) }
}

impl Thread {
    pub(super) fn site(&self, key: usize) -> &'static Site {
        &SITES[key / size_of::<Location<'_>>() % SITES.len()]
    }

    pub(super) fn budget(&self) -> &'static Budget {
        &BUDGET
    }

    pub(super) fn list(&self, _: &Site, _: &Location<'_>, _: &str) {}

    #[inline(always)]
    pub(super) fn counts_every_call(&self) -> bool {
        false
    }

    #[inline(always)]
    pub(super) fn is_only_full(&self) -> bool {
        false
    }

    #[inline(always)]
    pub(super) fn rules(&self) -> Rules {
        Rules::plain(Mode::Cached)
    }

    pub(super) fn note_silenced_slot(&self) {}

    pub(super) fn is_ending(&self) -> bool {
        false
    }

    pub(super) fn own_allowance(&self) -> u64 {
        0
    }

    pub(super) fn spend_own_allowance(&self, _: u64) {}

    pub(super) fn work(&self) -> u64 {
        WORK.get()
    }

    pub(super) fn add_work(&self, work: u64) {
        WORK.set(WORK.get().wrapping_add(work));
    }

    pub(super) fn is_busy(&self) -> bool {
        false
    }

    pub(super) fn become_busy(&self) -> impl Sized {
        Self
    }

    pub(super) fn selects(&self, _: &Location<'_>) -> bool {
        false
    }

    /// There is nowhere to put a warning, so none is looked for.
    pub(super) fn has_reported(&self, _: &Site, _: &Location<'_>, severity: Severity) -> bool {
        severity == Severity::Warning
    }

    #[track_caller]
    pub(super) fn report(&self, _: &Site, _: &Location<'_>, finding: Finding) {
        panic!("{finding}");
    }

    pub(super) fn explain_caught_panic(&self, _: &Location<'_>) {}
}

#[cold]
#[inline(never)]
fn find_slot(key: usize) -> &'static Slot {
    SLOTS.find(key, Thread.rules(), &|key| Thread.site(key))
}
