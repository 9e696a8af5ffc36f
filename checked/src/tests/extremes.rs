use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::cell::RefCell;
use core::cmp::Ordering::{self, Equal, Greater, Less};

use super::support::*;
use crate::prelude::*;
use crate::rng::Rng;
use crate::{Mode, cmp};

fn nan_as_equal(a: &f64, b: &f64) -> Ordering {
    a.partial_cmp(b).unwrap_or(Equal)
}

#[test]
fn every_form_finds_a_cycle_of_three() {
    let keys = keys(5);
    let forms: [&dyn Fn() -> bool; 13] = [
        &|| keys.iter().checked().min().is_some(),
        &|| keys.iter().checked().max().is_some(),
        &|| keys.iter().cloned().checked().min_by(Key::cmp).is_some(),
        &|| keys.iter().filter(|_| true).checked().max_by(Ord::cmp).is_some(),
        &|| (0..5).checked().min_by_key(|&at| &keys[at]).is_some(),
        &|| (0..5).map(|at| vec![at]).checked().max_by_key(|at| &keys[at[0]]).is_some(),
        &|| keys.iter().checked().is_sorted(),
        &|| keys.iter().checked().is_sorted_by(|a, b| a < b),
        &|| (0..5).checked().is_sorted_by_key(|at| &keys[at]),
        &|| keys.checked().is_sorted(),
        &|| keys.checked().is_sorted_by(|a, b| a <= b),
        &|| keys.checked().is_sorted_by_key(|key| key),
        // These items have a destructor.
        &|| Vec::from_iter(keys.iter().map(|key| vec![key])).into_iter().checked().max().is_some(),
    ];
    for (number, form) in forms.into_iter().enumerate() {
        assert_eq!(full(form).kinds(), "", "{number}");
        let outcome = young(Mode::Cached, Quirk::Flipped(10, 30), form);
        let mut places = outcome.places();
        places.sort();
        assert_eq!(
            (&*outcome.kinds(), places),
            (COMPARATOR, [1, 2, 3].map(Some).into()),
            "{number}"
        );
        assert_eq!(outcome.findings[0].file, file!());
    }
}

#[test]
fn two_values_are_tested_for_their_laws_and_traits() {
    let forms: [fn() -> Key; 6] = [
        || cmp::min(key(1), key(2)),
        || cmp::max(key(1), key(2)),
        || cmp::min_by_key(key(1), key(2), Key::clone),
        || cmp::max_by_key(key(1), key(2), Key::clone),
        || cmp::clamp(key(1), key(0), key(2)),
        || [1, 2].into_iter().map(|rank| vec![key(rank)]).checked().max().unwrap().remove(0),
    ];
    for form in forms {
        assert_eq!(full(form).kinds(), "");
        assert_eq!(young(Mode::Cached, Quirk::Partial(1, 2), form).kinds(), TRAITS);
        assert_eq!(young(Mode::Cached, Quirk::OneSided(1, 2), form).kinds(), COMPARATOR);
    }
    let one_sided = |a: &u8, b: &u8| if a < b { Less } else { Equal };
    assert_eq!(cached(|| cmp::max_by(1, 2, one_sided)).kinds(), COMPARATOR);
}

#[test]
fn a_nan_is_found_at_any_place_and_by_samples_in_the_end() {
    for (len, place) in [(3, 0), (3, 2), (100, 57), (4_097, 4_096), (9_000, 4_095)] {
        let mut rates = Vec::from_iter((0..len).map(f64::from));
        rates[place] = f64::NAN;
        let outcome = cached(|| rates.iter().copied().checked().max_by(nan_as_equal));
        assert_eq!(outcome.kinds(), COMPARATOR, "{place} of {len}");
        assert!(outcome.places().contains(&Some(place)) && outcome.witness().contains("NaN"));
    }
    let rate = |call, at| if call > 0 && at == 900 { f64::NAN } else { f64::from(at) };
    let outcome =
        hot(20, |call| (0..1_000).map(|at| rate(call, at)).checked().min_by(nan_as_equal));
    assert_eq!(outcome.kinds(), COMPARATOR);
    assert!(outcome.work < 20 * 1_000, "{}", outcome.work);
}

#[test]
fn a_comparator_that_breaks_ties_by_place_gets_only_a_warning() {
    let first_wins = |a: &f64, b: &f64| nan_as_equal(a, b).then(Greater);
    let kinds = |rates: [f64; 4]| full(|| rates.into_iter().checked().max_by(first_wins)).kinds();
    assert_eq!(kinds([1.0, 3.0, 2.0, 4.0]), "");
    assert_eq!(kinds([1.0, 3.0, 3.0, 2.0]), "warning comparator");
    assert_eq!(kinds([1.0, f64::NAN, 3.0, 2.0]), COMPARATOR);
}

#[test]
#[expect(clippy::mutable_key_type, reason = "these keys are never changed")]
fn partial_orders_plain_items_and_known_ends_are_left_in_peace() {
    assert_eq!(full(|| [3.0, f64::NAN, 1.0].checked().is_sorted()).kinds(), "");
    assert_eq!(full(|| [1, 2, 3, 4].checked().is_sorted_by(|a, b| a + 1 == *b)).kinds(), "");
    assert_eq!(full(|| [3, 1, 2].iter().checked().max()).work, 0);
    assert_eq!(full(|| keys(9).iter().checked().max_by_key(|key| key.alias).is_some()).work, 0);
    let set = alloc::collections::BTreeSet::from_iter(keys(9));
    assert_eq!(full(|| set.iter().checked().max().is_some()).calls, 0);
}

/// Says when it is made and when it is dropped.
struct Loud<'a>(usize, usize, &'a RefCell<String>);

impl Drop for Loud<'_> {
    fn drop(&mut self) {
        *self.2.borrow_mut() += &format!("-{} ", self.1);
    }
}

#[test]
fn items_are_taken_chosen_and_dropped_as_std_does() {
    macro_rules! assert_as_std {
        ($ranks:expr, $($call:tt)*) => {{
            let logs = [(); 2].map(|()| RefCell::new(String::new()));
            let items = |side: usize| {
                let log = &logs[side];
                $ranks.iter().enumerate().map(move |(place, &rank)| {
                    *log.borrow_mut() += &format!("+{place} ");
                    Loud(rank, place, log)
                })
            };
            drop(items(0)$($call)*);
            assert_eq!(full(|| drop(items(1).checked()$($call)*)).kinds(), "");
            assert_eq!(logs[0], logs[1], stringify!($($call)*));
        }};
    }
    let mut rng = Rng::new(1);
    for len in (0..40).map(|round| round % 8) {
        let ranks = Vec::from_iter((0..len).map(|_| rng.below(3)));
        assert_as_std!(ranks, .min_by(|a, b| a.0.cmp(&b.0)));
        assert_as_std!(ranks, .max_by(|a, b| a.0.cmp(&b.0)));
        assert_as_std!(ranks, .min_by_key(|item| (item.0, ())));
        assert_as_std!(ranks, .max_by_key(|item| vec![item.0]));
        assert_as_std!(ranks, .is_sorted_by(|a, b| a.0 <= b.0).then(String::new));
        assert_as_std!(ranks, .is_sorted_by_key(|item| (item.0, ())).then(String::new));

        let places = || 0..len;
        let by_rank = |a: &usize, b: &usize| ranks[*a].cmp(&ranks[*b]);
        full(|| assert_eq!(places().checked().max_by(by_rank), places().max_by(by_rank)));
        full(|| assert_eq!(places().checked().min_by(by_rank), places().min_by(by_rank)));
    }
}
