//! An `Ord` that panics, lies, re-enters the library or runs on many threads loses no element.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use ordcheck::__private::as_new_process;
use ordcheck::collections::{BTreeMap, BTreeSet, BinaryHeap};
use ordcheck::{FaultKind, Mode, Settings};

use crate::support::{Ranked, every_mode};

type Judge = Rc<dyn Fn(u32, u32) -> Ordering>;

/// Compares as its judge says. The judge's reference count is the number of live elements.
struct Item(u32, Judge);

order!(Item, |a, b| {
    assert!(!std::ptr::eq(a, b), "compared with itself");
    (a.1)(a.0, b.0)
}, and Eq);

fn items(judge: &Judge, len: u32) -> impl Iterator<Item = Item> {
    (0..len).map(move |n| Item(n * 7 % len, judge.clone()))
}

fn with_and_without_seed() -> impl Iterator<Item = Settings> {
    every_mode().into_iter().chain(every_mode().map(|settings| settings.shuffle_seed(3)))
}

#[test]
fn a_panic_at_any_comparison_keeps_what_std_would() {
    for settings in with_and_without_seed() {
        for fatal in (0..40).chain((40..2_000).step_by(37)) {
            let countdown = Rc::new(Cell::new(u32::MAX));
            let remaining = countdown.clone();
            let judge: Judge = Rc::new(move |a, b| {
                if remaining.replace(remaining.get().wrapping_sub(1)) == 0 {
                    resume_unwind(Box::new("planted"));
                }
                (a / 2).cmp(&(b / 2))
            });
            let mut heap =
                BinaryHeap::from(std::collections::BinaryHeap::from_iter(items(&judge, 9)));
            let mut set = BTreeSet::from(std::collections::BTreeSet::from_iter(items(&judge, 9)));
            let stored = set.len();
            countdown.set(fatal);
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                as_new_process(false, || {
                    settings.scope(|| {
                        heap.push(Item(8, judge.clone()));
                        heap.extend([Item(9, judge.clone())]);
                        heap.retain(|_| true);
                        set.insert(Item(20, judge.clone()));
                        set.extend([Item(22, judge.clone())]);
                    })
                })
            }));
            if let Err(panic) = outcome {
                assert_eq!(panic.downcast_ref(), Some(&"planted"));
            }
            assert!((0..9).all(|n| heap.iter().any(|item| item.0 == n)));
            assert!(set.len() >= stored);
            assert_eq!(Rc::strong_count(&judge), 1 + heap.len() + set.len());
        }
    }
}

#[test]
fn a_push_that_panics_still_stores_its_element() {
    let judge: Judge = Rc::new(|a, b| match a.max(b) {
        99 => resume_unwind(Box::new("planted")),
        _ => a.cmp(&b),
    });
    for settings in with_and_without_seed() {
        let mut heap = BinaryHeap::from_iter(items(&judge, 9));
        let push = AssertUnwindSafe(|| settings.scope(|| heap.push(Item(99, judge.clone()))));
        assert_eq!(catch_unwind(push).unwrap_err().downcast_ref(), Some(&"planted"));
        assert_eq!(heap.len(), 10);
    }
}

#[test]
fn a_pop_that_reports_a_fault_leaves_its_element_in_the_heap() {
    let is_reversed = Rc::new(Cell::new(false));
    let flag = is_reversed.clone();
    let judge: Judge = Rc::new(move |a, b| if flag.get() { b.cmp(&a) } else { a.cmp(&b) });
    let mut heap = BinaryHeap::from_iter(items(&judge, 500));
    let churn = AssertUnwindSafe(|| {
        // The site is hot by the time that the order changes, so only the popped element shows it.
        for round in 0..1_000 {
            is_reversed.set(round > 900);
            let top = heap.pop().unwrap();
            std::collections::BinaryHeap::push(&mut heap, top);
        }
    });
    assert!(catch_unwind(AssertUnwindSafe(|| Settings::new().scope(churn))).is_err());
    assert_eq!(heap.len(), 500);
}

#[test]
fn a_liar_is_reported_as_a_comparator_and_every_element_comes_out() {
    for (settings, len) in with_and_without_seed().zip([30, 30, 100, 100, 100, 30]) {
        let state = Cell::<u32>::new(len);
        let judge: Judge = Rc::new(move |_, _| {
            state.set(state.get().wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
            ((state.get() >> 20) % 3).cmp(&1)
        });
        let (mut popped, findings) = as_new_process(false, || {
            settings.capture(|| {
                let mut map = BTreeMap::new();
                map.extend(items(&judge, len).zip(0..));
                map.last_key_value();
                let mut heap: BinaryHeap<_> = items(&judge, len).collect();
                heap.extend(items(&judge, len));
                let mut popped: Vec<_> = (0..len).map(|_| heap.pop().unwrap().0).collect();
                popped.extend(heap.into_sorted_vec().iter().map(|item| item.0));
                popped
            })
        });
        popped.sort_unstable();
        assert!(popped.into_iter().eq((0..len).flat_map(|n| [n, n])));
        assert_eq!(Rc::strong_count(&judge), 1);
        assert_eq!(findings.is_empty(), settings.scope(ordcheck::mode) == Mode::Off);
        assert!(findings.iter().all(|f| f.kind == FaultKind::Comparator), "{findings:#?}");
    }
}

#[test]
fn an_ord_may_use_the_library_itself() {
    for settings in with_and_without_seed() {
        let ranks = RefCell::new(BTreeMap::new());
        let judge: Judge = Rc::new(move |a, b| {
            let rank = |n: u32| *ranks.borrow_mut().entry([n % 2]).or_insert(n % 2);
            (rank(a), a).cmp(&(rank(b), b))
        });
        let (order, findings) = settings.capture(|| {
            let set: BTreeSet<_> = items(&judge, 6).collect();
            let heap: BinaryHeap<_> = set.into_iter().collect();
            Vec::from_iter(heap.into_sorted_vec().iter().map(|item| item.0))
        });
        assert_eq!((order, findings), (vec![0, 2, 4, 1, 3, 5], vec![]));
    }
}

#[test]
fn threads_share_a_set_and_under_full_make_the_same_checks() {
    let set: BTreeSet<_> = Ranked::batch(&Vec::from_iter(0..100)).into_iter().collect();
    for settings in every_mode() {
        let count = || {
            let before = ordcheck::check_work();
            let probes = (0..200).map(|rank| Ranked::new(rank, 0));
            let hits = settings.scope(|| probes.filter(|probe| set.contains(probe)).count());
            (hits, ordcheck::check_work() - before)
        };
        let counts = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(count)).map(|thread| thread.join().unwrap())
        });
        let is_cached = settings.scope(ordcheck::mode) == Mode::Cached;
        assert!(counts.iter().all(|count| count.0 == 100 && (is_cached || count.1 == counts[0].1)));
    }
}
