//! What belongs to one thread: its slots, its settings, and a small allowance.
//!
//! None of it has a destructor, since registering one takes a lock and allocates. The exception is
//! a thread of a process that keeps records.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::mem::{ManuallyDrop, transmute};
use core::panic::Location;
use std::io::Write;
use std::thread::LocalKey;

use super::allowance::Budget;
use super::launch;
use super::process::{LastingSlots, PROCESS, Process};
use super::rules::{Clock, Rules};
use super::slots::{Slot, Slots};
use super::state::{Mark, Site};
use crate::clock::HAS_CLOCK;
use crate::finding::{Finding, Severity};
use crate::report::{self, Delivery, records};
use crate::settings::{Mode, OnFault, Settings};

/// Stands in until a thread's first checked call. It is never written, so every look-up misses.
static NO_SLOTS: Slots = Slots::new();

std::thread_local! {
    /// `NO_SLOTS`, this thread's `OWN_SLOTS`, or lasting slots that it has taken. It stands apart
    /// from `THREAD`, which saves the hot path an addition.
    static SLOTS: Cell<*const Slots> = const { Cell::new(&raw const NO_SLOTS) };
    static THREAD: Thread = const { Thread::new() };
    static OWN_SLOTS: Slots = const { Slots::new() };
    static BORROWED_SLOTS: BorrowedSlots = const { BorrowedSlots(Cell::new(None)) };
}

pub(super) struct Thread {
    /// False once the thread is known to be under neither `full` nor records.
    counts_every_call: Cell<bool>,
    /// The mode is `full`, and calls have no other business, so a scan can stand in for a visit.
    is_only_full: Cell<bool>,
    /// `None` until the first checked call.
    rules: Cell<Option<Rules>>,
    /// Whether values are shown where a scope does not say.
    process_shows_values: Cell<bool>,
    work: Cell<u64>,
    own_allowance: Cell<u64>,
    is_busy: Cell<bool>,
    /// The thread has given its lasting slots back, so counts must go straight to their sites.
    is_ending: Cell<bool>,
    /// Some slot is off because of what its site has reported, which another scope has not seen.
    has_silenced_slots: Cell<bool>,
    has_ever_captured: Cell<bool>,
    /// For tests: other sites than the real process's.
    pub(super) stand_in: Cell<Option<&'static Process>>,
    /// Scopes put the former values back, so these two never need to be dropped.
    pub(super) scoped: RefCell<ManuallyDrop<Option<Settings>>>,
    pub(super) captured: RefCell<ManuallyDrop<Option<Captured>>>,
}

/// The findings of a `capture`, each with the site that gave it.
pub(super) type Captured = Vec<(&'static Location<'static>, Finding)>;

/// The reference must not be kept beyond the checked call. It cannot reach another thread.
#[inline(always)]
#[allow(unsafe_code, clippy::transmute_ptr_to_ref, reason = "unoptimised, `&*` adds checks")]
pub(super) fn current() -> &'static Thread {
    // SAFETY: a thread-local without a destructor lasts as long as its thread, and `Thread` is not
    // `Sync`, so no other thread can get the reference.
    unsafe { transmute::<*const Thread, &Thread>(address(&THREAD)) }
}

/// The slots that this thread uses now. The reference must not be kept beyond the checked call.
#[inline(always)]
#[allow(unsafe_code, clippy::transmute_ptr_to_ref, reason = "unoptimised, `&*` adds checks")]
pub(super) fn slots() -> &'static Slots {
    // SAFETY: a `Cell` has the layout of its value, and this one is read on its own thread. What it
    // points to lasts for ever, or as long as that thread.
    *unsafe { transmute::<*const Cell<*const Slots>, &&Slots>(address(&SLOTS)) }
}

#[inline(always)]
pub(super) fn slot(key: usize) -> &'static Slot {
    let slot = slots().first_way(key);
    if slot.is_for(key) { slot } else { find_slot(key) }
}

/// For a thread-local without a destructor. Unoptimised, `with` costs one call more.
#[inline(always)]
fn address<T>(local: &'static LocalKey<T>) -> *const T {
    match local.try_with(core::ptr::from_ref) {
        Ok(address) => address,
        Err(_) => unreachable!(),
    }
}

impl Thread {
    const fn new() -> Self {
        Self {
            counts_every_call: Cell::new(true),
            is_only_full: Cell::new(false),
            rules: Cell::new(None),
            process_shows_values: Cell::new(false),
            work: Cell::new(0),
            own_allowance: Cell::new(0),
            is_busy: Cell::new(false),
            is_ending: Cell::new(false),
            has_silenced_slots: Cell::new(false),
            has_ever_captured: Cell::new(false),
            stand_in: Cell::new(None),
            scoped: RefCell::new(ManuallyDrop::new(None)),
            captured: RefCell::new(ManuallyDrop::new(None)),
        }
    }

