//! One thread's cache of call sites, which is all that a hot call touches.
//!
//! A slot counts a site's calls down to its next sample. When the slot is given up, the countdown
//! and the counts go back to the site, so where a site happens to be cached changes nothing.

#![allow(clippy::unnecessary_cast, reason = "`Word` is `u64` on some targets only")]

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicIsize, AtomicU16, AtomicUsize};

use super::atomic::{AtomicWord, Word};
use super::rules::Rules;
use super::state::{Counts, Site};

const SLOTS: usize = if cfg!(feature = "std") { 256 } else { 32 };
/// A site may be in any of this many slots. Only the first is tried by inlined code.
const WAYS: usize = 4;

/// The low 16 bits of a tally reach this value when the countdown ends.
const DUE: u16 = 1 << 15;
const LEN_SHIFT: u32 = 16;
/// The longest countdown, in calls or in elements.
pub(super) const LONGEST_GAP: u16 = DUE;
/// A bulk call counts as this many more elements, so that its countdown ends before the tally is full.
const ELEMENTS_PER_CALL: usize = 2;

/// Added to a site's key, it gives the key of the slot that counts its scans under `full`. The sum
/// is odd, and still inside the `Location`, so it is no other site's key.
pub(super) const SCANS: usize = 9;

/// Reads a field of a slot. In an unoptimised build, an atomic load costs several calls, and a read
/// through a raw pointer is checked for alignment.
macro_rules! read {
    ($field:expr, $type:ty) => {{
        #[cfg(feature = "std")]
        #[allow(unsafe_code, clippy::missing_transmute_annotations)]
        // SAFETY: an atomic has the layout of its integer. Only the thread that is using these
        // slots writes to them, and that is this thread.
        let value = *unsafe { core::mem::transmute::<&_, &$type>(&$field) };
        #[cfg(not(feature = "std"))]
        let value: $type = $field.load(Relaxed);
        value
    }};
}

/// The fields are atomic so that the exit handler can read the slots of threads that still run.
#[repr(C, align(32))]
pub(super) struct Slot {
    /// The address of the site's `Location`, or 0.
    key: AtomicUsize,
    /// The low 16 bits count calls towards [`DUE`], and the bits above add up their lengths. So one
    /// addition and one test count a call.
    tally: AtomicWord,
    /// An input up to this length may have allowance left, so it is never quiet.
    longest_audited: AtomicIsize,
    /// The low bits of `tally` when it was last empty.
    start: AtomicU16,
    /// The countdown of bulk operations.
    elements_left: AtomicU16,
    /// Calls go straight to std until the countdown ends.
    is_off: AtomicBool,
}

/// What a slot has counted, and not yet added to its site.
#[derive(Clone, Copy, Default)]
pub(super) struct Counted {
    pub(super) calls: u64,
    pub(super) total_len: u64,
    pub(super) audits: u64,
    pub(super) work: u64,
}

impl Slot {
    const fn empty() -> Self {
        Self {
            key: AtomicUsize::new(0),
            tally: AtomicWord::new(0),
            longest_audited: AtomicIsize::new(0),
            start: AtomicU16::new(0),
            elements_left: AtomicU16::new(0),
            is_off: AtomicBool::new(false),
        }
    }

    #[inline(always)]
    pub(super) fn is_for(&self, key: usize) -> bool {
        read!(self.key, usize) == key
    }

    /// Counts a call, and returns whether the countdown of calls goes on.
    #[inline(always)]
    pub(super) fn count(&self, len: usize) -> bool {
        let tally = read!(self.tally, Word).wrapping_add((len as Word) << LEN_SHIFT | 1);
        self.tally.store(tally, Relaxed);
        tally & DUE as Word == 0
    }

    /// Counts a bulk operation, and returns whether the countdown of elements goes on.
    #[inline(always)]
    pub(super) fn count_bulk(&self, len: usize) -> bool {
        self.count(len);
        let (handled, left) = (len.wrapping_add(ELEMENTS_PER_CALL), read!(self.elements_left, u16));
        if handled >= left as usize {
            self.elements_left.store(0, Relaxed);
            return false;
        }
        self.elements_left.store(left - handled as u16, Relaxed);
        true
    }

    /// The comparison is signed, so that -1 lets every length pass and `isize::MAX` none.
    #[inline(always)]
    pub(super) fn is_longer_than_audited(&self, len: usize) -> bool {
        len as isize > read!(self.longest_audited, isize)
    }

    #[inline(always)]
    pub(super) fn is_off(&self) -> bool {
        read!(self.is_off, bool)
    }

    #[inline]
    pub(super) fn longest_audited(&self) -> isize {
        read!(self.longest_audited, isize)
    }

    #[inline]
    pub(super) fn set_longest_audited(&self, len: isize) {
        self.longest_audited.store(len, Relaxed);
    }

    /// The calls until the next sample, that one included.
    #[inline]
    pub(super) fn calls_left(&self) -> u16 {
        DUE.saturating_sub(read!(self.tally, Word) as u16)
    }

    /// Also forgets what was counted.
    #[inline]
    pub(super) fn set_calls_left(&self, calls: u16) {
        self.tally.store((DUE - calls) as Word, Relaxed);
        self.start.store(DUE - calls, Relaxed);
    }

    #[inline]
    pub(super) fn elements_left(&self) -> u16 {
        read!(self.elements_left, u16)
    }

    #[inline]
    pub(super) fn set_elements_left(&self, elements: u16) {
        self.elements_left.store(elements, Relaxed);
    }

