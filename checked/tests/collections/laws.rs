//! Law tests pass lawful orders, and name the broken law with a small witness, in every build.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use ordcheck::{FaultKind, Mode, Settings, laws};

use crate::support::{Coarse, Ranked, Wrapping};

fn within_two(a: &u32, b: &u32) -> Ordering {
    if a.abs_diff(*b) < 2 { Equal } else { a.cmp(b) }
}

fn report_of(test: fn()) -> String {
    *std::panic::catch_unwind(test).unwrap_err().downcast().unwrap()
}

#[test]
fn lawful_orders_pass() {
    laws::assert_ord(Ranked::batch(&[3, 1, 3, 2]));
    laws::assert_ord([0u8; 0]);
    laws::assert_comparator([f64::NAN, 0.0, -0.0], f64::total_cmp);
    laws::assert_comparator([0, 2, 4], within_two);
}

#[test]
fn each_law_is_named_with_the_fewest_values() {
    type Comparator = fn(&u32, &u32) -> Ordering;
    let broken: [(Comparator, &str, usize); 4] = [
        (|a, b| a.cmp(b).then(Less), "not reflexive", 1),
        (|a, b| if (*a, *b) == (3, 70) { Greater } else { a.cmp(b) }, "not antisymmetric", 2),
        (within_two, "ties are not transitive", 3),
        (
            |a, b| if a + b == 100 && a * b == 99 { b.cmp(a) } else { a.cmp(b) },
            "is not transitive",
            3,
        ),
    ];
    for (compare, law, values) in broken {
        let finding = laws::check_comparator(0..100, compare).unwrap_err();
        assert_eq!((finding.file.as_str(), finding.line), (file!(), line!() - 1));
        assert!(finding.message.ends_with(law), "{finding}");
        assert_eq!(finding.elements.len(), values, "{finding}");
    }
}

#[test]
fn an_ord_must_agree_with_eq_whatever_the_mode() {
    let check = || laws::check_ord([Coarse(2, 0), Coarse(1, 0), Coarse(2, 1)]);
    let finding = Settings::new().mode(Mode::Off).scope(check).unwrap_err();
    assert_eq!(finding.kind, FaultKind::InconsistentTraits);
    assert!(finding.witness.contains("Coarse(2, 0) == Coarse(2, 1)"), "{finding}");
}

#[test]
fn an_assertion_panics_with_the_report() {
    let report = report_of(|| laws::assert_ord([0, 25_000, 50_000].map(Wrapping)));
    assert!(
        report.starts_with("error[comparator]") && report.contains("Wrapping(50000)"),
        "{report}"
    );
}

/// Asserts that `test` fails with a witness of just these values.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
#[track_caller]
fn shrinks_to(values: &[&str], test: fn()) {
    let report = report_of(test);
    let mut words = report
        .lines()
        .filter(|line| line.contains("(elements"))
        .flat_map(|line| line.split("   (").next());
    let witness = words.next().unwrap_or_else(|| panic!("{report}"));
    let seen = Vec::from_iter(
        witness.split([' ', ',', '(', ')']).filter(|word| word.parse::<u64>().is_ok()),
    );
    assert!(seen.iter().all(|word| values.contains(word)), "{report}");
    assert!(values.iter().all(|value| seen.contains(value)), "{report}");
}

/// Claims that any two values of 1,000 and more come before each other.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
fn large_first(a: &u32, b: &u32) -> Ordering {
    if a != b && *a.min(b) >= 1_000 { Less } else { a.cmp(b) }
}

#[cfg(feature = "proptest")]
#[test]
fn proptest_shrinks_the_witness() {
    use laws::proptest::{assert_comparator, assert_ord};
    use proptest::prelude::*;

    assert_ord(any::<(u8, bool)>());
    shrinks_to(&["0", "1", "2"], || assert_comparator(any::<u32>(), within_two));
    shrinks_to(&["1000", "1001"], || assert_comparator(any::<u32>(), large_first));
    shrinks_to(&["0", "1"], || assert_ord(any::<(u32, u32)>().prop_map(|(a, b)| Coarse(a, b))));
    let never = report_of(|| assert_ord(Just(0).prop_filter("never", |_| false)));
    assert!(never.starts_with("the strategy gave no value"), "{never}");
}

#[cfg(feature = "quickcheck")]
#[test]
fn quickcheck_shrinks_the_witness() {
    use laws::quickcheck::{assert_comparator, assert_ord};

    assert_ord::<(u8, bool)>();
    shrinks_to(&["0", "1", "2"], || assert_comparator(within_two));
    shrinks_to(&["1000", "1001"], || assert_comparator(large_first));
    shrinks_to(&["0", "1"], assert_ord::<Coarse>);
}

#[cfg(feature = "quickcheck")]
impl quickcheck::Arbitrary for Coarse {
    fn arbitrary(generator: &mut quickcheck::Gen) -> Self {
        Self(u32::arbitrary(generator), u32::arbitrary(generator))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new((self.0, self.1).shrink().map(|(a, b)| Self(a, b)))
    }
}
