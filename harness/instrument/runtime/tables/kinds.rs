//! What this run does with each type of table.
//!
//! A table has no room for state of its own, so the state belongs to its type. It is decided at
//! the type's first hash and never changes, since a table must hash a key the same way each time.

use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use core::sync::atomic::{AtomicBool, AtomicU64};

use super::way::{self, Way};
use super::{addresses, trace};
use crate::os::Variables;
use crate::report::json::Hex;
use crate::report::records;
use crate::runtime::mix::mix;

/// A type of table.
pub(super) struct Kind {
    /// A hash of `name`, with no flag set. It stands for the type in `ORDCHECK_SITES`.
    pub(super) id: u64,
    pub(super) name: &'static str,
    pub(super) hasher: &'static str,
    pub(super) has_no_keys: bool,
    /// The scope of the addresses that its keys hash, unless the hasher is std's.
    pub(super) scope: u64,
}

// A state is a type's id with these flags.
const DECIDED: u64 = 1;
/// The hasher is random, so a steady hash is used in its place.
const BYPASSED: u64 = 2;
/// The hasher gives the same hashes in every run.
const FIXED: u64 = 4;
/// The seed moves the order.
const SELECTED: u64 = 8;
const TRACED: u64 = 16;
/// A loop over two entries or more has been recorded.
const LOOPED: u64 = 32;
/// Before the decision: the program made a hasher itself, and may have given it fixed keys.
const HAND_MADE: u64 = 64;
const FLAGS: u64 = 0xff;

/// No slot is ever freed. A type that finds none keeps its hasher and is never shuffled.
static STATES: [AtomicU64; 1 << 14] = [const { AtomicU64::new(0) }; 1 << 14];
static SEED: AtomicU64 = AtomicU64::new(0);
/// False once this run is known to have no seed.
static MAY_SHUFFLE: AtomicBool = AtomicBool::new(true);

pub(super) const fn hash_of_name(name: &str) -> u64 {
    let (mut hash, mut rest) = (0, name.as_bytes());
    while let [a, b, c, d, e, f, g, h, more @ ..] = rest {
        hash = mix(hash, u64::from_le_bytes([*a, *b, *c, *d, *e, *f, *g, *h]));
        rest = more;
    }
    while let [byte, more @ ..] = rest {
        hash = hash.rotate_left(8) ^ *byte as u64;
        rest = more;
    }
    mix(hash, name.len() as u64)
}

pub(super) const fn id_of_name(name: &str) -> u64 {
    hash_of_name(name) & !FLAGS | 1 << 63
}

#[inline(always)]
fn nth_slot(id: u64, step: usize) -> &'static AtomicU64 {
    &STATES[((id >> 8) as usize).wrapping_add(step) % STATES.len()]
}

fn slot(id: u64) -> Option<&'static AtomicU64> {
    (0..64).map(|step| nth_slot(id, step)).find(|slot| match slot.load(Relaxed) {
        0 => slot.compare_exchange(0, id, Relaxed, Relaxed).err().is_none_or(|s| s & !FLAGS == id),
        held => held & !FLAGS == id,
    })
}

/// The type's state, if that is at hand and has no shuffle.
#[inline(always)]
pub(super) fn unshuffled(id: u64) -> Option<u64> {
    let state = nth_slot(id, 0).load(Relaxed);
    if state & (!FLAGS | DECIDED | SELECTED) == id | DECIDED { Some(state) } else { None }
}

#[inline(always)]
pub(super) fn may_shuffle() -> bool {
    MAY_SHUFFLE.load(Relaxed)
}

/// The hash to use for one that a hasher without keys gave.
#[cold]
#[inline(never)]
pub(super) fn finish_fixed(kind: &Kind, hash: u64) -> u64 {
    if is_selected(decide(kind, false, None)) { shuffled(hash, None) } else { hash }
}

/// Whether a loop over a table of this type needs nothing from us.
#[inline(always)]
pub(super) fn loops_quietly(id: u64) -> bool {
    nth_slot(id, 0).load(Relaxed) & (!FLAGS | LOOPED | SELECTED | TRACED) == id | LOOPED
}

#[inline(always)]
pub(super) fn is_bypassed(state: u64) -> bool {
    state & BYPASSED != 0
}

#[inline(always)]
pub(super) fn is_selected(state: u64) -> bool {
    state & SELECTED != 0
}

pub(super) fn is_traced(state: u64) -> bool {
    state & TRACED != 0
}

pub(super) fn way() -> Way {
    Way::of(SEED.load(Relaxed))
}

pub(super) fn shuffled(hash: u64, order: Option<u64>) -> u64 {
    way::shuffled(hash, order, SEED.load(Relaxed))
}

/// Sets the order of one bypassed hasher apart from that of the next. It costs a second hash, and
/// depends on which thread comes first, so only the random seeds do it.
#[inline(always)]
pub(super) fn order_of_instance(state: u64, scope: u64, fingerprint: &dyn Fn() -> u64) -> u64 {
    let is_wanted = is_selected(state) && way() == Way::Random;
    if is_wanted { addresses::rank(fingerprint(), !scope).unwrap_or(0) } else { 0 }
}