    pub(super) fn turn_off(&self) {
        self.is_off.store(true, Relaxed);
        self.set_longest_audited(isize::MAX);
        self.set_calls_left(LONGEST_GAP);
        self.set_elements_left(LONGEST_GAP);
    }

    /// Such a slot adds up comparisons in place of lengths.
    fn is_for_scans(&self) -> bool {
        self.key.load(Relaxed) % 2 == 1
    }

    /// The site's key, and what was counted for it. Any thread may ask.
    pub(super) fn counted(&self) -> (usize, Counted) {
        let (key, tally) = (self.key.load(Relaxed), self.tally.load(Relaxed));
        let calls = u64::from((tally as u16).wrapping_sub(self.start.load(Relaxed)));
        let total_len = (tally >> LEN_SHIFT) as u64;
        match self.is_for_scans() {
            true => (
                key.wrapping_sub(SCANS),
                Counted { audits: calls, work: total_len, ..Counted::default() },
            ),
            false => (key, Counted { calls, total_len, ..Counted::default() }),
        }
    }

    /// Empties the tally, into `counts` if they are kept. The countdown goes on.
    #[inline]
    pub(super) fn empty_tally(&self, counts: Option<&Counts>) {
        if let Some(counts) = counts {
            let (_, counted) = self.counted();
            counts.calls.add(counted.calls);
            counts.total_len.add(counted.total_len);
            counts.audits.add(counted.audits);
            counts.work.add(counted.work);
        }
        self.set_calls_left(self.calls_left());
    }
}

/// Finds a site by its key.
pub(super) type Sites<'a> = &'a dyn Fn(usize) -> &'static Site;

pub(super) struct Slots {
    slots: [Slot; SLOTS],
    /// A bit for each group of ways that may be in use, so that clearing a few slots is quick.
    used: AtomicWord,
}

impl Slots {
    const PER_BIT: usize = SLOTS.div_ceil(Word::BITS as usize);

    pub(super) const fn new() -> Self {
        Self { slots: [const { Slot::empty() }; SLOTS], used: AtomicWord::new(0) }
    }

    #[inline(always)]
    pub(super) fn first_way(&self, key: usize) -> &Slot {
        // Unoptimised, this is shorter than a division.
        &self.slots[key >> 3 & (SLOTS - 1)]
    }

    /// The slot for `key`, in any way. If there is none, it takes a free one or evicts another site.
    #[inline]
    pub(super) fn find(&self, key: usize, rules: Rules, sites: Sites<'_>) -> &Slot {
        let first = key / 8 % SLOTS;
        // The first way is evicted only by `promote`, so that it stays with a site that is hot.
        let mut chosen = first ^ (1 + key / 8 / SLOTS % (WAYS - 1));
        let mut way = WAYS;
        while way > 0 {
            way -= 1;
            let slot = &self.slots[first ^ way];
            if slot.is_for(key) {
                return slot;
            } else if slot.is_for(0) {
                chosen = first ^ way;
            }
        }
        self.fill(chosen, key, rules, sites)
    }

    /// Moves `slot` to the inlined way, and returns it there.
    pub(super) fn promote(&self, slot: &Slot, rules: Rules, sites: Sites<'_>) -> &Slot {
        let key = read!(slot.key, usize);
        Self::give_up(slot, rules, sites);
        self.fill(key / 8 % SLOTS, key, rules, sites)
    }

    #[cold]
    fn fill(&self, index: usize, key: usize, rules: Rules, sites: Sites<'_>) -> &Slot {
        let slot = &self.slots[index];
        Self::give_up(slot, rules, sites);
        self.used.store(self.used.load(Relaxed) | 1 << (index / Self::PER_BIT), Relaxed);
        slot.is_off.store(false, Relaxed);
        if rules.does_nothing() {
            slot.turn_off();
        } else if key % 2 == 1 {
            slot.set_longest_audited(0);
            slot.set_calls_left(0);
            slot.set_elements_left(0);
        } else {
            let site = sites(key);
            slot.set_longest_audited(isize::MAX);
            slot.set_calls_left(site.calls_left.take() as u16);
            slot.set_elements_left(site.elements_left.take() as u16);
        }
        slot.key.store(key, Relaxed);
        slot
    }

    fn give_up(slot: &Slot, rules: Rules, sites: Sites<'_>) {
        if !slot.is_for(0) && rules.mode != crate::settings::Mode::Off {
            let site = sites(slot.counted().0);
            slot.empty_tally(rules.keeps_counts.then_some(&site.counts));
            if !slot.is_off() && !slot.is_for_scans() {
                site.calls_left.raise_to(u64::from(slot.calls_left()));
                site.elements_left.raise_to(u64::from(slot.elements_left()));
            }
        }
        slot.key.store(0, Relaxed);
    }

    /// Gives up every slot. `rules` are those under which they were filled.
    #[cfg(feature = "std")]
    pub(super) fn clear(&self, rules: Rules, sites: Sites<'_>) {
        let mut used = self.used.load(Relaxed);
        self.used.store(0, Relaxed);
        while used != 0 {
            let first = used.trailing_zeros() as usize * Self::PER_BIT;
            for slot in &self.slots[first..first + Self::PER_BIT] {
                Self::give_up(slot, rules, sites);
            }
            used &= used - 1;
        }
    }

    #[cfg(feature = "std")]
    pub(super) fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.key.load(Relaxed) != 0)
    }
}
