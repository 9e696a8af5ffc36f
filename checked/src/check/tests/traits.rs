//! Each disagreement between traits has the message and the severity that the manual gives it.

use alloc::string::String;
use core::cmp::Ordering::{Equal, Greater, Less};

use super::support::*;
use crate::Severity::{Error, Warning};
use crate::check::Usage::{Arrange, Search, Unique};
use crate::check::traits::borrowed;
use crate::check::{Answers, Fault, Pairs, Usage};
use crate::check::{laws_and_traits, traits, traits_of_pair};

fn judge(said: Answers, usage: Usage, text: &str) -> Option<Fault> {
    let compare = |a, _| if a == 0 { said.cmp } else { said.cmp.reverse() };
    let (print, ask) = (|_| Some(String::from(text)), |_, _| Some(said));
    let fake = Fake { answers: &ask, ..Fake::new(&compare, &print) };
    fake.with_elements(2, |all| traits_of_pair(&all, 0, 1, usage))
}

#[test]
fn a_lawful_type_agrees_with_itself() {
    for (other, cmp) in [(3, Less), (2, Equal), (1, Greater)] {
        assert_eq!(Answers::of(&2, &other, &new_audit()), answers(cmp, cmp == Equal));
        assert!(judge(answers(cmp, cmp == Equal), Unique, "").is_none());
    }
}

#[test]
fn each_disagreement_has_its_severity_in_each_use() {
    let less = answers(Less, false);
    for (said, severities, witness) in [
        (answers(Equal, false), [Error, Warning, Warning], "`eq` gives `false`"),
        (answers(Less, true), [Error, Error, Warning], "`eq` gives `true`"),
        (Answers { partial_cmp: Some(Greater), ..less }, [Error; 3], "gives `Some(Greater)`"),
        (Answers { partial_cmp: None, ..less }, [Error; 3], "`partial_cmp` gives `None`"),
        (Answers { lt: false, ..less }, [Error; 3], "`<` gives `false` and `<=` gives `true`"),
        (Answers { le: false, ..less }, [Error; 3], "`<` gives `true` and `<=` gives `false`"),
    ] {
        let faults = [Unique, Search, Arrange].map(|usage| judge(said, usage, "").unwrap());
        assert_eq!(faults.each_ref().map(|fault| fault.severity), severities, "{said:?}");
        assert!(faults.iter().all(|fault| fault.witness.ends_with(witness)), "{faults:?}");
    }
}

#[test]
fn the_help_speaks_of_nan_and_of_lost_elements_only_where_they_occur() {
    let help = |said, usage, text| judge(said, usage, text).unwrap().help;
    let unordered = Answers { partial_cmp: None, ..answers(Equal, false) };
    assert!(help(unordered, Search, "NaN").starts_with("NaN"));
    assert!(help(unordered, Search, "1.5").starts_with("implement `partial_cmp`"));
    assert!(help(answers(Equal, false), Unique, "").starts_with("a set or map"));
    assert!(help(answers(Equal, false), Search, "").starts_with("break the tie"));
}

#[test]
fn the_first_error_wins_and_failing_that_the_first_warning() {
    let values = [10, 11, 20, 21, 30, 40];
    let check = |eq| {
        let subject = Subject::new(&values, &by_tens).eq(eq);
        subject.run(|elements| traits(elements, None, Pairs::Neighbours, Search))
    };
    assert_eq!(
        check(&|_, _| false),
        "warning inconsistent-traits: `cmp` says 10 == 11, but `eq` gives `false`"
    );
    assert_eq!(
        check(&|a, _| a > 20),
        "error inconsistent-traits: `cmp` says 21 < 30, but `eq` gives `true`"
    );
}

#[test]
fn traits_are_tried_in_sorted_order_after_the_laws() {
    let check = |order| {
        let subject = Subject::new(&[10, 30, 20, 11], order).eq(&|a, b| a == b);
        subject.run(|elements| laws_and_traits(elements, Pairs::Neighbours, Unique))
    };
    assert_eq!(check(&natural), "ok");
    assert!(check(&by_tens).starts_with("error inconsistent-traits: `cmp` says 10 == 11"));
    assert_proof(&check(&|_, _| Less), &|_, _| Less);
}

#[test]
fn a_comparator_has_no_traits_to_ask() {
    let values = numbers(4);
    let subject = Subject::new(&values, &natural);
    assert_eq!(subject.measure(|all| traits(all, None, Pairs::All, Unique)), ("ok".into(), 0));
    assert_eq!(subject.measure(|all| traits_of_pair(all, 0, 1, Unique)), ("ok".into(), 0));
}

#[test]
fn a_borrowed_form_must_give_the_same_answers() {
    let check = |order, form| {
        let subject = Subject { borrowed: Some(form), ..Subject::new(&[1, 10, 11], order) };
        subject.run(|elements| borrowed(elements, Pairs::Neighbours))
    };
    assert_eq!(check(&natural, &natural), "ok");
    assert_eq!(
        check(&natural, &by_tens),
        "error inconsistent-traits: 10 < 11, but borrowed, 10 == 11"
    );
    assert_proof(&check(&|_, _| Greater, &natural), &|_, _| Greater);
}
