//! Tells at compile time the keys that cannot break a law, so that no check is compiled for them.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;
use core::cmp::Reverse;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// A type whose `Eq`, `Ord` and `Hash` are wholly std's, and which cannot change behind a reference.
trait Plain {}

macro_rules! plain {
    ($([$($generics:tt)*] $type:ty,)*) => {$(impl<$($generics)*> Plain for $type {})*};
    ($($type:ty),*) => {plain!($([] $type,)*);};
}

plain!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, bool, char, ());
plain!(str, String, Cow<'_, str>, Path, PathBuf, OsStr, OsString, TypeId);
plain!(Duration, Instant, SystemTime);
plain! {
    [T: ?Sized] *const T,
    [T: ?Sized] *mut T,
    [T: Plain + ?Sized] &T,
    [T: Plain + ?Sized] &mut T,
    [T: Plain + ?Sized] Box<T>,
    [T: Plain + ?Sized] Rc<T>,
    [T: Plain + ?Sized] Arc<T>,
    [T: Plain] [T],
    [T: Plain, const N: usize] [T; N],
    [T: Plain] Vec<T>,
    [T: Plain] Option<T>,
    [T: Plain] Reverse<T>,
    [A: Plain, B: Plain] (A, B),
    [A: Plain, B: Plain, C: Plain] (A, B, C),
    [A: Plain, B: Plain, C: Plain, D: Plain] (A, B, C, D),
}

pub(super) trait MaybePlain {
    const IS_PLAIN: bool;
}

impl<T: ?Sized> MaybePlain for T {
    default const IS_PLAIN: bool = false;
}

impl<T: Plain + ?Sized> MaybePlain for T {
    const IS_PLAIN: bool = true;
}
