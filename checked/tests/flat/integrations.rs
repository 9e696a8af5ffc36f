//! serde, proptest and quickcheck.

use crate::support::seeded;
use ordcheck::order::Reversed;
use ordcheck::{Sorted, SortedMap, SortedSet, SortedVec, strategy};
use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};
use std::collections::{BTreeMap, BTreeSet};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_input_is_read_and_written_as_std_does(numbers in prop::collection::vec(0..9_u8, 0..9)) {
        let list = format!("{numbers:?}");
        let pairs = numbers.iter().zip(0..).map(|(key, value)| format!("\"{key}\":{value}"));
        let object = format!("{{{}}}", Vec::from_iter(pairs).join(","));
        macro_rules! round_trip {
            ($container:ty, $text:expr) => {
                serde_json::to_string(&serde_json::from_str::<$container>(&$text).unwrap()).unwrap()
            };
        }
        assert_eq!(round_trip!(SortedSet<u8>, list), round_trip!(BTreeSet<u8>, list));
        assert_eq!(round_trip!(SortedMap<u8, u8>, object), round_trip!(BTreeMap<u8, u8>, object));
        let mut sorted = numbers.clone();
        sorted.sort_unstable();
        assert_eq!(round_trip!(SortedVec<u8>, list), serde_json::to_string(&sorted).unwrap());
        assert_eq!(round_trip!(SortedVec<u8>, list), serde_json::to_string(&Sorted::new(&sorted).unwrap()).unwrap());
    }

    #[test]
    fn arbitrary_containers_are_in_their_order(
        set: SortedSet<u8, Reversed>, items: SortedVec<u8>, map: SortedMap<u8, bool>,
    ) {
        assert!(set.iter().is_sorted_by(|a, b| a > b) && items.is_sorted() && map.keys().is_sorted_by(|a, b| a < b));
    }
}

#[test]
fn input_of_the_wrong_shape_is_an_error() {
    assert!(
        serde_json::from_str::<SortedMap<u8, u8>>("[1]")
            .unwrap_err()
            .to_string()
            .contains("expected a map")
    );
    assert!(serde_json::from_str::<SortedMap<u8, u8>>(r#"{"1":2,"3":"#).is_err());
    assert!(serde_json::from_str::<SortedSet<u8>>("[1, 256]").is_err());
}

#[test]
fn a_proptest_failure_shrinks_to_the_smallest_set() {
    let outcome =
        TestRunner::new(seeded(99)).run(&strategy::sorted_set(0..1_000_u32, 0..20), |set| {
            prop_assert!(set.last() < Some(&500));
            Ok(())
        });
    assert!(matches!(outcome, Err(TestError::Fail(_, set)) if set.as_slice() == [500]));
}

#[test]
fn quickcheck_values_and_their_shrinks_agree_with_std() {
    use quickcheck::{Arbitrary, Gen};
    let mut source = Gen::from_size_and_seed(12, 3);
    for _ in 0..20 {
        let (set, items, map): (SortedSet<u8>, SortedVec<u8>, SortedMap<u8, u8>) =
            Arbitrary::arbitrary(&mut source);
        assert_eq!(set.shrink().next().is_some(), !set.is_empty());
        for (mut set, items, mut map) in (set, items, map).shrink().step_by(9) {
            let (mut std_set, mut std_map) =
                (BTreeSet::from(set.clone()), BTreeMap::from(map.clone()));
            assert!(items.is_sorted());
            for &key in &items {
                assert_eq!(
                    (set.insert(key), map.remove(&key)),
                    (std_set.insert(key), std_map.remove(&key))
                );
            }
            assert!(set.iter().eq(&std_set) && map.iter().eq(&std_map));
        }
    }
}
