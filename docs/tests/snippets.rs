//! Runs each Rust snippet of the manual as a documentation test.

#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
mod readme {}
#[doc = include_str!("../ci.md")]
mod ci {}
#[doc = include_str!("../collections.md")]
mod collections {}
#[doc = include_str!("../containers.md")]
mod containers {}
#[doc = include_str!("../coverage.md")]
mod coverage {}
#[doc = include_str!("../faults.md")]
mod faults {}
#[doc = include_str!("../laws.md")]
mod laws {}
#[doc = include_str!("../library.md")]
mod library {}
#[doc = include_str!("../probes.md")]
mod probes {}
