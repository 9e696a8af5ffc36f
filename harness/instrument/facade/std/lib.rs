//! Stands in for `std` in every crate of a checked build.
//!
//! It is std but for the hash tables, `RandomState`, `cmp`'s functions, and the containers of the `alloc` facade.
//! Each type lives at the same private path as std's own, so that `type_name` gives the same text.

#![no_std]
#![feature(core_intrinsics, const_eval_select)]
#![allow(internal_features)]

extern crate std as real;

pub use real::*;

#[macro_use]
#[path = "../forward.rs"]
mod forward;

/// std's, but for `min`, `max` and their forms.
pub mod cmp {
    pub use ordcheck_runtime::runtime::cmp::{max, max_by, max_by_key, min, min_by, min_by_key};
    pub use real::cmp::*;
}
pub mod collections;
#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
mod folders;
pub mod hash;
