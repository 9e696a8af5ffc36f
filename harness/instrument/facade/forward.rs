//! What the containers of both facades share.
//!
//! A container must have each of std's stable methods as its own, with the same signature.
//! Otherwise a path such as `BTreeMap::len` would not resolve, and a trait's method of the same
//! name would win over it.

/// Defines methods that hand their arguments to std's container.
macro_rules! forward {
    ($(
        $(#[$attribute:meta])*
        [$name:ident] ($($receiver:tt)*) ($($argument:ident: $type:ty),*) $(-> $result:ty)?;
    )*) => {$(
        $(#[$attribute])*
        #[inline(always)]
        pub fn $name($($receiver)*, $($argument: $type),*) $(-> $result)? {
            forward!(@self $($receiver)*).base.$name($($argument),*)
        }
    )*};
    (@self & mut $receiver:ident) => { $receiver };
    (@self & $receiver:ident) => { $receiver };
    (@self $receiver:ident) => { $receiver };
}

/// Lets a container reach the methods that are unstable, or newer than this crate.
macro_rules! deref_to_std {
    ($name:ident<$($parameter:ident),*>, $base:ty) => {
        impl<$($parameter),*> core::ops::Deref for $name<$($parameter),*> {
            type Target = $base;

            #[inline(always)]
            fn deref(&self) -> &$base {
                &self.base
            }
        }

        impl<$($parameter),*> core::ops::DerefMut for $name<$($parameter),*> {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut $base {
                &mut self.base
            }
        }
    };
}

/// `for item in &container`, where the container's own method starts the loop.
macro_rules! into_iterator {
    ($([$($generics:tt)*] $table:ty => $iterator:ty, $item:ty, by $method:ident;)*) => {$(
        impl<$($generics)*> IntoIterator for $table {
            type Item = $item;
            type IntoIter = $iterator;

            #[inline(always)]
            #[track_caller]
            fn into_iter(self) -> $iterator {
                self.$method()
            }
        }
    )*};
}
