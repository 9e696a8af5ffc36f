//! Flat containers of integers and strings, searched often enough to get an index, and then changed.
//!
//! Every answer is that of a sorted vector. An integer key that lies loses no element, and gets
//! places within bounds.
#![no_main]

use std::cell::Cell;
use std::fmt::Debug;

use ordcheck::order::{ByInteger, IntegerKey, Natural, Order, Reversed};
use ordcheck::{Mode, SortedSet, SortedVec};
use ordcheck_fuzz::checks::{Checks, Scope};
use ordcheck_fuzz::panics::survive;
use ordcheck_fuzz::script::{Script, scramble};

/// Wide keys get a tree from 1,000 on.
const MOST_KEYS: usize = 1_400;
/// `full` scans all keys at each search.
const MOST_KEYS_UNDER_FULL: usize = 64;

libfuzzer_sys::fuzz_target!(|input| {
    let mut script = Script(input);
    let checks = Checks::read(&mut script);
    let kind = script.below(9);
    let pieces = [(); 4].map(|()| script.pick(&["a", "b", "", "\0", "é", "\u{10ffff}", "prefix/"]));
    let text = |mut number: u128| {
        let mut text = String::new();
        while number > 0 && text.len() < 40 {
            text.insert_str(0, pieces[number as usize % 4]);
            number /= 4;
        }
        text
    };
    let most = if checks.mode == Mode::Full { MOST_KEYS_UNDER_FULL } else { MOST_KEYS };
    let numbers = &numbers(&mut script, if matches!(kind, 6 | 7) { most.min(300) } else { most });
    let ((), findings) = checks.run(|| match kind {
        0 => compare::<u8, Natural>(numbers, script, &|number| number as u8),
        1 => compare::<i16, Reversed>(numbers, script, &|number| number as i16),
        2 | 3 => compare::<u32, Natural>(numbers, script, &|number| number as u32),
        4 => compare::<i64, Natural>(numbers, script, &|number| number as i64),
        5 => compare::<u128, Reversed>(numbers, script, &|number| number),
        6 => compare::<String, Natural>(numbers, script, &text),
        7 => compare::<String, Reversed>(numbers, script, &text),
        _ => mislead(numbers, script),
    });
    let is_honest = kind < 8 && checks.scope == Scope::Capturing;
    assert!(findings.is_empty() || !is_honest, "a false alarm: {findings:?}");
});

/// Up to four runs, each dense, even, skewed or random, anywhere in 128 bits.
fn numbers(script: &mut Script<'_>, most: usize) -> Vec<u128> {
    let mut numbers = Vec::new();
    for _ in 0..=script.below(4) {
        let len = usize::from(script.byte()) << script.below(4);
        let start = (script.byte() as i8 as u128) << script.below(128);
        let step = u128::from(script.byte()) << script.below(128);
        let (shape, bits) = (script.below(3), script.below(64));
        numbers.extend((0..len as u64).take(most - numbers.len()).map(|place| {
            let offset = [place, place.pow(3), scramble(place) >> bits][shape];
            start.wrapping_add(step.wrapping_mul(offset.into()))
        }));
    }
    numbers
}

/// Enough searches of a container that was built in bulk to pay for its index.
fn searches_for_an_index(len: usize) -> usize {
    (2 * len + 4_096) / ((len | 1).ilog2() as usize + 1) + 64
}

/// Some of `numbers` with their neighbours, and the ends of each width.
fn queries(numbers: &[u128], offset: usize) -> impl Iterator<Item = u128> {
    let sample = numbers.iter().skip(offset % 8).step_by(numbers.len() / 48 + 1).copied();
    let ends = [7, 8, 15, 16, 31, 32, 63, 64].map(|bit| 1 << bit);
    let extremes = [numbers.iter().min(), numbers.iter().max()].into_iter().flatten().copied();
    let all = sample.chain(extremes).chain(ends).chain([0]);
    all.flat_map(|number| [number.wrapping_sub(1), number, number.wrapping_add(1)])
}

