//! Where each traced table was made.
//!
//! A table has no room for that, and it moves. Its memory stays put until it grows, so the place is
//! kept here under the address of that memory, and follows it from one allocation to the next.

use alloc::collections::BTreeMap;
use core::panic::Location;
use std::sync::{Mutex, PoisonError};

use super::seeded::MaybeOurs;
use super::table::{Table, kind};
use super::{kinds, trace};
use crate::runtime::callers::{Caller, unless_busy};
use crate::runtime::mix::mix;

/// An entry stays until its address is used again.
static ORIGINS: Mutex<BTreeMap<usize, &'static Caller>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy)]
pub struct Origin(&'static Caller);

/// A new table. One that is traced allocates at once, so that it can be told from the others.
#[inline(always)]
pub fn make<T: Table>(capacity: usize, hasher: T::Hasher, at: &'static Location<'static>) -> T {
    let origin = if trace::may_trace() { find(const { kind::<T>().id }, 0, at) } else { None };
    let table = T::new(if origin.is_some() && capacity == 0 { 1 } else { capacity }, hasher);
    keep_origin(origin, &table);
    table
}

/// As [`make`], with a hasher that the program has made.
#[inline(always)]
pub fn make_with_hasher<T: Table>(
    capacity: usize,
    hasher: T::Hasher,
    at: &'static Location<'static>,
) -> T {
    if const { !T::Hasher::IS_OURS && size_of::<T::Hasher>() > 0 } {
        kinds::note_hasher(const { kind::<T>() }, at.file());
    }
    make(capacity, hasher, at)
}

/// Where the table was made, if it is traced. One that a constant made is first seen when it grows.
#[inline(always)]
#[track_caller]
pub fn origin<T: Table>(table: &T) -> Option<Origin> {
    if trace::may_trace() {
        find(const { kind::<T>().id }, identity(table), Location::caller())
    } else {
        None
    }
}

#[inline(always)]
pub fn keep_origin<T: Table>(origin: Option<Origin>, table: &T) {
    if let Some(origin) = origin {
        keep(origin, identity(table));
    }
}

#[cold]
fn find(kind: u64, identity: usize, otherwise: &Location<'_>) -> Option<Origin> {
    let new_origin = || {
        let origin = Caller::of(Some(otherwise), false);
        // Dropping the table is a loop too, and the place that made it is all that is known of that.
        trace::record_once(mix(kind, origin.id), kind, |record| {
            origin.describe(record.with("operation", "drop").with("can_be_sorted", false))
        });
        origin
    };
    let origin = || of(identity).unwrap_or_else(new_origin);
    trace::is_traced(kind).then(|| unless_busy(origin).map(Origin))?
}

#[cold]
fn keep(origin: Origin, identity: usize) {
    if identity != 0 {
        unless_busy(|| {
            ORIGINS.lock().unwrap_or_else(PoisonError::into_inner).insert(identity, origin.0)
        });
    }
}

pub(super) fn of(identity: usize) -> Option<&'static Caller> {
    ORIGINS.lock().unwrap_or_else(PoisonError::into_inner).get(&identity).copied()
}

/// The address of the table's memory, or zero if it has none or std's layout is not the known one.
#[inline]
#[allow(unsafe_code)]
pub(super) fn identity<T: Table>(table: &T) -> usize {
    type Words = [usize; 4];
    if const { size_of::<T>() != size_of::<(Words, T::Hasher)>() } {
        return 0;
    }
    let start = (table as *const T).cast::<u8>();
    let hasher_is_first = core::ptr::addr_eq(start, table.seeded());
    let offset = if hasher_is_first {
        size_of::<T::Hasher>().next_multiple_of(size_of::<usize>())
    } else {
        0
    };
    // SAFETY: std's table is its hasher and four words, a pointer and three counts, which the size
    // confirms. The words lie together, before the hasher or after it, so all are initialised.
    address_among(unsafe { start.add(offset).cast::<Words>().read() })
}

/// The counts are smaller than any address. A table without memory has none but zero.
fn address_among(mut words: [usize; 4]) -> usize {
    words.sort_unstable();
    if words[2] == 0 { 0 } else { words[3] }
}
