//! How a witness names its elements.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering::Equal;

use super::support::*;
use crate::check::{Audit, Elements, Part};

fn with_unprintable<R>(body: impl FnOnce(Elements<'_>) -> R) -> R {
    Fake::new(&|_, _| Equal, &|_| None).with_elements(5, body)
}

#[test]
fn braces_in_an_element_and_in_the_template_stay_text() {
    let print = |index: usize| Some(String::from(["{1}", "b", "c"][index]));
    let (text, _) = Fake::new(&|_, _| Equal, &print)
        .with_elements(3, |all| all.witness("{2} {x} {0} {1}", &[0, 2, 1]));
    assert_eq!(text, "b {x} {1} c   (elements 0, 2 and 1 of 3)");
}

#[test]
fn an_element_that_cannot_be_printed_is_named_by_its_place_and_type() {
    let (text, shown) = with_unprintable(|all| all.with_query(true).witness("{0} < {1}", &[4, 5]));
    assert_eq!(text, "element 4 < the given value   (element 4 of 5, of type `u8`)");
    assert_eq!(Vec::from_iter(shown.iter().map(|element| element.index)), [Some(4), None]);
}

#[test]
fn a_part_gives_places_in_the_whole_or_else_letters() {
    let witness =
        |offset| with_unprintable(|all| all.placed(offset, 90).witness("{0} < {1}", &[1, 3]).0);
    assert_eq!(
        witness(Some(40)),
        "element 41 < element 43   (elements 41 and 43 of 90, of type `u8`)"
    );
    assert_eq!(witness(None), "element A < element B   (among 90, of type `u8`)");
    let odd = Part { start: 1, stride: 2, len: 2 };
    let nested = with_unprintable(|all| all.within(1..5).within(odd).witness("", &[0, 1]).0);
    assert!(nested.contains("elements 2 and 4 of 5"), "{nested}");
}

#[test]
fn hidden_values_are_not_even_printed() {
    let audit = Audit { shows_values: false, ..new_audit() };
    let fake = Fake::new(&|_, _| Equal, &|_| unreachable!());
    let (text, _) = Elements::new(&fake, 2, &audit).witness("{0} > {1}", &[0, 1]);
    assert_eq!(text, "element 0 > element 1   (elements 0 and 1 of 2, of type `u8`)");
    assert_eq!(audit.dropped.get(), crate::check::Callbacks::NONE);
}
