//! The methods that renamed calls reach: one trait for each group in the catalogue.

#![allow(non_snake_case)]

use alloc::collections::VecDeque;
use core::cmp::Ordering;

use crate::{Checked, Opaque};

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
        $(
            $group:ident $title:literal defined in $files:tt
            impl<$parameter:ident> [$($owner:ty),*] $methods:tt
        )*
    ) => {
        $(pub mod $group {
            use super::*;

            catalogue!(@trait $parameter $methods);
            $(catalogue!(@impl $parameter, $owner, $methods);)*
        })*

        /// Brings the methods into scope, and no name.
        pub mod prelude {
            $(pub use super::$group::Methods as _;)*
        }
    };
    (@trait $parameter:ident {
        $($(#[$attribute:meta])* fn $std:ident as $name:ident [$($signature:tt)*] $body:block)*
    }) => {
        pub trait Methods<$parameter> {
            $($(#[$attribute])* fn $name $($signature)*;)*
        }
    };
    (@impl $parameter:ident, $owner:ty, {
        $($(#[$attribute:meta])* fn $std:ident as $name:ident [$($signature:tt)*] $body:block)*
    }) => {
        impl<$parameter> Methods<$parameter> for $owner {
            $(#[inline] #[track_caller] fn $name $($signature)* $body)*
        }
    };
}

include!("catalogue.rs");
