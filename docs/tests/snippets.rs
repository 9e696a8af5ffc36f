//! Runs each Rust snippet of the manual as a documentation test.

#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
mod readme {}
#[doc = include_str!("../../checked/README.md")]
mod library_readme {}
#[doc = include_str!("../../docs/gate.md")]
mod gate {}
#[doc = include_str!("../../docs/generators.md")]
mod generators {}
#[doc = include_str!("../../docs/library.md")]
mod library {}
#[doc = include_str!("../../docs/tutorial.md")]
mod tutorial {}
#[doc = include_str!("../../harness/core/README.md")]
mod harness_readme {}
#[doc = include_str!("../../harness/probe/README.md")]
mod probe_readme {}
