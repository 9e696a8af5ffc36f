//! What the three wrappers share: conversions to and from std's types, and the wording of costs.

/// The closing paragraph of a method's documentation.
macro_rules! cost {
    (unchecked $std:literal) => {
        concat!("Takes ", $std, " time, with checks off or on. It checks nothing.")
    };
    (audited under full $std:literal) => {
        concat!(
            "Takes ",
            $std,
            " time. It compares nothing, as in std, unless the mode is `full`, which adds an O(n) ",
            "[audit](crate::collections#cost)."
        )
    };
    (audited $std:literal) => {
        concat!(
            "Takes ",
            $std,
            " time with checks off. Checks may add an O(n) ",
            "[audit](crate::collections#cost), which reports a broken `Ord` or a changed key as a ",
            "[fault](crate::collections#faults)."
        )
    };
}

/// Makes `$name`, a transparent wrapper with one field `inner`, interchangeable with std's type.
macro_rules! wraps_std {
    ($name:ident<$($param:ident),+>) => {
        /// Wraps std's collection, for free. The first checked call audits its elements.
        impl<$($param),+> From<alloc::collections::$name<$($param),+>> for $name<$($param),+> {
            #[inline]
            fn from(inner: alloc::collections::$name<$($param),+>) -> Self {
                Self { inner }
            }
        }

        /// Unwraps std's collection, for free.
        impl<$($param),+> From<$name<$($param),+>> for alloc::collections::$name<$($param),+> {
            #[inline]
            fn from(checked: $name<$($param),+>) -> Self {
                checked.inner
            }
        }

        /// Views std's collection as a checked one, for free.
        impl<'a, $($param),+> From<&'a alloc::collections::$name<$($param),+>>
            for &'a $name<$($param),+>
        {
            #[inline]
            #[allow(unsafe_code)]
            fn from(inner: &'a alloc::collections::$name<$($param),+>) -> Self {
                // SAFETY: the wrapper is `repr(transparent)` and has no invariant of its own.
                unsafe { &*core::ptr::from_ref(inner).cast() }
            }
        }

        /// Views std's collection as a checked one, for free.
        impl<'a, $($param),+> From<&'a mut alloc::collections::$name<$($param),+>>
            for &'a mut $name<$($param),+>
        {
            #[inline]
            #[allow(unsafe_code)]
            fn from(inner: &'a mut alloc::collections::$name<$($param),+>) -> Self {
                // SAFETY: the wrapper is `repr(transparent)` and has no invariant of its own.
                unsafe { &mut *core::ptr::from_mut(inner).cast() }
            }
        }

        /// Lends the collection to code that expects std's, and reaches, unchecked, the methods
        /// that std added after Rust 1.95.
        impl<$($param),+> core::ops::Deref for $name<$($param),+> {
            type Target = alloc::collections::$name<$($param),+>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.inner
            }
        }

        impl<$($param),+> core::ops::DerefMut for $name<$($param),+> {
            #[inline]
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.inner
            }
        }

        // std's bound follows the toolchain: its heap asked for `Ord` here until Rust 1.94.
        impl<$($param),+> Default for $name<$($param),+>
        where
            alloc::collections::$name<$($param),+>: Default,
        {
            #[inline]
            fn default() -> Self {
                Self { inner: Default::default() }
            }
        }

        impl<$($param: Clone),+> Clone for $name<$($param),+> {
            #[inline]
            fn clone(&self) -> Self {
                Self { inner: self.inner.clone() }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                self.inner.clone_from(&source.inner);
            }
        }

        impl<$($param: core::fmt::Debug),+> core::fmt::Debug for $name<$($param),+> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.inner.fmt(f)
            }
        }
    };
}
