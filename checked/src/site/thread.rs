//! Each thread's own sites, behind a cache that is indexed by the address of the `Location`.
//!
//! The cache holds only references, so what it evicts changes no count. A site outlives its thread:
//! it goes back to a pool, where the exit handler finds its counts and a later thread reuses it.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::panic::Location;
use core::ptr::NonNull;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::state::{Site, Totals};
use crate::report::records;
use crate::{Mode, Settings};

type Place = &'static Location<'static>;

const SLOTS: usize = 256;

/// Fills empty slots, and stands in while a thread's sites cannot be reached.
static UNCHECKED: Site = Site::new(Location::caller(), true);

std::thread_local! {
    static FIRST_WAY: [Slot; SLOTS] = const { [const { Slot::empty() }; SLOTS] };
    /// Keeps two hot sites that share a slot from evicting each other.
    static SECOND_WAY: [Slot; SLOTS] = const { [const { Slot::empty() }; SLOTS] };
    static OWNED: RefCell<Owned> = const { RefCell::new(Owned(BTreeMap::new())) };
    static WATCHES_PROVED: Cell<bool> = const { Cell::new(true) };
    static WORK: Cell<u64> = const { Cell::new(0) };
}

/// A `Cell<&'static Site>`. Rust 1.89 lets a constant point to a site, which has interior
/// mutability, but not refer to one. With an `Option` or a pointer that may be null, the hot path
/// would get one more branch.
struct Slot(Cell<NonNull<Site>>);

impl Slot {
    const fn empty() -> Self {
        Self(Cell::new(NonNull::from_ref(&UNCHECKED)))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn get(&self) -> &'static Site {
        // SAFETY: `empty` and `set` store only the address of a site that lives for ever.
        unsafe { self.0.get().as_ref() }
    }

    #[inline(always)]
    fn set(&self, site: &'static Site) {
        self.0.set(NonNull::from_ref(site));
    }

    #[inline(always)]
    fn replace(&self, site: &'static Site) -> &'static Site {
        let former = self.get();
        self.set(site);
        former
    }
}

/// A thread's sites, by the address of their location.
#[derive(Default)]
struct Owned(BTreeMap<usize, &'static Site>);

struct Pool {
    all: Vec<&'static Site>,
    idle: BTreeMap<usize, Vec<&'static Site>>,
}

/// No user code runs under this lock.
fn pool() -> MutexGuard<'static, Pool> {
    static POOL: Mutex<Pool> = Mutex::new(Pool { all: Vec::new(), idle: BTreeMap::new() });
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

#[inline(always)]
fn address(location: Place) -> usize {
    location as *const Location<'_> as usize
}

#[inline(always)]
fn first_slot(location: Place) -> usize {
    address(location) / 8 % SLOTS
}

fn second_slot(location: Place) -> usize {
    (address(location) / 8 + address(location) / (8 * SLOTS)) % SLOTS
}

#[inline(always)]
pub(super) fn site(location: Place) -> &'static Site {
    let cached = FIRST_WAY.with(|slots| slots[first_slot(location)].get());
    if address(cached.location) == address(location) { cached } else { look_up(location) }
}

/// False once this thread is known to have no use for the calls of a container of primitives: they
/// are audited only under `full`, and their counts are read only from records.
#[inline(always)]
pub(super) fn watches_proved() -> bool {
    WATCHES_PROVED.get()
}

#[cold]
#[inline(never)]
fn look_up(location: Place) -> &'static Site {
    let cached = SECOND_WAY.with(|slots| slots[second_slot(location)].get());
    if address(cached.location) == address(location) {
        return cached;
    }
    // This fails while the thread ends, and if the allocator makes a checked call of its own.
    let Ok(Some(site)) = OWNED.try_with(|owned| Some(owned.try_borrow_mut().ok()?.site(location)))
    else {
        return &UNCHECKED;
    };
    promote(site);
    site
}

/// Gives `site` the inlined way, which thus goes to sites that are hot now.
#[inline]
pub(super) fn promote(site: &'static Site) {
    let former = FIRST_WAY.with(|slots| slots[first_slot(site.location)].replace(site));
    if !core::ptr::eq(former, site) {
        SECOND_WAY.with(|slots| slots[second_slot(former.location)].set(former));
    }
}

fn clear_cache() {
    for way in [&FIRST_WAY, &SECOND_WAY] {
        way.with(|slots| slots.iter().for_each(|slot| slot.set(&UNCHECKED)));
    }
}

impl Owned {
    fn site(&mut self, location: Place) -> &'static Site {
        self.0.entry(address(location)).or_insert_with(|| {
            let settings = Settings::current();
            WATCHES_PROVED.set(settings.mode == Mode::Full || records::are_kept());
            let site = pool().take(location);
            site.restart(&settings);
            site
        })
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        let mut pool = pool();
        for (&address, &site) in &self.0 {
            pool.idle.entry(address).or_default().push(site);
        }
        clear_cache();
    }
}

impl Pool {
    fn take(&mut self, location: Place) -> &'static Site {
        self.idle.get_mut(&address(location)).and_then(Vec::pop).unwrap_or_else(|| {
            let site = Box::leak(Box::new(Site::new(location, false)));
            self.all.push(site);
            site
        })
    }
}

/// Sets this thread's sites aside until dropped, so that new ones take up a scope's settings.
pub(crate) struct FreshSites {
    outer: Owned,
    watched_proved: bool,
}

impl FreshSites {
    pub(crate) fn enter() -> Self {
        clear_cache();
        Self { outer: OWNED.take(), watched_proved: WATCHES_PROVED.replace(true) }
    }
}

impl Drop for FreshSites {
    fn drop(&mut self) {
        OWNED.with_borrow_mut(|owned| core::mem::swap(owned, &mut self.outer));
        WATCHES_PROVED.set(self.watched_proved);
    }
}

/// Every site that was checked, with its operation, including those of threads that still run.
pub(crate) fn totals() -> BTreeMap<(Place, &'static str), Totals> {
    let mut totals = BTreeMap::<_, Totals>::new();
    let sites = pool().all.clone();
    for site in sites {
        let Some(&operation) = site.operation.get() else { continue };
        site.add_to(totals.entry((site.location, operation)).or_default());
    }
    totals
}

/// Lets tests skip the calls that it takes for this thread's sites to reach a later state.
#[cfg(all(test, feature = "std", any(feature = "expensive-checks", debug_assertions)))]
pub(crate) mod fast_forward {
    /// Spends every allowance, and makes each site's next call a sample.
    pub(crate) fn to_next_sample() {
        super::OWNED.with_borrow(|owned| {
            for site in owned.0.values() {
                site.settle_counts();
                site.allowance.set(0);
                site.due_calls.set(site.calls.get());
                site.due_len.set(site.total_len.get());
            }
        });
    }

    pub(crate) fn has_quiet_call_ahead() -> bool {
        let is_quiet = |site: &&super::Site| site.due_calls.is_after(site.calls.get() + 1);
        super::OWNED.with_borrow(|owned| owned.0.values().all(is_quiet))
    }

    pub(crate) fn past_extra_samples() {
        super::OWNED
            .with_borrow(|owned| owned.0.values().for_each(|site| site.extra_samples.set(1 << 30)));
    }
}

#[inline]
pub(super) fn work() -> u64 {
    WORK.get()
}

#[inline]
pub(super) fn add_work(work: u64) {
    WORK.set(WORK.get().wrapping_add(work));
}
