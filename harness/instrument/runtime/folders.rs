//! Shuffles the entries of a folder, for the facade's `readdir64`.

#![allow(unsafe_code)]

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::ffi::{CStr, c_char, c_int, c_long, c_void};
use std::sync::{Mutex, PoisonError};

use super::callers::{Caller, unless_busy};
use super::mix::mix;
use super::tables::Way;
use crate::report::json::Hex;
use crate::report::records;
use crate::rng::hash;

unsafe extern "C" {
    /// On the 64-bit systems that this is built for, the same as the C library's `readdir64`.
    fn readdir(folder: *mut c_void) -> *mut Head;
    fn telldir(folder: *mut c_void) -> c_long;
    safe fn __errno_location() -> *mut c_int;
}

/// The start of a `dirent64`. The name goes on to its terminating zero.
#[repr(C)]
struct Head {
    inode: u64,
    offset: i64,
    size: u16,
    kind: u8,
    name: c_char,
}

/// A copy of a `dirent64`, in words so that it is aligned as one.
struct Entry(Vec<u64>);

impl Entry {
    fn name(&self) -> &[u8] {
        // SAFETY: this is a whole copy of an entry, so its name ends with a zero.
        unsafe { CStr::from_ptr(&raw const (*self.0.as_ptr().cast::<Head>()).name) }.to_bytes()
    }
}

/// A folder that has been read to its end.
struct Listing {
    entries: Vec<Entry>,
    given: usize,
    /// The error that ended the reading, or zero.
    error: c_int,
}

/// By the address of the stream. One that is closed early stays until that address is used again.
static LISTINGS: Mutex<BTreeMap<usize, Listing>> = Mutex::new(BTreeMap::new());

/// As the C library's `readdir64`, but under a seed in an order that the seed chooses.
///
/// # Safety
///
/// `folder` is an open directory stream.
pub unsafe fn next_entry(folder: *mut c_void) -> *mut c_void {
    // SAFETY: the pointer is to this thread's `errno`, by which the caller tells an error from the
    // end. Reading our settings or a backtrace may change it.
    let errno = |value: c_int| unsafe { __errno_location().replace(value) };
    let callers_errno = errno(0);
    let shuffled = crate::site::environment().settings.shuffle_seed.and_then(|seed| {
        unless_busy(|| {
            let mut listings = LISTINGS.lock().unwrap_or_else(PoisonError::into_inner);
            // SAFETY: the stream is open.
            if let Some(fresh) = unsafe { read_if_fresh(folder, seed) } {
                listings.insert(folder.addr(), fresh);
            }
            let listing = listings.get_mut(&folder.addr())?;
            listing.given += 1;
            Some(match listing.entries.get_mut(listing.given - 1) {
                Some(entry) => (entry.0.as_mut_ptr().cast(), 0),
                None => (core::ptr::null_mut(), listings.remove(&folder.addr())?.error),
            })
        })?
    });
    errno(shuffled.map(|(_, error)| error).filter(|&error| error != 0).unwrap_or(callers_errno));
    // SAFETY: the stream is open.
    shuffled.map_or_else(|| unsafe { readdir(folder) }.cast(), |(entry, _)| entry)
}

/// # Safety
///
/// `folder` is an open directory stream.
unsafe fn read_if_fresh(folder: *mut c_void, seed: u64) -> Option<Listing> {
    let mut entries = Vec::new();
    // SAFETY: the stream is open. An entry lasts until the next call, and has `size` bytes.
    let error = unsafe {
        if telldir(folder) != 0 {
            return None;
        }
        loop {
            __errno_location().write(0);
            let head = readdir(folder);
            if head.is_null() {
                break __errno_location().read();
            }
            let size = usize::from((*head).size);
            let mut copy = alloc::vec![0_u64; size / 8 + 1];
            copy.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(head.cast(), size);
            entries.push(Entry(copy));
        }
    };
    // Some file systems give the position zero at the end too, where nothing more is read.
    (!entries.is_empty() || error != 0).then(|| {
        shuffle(&mut entries, seed);
        Listing { entries, given: 0, error }
    })
}

/// The order depends on the names alone, so that two readings of one folder agree.
fn shuffle(entries: &mut [Entry], seed: u64) {
    static RECORDED: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    if entries.iter().filter(|entry| !matches!(entry.name(), b"." | b"..")).count() < 2 {
        return;
    }
    let caller = Caller::of(None, true);
    if RECORDED.lock().unwrap_or_else(PoisonError::into_inner).insert(caller.id) {
        records::write(caller.describe(records::record("folder").with("site", Hex(caller.id))));
    }
    if !crate::site::environment().settings.selects_id(caller.id) {
        return;
    }
    match Way::of(seed) {
        Way::Reversed => entries.reverse(),
        _ => entries.sort_by_key(|entry| mix(hash(entry.name().iter().map(|&b| b.into())), seed)),
    }
}
