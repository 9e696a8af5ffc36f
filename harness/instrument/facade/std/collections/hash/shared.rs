//! What the map and the set have in common.

/// Defines an iterator that yields the items of std's iterator of the same name, in the order
/// that the runtime chose.
macro_rules! iterator {
    (
        $module:ident::$name:ident<$($lifetime:lifetime,)? $($parameter:ident),*> of $item:ty,
        Debug if $($shown:ident),* $(; $($derived:ident),*)?
    ) => {
        pub struct $name<$($lifetime,)? $($parameter),*>(
            Ordered<$module::$name<$($lifetime,)? $($parameter),*>, $item>,
        );

        iterator!(@traits [$($lifetime,)? $($parameter),*] $name, $item, [$($shown),*] $($($derived)*)?);
    };
    (@traits $generics:tt $name:ident, $item:ty, $shown:tt $($derived:ident)*) => {
        iterator!(@Iterator $generics $name, $item, $shown);
        $(iterator!(@$derived $generics $name);)*
    };
    (@Iterator [$($generics:tt)*] $name:ident, $item:ty, [$($shown:ident),*]) => {
        impl<$($generics)*> Iterator for $name<$($generics)*> {
            type Item = $item;

            #[inline(always)]
            fn next(&mut self) -> Option<$item> {
                self.0.next()
            }

            #[inline(always)]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = self.0.len();
                (len, Some(len))
            }

            #[inline(always)]
            fn count(self) -> usize {
                self.0.len()
            }

            #[inline(always)]
            fn fold<B, F: FnMut(B, $item) -> B>(self, start: B, combine: F) -> B {
                self.0.fold(start, combine)
            }
        }

        impl<$($generics)*> ExactSizeIterator for $name<$($generics)*> {
            #[inline(always)]
            fn len(&self) -> usize {
                self.0.len()
            }
        }

        impl<$($generics)*> core::iter::FusedIterator for $name<$($generics)*> {}

        impl<$($generics)*> Debug for $name<$($generics)*> where $($shown: Debug),* {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
    (@Clone [$($generics:tt)*] $name:ident) => {
        impl<$($generics)*> Clone for $name<$($generics)*> {
            #[inline]
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }
    };
    (@Default [$($generics:tt)*] $name:ident) => {
        impl<$($generics)*> Default for $name<$($generics)*> {
            #[inline]
            fn default() -> Self {
                Self(Ordered::new(Order::Table, Default::default()))
            }
        }
    };
}

/// Defines methods that start a loop over the table.
macro_rules! loops {
    ($($name:ident($($receiver:tt)*) -> $iterator:ident<$($generic:tt),*>;)*) => {$(
        #[inline]
        #[track_caller]
        pub fn $name($($receiver)*) -> $iterator<$($generic),*> {
            let order = tables::order(stringify!($name), &forward!(@self $($receiver)*).base);
            $iterator(Ordered::new(order, forward!(@self $($receiver)*).base.$name()))
        }
    )*};
}

/// Defines methods that look a key up, and check it first.
macro_rules! look_ups {
    ($key:ident; $($name:ident($($receiver:tt)*) -> $result:ty;)*) => {$(
        #[inline]
        #[track_caller]
        pub fn $name<Q>($($receiver)*, key: &Q) -> $result
        where
            $key: Borrow<Q>,
            Q: Hash + Eq + ?Sized,
        {
            tables::check_key(stringify!($name), &forward!(@self $($receiver)*).base, key);
            forward!(@self $($receiver)*).base.$name(key)
        }
    )*};
}

/// Evaluates a call that may move the table's memory, by which the runtime knows the table.
macro_rules! growing {
    ($base:expr, $call:expr) => {{
        let origin = tables::origin(&$base);
        let result = $call;
        tables::keep_origin(origin, &$base);
        result
    }};
}

/// The constructors, the methods that manage capacity, and the traits that need no more than those.
macro_rules! table {
    ($name:ident<$key:ident $(, $value:ident)?> of $item:ty) => {
        deref_to_std!($name<$key, $($value,)? S>, Base<$key, $($value,)? S>);

        impl<$key $(, $value)?> $name<$key, $($value,)? RandomState> {
            #[inline]
            #[must_use]
            #[track_caller]
            pub fn new() -> Self {
                Self { base: tables::make(0, RandomState::new(), Location::caller()) }
            }

            #[inline]
            #[must_use]
            #[track_caller]
            pub fn with_capacity(capacity: usize) -> Self {
                Self { base: tables::make(capacity, RandomState::new(), Location::caller()) }
            }
        }

        impl<$key, $($value,)? S> $name<$key, $($value,)? S> {
            #[inline]
            #[track_caller]
            pub const fn with_hasher(hasher: S) -> Self {
                const fn in_constant<$key, $($value,)? S>(
                    hasher: S,
                    _: &'static Location<'static>,
                ) -> Base<$key, $($value,)? S> {
                    Base::with_hasher(Seeded::new(hasher))
                }
                #[inline]
                fn in_program<$key, $($value,)? S>(
                    hasher: S,
                    at: &'static Location<'static>,
                ) -> Base<$key, $($value,)? S> {
                    tables::make_with_hasher(0, hasher, at)
                }
                let arguments = (hasher, Location::caller());
                Self { base: core::intrinsics::const_eval_select(arguments, in_constant, in_program) }
            }

            #[inline]
            #[track_caller]
            pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
                Self { base: tables::make_with_hasher(capacity, hasher, Location::caller()) }
            }

            #[inline(always)]
            pub fn hasher(&self) -> &S {
                self.base.hasher().own()
            }

            forward! {
                [capacity](&self)() -> usize;
                [len](&self)() -> usize;
                [is_empty](&self)() -> bool;
                [clear](&mut self)();
            }
        }

        impl<$key: Eq + Hash, $($value,)? S: BuildHasher> $name<$key, $($value,)? S> {
            #[inline]
            #[track_caller]
            pub fn reserve(&mut self, additional: usize) {
                growing!(self.base, self.base.reserve(additional))
            }

            #[inline]
            #[track_caller]
            pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
                growing!(self.base, self.base.try_reserve(additional))
            }

            #[inline]
            #[track_caller]
            pub fn shrink_to_fit(&mut self) {
                growing!(self.base, self.base.shrink_to_fit())
            }

            #[inline]
            #[track_caller]
            pub fn shrink_to(&mut self, min_capacity: usize) {
                growing!(self.base, self.base.shrink_to(min_capacity))
            }
        }

        impl<$key, $($value,)? S: Default> Default for $name<$key, $($value,)? S> {
            #[inline]
            #[track_caller]
            fn default() -> Self {
                Self { base: tables::make(0, S::default(), Location::caller()) }
            }
        }

        impl<$key: Clone, $($value: Clone,)? S: Clone> Clone for $name<$key, $($value,)? S> {
            #[inline]
            #[track_caller]
            fn clone(&self) -> Self {
                let base = self.base.clone();
                tables::keep_origin(tables::origin(&self.base), &base);
                Self { base }
            }

            #[inline]
            #[track_caller]
            fn clone_from(&mut self, source: &Self) {
                self.base.clone_from(&source.base);
                tables::keep_origin(tables::origin(&source.base), &self.base);
            }
        }

        impl<$key, $($value,)? S> PartialEq for $name<$key, $($value,)? S>
        where
            $key: Eq + Hash,
            $($value: PartialEq,)?
            S: BuildHasher,
        {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.base == other.base
            }
        }

        impl<$key: Eq + Hash, $($value: Eq,)? S: BuildHasher> Eq for $name<$key, $($value,)? S> {}

        impl<$key: Eq + Hash, $($value,)? S: BuildHasher> Extend<$item>
            for $name<$key, $($value,)? S>
        {
            #[inline]
            #[track_caller]
            fn extend<I: IntoIterator<Item = $item>>(&mut self, items: I) {
                // Called here, `into_iter` knows the user's line.
                growing!(self.base, self.base.extend(items.into_iter()));
                tables::check_table("extend", &self.base);
            }
        }

        impl<$key: Eq + Hash, $($value,)? S: BuildHasher + Default> FromIterator<$item>
            for $name<$key, $($value,)? S>
        {
            #[inline]
            #[track_caller]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                let mut table = Self::default();
                growing!(table.base, table.base.extend(items.into_iter()));
                tables::check_table("collect", &table.base);
                table
            }
        }

        impl<$key: Eq + Hash, $($value,)? const N: usize> From<[$item; N]>
            for $name<$key, $($value,)? RandomState>
        {
            #[inline]
            #[track_caller]
            fn from(items: [$item; N]) -> Self {
                Self::from_iter(items)
            }
        }
    };
}
