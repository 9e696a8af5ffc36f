//! `cached` stays cheap at a hot site, and still finds a fault that lasts.

use std::cell::Cell;

use ordcheck::__private::as_new_process;
use ordcheck::collections::{BTreeSet, BinaryHeap};
use ordcheck::{FaultKind, Mode, Settings, check_work};

const LEN: u32 = 2_000;
/// Calls on `LEN` elements that are sure to spend a site's allowance.
const WARM_UP: u32 = 40_000;
/// Calls that are sure to pay for a whole audit.
const PATIENCE: u32 = 300_000;

/// Makes hot calls on sound keys, then mutates a key and goes on.
fn assert_cheap_then_found(keys: &[Cell<u32>], mut call: impl FnMut(u32)) {
    let ((), findings) = as_new_process(false, || {
        Settings::new().capture(|| {
            (0..WARM_UP).for_each(&mut call);
            let before = check_work();
            (0..PATIENCE).for_each(&mut call);
            let work = check_work() - before;
            assert!((1..u64::from(PATIENCE)).contains(&work), "{work} comparisons");
            keys[700].set(u32::MAX);
            (0..PATIENCE).for_each(&mut call);
        })
    });
    let kinds: Vec<_> = findings.iter().map(|finding| finding.kind).collect();
    assert_eq!(kinds, [FaultKind::MutatedKey]);
}

#[test]
fn a_hot_look_up_finds_a_key_far_from_its_queries() {
    let keys: Vec<_> = (0..LEN).map(Cell::new).collect();
    let set: BTreeSet<_> = keys.iter().collect();
    assert_cheap_then_found(&keys, |n| assert!(set.contains(&keys[n as usize % 5])));
}

#[test]
fn a_hot_heap_finds_a_key_far_from_its_top() {
    let keys: Vec<_> = (0..LEN).map(Cell::new).collect();
    let mut heap: BinaryHeap<_> = keys.iter().collect();
    assert_cheap_then_found(&keys, |_| heap.append(&mut BinaryHeap::new()));
}

#[test]
fn primitives_need_no_audit() {
    let before = check_work();
    Settings::new().mode(Mode::Full).scope(|| {
        let mut set: BTreeSet<String> = (0..100).map(|n| n.to_string()).collect();
        assert!(set.remove("7"));
        assert_eq!(BinaryHeap::from_iter(0..100).pop(), Some(99));
    });
    assert_eq!(check_work(), before);
}
