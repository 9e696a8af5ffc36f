//! An order that lies, panics or calls the library again loses no element and drops none twice.

use crate::support::{scramble, seeded};
use ordcheck::__private::as_new_process;
use ordcheck::order::{ByInteger, IntegerKey, Order};
use ordcheck::{Mode, Settings, SortedMap, SortedSet, SortedVec};
use proptest::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{cell::Cell, cmp::Ordering, rc::Rc};

thread_local! {
    static CALLS: Cell<u32> = const { Cell::new(0) };
    static PANIC_AT: Cell<u32> = const { Cell::new(u32::MAX) };
    static LIE_AT: Cell<u32> = const { Cell::new(0) };
    static LIES: Cell<bool> = const { Cell::new(false) };
}

/// Counts a call from the library, and returns a random number.
fn tick() -> u32 {
    let call = CALLS.replace(CALLS.get() + 1);
    if call == PANIC_AT.get() {
        resume_unwind(Box::new(()));
    }
    scramble(call)
}

enum Unreliable {}

impl Order<Rc<u8>> for Unreliable {
    fn cmp(a: &Rc<u8>, b: &Rc<u8>) -> Ordering {
        let random = tick();
        if LIES.get() && random.is_multiple_of(4) { (random >> 30).cmp(&1) } else { a.cmp(b) }
    }
}

/// Runs `body` with the order misbehaving, and returns whether it finished.
fn misbehaving(mode: Mode, lies: bool, panic_at: u32, body: impl FnOnce()) -> bool {
    CALLS.set(0);
    PANIC_AT.set(panic_at);
    LIES.set(lies);
    let (finished, _) = as_new_process(false, || {
        Settings::new().mode(mode).capture(|| catch_unwind(AssertUnwindSafe(body)).is_ok())
    });
    PANIC_AT.set(u32::MAX);
    LIES.set(false);
    finished
}

fn keys() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(0..60_u8, 1..25)
}

fn modes() -> impl Strategy<Value = Mode> {
    prop::sample::select(vec![Mode::Off, Mode::Cached, Mode::Full])
}

fn holds_all<'a>(held: impl Iterator<Item = &'a Rc<u8>>, expected: &[Rc<u8>]) -> bool {
    let held: Vec<_> = held.map(Rc::as_ptr).collect();
    expected.iter().all(|item| held.contains(&Rc::as_ptr(item)))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn adding_never_loses_what_a_container_had(
        old in keys(), new in keys(), mode in modes(), lies: bool, panic_at in 0..400_u32, operation in 0..9,
    ) {
        let [old, new] = [old, new].map(|keys| Vec::from_iter(keys.into_iter().map(Rc::new)));
        {
            let entries = |keys: &[Rc<u8>]| Vec::from_iter(keys.iter().map(|key| (key.clone(), key.clone())));
            let [mut set, mut other_set] = [&old, &new].map(|keys| SortedSet::<_, Unreliable>::from_iter(keys.clone()));
            let [mut items, mut other_items] = [&old, &new].map(|keys| SortedVec::<_, Unreliable>::from_iter(keys.clone()));
            let [mut map, mut other_map] = [&old, &new].map(|keys| SortedMap::<_, _, Unreliable>::from_iter(entries(keys)));
            let distinct = set.clone().into_vec();
            misbehaving(mode, lies, panic_at, || match operation {
                0 => set.extend(new.clone()),
                1 => items.extend(new.clone()),
                2 => map.extend(entries(&new)),
                3 => set.append(&mut other_set),
                4 => items.append(&mut other_items),
                5 => map.append(&mut other_map),
                6 => new.iter().for_each(|key| _ = (set.insert(key.clone()), items.insert(key.clone()))),
                7 => new.iter().for_each(|key| _ = map.entry(key.clone()).or_insert(key.clone())),
                _ => _ = (&set ^ &other_set, items.equal_range(&new[0]), items.union(&other_items).count()),
            });
            assert!(holds_all(set.iter(), &distinct) && holds_all(map.keys(), &distinct));
            assert!(holds_all(items.iter(), &old) && holds_all(items.iter().chain(&other_items), &new));
            assert_eq!(map.keys().len(), map.values().len());
            if !lies {
                assert!(items.is_sorted() && set.iter().is_sorted_by(|a, b| a < b));
                assert!(map.iter().all(|(key, value)| key == value));
            }
        }
        assert!(old.iter().chain(&new).all(|item| Rc::strong_count(item) == 1));
    }
}

