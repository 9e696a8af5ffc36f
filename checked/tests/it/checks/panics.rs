//! A panic in a call that only the checks make drops that check, and no other.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::panic::resume_unwind;

use ordcheck::collections::{BTreeSet, BinaryHeap};
use ordcheck::prelude::*;
use ordcheck::{FaultKind, Mode, SortedSet};

use super::{fault, findings};

thread_local!(static PANICS: Cell<u32> = const { Cell::new(0) });

fn refuse() -> ! {
    PANICS.set(PANICS.get() + 1);
    resume_unwind(Box::new("not implemented"))
}

/// Its `eq` and its `Debug` panic. `PartialOrd` reads the second field, and `Ord` the first.
#[derive(Clone)]
struct Key(Cell<u32>, u32);

fn keys(ranks: &[u32]) -> Vec<Key> {
    ranks.iter().map(|&rank| Key(Cell::new(rank), rank)).collect()
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

#[expect(clippy::non_canonical_partial_ord_impl, reason = "a fault under test")]
impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.1.cmp(&other.1))
    }
}

impl PartialEq for Key {
    fn eq(&self, _: &Self) -> bool {
        refuse()
    }
}

impl Eq for Key {}

impl fmt::Debug for Key {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        refuse()
    }
}

#[test]
fn each_site_tries_a_panicking_eq_once() {
    for mode in [Mode::Cached, Mode::Full] {
        let mut ended = false;
        PANICS.set(0);
        let found = findings(mode, || {
            let (mut tree, mut flat, mut heap) =
                (BTreeSet::new(), SortedSet::new(), BinaryHeap::new());
            for key in keys(&[1, 2, 1, 3, 2, 2]) {
                keys(&[2, 1]).checked_mut().sort();
                assert!(keys(&[1, 2, 3]).checked().binary_search(&key).is_ok());
                tree.insert(key.clone());
                flat.insert(key.clone());
                heap.push(key);
            }
            ended = (tree.len(), flat.len(), heap.len()) == (3, 3, 6);
        });
        assert_eq!((found, ended, PANICS.get()), (vec![], true, 5));
    }
}

#[test]
fn the_other_checks_go_on_in_the_same_call() {
    let found = fault(FaultKind::InconsistentTraits, || {
        let mut table = keys(&[1, 2, 3]);
        table[2].1 = 0;
        table.checked().binary_search(&table[0].clone())
    });
    assert!(found.witness.starts_with("`cmp` says element 1 < element 2"), "{found}");
}

#[test]
fn a_later_fault_at_the_same_site_is_found() {
    fault(FaultKind::Unsorted, || {
        for table in [[1, 2, 3], [1, 3, 2]] {
            let _ = keys(&table).checked().binary_search(&Key(Cell::new(1), 1));
        }
    });
}

#[test]
fn a_panic_that_std_meets_too_reaches_the_program() {
    let mut outcome = Ok(0);
    findings(Mode::Full, || {
        outcome = std::panic::catch_unwind(|| [1, 2, 3].checked().partition_point(|_| refuse()));
    });
    assert!(outcome.is_err());
}
