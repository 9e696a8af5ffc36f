//! The B-trees, and what the map and the set have in common.

/// Defines methods that call the runtime's `$check` with their arguments, and then std's method.
macro_rules! checked {
    ($(
        $(#[$attribute:meta])*
        [$name:ident $($generics:tt)*] ($($receiver:tt)*) ($($argument:ident: $type:ty),*)
        $(-> $result:ty)? where [$($bounds:tt)*] after $check:ident($($checked:expr)?);
    )*) => {$(
        $(#[$attribute])*
        #[inline]
        #[track_caller]
        pub fn $name $($generics)* ($($receiver)*, $($argument: $type),*) $(-> $result)?
        where
            $($bounds)*
        {
            trees::$check(stringify!($name), &forward!(@self $($receiver)*).base, $($checked)?);
            forward!(@self $($receiver)*).base.$name($($argument),*)
        }
    )*};
}

/// Defines methods that look a key up.
macro_rules! look_ups {
    ($key:ident; $($name:ident($($receiver:tt)*) -> $result:ty;)*) => {
        checked! {$(
            [$name<Q>]($($receiver)*)(key: &Q) -> $result
            where [$key: Borrow<Q> + Ord, Q: Ord + ?Sized] after lookup(key);
        )*}
    };
}

macro_rules! tree {
    ($name:ident<$key:ident $(, $value:ident)?> of $item:ty, by $collect:ident and $extend:ident) => {
        #[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name<$key, $($value)?> {
            base: real::$name<$key, $($value)?>,
        }

        container!($name<$key $(, $value)?>);

        impl<$key, $($value)?> $name<$key, $($value)?> {
            #[inline]
            #[must_use]
            pub const fn new() -> Self {
                Self { base: real::$name::new() }
            }

            forward! {
                #[must_use]
                [len](&self)() -> usize;
                #[must_use]
                [is_empty](&self)() -> bool;
                [clear](&mut self)();
            }

            #[inline]
            #[track_caller]
            pub fn append(&mut self, other: &mut Self)
            where
                $key: Ord,
            {
                trees::pair("append", &self.base, &other.base);
                self.base.append(&mut other.base);
            }

            #[inline]
            #[track_caller]
            pub fn split_off<Q: ?Sized + Ord>(&mut self, key: &Q) -> Self
            where
                $key: Borrow<Q> + Ord,
            {
                trees::split("split_off", &self.base, key);
                Self { base: self.base.split_off(key) }
            }
        }

        impl<$key, $($value)?> Default for $name<$key, $($value)?> {
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        }

        impl<$key: Ord, $($value)?> FromIterator<$item> for $name<$key, $($value)?> {
            #[inline]
            #[track_caller]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                Self { base: trees::$collect("collect", items) }
            }
        }

        impl<$key: Ord, $($value,)? const N: usize> From<[$item; N]> for $name<$key, $($value)?> {
            #[inline]
            #[track_caller]
            fn from(items: [$item; N]) -> Self {
                Self { base: trees::$collect("from", items) }
            }
        }

        impl<$key: Ord, $($value)?> Extend<$item> for $name<$key, $($value)?> {
            #[inline]
            #[track_caller]
            fn extend<I: IntoIterator<Item = $item>>(&mut self, items: I) {
                trees::$extend(&mut self.base, items);
            }
        }

        impl<$key, $($value)?> IntoIterator for $name<$key, $($value)?> {
            type Item = $item;
            type IntoIter = real::IntoIter<$key, $($value)?>;

            #[inline(always)]
            fn into_iter(self) -> Self::IntoIter {
                self.base.into_iter()
            }
        }
    };
}

pub(super) mod map;
pub(super) mod set;
