//! An index is built when it has been paid for, and a container stays within 1.5 times its elements.

#![allow(unsafe_code)]

use crate::support::scramble;
use ordcheck::{Mode, Settings, SortedSet};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static LIVE_BYTES: Cell<isize> = const { Cell::new(0) });

struct Counting;

// SAFETY: both methods pass their arguments to `System`, and the counter does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Searches `set` often, and returns the bytes that it then holds beside its buffer, and in all.
fn bytes_held<T: Ord>(set: SortedSet<T>) -> (usize, usize) {
    assert!(set.iter().cycle().take(2 * set.len() + 400).all(|item| set.contains(item)));
    let before = LIVE_BYTES.get();
    let buffer = set.into_vec();
    let index = (before - LIVE_BYTES.get()) as usize;
    (index, index + buffer.capacity() * size_of::<T>())
}

fn is_indexed_within_bounds<T: Ord>(least_len: u32, make: impl Fn(u32) -> T) {
    // The note that no index suits the keys is smaller than this.
    const LEAST_INDEX: usize = 100;
    for len in [least_len, least_len + 44, 2_049] {
        let mut inserted = SortedSet::new();
        (0..len).for_each(|number| _ = inserted.insert(make(number)));
        let mut thinned: SortedSet<T> = (0..2 * len).map(&make).collect();
        (len..2 * len).for_each(|number| _ = thinned.remove(&make(number)));
        let collected = (0..3 * len).map(|number| make(number % len)).collect();
        for set in [inserted, thinned, collected] {
            let own = set.len() * size_of::<T>();
            let (index, total) = bytes_held(set);
            assert!(
                index > LEAST_INDEX && 2 * total <= 3 * own,
                "{index} and {total} bytes for {own}"
            );
        }
    }
}

#[test]
fn an_indexed_set_is_at_most_half_as_large_again_as_its_elements() {
    Settings::new().mode(Mode::Off).scope(|| {
        is_indexed_within_bounds(256, |number| 8 * number);
        is_indexed_within_bounds(256, |number| 13 * number);
        is_indexed_within_bounds(1_024, |number| 7 * number as u16);
        is_indexed_within_bounds(256, scramble);
        is_indexed_within_bounds(1_024, |number| u64::from(number).pow(5));
        is_indexed_within_bounds(256, |number| number.to_string().into_boxed_str());
    });
}

#[test]
fn changes_between_look_ups_build_no_index() {
    let mut set: SortedSet<u32> = (0..1_000).collect();
    for number in 1_000..3_000 {
        assert!(set.insert(number) && set.contains(&number));
    }
    let before = LIVE_BYTES.get();
    let _buffer = set.into_vec();
    assert_eq!(LIVE_BYTES.get(), before);
}
