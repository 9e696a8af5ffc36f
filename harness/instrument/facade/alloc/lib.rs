//! Stands in for `alloc` in every crate of a checked build. It differs in the B-trees and the heap.
//!
//! Each type lives at the same private path as alloc's own, so that `type_name` gives the same text.

#![no_std]
#![allow(clippy::incompatible_msrv, reason = "the newer methods are behind a `cfg`")]

extern crate alloc as real;

pub use real::*;

#[macro_use]
#[path = "../forward.rs"]
mod forward;

pub mod collections;

/// For the program's own copy of the library.
#[doc(hidden)]
pub use ordcheck_runtime::runtime::scope::leave_to_library as __ordcheck_leave_to_library;
