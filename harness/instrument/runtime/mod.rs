//! The methods that instrumented code calls. Each has std's exact signature and hands its work
//! to the library, of which this is compiled as a module.
//!
//! Each method has two names, both as long as std's. `sOrt` needs `Debug` and prints the
//! elements; `sorT` does not.

#![allow(non_snake_case, missing_docs)]

/// Defines a trait for each printer, in which `P` is that printer. A method's signature goes in
/// brackets, since it is written out twice.
macro_rules! extension {
    (impl<$($parameter:ident),*> $owner:ty {
        $(fn $shown:ident | $opaque:ident [$($signature:tt)*] $body:block)*
    }) => {
        extension!(shown, Shown, [$($parameter),*], $owner, $($shown [$($signature)*] $body)*);
        extension!(opaque, Opaque, [$($parameter),*], $owner, $($opaque [$($signature)*] $body)*);
    };
    (
        $module:ident, $printer:ident, [$($parameter:ident),*], $owner:ty,
        $($name:ident [$($signature:tt)*] $body:block)*
    ) => {
        pub mod $module {
            use super::*;

            type P = crate::$printer;

            pub trait Methods<$($parameter),*> {
                $(fn $name $($signature)*;)*
            }

            impl<$($parameter),*> Methods<$($parameter),*> for $owner {
                $(#[inline] #[track_caller] fn $name $($signature)* $body)*
            }
        }
    };
}

mod bulk;
mod heap;
mod map;
mod search;
mod set;
mod sort;

/// Brings the methods into scope, and no name.
pub mod prelude {
    pub use super::bulk::opaque::{Collect as _, Grow as _, Make as _};
    pub use super::bulk::shown::{Collect as _, Grow as _, Make as _};
    pub use super::heap::{opaque::Methods as _, shown::Methods as _};
    pub use super::map::{opaque::Methods as _, shown::Methods as _};
    pub use super::search::deque::{opaque::Methods as _, shown::Methods as _};
    pub use super::search::slice::{opaque::Methods as _, shown::Methods as _};
    pub use super::set::{opaque::Methods as _, shown::Methods as _};
    pub use super::sort::{opaque::Methods as _, shown::Methods as _};
}
