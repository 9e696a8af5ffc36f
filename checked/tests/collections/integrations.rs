//! serde, proptest and quickcheck treat the wrappers as they treat std's types.

#[cfg(feature = "serde")]
mod serde {
    use ordcheck::collections::{BTreeMap, BTreeSet, BinaryHeap};
    use ordcheck::{CHECKS_COMPILED_IN, FaultKind, Settings};
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize};

    use crate::support::Coarse;

    fn round_trip<T: Serialize + DeserializeOwned>(json: &str) -> Result<String, String> {
        let value: T = serde_json::from_str(json).map_err(|error| error.to_string())?;
        Ok(serde_json::to_string(&value).unwrap())
    }

    #[test]
    fn any_input_is_read_written_and_refused_as_for_std() {
        use std::collections as std;
        let map = r#"{"b": 1, "a": 2, "b": 3}"#;
        for json in ["[]", "[3, 1, 2, 3, 7]", "[1, -1]", "[1,", "7", "{}", map, r#"{"a": []}"#] {
            assert_eq!(round_trip::<BTreeSet<u8>>(json), round_trip::<std::BTreeSet<u8>>(json));
            assert_eq!(round_trip::<BinaryHeap<u8>>(json), round_trip::<std::BinaryHeap<u8>>(json));
            assert_eq!(
                round_trip::<BTreeMap<String, u8>>(json),
                round_trip::<std::BTreeMap<String, u8>>(json)
            );
        }
    }

    impl<'de> Deserialize<'de> for Coarse {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Deserialize::deserialize(deserializer).map(|(a, b)| Self(a, b))
        }
    }

    #[test]
    fn an_element_lost_in_reading_is_reported_at_the_readers_line() {
        let read = || serde_json::from_str::<Vec<BTreeSet<Coarse>>>("[[[1, 1], [1, 2]]]");
        let line = line!() - 1;
        let (sets, findings) = Settings::new().capture(read);
        assert_eq!(sets.unwrap()[0].first(), Some(&Coarse(1, 1)));
        assert_eq!(findings.len(), usize::from(CHECKS_COMPILED_IN));
        for finding in findings {
            assert_eq!((finding.kind, finding.line), (FaultKind::InconsistentTraits, line));
            assert!(finding.file.ends_with("integrations.rs"), "{finding}");
        }
    }

    #[test]
    fn the_flat_containers_name_the_readers_line_too() {
        let read = || serde_json::from_str::<ordcheck::SortedSet<Coarse>>("[[1, 1], [1, 2]]");
        let line = line!() - 1;
        let findings = Settings::new().capture(read).1;
        assert_eq!(findings.len(), usize::from(CHECKS_COMPILED_IN));
        for finding in findings {
            assert!(finding.line == line && finding.file.ends_with("integrations.rs"), "{finding}");
        }
    }
}

#[cfg(feature = "proptest")]
#[test]
fn proptest_shrinks_each_collection() {
    use ordcheck::collections::{BTreeMap, BTreeSet, BinaryHeap};
    use proptest::prelude::*;
    use proptest::test_runner::{TestError, TestRunner};

    fn smallest<T: Arbitrary>(fails: impl Fn(&T) -> bool) -> String {
        let test = |value| if fails(&value) { Err(TestCaseError::fail("")) } else { Ok(()) };
        match TestRunner::deterministic().run(&any::<T>(), test) {
            Err(TestError::Fail(_, value)) => format!("{value:?}"),
            outcome => panic!("{outcome:?}"),
        }
    }
    assert_eq!(smallest(|set: &BTreeSet<u8>| set.last() > Some(&8)), "{9}");
    assert_eq!(smallest(|map: &BTreeMap<u8, u8>| map.range(9..).count() > 0), "{9: 0}");
    assert_eq!(smallest(|heap: &BinaryHeap<u8>| heap.peek() > Some(&8)), "[9]");
}

#[cfg(feature = "quickcheck")]
#[test]
fn quickcheck_values_and_their_shrinks_behave_as_those_of_std() {
    use quickcheck::{Arbitrary, Gen};

    type Key = (u8, bool);
    macro_rules! play {
        ($root:ident, $seed:expr) => {{
            use $root::collections::{BTreeMap, BTreeSet, BinaryHeap};
            type Input = (BTreeSet<Key>, BTreeMap<Key, u8>, BinaryHeap<Key>);
            let input = Input::arbitrary(&mut Gen::from_size_and_seed(12, $seed));
            let play = |(mut set, mut map, mut heap): Input| {
                while let Some(key) = heap.pop() {
                    *map.entry(key).or_default() ^= u8::from(set.remove(&key) || set.insert(key));
                }
                format!("{set:?} {map:?}")
            };
            input.shrink().take(8).chain([input]).map(play).collect::<Vec<_>>()
        }};
    }
    for settings in crate::support::every_mode() {
        for seed in 0..10 {
            assert_eq!(settings.scope(|| play!(ordcheck, seed)), play!(std, seed));
        }
    }
}