/// Hashes of nothing at all, which show the keys that a hasher holds.
pub(super) struct Samples {
    pub(super) own: u64,
    pub(super) defaults_differ: bool,
}

/// Notes that the program passed a hasher to `with_hasher` in `file`.
pub(super) fn note_hasher(kind: &Kind, file: &str) {
    let Some(slot) = slot(kind.id).filter(|slot| slot.load(Relaxed) & DECIDED == 0) else { return };
    // A hasher's own crate calls `with_hasher` for its `new`, with the default keys.
    let package = kind.hasher.split("::").next().unwrap_or_default();
    let is_package = |folder: &str| {
        let mut letters = folder.bytes().map(|byte| if byte == b'-' { b'_' } else { byte });
        package.bytes().all(|byte| letters.next() == Some(byte))
            && matches!((letters.next(), letters.next()), (Some(b'_'), Some(b'0'..=b'9')))
    };
    if !file.split(['/', '\\']).any(is_package) {
        slot.fetch_or(HAND_MADE, Relaxed);
    }
}

/// The type's state. There are no `samples` of std's hasher, nor of one too small to hold keys.
pub(super) fn decide(kind: &Kind, is_std: bool, samples: Option<&dyn Fn() -> Samples>) -> u64 {
    let Some(slot) = slot(kind.id) else { return 0 };
    let before = slot.load(Acquire);
    if before & DECIDED != 0 {
        return before;
    }
    let settings = crate::site::environment().settings;
    SEED.store(settings.shuffle_seed.unwrap_or(0), Relaxed);
    MAY_SHUFFLE.store(settings.shuffle_seed.is_some(), Relaxed);
    let samples = samples.and_then(crate::check::catch);
    let flags = match &samples {
        Some(samples) => judge(kind, samples, before & HAND_MADE != 0),
        None if is_std => BYPASSED,
        None => FIXED,
    };
    let is_selected = settings.shuffle_seed.is_some() && settings.selects_id(kind.id);
    let state = kind.id
        | DECIDED
        | flags
        | if is_selected { SELECTED } else { 0 }
        | if trace::is_traced(kind.id) { TRACED } else { 0 };
    let mut held = before;
    // Whoever sees the state must also see the seed.
    while let Err(other) = slot.compare_exchange(held, state, AcqRel, Acquire) {
        if other & DECIDED != 0 {
            return other;
        }
        held = other;
    }
    // A table's order also shows when it is dropped, so a search needs those without a loop too.
    if settings.shuffle_seed.is_some() || samples.is_some() {
        record(kind, state, samples.map(|samples| samples.own));
    }
    state
}

/// Whether another hasher than std's is fixed, or must be bypassed.
///
/// Only two runs can tell for certain. So the harness passes on the fingerprints that an earlier
/// run recorded, as `HASHER:FINGERPRINT`. Without any, the hasher's defaults are the best guess.
fn judge(kind: &Kind, samples: &Samples, is_hand_made: bool) -> u64 {
    let hasher = hash_of_name(kind.hasher);
    let was_seen = Variables::of_this_run().with(c"ORDCHECK_HASHERS", |list| {
        let number = |text| u64::from_str_radix(text, 16).ok();
        let pairs = str::from_utf8(list).ok()?.split(',').filter_map(|pair| pair.split_once(':'));
        let earlier = pairs.filter(|(name, _)| number(name) == Some(hasher));
        earlier.map(|(_, fingerprint)| number(fingerprint) == Some(samples.own)).max()
    });
    // ahash's default hasher has random keys, but the same ones throughout a process.
    let seeds_itself = samples.defaults_differ || kind.hasher.contains("::AHasher");
    match was_seen {
        Some(true) => FIXED,
        Some(false) => BYPASSED,
        None if !seeds_itself => FIXED,
        None if is_hand_made => 0,
        None => BYPASSED,
    }
}

/// Notes a loop over two entries or more, and returns the type's state.
pub(super) fn note_loop(kind: &Kind) -> u64 {
    let Some(slot) = slot(kind.id) else { return 0 };
    // Only a hasher without keys fills a table before its type is decided.
    let state = match slot.load(Acquire) {
        state if state & DECIDED == 0 && kind.has_no_keys => decide(kind, false, None),
        state => state,
    };
    if state & (DECIDED | LOOPED) == DECIDED && slot.fetch_or(LOOPED, Relaxed) & LOOPED == 0 {
        record(kind, state | LOOPED, None);
    }
    state
}

fn record(kind: &Kind, state: u64, fingerprint: Option<u64>) {
    if records::are_kept() {
        let record = records::record("table")
            .with("site", Hex(kind.id))
            .with("type", kind.name)
            .with("looped", state & LOOPED != 0)
            .with("fixed", state & FIXED != 0)
            .with("addresses", addresses::were_met(kind.scope))
            .with("bypassed", state & BYPASSED != 0)
            .with("hasher", Hex(hash_of_name(kind.hasher)))
            .with("fingerprint", fingerprint.map(Hex));
        records::write(record);
    }
}
