// A signal handler makes each kind of search, first on new sites and then on hot ones. It must not allocate.
use ordcheck::collections::{BTreeMap, VecDeque};
use ordcheck::{Sorted, SortedSet, prelude::*, sorted_table};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

unsafe extern "C" {
    fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
    fn raise(number: i32) -> i32;
}

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static HITS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

type Key = (u32, u32);

struct Tables {
    slice: Vec<Key>,
    ring: VecDeque<Key>,
    map: std::collections::BTreeMap<Key, ()>,
    flat: SortedSet<Key>,
}

static SIZES: Sorted<u32> = sorted_table!(u32, [8, 16, 32]);
static TABLES: OnceLock<[Tables; 2]> = OnceLock::new();

extern "C" fn handle(_: i32) {
    for Tables { slice, ring, map, flat } in TABLES.get().unwrap() {
        let found = [
            slice.checked().binary_search(&(7, 1)).is_ok(),
            slice.checked().binary_search_by_key(&(1, 7), |key| (key.1, key.0)).is_ok(),
            ring.checked().partition_point(|key| key.0 < 7) == 7,
            map.checked().contains_key(&(7, 1)),
            <&BTreeMap<_, _>>::from(map).range((7, 0)..).next().is_some(),
            flat.contains(&(7, 1)) && SIZES.contains(&16),
        ];
        HITS.fetch_add(found.iter().filter(|&&found| found).count(), Relaxed);
    }
}

fn main() {
    TABLES.get_or_init(|| {
        [20, 300].map(|len| {
            let keys = || (0..len).map(|key| (key, 1));
            let map = keys().map(|key| (key, ())).collect();
            Tables { slice: keys().collect(), ring: keys().collect(), map, flat: keys().collect() }
        })
    });
    const SIGTERM: i32 = 15;
    unsafe { signal(SIGTERM, handle) };
    let before = ALLOCATIONS.load(Relaxed);
    for _ in 0..3_000 {
        unsafe { raise(SIGTERM) };
    }
    println!("{} allocations, {} hits", ALLOCATIONS.load(Relaxed) - before, HITS.load(Relaxed));
}
