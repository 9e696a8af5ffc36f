//! One-line tests that an `Ord` or a comparator is a total order.
//!
//! ```
//! use ordcheck::laws;
//!
//! laws::assert_ord(["", "a", "B", "ab"]);
//! laws::assert_comparator([0.0, -0.0, 1.5, f64::NAN], f64::total_cmp);
//! ```
//!
//! The functions here test a list. Those in the submodules `proptest` and `quickcheck`, behind the
//! features of those names, generate the values and shrink the witness.
//!
//! The laws are reflexivity, antisymmetry, transitivity of `<` and of ties, and the same answer
//! twice. An `Ord` must also agree with `PartialOrd` and `PartialEq`. A witness has at most three
//! values. Law tests run in every build, with or without checks, and ignore `ORDCHECK_MODE`.
//!
//! They are stricter than the checks in running code: they compare a value with itself, and any
//! disagreement with `Eq` fails them. To leave `Eq` out, test `T::cmp` as a comparator.
//!
//! Generated values come from fixed seeds, so a law test gives the same result on every run.
//! `PROPTEST_RNG_SEED` chooses another for proptest.

mod list;
mod order;
#[cfg(feature = "proptest")]
pub mod proptest;
#[cfg(feature = "quickcheck")]
pub mod quickcheck;

pub use list::{assert_comparator, assert_ord, check_comparator, check_ord};
