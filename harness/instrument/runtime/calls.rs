//! The methods that renamed calls reach: one trait for each group in the catalogue.

#![allow(non_snake_case)]

use alloc::collections::VecDeque;
use core::cmp::Ordering;

use super::extremes::{self, is_plain, may_override};
use crate::extremes::{OpaqueExtremes as Extremes, Pick};
use crate::{Checked, CheckedIteratorExt, Opaque};

type Selected<'a, T> = (&'a mut [T], &'a mut T, &'a mut [T]);

#[inline(always)]
fn checked<S: ?Sized>(items: &S) -> &Checked<S, Opaque> {
    Checked::from_ref(items)
}

#[inline(always)]
fn checked_mut<S: ?Sized>(items: &mut S) -> &mut Checked<S, Opaque> {
    Checked::from_mut(items)
}

macro_rules! catalogue {
    (
        replaced $replaced:tt
        patched $patched:tt
        $(
            $group:ident $title:literal defined in $files:tt
            impl<$parameter:ident $(: $bound:ident as $alias:ident)?> $owners:tt $methods:tt
        )*
    ) => {
        $(pub mod $group {
            use super::*;

            catalogue!(@group $parameter $(: $bound)?, $owners $methods);
        })*

        /// Brings the methods into scope, and the names that stand for std's traits in a path.
        pub mod prelude {
            pub use crate::runtime::cmp::renamed::{self as CMp, *};
            $(pub use super::$group::Methods as _;)*
            $($(pub use super::$group::Methods as $alias;)?)*
        }
    };
    (@group $parameter:ident, [$($owner:ty),*] $methods:tt) => {
        catalogue!(@trait [Methods<$parameter>] $methods);
        $(catalogue!(@impl [<$parameter> Methods<$parameter> for $owner] $methods);)*
    };
    (@group $parameter:ident: $bound:ident, [$owner:ty] $methods:tt) => {
        catalogue!(@trait [Methods: $bound + Sized] $methods);
        catalogue!(@impl [<$parameter: $bound> Methods for $owner] $methods);
    };
    (@trait [$($header:tt)*] {$(
        $(#[$attribute:meta])*
        fn $std:ident as $name:ident $(unless plain)? [$($signature:tt)*] $body:block
    )*}) => {
        pub trait $($header)* {
            $($(#[$attribute])* fn $name $($signature)*;)*
        }
    };
    (@impl [$($header:tt)*] {$(
        $(#[$attribute:meta])*
        fn $std:ident as $name:ident $(unless plain)? [$($signature:tt)*] $body:block
    )*}) => {
        impl $($header)* {
            $(#[inline] #[track_caller] fn $name $($signature)* $body)*
        }
    };
}

include!("catalogue.rs");
