//! Gives keys that hash an address the same hash in every run.
//!
//! An address is replaced by its rank among the addresses that the table has met. That does not
//! depend on where the system put the heap, nor on what else was allocated. Any value always gets
//! the same replacement, so it does no harm to take a number for an address.

use core::hash::{Hash, Hasher};
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use crate::runtime::mix::mix;

/// A slot holds a rank in its low bits, and above them a part of the hash of what it ranks.
const RANK_BITS: u32 = 22;
const RANK_MASK: u64 = (1 << RANK_BITS) - 1;

/// No slot is ever freed. It takes no lock and allocates nothing, since allocators that track
/// their blocks keep them in a table by address.
static SLOTS: [AtomicU64; 1 << 19] = [const { AtomicU64::new(0) }; 1 << 19];

/// Past this many full slots an address stands for itself, then and ever after.
const PROBES: usize = 16;

/// `value`, or its rank within `scope` if it is an address.
#[inline(always)]
pub(super) fn steady(value: u64, scope: u64) -> u64 {
    // Linux puts programs, heaps and stacks above 2⁴⁴, where few ordinary numbers lie.
    let may_be_address = matches!(value >> 44, 1..16);
    if cfg!(target_os = "linux") && may_be_address { replacement(value, scope) } else { value }
}

/// Whether any key in `scope` has hashed an address.
pub(super) fn were_met(scope: u64) -> bool {
    let label = mix(scope, 0) | 1 << 63;
    near(label).any(|slot| slot.load(Relaxed) >> RANK_BITS == label >> RANK_BITS)
}

#[cold]
#[inline(never)]
fn replacement(value: u64, scope: u64) -> u64 {
    // Some hashers expect the low bits of an address to be zero, and shift them away.
    is_near_memory(value).then(|| rank(value, scope)).flatten().map_or(value, |rank| rank << 4)
}

/// How many values `scope` had met when it first met this one, unless no slot is left.
pub(super) fn rank(value: u64, scope: u64) -> Option<u64> {
    let count = slot(mix(scope, 0), || 0)?;
    let next = || (count.fetch_add(1, Relaxed) + 1) & RANK_MASK;
    Some(slot(mix(mix(scope, 1), value), next)?.load(Relaxed) & RANK_MASK)
}

/// The slot for `hash`, which `first_rank` fills if it is new.
fn slot(hash: u64, first_rank: impl Fn() -> u64) -> Option<&'static AtomicU64> {
    let label = hash | 1 << 63;
    near(label).find(|slot| {
        let mut held = slot.load(Relaxed);
        if held == 0 {
            let ours = label & !RANK_MASK | first_rank();
            held = slot.compare_exchange(0, ours, Relaxed, Relaxed).err().unwrap_or(ours);
        }
        held >> RANK_BITS == label >> RANK_BITS
    })
}

fn near(label: u64) -> impl Iterator<Item = &'static AtomicU64> {
    (0..PROBES).map(move |step| &SLOTS[(label as usize).wrapping_add(step) % SLOTS.len()])
}

/// Whether `value` lies near the program and its heap, the mapped memory, or the first stack.
/// None of the three moves, so the answer for a value never changes.
#[cfg(target_os = "linux")]
fn is_near_memory(value: u64) -> bool {
    use core::ffi::c_ulong;
    use core::sync::atomic::Ordering::{Acquire, Release};

    unsafe extern "C" {
        safe fn getauxval(entry: c_ulong) -> c_ulong;
    }
    const AT_PHDR: c_ulong = 3;
    const AT_RANDOM: c_ulong = 25;
    const AT_SYSINFO_EHDR: c_ulong = 33;
    const REACH: u64 = 1 << 37;
    static LANDMARKS: [AtomicU64; 4] = [const { AtomicU64::new(0) }; 4];

    if LANDMARKS[3].load(Acquire) == 0 {
        let c_library = getauxval as *const () as u64;
        let found =
            [AT_PHDR, AT_RANDOM, AT_SYSINFO_EHDR].map(|entry| getauxval(entry) as usize as u64);
        for (landmark, address) in LANDMARKS.iter().zip(found.into_iter().chain([c_library])) {
            landmark.store(address, Release);
        }
    }
    LANDMARKS.iter().any(|landmark| value.abs_diff(landmark.load(Relaxed)) < REACH)
}

#[cfg(not(target_os = "linux"))]
fn is_near_memory(_: u64) -> bool {
    false
}

/// A key that gives the table's own hasher ranks in place of addresses, and all else as it is.
pub(super) struct Ranked<T>(pub(super) T, pub(super) u64);

impl<T: Hash> Hash for Ranked<T> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(&mut Ranking(hasher, self.1));
    }
}

struct Ranking<'a, H>(&'a mut H, u64);

macro_rules! unchanged {
    ($($method:ident: $type:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, value: $type) {
            self.0.$method(value);
        }
    )*};
}

impl<H: Hasher> Hasher for Ranking<'_, H> {
    unchanged!(write: &[u8], write_str: &str, write_length_prefix: usize);
    unchanged!(write_u8: u8, write_u16: u16, write_u32: u32, write_u128: u128);
    unchanged!(write_i8: i8, write_i16: i16, write_i32: i32, write_i128: i128);

    #[inline(always)]
    fn write_u64(&mut self, value: u64) {
        self.0.write_u64(steady(value, self.1));
    }

    #[inline(always)]
    fn write_i64(&mut self, value: i64) {
        self.0.write_i64(steady(value as u64, self.1) as i64);
    }

    #[inline(always)]
    fn write_usize(&mut self, value: usize) {
        self.0.write_usize(steady(value as u64, self.1) as usize);
    }

    #[inline(always)]
    fn write_isize(&mut self, value: isize) {
        self.0.write_isize(steady(value as u64, self.1) as isize);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.finish()
    }
}
