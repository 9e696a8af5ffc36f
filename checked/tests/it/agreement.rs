//! On correct input, every mode gives std's results and no finding.

use std::collections::VecDeque;

use ordcheck::prelude::*;
use ordcheck::{Mode, Settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Neither primitive nor `Debug`, so it takes the general path and the opaque printer.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Plain(u8);

fn in_every_mode(body: impl Fn()) {
    for mode in [Mode::Off, Mode::Cached, Mode::Full] {
        assert_eq!(Settings::new().mode(mode).capture(&body).1, []);
    }
    let environment = Settings::current().shuffle_seed(None);
    assert_eq!(environment.capture(&body).1, []);
}

fn records() -> impl Strategy<Value = Vec<(u8, u8)>> {
    prop::collection::vec((0..20u8, any::<u8>()), 0..90)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn searches_agree_with_std(mut rows in records(), wanted in 0..22u8, turn in 0..90usize) {
        rows.sort_by_key(|row| row.0);
        let keys: Vec<u8> = rows.iter().map(|row| row.0).collect();
        let plain: Vec<Plain> = keys.iter().copied().map(Plain).collect();
        let mut ring = VecDeque::from(keys[turn.min(keys.len())..].to_vec());
        keys[..turn.min(keys.len())].iter().rev().for_each(|&key| ring.push_front(key));
        macro_rules! agree {
            ($values:ident.$($call:tt)*) => { assert_eq!($values.checked().$($call)*, $values.$($call)*) };
        }
        in_every_mode(|| {
            agree!(keys.binary_search(&wanted));
            agree!(plain.binary_search(&Plain(wanted)));
            agree!(rows.binary_search_by(|row| row.0.cmp(&wanted)));
            agree!(rows.binary_search_by_key(&wanted, |row| row.0));
            agree!(rows.binary_search_by_key(&Plain(wanted), |row| Plain(row.0)));
            agree!(rows.partition_point(|row| row.0 < wanted));
            agree!(ring.binary_search(&wanted));
            agree!(ring.binary_search_by(|key| key.cmp(&wanted)));
            agree!(ring.binary_search_by_key(&wanted, |&key| key));
            agree!(ring.partition_point(|&key| key <= wanted));
        });
    }

    #[test]
    fn sorts_and_selections_agree_with_std(rows in records(), index in any::<prop::sample::Index>()) {
        macro_rules! agree {
            ($($call:tt)*) => {
                let (mut ours, mut std) = (rows.clone(), rows.clone());
                assert_eq!(ours.checked_mut().$($call)*, std.$($call)*);
                assert_eq!(ours, std);
            };
        }
        in_every_mode(|| {
            agree!(sort());
            agree!(sort_by(|a, b| b.0.cmp(&a.0)));
            agree!(sort_by_key(|row| Plain(row.0)));
            agree!(sort_by_cached_key(|row| row.0));
            agree!(sort_by_cached_key(|row| Plain(row.0)));
            agree!(sort_unstable());
            agree!(sort_unstable_by(|a, b| b.0.cmp(&a.0)));
            agree!(sort_unstable_by_key(|row| row.0));
            if !rows.is_empty() {
                let index = index.index(rows.len());
                agree!(select_nth_unstable(index));
                agree!(select_nth_unstable_by(index, |a, b| b.0.cmp(&a.0)));
                agree!(select_nth_unstable_by_key(index, |row| Plain(row.0)));
            }
        });
    }
}

#[test]
fn a_key_may_borrow_from_its_element() {
    let rows = [(String::from("a"), 1), (String::from("b"), 2)];
    assert_eq!(rows.checked().binary_search_by_key(&"b", |row| row.0.as_str()), Ok(1));
}

#[test]
fn zero_sized_elements_are_handled() {
    in_every_mode(|| {
        let mut units = [(); 100];
        units.checked_mut().sort_unstable();
        units.checked_mut().sort_by_cached_key(|_| [(); 0]);
        assert_eq!(units.checked().binary_search(&()), units.binary_search(&()));
    });
}
