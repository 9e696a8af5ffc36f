//! A key that can be made to misbehave, and ways to observe its audits.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cell::Cell;
use core::cmp::Ordering;

use crate::site::{as_new_process, fast_forward};
use crate::{Finding, Mode, Settings, check_work};

/// A way for one pair of ranks to break the order.
#[derive(Clone, Copy, Debug)]
pub(super) enum Quirk {
    None,
    /// The answer is reversed both ways, which makes a cycle with any rank in between.
    Flipped(u32, u32),
    /// The answer is reversed in this direction alone.
    OneSided(u32, u32),
    /// `PartialOrd` reverses what `Ord` says.
    Partial(u32, u32),
}

std::thread_local! {
    pub(super) static QUIRK: Cell<Quirk> = const { Cell::new(Quirk::None) };
    static CALLS: Cell<u64> = const { Cell::new(0) };
}

/// `Ord` reads the rank, `Eq` the identity, and the borrowed form is the alias.
#[derive(Clone)]
pub(super) struct Key {
    pub(super) rank: Cell<u32>,
    pub(super) identity: u32,
    pub(super) alias: u32,
}

pub(super) fn key(rank: u32) -> Key {
    Key { rank: Cell::new(rank), identity: rank, alias: rank }
}

/// Ties with `key(rank)`, and is not equal to it.
pub(super) fn twin(rank: u32) -> Key {
    Key { identity: !rank, ..key(rank) }
}

/// The ranks 0, 10, 20 and so on.
pub(super) fn keys(len: u32) -> Vec<Key> {
    (0..len).map(|place| key(10 * place)).collect()
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        assert!(!core::ptr::eq(self, other), "compared with itself");
        CALLS.set(CALLS.get() + 1);
        let (a, b) = (self.rank.get(), other.rank.get());
        match QUIRK.get() {
            Quirk::Flipped(x, y) if (x, y) == (b, a) => b.cmp(&a),
            Quirk::Flipped(x, y) | Quirk::OneSided(x, y) if (x, y) == (a, b) => b.cmp(&a),
            _ => a.cmp(&b),
        }
    }
}

#[expect(clippy::non_canonical_partial_ord_impl, reason = "a fault under test")]
impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (a, b) = (self.rank.get(), other.rank.get());
        Some(match QUIRK.get() {
            Quirk::Partial(x, y) if (x, y) == (a.min(b), a.max(b)) => self.cmp(other).reverse(),
            _ => self.cmp(other),
        })
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        CALLS.set(CALLS.get() + 1);
        self.identity == other.identity
    }
}

impl Eq for Key {}

impl Borrow<u32> for Key {
    fn borrow(&self) -> &u32 {
        &self.alias
    }
}

pub(super) const COMPARATOR: &str = "error comparator";
pub(super) const MUTATED: &str = "error mutated-key";
pub(super) const TRAITS: &str = "error inconsistent-traits";
pub(super) const TRAITS_WARNING: &str = "warning inconsistent-traits";
pub(super) const UNSORTED: &str = "error unsorted";

pub(super) struct Outcome {
    pub(super) findings: Vec<Finding>,
    /// What the library says that its audits cost.
    pub(super) work: u64,
    /// The comparisons of keys that were really made, std's among them.
    pub(super) calls: u64,
}

impl Outcome {
    pub(super) fn kinds(&self) -> String {
        let kind = |found: &Finding| format!("{} {}", found.severity.name(), found.kind.name());
        Vec::from_iter(self.findings.iter().map(kind)).join(", ")
    }

    pub(super) fn places(&self) -> Vec<Option<usize>> {
        self.findings[0].elements.iter().map(|element| element.index).collect()
    }

    pub(super) fn witness(&self) -> &str {
        &self.findings[0].witness
    }
}

fn observe(mode: Mode, prepare_and_run: &mut dyn FnMut(&dyn Fn())) -> Outcome {
    let start = Cell::new((0, 0));
    let mark = || start.set((check_work(), CALLS.get()));
    let ((), findings) = as_new_process(false, || {
        Settings::new().mode(mode).show_values(true).capture(|| {
            fast_forward::spend_own_allowance();
            prepare_and_run(&mark)
        })
    });
    QUIRK.set(Quirk::None);
    Outcome { findings, work: check_work() - start.get().0, calls: CALLS.get() - start.get().1 }
}

/// Runs `body` at new sites, with no allowance but theirs.
pub(super) fn young<R>(mode: Mode, quirk: Quirk, mut body: impl FnMut() -> R) -> Outcome {
    observe(mode, &mut |mark| {
        QUIRK.set(quirk);
        mark();
        body();
    })
}

pub(super) fn full<R>(body: impl FnMut() -> R) -> Outcome {
    young(Mode::Full, Quirk::None, body)
}

pub(super) fn cached<R>(body: impl FnMut() -> R) -> Outcome {
    young(Mode::Cached, Quirk::None, body)
}

pub(super) fn unchecked<R>(body: impl FnOnce() -> R) -> R {
    Settings::new().mode(Mode::Off).scope(body)
}

/// Makes `call(0)` at a new site, and then observes `call(1)` to `call(samples)`, each as a sample.
pub(super) fn hot<R>(samples: usize, mut call: impl FnMut(usize) -> R) -> Outcome {
    observe(Mode::Cached, &mut |mark| {
        call(0);
        mark();
        for number in 1..=samples {
            fast_forward::to_next_sample();
            call(number);
        }
    })
}

/// Observes `call(true)` at a hot site between two samples. `call(false)` must be sound.
pub(super) fn quiet<R>(mut call: impl FnMut(bool) -> R) -> Outcome {
    observe(Mode::Cached, &mut |mark| {
        call(false);
        // One gap in 512 is of a single call, and then there is no quiet one in it.
        for _ in 0..4 {
            fast_forward::past_extra_samples();
            fast_forward::to_next_sample();
            call(false);
            if fast_forward::has_quiet_call_ahead() {
                break;
            }
        }
        mark();
        call(true);
    })
}

/// Requires that `body` is sound, and that the work counted is what checks add to its comparisons.
#[track_caller]
pub(super) fn counted_work<R>(mode: Mode, mut body: impl FnMut() -> R) -> u64 {
    let [off, on] = [Mode::Off, mode].map(|mode| young(mode, Quirk::None, &mut body));
    assert_eq!((on.kinds(), off.work, on.work), ("".into(), 0, on.calls - off.calls));
    on.work
}

/// What `program` gives under each of `seeds` seeds.
pub(super) fn outcomes<R: Ord>(seeds: u64, program: impl Fn() -> R) -> BTreeSet<R> {
    (0..seeds)
        .map(|seed| Settings::new().mode(Mode::Off).shuffle_seed(seed).scope(&program))
        .collect()
}