fn compare<T: Clone + Debug + PartialEq, O: Order<T>>(
    numbers: &[u128],
    mut script: Script<'_>,
    key: &dyn Fn(u128) -> T,
) {
    let mut all = Vec::from_iter(numbers.iter().copied().map(key));
    let mut set = SortedSet::<T, O>::from_iter(all.clone());
    let mut ties = SortedVec::<T, O>::from_iter(all.clone());
    let absent = key(0);
    for _ in 0..searches_for_an_index(set.len()).max(searches_for_an_index(ties.len())) {
        std::hint::black_box((set.contains(&absent), ties.contains(&absent)));
    }
    for is_last in [false, true] {
        all.sort_by(O::cmp);
        let mut distinct = all.clone();
        distinct.dedup();
        assert_eq!((set.as_slice(), ties.as_slice()), (&distinct[..], &all[..]));
        for query in queries(numbers, script.byte().into()).map(key) {
            let found = distinct.binary_search_by(|held| O::cmp(held, &query));
            assert_eq!(set.binary_search(&query), found, "{query:?} in {set:?}");
            assert_eq!(set.contains(&query), found.is_ok(), "{query:?} in {set:?}");
            let below = all.partition_point(|held| O::cmp(held, &query).is_lt());
            let above = all.partition_point(|held| O::cmp(held, &query).is_le());
            assert_eq!(ties.equal_range(&query), below..above, "{query:?} in {ties:?}");
            assert_eq!(ties.contains(&query), found.is_ok(), "{query:?} in {ties:?}");
        }
        if is_last || script.is_over() {
            return;
        }

        // No change may leave the index behind.
        let number = numbers.get(usize::from(script.byte())).unwrap_or(&0);
        let one = key(number.wrapping_add(script.below(2) as u128));
        match script.below(5) {
            0 => {
                _ = (set.insert(one.clone()), ties.insert(one.clone()));
                all.push(one);
            }
            1 => {
                set.remove(&one);
                ties.retain(|held| *held != one);
                all.retain(|held| *held != one);
            }
            2 => {
                _ = (set.split_off(&one), ties.split_off(&one));
                all.retain(|held| O::cmp(held, &one).is_lt());
            }
            3 => {
                (set, ties) = (set.clone().split_off(&one), ties.split_off(&one));
                all.retain(|held| O::cmp(held, &one).is_ge());
            }
            _ => {
                let more = Vec::from_iter(self::numbers(&mut script, 32).into_iter().map(key));
                set.extend(more.clone());
                ties.append(&mut SortedVec::from_iter(more.clone()));
                all.extend(more);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Fickle(u32);

thread_local! {
    /// The calls of `integer` so far, and about how many there are to each lie.
    static LIES: Cell<(u64, u64)> = const { Cell::new((0, 1)) };
}

impl IntegerKey for Fickle {
    type Integer = u32;

    fn integer(self) -> u32 {
        let (calls, rarity) = LIES.get();
        LIES.set((calls + 1, rarity));
        let random = scramble(calls);
        if random.is_multiple_of(rarity) { (random >> 32) as u32 >> (calls % 32) } else { self.0 }
    }
}

/// Such a key may cause any panic, but nothing that the sanitizer sees.
fn mislead(numbers: &[u128], mut script: Script<'_>) {
    LIES.set((script.byte().into(), 1 << script.below(14)));
    let fickle = |number: u128| Fickle(number as u32);
    let search = || {
        let set = SortedSet::<_, ByInteger>::from_iter(numbers.iter().copied().map(fickle));
        let warming = std::iter::repeat_n(0, searches_for_an_index(set.len()));
        warming.chain(queries(numbers, 0)).map(fickle).all(|query| {
            std::hint::black_box(set.contains(&query));
            set.rank(&query) <= set.len()
        })
    };
    assert_ne!(survive(|_| true, search), Ok(false), "a rank was out of bounds");

    let collect = || SortedVec::<_, ByInteger>::from_iter(numbers.iter().copied().map(fickle));
    if let Ok(collected) = survive(|_| true, collect) {
        let sum = |keys: &mut dyn Iterator<Item = Fickle>| {
            keys.fold(0_u64, |sum, key| sum.wrapping_add(scramble(key.0.into())))
        };
        let given = sum(&mut numbers.iter().copied().map(fickle));
        assert_eq!(sum(&mut collected.into_iter()), given, "an element was lost");
    }
}