#[test]
fn a_predicate_that_panics_leaves_each_key_with_its_value() {
    let mut map: SortedMap<u32, u32> = (0..6).map(|key| (key, 10 * key)).collect();
    let keep = |key: &u32, _: &mut u32| tick() != 1 && key.is_multiple_of(2);
    assert!(!misbehaving(Mode::Cached, false, 3, || map.retain(keep)));
    assert!(map.into_iter().eq([0, 2, 3, 4, 5].map(|key| (key, 10 * key))));
}

#[test]
fn a_leaked_extraction_leaves_a_sound_map() {
    let mut map: SortedMap<u32, u32> = (0..6).map(|key| (key, 10 * key)).collect();
    let mut extracted = map.extract_if(1.., |key, _| *key == 2);
    assert_eq!(extracted.next(), Some((2, 20)));
    std::mem::forget(extracted);
    assert!(map.into_iter().eq([(0, 0), (1, 10)]));
}

#[derive(Clone, Copy)]
struct Fickle(u32);

impl IntegerKey for Fickle {
    type Integer = u32;

    fn integer(self) -> u32 {
        if LIES.get() && tick().is_multiple_of(64) { tick() } else { self.0 }
    }
}

#[test]
fn an_integer_key_that_lies_gives_places_within_bounds() {
    for spread in [|number| number, scramble, |number: u32| number.pow(3)] {
        let set: SortedSet<_, ByInteger> = (0..300).map(|number| Fickle(spread(number))).collect();
        assert!(misbehaving(Mode::Cached, true, u32::MAX, || {
            assert!((0..2_000).all(|number| set.rank(&Fickle(spread(number % 400))) <= set.len()));
            assert!((&set | &set).len() >= set.len());
        }));
    }
}

/// Gives another integer on one call, which `LIE_AT` counts down to.
#[derive(Clone, Copy)]
struct Glitchy(u32);

impl IntegerKey for Glitchy {
    type Integer = u32;

    fn integer(self) -> u32 {
        if LIE_AT.replace(LIE_AT.get().wrapping_sub(1)) == 0 { self.0 ^ 0x3ff } else { self.0 }
    }
}

#[test]
fn an_integer_key_that_lies_during_a_build_loses_no_element() {
    for lie_at in (0..2_000).step_by(97) {
        LIE_AT.set(lie_at);
        let keys = (0..300).map(|number| Glitchy(number * 131 % 300));
        let items = Settings::new().scope(|| SortedVec::<_, ByInteger>::from_iter(keys));
        let mut held = Vec::from_iter(items.iter().map(|key| key.0));
        held.sort_unstable();
        assert!(held.into_iter().eq(0..300), "{lie_at}");
    }
}

/// Sorts before whatever it is compared with.
#[derive(Clone, Copy)]
struct Rising;

impl IntegerKey for Rising {
    type Integer = u32;

    fn integer(self) -> u32 {
        CALLS.replace(CALLS.get() + 1)
    }
}

#[test]
fn an_integer_key_that_lies_cannot_make_a_difference_longer_than_its_left_side() {
    let [one, many] = [1, 9].map(|len| SortedSet::<_, ByInteger>::from_sorted(vec![Rising; len]));
    let (one, many) = (one.unwrap(), many.unwrap());
    assert!(Settings::new().scope(|| (&many - &many).len() <= 9 && (&one - &many).len() <= 1));
}

/// Orders numbers by their rank in a table, which is a checked look-up of its own.
enum Reentrant {}

impl Order<u32> for Reentrant {
    fn cmp(a: &u32, b: &u32) -> Ordering {
        static TABLE: ordcheck::Sorted<u32> = ordcheck::sorted_table!(u32, [10, 20, 30]);
        TABLE.rank(a).cmp(&TABLE.rank(b))
    }
}

#[test]
fn an_order_may_use_the_library() {
    crate::support::in_every_mode(|| {
        let set: SortedSet<u32, Reentrant> = (0..40).collect();
        assert_eq!(set.as_slice(), [10, 20, 30, 39]);
    });
}
