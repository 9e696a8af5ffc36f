//! Every guide and every kernel against a plain search.

use super::Index;
use super::integers::Guide;
use super::processor::Processor;
use crate::flat::storage::Storage;
use crate::order::{HOOK, Natural, Order, Reversed};
use crate::rng::Rng;
use alloc::{format, string::String, vec::Vec};
use core::fmt::Debug;

/// Lengths on both sides of a window, of a node and of a level.
const LENGTHS: [usize; 11] = [1, 15, 16, 17, 33, 192, 255, 256, 257, 1_000, 4_097];

fn name(index: Option<&Index>) -> &'static str {
    match index {
        Some(Index::Integers(index)) => match &index.guide {
            Guide::Bitmap(_) => "bitmap",
            Guide::Directory(directory) if directory.has_segments() => "directory in segments",
            Guide::Directory(_) => "directory",
            Guide::NarrowTree(_) => "narrow tree",
            Guide::WideTree(_) => "wide tree",
        },
        Some(Index::Text(..)) => "text",
        Some(Index::Unpaid | Index::None) | None => "none",
    }
}

/// Returns the name of the index that was tested.
fn agrees_in_order<T: Clone + Debug, O: Order<T>>(keys: &[T], others: &[T]) -> &'static str {
    let mut items = keys.to_vec();
    items.sort_by(O::cmp);
    let indexes = [Processor::Portable, Processor::widest()]
        .map(|processor| Index::build_for::<T, O>(processor, &items, (&items[..]).index_budget()));
    for query in keys.iter().chain(others).step_by(1 + keys.len() / 500) {
        let expected = crate::flat::search::first(&items, |item| O::cmp(item, query));
        for index in indexes.iter().flatten() {
            if let Some(key) = O::ordinal(query, HOOK) {
                assert_ne!(index.has_bit(key), Some(expected.is_err()), "{query:?}");
                let is_in = |window: &[T]| window.iter().any(|item| O::cmp(item, query).is_eq());
                assert_ne!(
                    index.window(&items, key).map(is_in),
                    Some(expected.is_err()),
                    "{query:?}"
                );
            }
            // Only a bitmap that had no room for ranks declines.
            let found = index.search::<T, T, O>(&items, query);
            assert!(
                found == Some(expected) || (found, name(Some(index))) == (None, "bitmap"),
                "{query:?}"
            );
        }
    }
    name(indexes[0].as_ref())
}

/// Tests `make(number, random)` at every length, and returns the index that the longest got.
fn agrees<T: Ord + Clone + Debug>(extremes: [T; 2], make: impl Fn(u64, u64) -> T) -> &'static str {
    let mut rng = Rng::new(7);
    let names = LENGTHS.map(|len| {
        let mut draw =
            |count| (0..count as u64).map(|number| make(number, rng.next())).collect::<Vec<_>>();
        let keys = draw(len);
        let others = [&extremes[..], &draw(len + 20)].concat();
        agrees_in_order::<T, Reversed>(&keys, &others);
        agrees_in_order::<T, Natural>(&keys, &others)
    });
    names[names.len() - 1]
}

macro_rules! integers {
    ($integer:ty, $make:expr) => {
        agrees([<$integer>::MIN, <$integer>::MAX], $make)
    };
}

#[test]
fn dense_integers_get_a_bitmap() {
    assert_eq!(integers!(u32, |n, r| (1_000 + 8 * n + r % 8) as u32), "bitmap");
    assert_eq!(integers!(i16, |n, r| (2 * n + r % 2) as i16 - 300), "bitmap");
    assert_eq!(integers!(u64, |n, r| u64::MAX - 3 * n - r % 3), "bitmap");
    assert_eq!(integers!(i128, |n, r| i128::from(4 * n + r % 4) - 64), "bitmap");
    assert_eq!(integers!(char, |n, _| char::from_u32(n as u32 + 32).unwrap()), "bitmap");
}

#[test]
fn evenly_spread_integers_get_a_directory() {
    assert_eq!(integers!(u32, |_, r| r as u32), "directory");
    assert_eq!(integers!(i16, |_, r| r as i16), "directory");
    assert_eq!(integers!(i64, |_, r| r as i64), "directory");
    assert_eq!(integers!(u128, |n, r| u128::from(r) << 64 | u128::from(n)), "directory");
}

#[test]
fn integers_whose_density_changes_slowly_get_segments() {
    assert_eq!(integers!(u32, |n, r| r as u32 >> (n % 6)), "directory in segments");
    assert_eq!(integers!(i64, |n, r| r as i64 >> (n % 5)), "directory in segments");
    assert_eq!(integers!(u128, |n, r| u128::from(r) << (60 + n % 5)), "directory in segments");
}

#[test]
fn bunched_or_repeated_integers_get_a_tree() {
    assert_eq!(integers!(u32, |n, r| r as u32 >> (n % 32)), "narrow tree");
    assert_eq!(integers!(i8, |_, r| r as i8 / 4), "narrow tree");
    assert_eq!(integers!(usize, |_, r| r as usize % 3), "narrow tree");
    assert_eq!(integers!(i64, |n, r| r as i64 >> (n % 64)), "wide tree");
    // Offsets lose their low bits here, so most of them tie.
    assert_eq!(
        integers!(u128, |n, r| u128::from(n % 2) << 127 | u128::from(r % 9_999)),
        "wide tree"
    );
}

#[test]
fn strings_get_a_text_tree_whatever_they_share() {
    let strings =
        |make: fn(u64, u64) -> String| agrees([String::new(), "\u{10ffff}".repeat(9)], make);
    assert_eq!(strings(|_, r| format!("{r:x}")), "text");
    assert_eq!(
        strings(|_, r| format!("https://example.org/a/long/common/prefix/{}", r % 9_999)),
        "text"
    );
    assert_eq!(strings(|n, r| format!("{}/the/same/long/middle/{}", n % 3, r % 999)), "text");
    // Prefixes of each other, and zero bytes that look like padding.
    assert_eq!(
        strings(|_, r| "a".repeat(r as usize % 9) + &"\0".repeat((r >> 8) as usize % 7)),
        "text"
    );
}

#[test]
fn keys_out_of_order_give_places_within_bounds() {
    let mut rng = Rng::new(11);
    for (len, modulus) in
        LENGTHS.into_iter().flat_map(|len| [(len, 4 * len as u64), (len, 1 << 30), (len, u64::MAX)])
    {
        let mut numbers: Vec<u64> =
            (0..len).map(|place| (rng.next() % modulus) >> (place % 24)).collect();
        (numbers[0], numbers[len - 1]) = (0, modulus);
        let strings: Vec<String> = numbers.iter().map(|number| format!("{number:020}")).collect();
        stays_within_bounds(&numbers);
        stays_within_bounds(&strings);
    }
}

fn stays_within_bounds<T: Ord>(items: &[T]) {
    for processor in [Processor::Portable, Processor::widest()] {
        let Some(index) = Index::build_for::<T, Natural>(processor, items, items.index_budget())
        else {
            continue;
        };
        for query in items.iter().take(300) {
            match index.search::<T, T, Natural>(items, query) {
                Some(Ok(place)) => assert!(place < items.len()),
                Some(Err(place)) => assert!(place <= items.len()),
                None => {}
            }
        }
    }
}
