//! The help line fits the cause that the witness suggests.

use alloc::string::String;
use core::cmp::Ordering::{Equal, Less};

use super::support::*;
use crate::check::among;

/// The help for a fault among `0..count`, in a collection of `len`, which print as `texts`.
fn help(count: usize, len: usize, order: Order<'_>, texts: &[&str]) -> &'static str {
    let compare = |a: usize, b: usize| order(a as u32, b as u32);
    let print = |index: usize| texts.get(index).map(|&text| String::from(text));
    Fake::new(&compare, &print)
        .with_elements(len, |all| among(&all, &[0, 1, 2][..count]).unwrap().help)
}

fn for_cycle(texts: &[&str]) -> &'static str {
    help(3, 3, &flipped(0, 2), texts)
}

#[test]
fn an_asymmetry_is_a_missing_tie_or_a_one_sided_case() {
    assert!(help(2, 2, &|_, _| Less, &[]).contains("return `Equal`"));
    assert!(help(2, 2, &one_sided((1, 0), Equal), &[]).contains("on both sides"));
}

#[test]
fn nan_is_blamed_where_it_is_a_word_outside_strings() {
    for (text, is_nan) in
        [("NaN", true), ("Point { x: NaN }", true), ("\"NaN\"", false), ("NaNa", false)]
    {
        assert_eq!(for_cycle(&["a", "b", text]).starts_with("NaN"), is_nan, "{text}");
    }
}

#[test]
fn a_tie_with_everything_is_told_from_a_tolerance() {
    assert!(help(3, 3, &within_one, &[]).starts_with("one element ties with all"));
    assert!(help(3, 4, &within_one, &[]).contains("round each value"));
    for len in [64, 1_000] {
        let calls = core::cell::Cell::new(0);
        let like_nan = |a, b| {
            assert_ne!(a, b);
            calls.set(calls.get() + usize::from(b > 2));
            if a == 1 || b == 1 { Equal } else { natural(a, b) }
        };
        assert!(help(3, len, &like_nan, &[]).starts_with("one element ties with all"));
        assert!((30..=64).contains(&calls.get()), "{calls:?}");
    }
}

#[test]
fn overflow_is_blamed_if_subtracting_a_field_gives_the_same_answers() {
    for (texts, overflows) in [
        (["0", "100", "200"], true),
        (["200", "100", "0"], true),
        (["-100", "0", "100"], true),
        (["0", "30000", "60000"], true),
        (["0", "2000000000", "4000000000"], true),
        (["(7, 0)", "(7, 100)", "(7, 200)"], true),
        // A large number is narrowed to 32 bits on purpose, and to 8 only by chance.
        (["4294967296", "6294967296", "8294967296"], true),
        (["256", "356", "456"], false),
        (["0", "1", "2"], false),
        (["\"0\"", "\"100\"", "\"200\""], false),
        (["r_0", "r_100", "r_200"], false),
        (["0", "100", "none"], false),
    ] {
        assert_eq!(for_cycle(&texts).contains("use `a.cmp(&b)`"), overflows, "{texts:?}");
    }
}

#[test]
fn a_cycle_suggests_a_tolerance_only_among_fractions() {
    for text in ["7", "a.b", "\"1.5\""] {
        assert!(for_cycle(&[text; 3]).ends_with("for each pair"), "{text}");
    }
    assert!(for_cycle(&["(a, 1.5)"; 3]).ends_with("rounding to buckets"));
    assert!(for_cycle(&[]).ends_with("also makes such cycles"));
}
