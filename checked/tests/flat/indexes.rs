//! Look-ups give the same answers before an index is built, after, and after a change.

use crate::support::scramble;
use ordcheck::order::{ByInteger, IntegerKey, Natural, Order, Reversed};
use ordcheck::{Mode, Settings, SortedMap, SortedSet, SortedVec};
use std::{borrow::Borrow, fmt::Debug};

/// More look-ups than pay for an index over `LEN` keys.
const LOOK_UPS: u32 = 1_000;
const LEN: u32 = 400;

fn agrees<T: Clone + Debug, O: Order<T>>(make: impl Fn(u32) -> T) {
    let keys = || (0..LEN).map(|number| make(2 * (scramble(number) % LEN)));
    let mut set: SortedSet<T, O> = keys().collect();
    let mut map: SortedMap<T, (), O> = keys().map(|key| (key, ())).collect();
    let repeats: SortedVec<T, O> = keys().collect();
    assert!(repeats.len() == LEN as usize && repeats.is_sorted_by(|a, b| O::cmp(a, b).is_le()));
    for change in [1, 3] {
        for query in (0..LOOK_UPS).map(|number| make(number % (2 * LEN + 9))) {
            let expected = set.as_slice().binary_search_by(|item| O::cmp(item, &query));
            let rank = repeats.as_slice().partition_point(|item| O::cmp(item, &query).is_lt());
            assert_eq!(
                (set.binary_search(&query), set.contains(&query)),
                (expected, expected.is_ok())
            );
            assert_eq!((map.get(&query).is_some(), repeats.rank(&query)), (expected.is_ok(), rank));
        }
        let first = set.pop_first().unwrap();
        map.remove(&first);
        set.insert(make(change));
        map.insert(make(change), ());
    }
}

#[derive(Clone, Copy, Debug)]
struct Reg(u16);

impl IntegerKey for Reg {
    type Integer = u16;

    fn integer(self) -> u16 {
        self.0
    }
}

#[test]
fn every_kind_of_key_is_found_where_a_plain_search_finds_it() {
    Settings::new().mode(Mode::Cached).scope(|| {
        agrees::<u32, Natural>(|number| number + 50);
        agrees::<u32, Reversed>(scramble);
        agrees::<i64, Natural>(|number| (i64::from(number) - 400).pow(5));
        agrees::<i8, Natural>(|number| number as i8);
        agrees::<u128, Natural>(|number| u128::from(scramble(number)) << 90);
        agrees::<char, Natural>(|number| char::from_u32(number * 7).unwrap());
        agrees::<(u32, i16), Natural>(|number| (number / 7, scramble(number) as i16));
        agrees::<(i64, u64), Reversed>(|number| {
            (i64::from(number / 7) - 9, scramble(number).into())
        });
        agrees::<Reg, ByInteger>(|number| Reg(number as u16));
        agrees::<Reg, Reversed<ByInteger>>(|number| Reg(scramble(number) as u16));
        agrees::<String, Natural>(|number| format!("a/common/prefix/{number}"));
        agrees::<Box<str>, Reversed>(|number| scramble(number).to_string().into());
    });
}

#[test]
fn integers_of_every_spread_are_sorted_and_merged() {
    for (len, shift) in [(300, 0), (300, 22), (5_000, 0), (5_000, 11), (5_000, 31)] {
        let numbers: Vec<i32> = (0..len).map(|number| scramble(number) as i32 >> shift).collect();
        // Keys that share their leading bits, and differ in the last.
        let numbers: Vec<i32> = numbers.iter().flat_map(|&number| [number, number ^ 1]).collect();
        let mut expected = numbers.clone();
        expected.sort_unstable();
        assert_eq!(SortedVec::from(numbers.clone()).into_vec(), expected);
        expected.dedup();
        assert_eq!(SortedSet::from(numbers).into_vec(), expected);
    }
}

#[test]
fn strings_are_sorted_stably_whatever_they_share() {
    for prefix in ["", "a/common/prefix/"] {
        let tails = (0..300)
            .map(scramble)
            .map(|n| format!("{}{}{}", n % 7, "\0".repeat(n as usize % 11), n % 3));
        let owned: Vec<String> =
            tails.map(|tail| prefix.to_owned() + &tail).chain([prefix.into()]).collect();
        let mut expected: Vec<&str> = owned.iter().map(String::as_str).collect();
        let sorted = SortedVec::from(expected.clone());
        expected.sort();
        assert!(
            sorted.iter().map(|text| text.as_ptr()).eq(expected.iter().map(|text| text.as_ptr()))
        );
    }
}

#[test]
fn sorting_a_newtype_keeps_ties_in_order() {
    use crate::support::Tagged;
    let mut items: Vec<_> =
        (0..1_000).map(|number| Tagged(scramble(number) as u8, (number / 4) as u8)).collect();
    let sorted: SortedVec<Tagged, ByInteger> = items.iter().copied().collect();
    items.sort();
    assert_eq!(format!("{sorted:?}"), format!("{items:?}"));
}

/// Orders as the `Slot` that it is borrowed from, but stands for another integer.
#[derive(Clone, Copy)]
struct Offset(u16);

#[derive(Clone, Copy)]
struct Slot(Offset);

impl IntegerKey for Offset {
    type Integer = i64;

    fn integer(self) -> i64 {
        i64::from(self.0) - 1_000
    }
}

impl IntegerKey for Slot {
    type Integer = u16;

    fn integer(self) -> u16 {
        self.0.0
    }
}

impl Borrow<Offset> for Slot {
    fn borrow(&self) -> &Offset {
        &self.0
    }
}

#[test]
fn borrowed_forms_are_found_once_there_is_an_index() {
    let names: SortedSet<String> = (0..LEN).map(|number| number.to_string()).collect();
    let slots: SortedSet<Slot, ByInteger> =
        (0..LEN as u16).map(|number| Slot(Offset(number))).collect();
    for number in (0..LOOK_UPS).rev() {
        assert_eq!(names.contains(number.to_string().as_str()), number < LEN);
        assert_eq!(slots.contains(&Offset(number as u16)), number < LEN);
    }
}

#[test]
fn threads_share_a_set_while_its_index_is_built() {
    let set: SortedSet<u32> = (0..LEN).map(|number| scramble(2 * number)).collect();
    let hits = || (0..LOOK_UPS).filter(|&number| set.contains(&scramble(number))).count();
    std::thread::scope(|scope| {
        for thread in [(); 4].map(|()| scope.spawn(hits)) {
            assert_eq!(thread.join().unwrap(), LEN as usize);
        }
    });
}