    #[inline]
    pub(super) fn process(&self) -> &'static Process {
        match self.stand_in.get() {
            Some(process) => process,
            None => &PROCESS,
        }
    }

    #[inline]
    pub(super) fn site(&self, key: usize) -> &'static Site {
        self.process().site(key)
    }

    #[inline]
    pub(super) fn budget(&self) -> &'static Budget {
        &self.process().budget
    }

    #[inline]
    pub(super) fn list(
        &self,
        site: &'static Site,
        at: &'static Location<'static>,
        name: &'static str,
    ) {
        self.process().list(site, at, name);
    }

    #[inline(always)]
    pub(super) fn counts_every_call(&self) -> bool {
        self.counts_every_call.get()
    }

    #[inline(always)]
    pub(super) fn is_only_full(&self) -> bool {
        self.is_only_full.get()
    }

    #[inline]
    pub(super) fn rules(&self) -> Rules {
        match self.rules.get() {
            Some(rules) => rules,
            None => self.start(),
        }
    }

    pub(super) fn settings(&self) -> Settings {
        self.rules();
        let scoped = self.scoped.try_borrow().ok().and_then(|scoped| Option::clone(&scoped));
        scoped.unwrap_or_else(|| launch::environment().settings)
    }

    /// Prepares for the thread's first checked call.
    #[cold]
    fn start(&self) -> Rules {
        /// If the settings are refused, each later call must panic too.
        struct Unstart<'a>(&'a Thread);
        impl Drop for Unstart<'_> {
            fn drop(&mut self) {
                self.0.clear_slots();
                SLOTS.set(&raw const NO_SLOTS);
                self.0.rules.set(None);
            }
        }

        // An allocator may make a checked call while the settings are read. It goes unchecked.
        self.rules.set(Some(Rules::plain(Mode::Off)));
        SLOTS.set(address(&OWN_SLOTS));
        let unstart = Unstart(self);
        let environment = launch::environment();
        core::mem::forget(unstart);
        if records::are_kept() {
            self.clear_slots();
            let borrowed = BORROWED_SLOTS.try_with(|borrowed| {
                let lasting = PROCESS.take_lasting_slots();
                borrowed.0.set(Some(lasting));
                SLOTS.set(&raw const lasting.slots);
            });
            self.is_ending.set(borrowed.is_err());
        }
        let has_records = records::are_kept();
        let Settings { mode, shuffle_seed: seed, shows_values, .. } = environment.settings;
        let rules = Rules {
            mode,
            seed,
            shows_values: shows_values.unwrap_or(cfg!(debug_assertions) || has_records),
            audits_every_call: environment.audits_every_call,
            keeps_counts: has_records,
            clock: match (HAS_CLOCK && environment.uses_clock.unwrap_or(!has_records), has_records)
            {
                (false, _) => Clock::Unused,
                (true, true) => Clock::ForSlowCode,
                (true, false) => Clock::ForAll,
            },
        };
        self.process_shows_values.set(rules.shows_values);
        self.set_own_allowance(self.budget().for_new_thread());
        self.counts_every_call.set(rules.keeps_counts);
        self.follow(rules);
        rules
    }

    /// The rules of a scope with these settings.
    #[inline]
    pub(super) fn rules_for(&self, settings: &Settings) -> Rules {
        let outer = self.rules();
        let shows_values = settings.shows_values.unwrap_or(self.process_shows_values.get());
        Rules { mode: settings.mode, seed: settings.shuffle_seed, shows_values, ..outer }
    }

    /// Returns the former rules. Slots that are still right are kept, so that a scope for each
    /// request costs little.
    #[inline]
    pub(super) fn follow(&self, rules: Rules) -> Rules {
        let former = self.rules();
        let is_alike = former.mode as u8 == rules.mode as u8
            && former.keeps_counts == rules.keeps_counts
            && matches!((former.seed, rules.seed), (None, None));
        if !is_alike || self.has_silenced_slots.get() {
            self.clear_slots();
            let is_full = rules.mode == Mode::Full;
            self.is_only_full.set(is_full && rules.seed.is_none() && !self.is_ending());
            self.counts_every_call.set(is_full || rules.keeps_counts);
        }
        self.rules.set(Some(rules));
        former
    }

    pub(super) fn clear_slots(&self) {
        if let Some(rules) = self.rules.get() {
            slots().clear(rules, &|key| self.site(key));
            self.has_silenced_slots.set(false);
        }
    }

    pub(super) fn note_silenced_slot(&self) {
        self.has_silenced_slots.set(true);
    }

    #[inline]
    pub(super) fn is_ending(&self) -> bool {
        self.is_ending.get()
    }

    #[inline]
    pub(super) fn own_allowance(&self) -> u64 {
        self.own_allowance.get()
    }

    pub(super) fn set_own_allowance(&self, units: u64) {
        self.own_allowance.set(units);
    }

    /// For a scope that is starting.
    pub(super) fn raise_own_allowance(&self) {
        let units = self.budget().for_new_scope();
        if units > self.own_allowance() {
            self.set_own_allowance(units);
            // They let calls pass that the thread can now afford to audit.
            self.clear_slots();
        }
    }

    pub(super) fn spend_own_allowance(&self, units: u64) {
        self.set_own_allowance(self.own_allowance().saturating_sub(units));
        self.budget().add_own_units(units);
    }

    #[inline]
    pub(super) fn work(&self) -> u64 {
        self.work.get()
    }

    #[inline]
    pub(super) fn add_work(&self, work: u64) {
        self.work.set(self.work.get().wrapping_add(work));
    }

    /// Whether the thread is inside an audit or a report. The checked calls that those lead to are
    /// not the program's, and auditing them could recurse without end.
    #[inline]
    pub(super) fn is_busy(&self) -> bool {
        self.is_busy.get()
    }

    #[inline]
    pub(super) fn become_busy(&self) -> impl Sized {
        struct Busy<'a>(&'a Cell<bool>, bool);
        impl Drop for Busy<'_> {
            fn drop(&mut self) {
                self.0.set(self.1);
            }
        }
        Busy(&self.is_busy, self.is_busy.replace(true))
    }

    /// Whether the seed reorders the ties at `location`.
    pub(super) fn selects(&self, location: &Location<'_>) -> bool {
        self.settings().selects(location)
    }

    fn goes_on_after_errors(&self) -> bool {
        report::has_hook() || self.settings().on_fault == OnFault::Log
    }

    /// Whether the site has given a finding of this severity, and another would go unheard.
    #[inline]
    pub(super) fn has_reported(&self, site: &Site, at: &Location<'_>, severity: Severity) -> bool {
        let mark = if severity == Severity::Error { Mark::LoggedError } else { Mark::Warned };
        (site.is(mark) || self.has_ever_captured.get()) && self.finds_report(site, at, severity)
    }

    #[cold]
    fn finds_report(&self, site: &Site, at: &Location<'_>, severity: Severity) -> bool {
        match self.captured.try_borrow().as_ref().map(|captured| &***captured) {
            Ok(Some(captured)) => captured.iter().any(|(from, finding)| {
                core::ptr::eq(*from, at)
                    && finding.severity == severity
                    && finding.file == at.file()
            }),
            _ if severity == Severity::Warning => site.is(Mark::Warned),
            _ => site.is(Mark::LoggedError) && self.goes_on_after_errors(),
        }
    }

    /// Captures or delivers a finding of the site at `location`. An error may panic here.
    #[cold]
    #[track_caller]
    pub(super) fn report(
        &self,
        site: &Site,
        location: &'static Location<'static>,
        finding: Finding,
    ) {
        let is_captured = self.captured.try_borrow().is_ok_and(|captured| captured.is_some());
        let is_error = finding.severity == Severity::Error;
        let is_logged = !is_captured && (!is_error || self.goes_on_after_errors());
        // Such a site stands for many of the user's lines, so it is never marked as done.
        let is_shared = report::is_shared(location.file());
        if is_shared && is_logged && report::is_repeat(&finding) {
            return;
        }
        let Some(finding) = report::at_users_line(finding) else { return };
        if is_logged && !is_shared {
            site.mark(if is_error { Mark::LoggedError } else { Mark::Warned });
        }
        if is_error && !is_logged {
            // A test that has failed may be run again on smaller inputs, and must fail again.
            site.allowance.renew();
            site.extra_samples.set(0);
            self.budget().forget_time();
        }
        if is_error {
            self.clear_slots();
        }
        if !is_captured {
            let (on_fault, shows_values) = (self.settings().on_fault, self.rules().shows_values);
            report::deliver(&finding, &Delivery { on_fault, shows_values });
        } else if let Some(captured) = &mut **self.captured.borrow_mut()
            && captured.iter().all(|(_, earlier)| earlier.identity() != finding.identity())
        {
            self.has_ever_captured.set(true);
            captured.push((location, finding));
        }
    }

    /// Explains a panic that the program's hook has printed, though the program goes on.
    pub(super) fn explain_caught_panic(&self, location: &Location<'_>) {
        let _ = writeln!(
            std::io::stderr(),
            "ordcheck: a call that only the checks make has panicked, so that check is dropped at {location}"
        );
    }
}

#[cold]
#[inline(never)]
fn find_slot(key: usize) -> &'static Slot {
    let thread = current();
    // This may change which slots the thread uses.
    let rules = thread.rules();
    slots().find(key, rules, &|key| thread.site(key))
}

/// Gives a thread's lasting slots back when it ends.
struct BorrowedSlots(Cell<Option<&'static LastingSlots>>);

impl Drop for BorrowedSlots {
    fn drop(&mut self) {
        let thread = current();
        thread.clear_slots();
        thread.is_ending.set(true);
        thread.is_only_full.set(false);
        SLOTS.set(address(&OWN_SLOTS));
        if let Some(lasting) = self.0.take() {
            lasting.give_back();
        }
    }
}
