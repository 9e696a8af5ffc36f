//! What a `RandomState` holds.

use core::cell::Cell;
use core::hash::BuildHasher;
use core::panic::Location;

use crate::runtime::mix::mix;

/// As large as std's two keys.
#[derive(Clone, Copy)]
pub struct Keys {
    random: u64,
    order: u64,
}

/// Marks the facade's `RandomState`.
pub trait HasKeys {
    fn keys(&self) -> Keys;
}

std::thread_local! {
    static NEXT_RANDOM: Cell<u64> = const { Cell::new(0) };
    /// How many tables each place has made on this thread. Places may share a count.
    static MADE: [Cell<u8>; 256] = const { [const { Cell::new(0) }; 256] };
    static HAS_OWN_WORK: Cell<Option<bool>> = const { Cell::new(None) };
}

impl Keys {
    /// As under std, two tables get different orders even if one line makes both.
    #[expect(clippy::new_without_default, reason = "only `RandomState::new` calls it")]
    #[track_caller]
    pub fn new() -> Self {
        let at = Location::caller();
        let place = mix(at.line().into(), u64::from(at.column()) << 32);
        let earlier = MADE.with(|made| {
            let count = &made[place as usize % made.len()];
            count.replace(count.get().checked_add(1).unwrap_or(1))
        });
        let earlier = if earlier > 0 && has_own_work() { earlier } else { 0 };
        let random = match NEXT_RANDOM.get() {
            0 => std::hash::RandomState::new().hash_one(0),
            next => next,
        };
        NEXT_RANDOM.set(random.wrapping_add(1));
        Self { random, order: mix(place, earlier.into()) }
    }

    /// Decides the order of a table. It is the same in every run.
    #[inline(always)]
    pub(super) fn order(self) -> u64 {
        self.order
    }

    /// Differs from run to run, and from one `RandomState` to the next.
    #[inline(always)]
    pub fn random(self) -> u64 {
        self.random
    }
}

/// Whether this is the main thread or a test's, which does the same work in every run. What a
/// worker of a pool has done before depends on timing, and must not decide an order.
fn has_own_work() -> bool {
    let is_path = |name: &str| {
        name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | ':'))
            && !name.contains("worker")
    };
    let known = HAS_OWN_WORK.get();
    let answer = known.unwrap_or_else(|| std::thread::current().name().is_some_and(is_path));
    HAS_OWN_WORK.set(Some(answer));
    answer
}
