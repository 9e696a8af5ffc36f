//! How a witness names its elements.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering::Equal;

use crate::check::Elements;

fn unprintable() -> Elements<'static> {
    Elements::new::<u8>(5, &|_, _| Equal, &|_| None)
}

#[test]
fn braces_in_an_element_and_in_the_template_stay_text() {
    let print = |index: usize| Some(String::from(["{1}", "b", "c"][index]));
    let (text, _) =
        Elements::new::<u8>(3, &|_, _| Equal, &print).witness("{2} {x} {0} {1}", &[0, 2, 1]);
    assert_eq!(text, "b {x} {1} c   (elements 0, 2 and 1 of 3)");
}

#[test]
fn an_element_that_cannot_be_printed_is_named_by_its_place_and_type() {
    let (text, shown) = unprintable().with_query().witness("{0} < {1}", &[4, 5]);
    assert_eq!(text, "element 4 < the given value   (element 4 of 5, of type `u8`)");
    assert_eq!(Vec::from_iter(shown.iter().map(|element| element.index)), [Some(4), None]);
}

#[test]
fn a_part_gives_places_in_the_whole_or_else_letters() {
    let witness = |position| unprintable().placed(position, 90).witness("{0} < {1}", &[1, 3]).0;
    assert_eq!(
        witness(&|index| Some(40 + index)),
        "element 41 < element 43   (elements 41 and 43 of 90, of type `u8`)"
    );
    assert_eq!(witness(&|_| None), "element A < element B   (among 90, of type `u8`)");
}
