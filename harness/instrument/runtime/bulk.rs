//! The methods of std's traits that fill a container: `collect`, `extend`, `from` and `from_iter`.
//!
//! Each exists wherever std's does, so that it resolves at the same step of autoderef. On any
//! type but the three containers a bound then fails, and the call is left alone.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap};
use alloc::vec::Vec;

use crate::collections::checks::{bulk, heap};
use crate::{Opaque, Printer, Shown};

/// A container that can be made from items of type `A`.
pub trait Gather<A, P> {
    fn gather(operation: &'static str, items: impl IntoIterator<Item = A>) -> Self;
}

/// A container that items of type `A` can be added to.
pub trait Receive<A, P> {
    fn receive(&mut self, items: impl IntoIterator<Item = A>);
}

macro_rules! container {
    (<$key:ident $(, $value:ident)?> $owner:ty, $item:ty, $gather:expr, $receive:expr) => {
        impl<P: Printer<$key>, $key: Ord $(, $value)?> Gather<$item, P> for $owner {
            #[inline]
            #[track_caller]
            fn gather(operation: &'static str, items: impl IntoIterator<Item = $item>) -> Self {
                $gather(operation, items)
            }
        }

        impl<P: Printer<$key>, $key: Ord $(, $value)?> Receive<$item, P> for $owner {
            #[inline]
            #[track_caller]
            fn receive(&mut self, items: impl IntoIterator<Item = $item>) {
                $receive(self, items)
            }
        }
    };
}

container!(<T> BTreeSet<T>, T, bulk::collect_set::<P, T>, bulk::extend_set::<P, T>);
container!(<K, V> BTreeMap<K, V>, (K, V), bulk::collect_map::<P, K, V>, bulk::extend_map::<P, K, V>);
container!(<T> BinaryHeap<T>, T, collect_heap::<P, T>, heap::extend::<P, T>);

#[track_caller]
fn collect_heap<P: Printer<T>, T: Ord>(
    operation: &'static str,
    items: impl IntoIterator<Item = T>,
) -> BinaryHeap<T> {
    heap::from_vec::<P, T>(operation, Vec::from_iter(items))
}

impl<'a, P: Printer<T>, T: Ord + Copy> Receive<&'a T, P> for BTreeSet<T> {
    #[track_caller]
    fn receive(&mut self, items: impl IntoIterator<Item = &'a T>) {
        bulk::extend_set::<P, T>(self, items.into_iter().copied());
    }
}

impl<'a, P: Printer<T>, T: Ord + Copy> Receive<&'a T, P> for BinaryHeap<T> {
    #[track_caller]
    fn receive(&mut self, items: impl IntoIterator<Item = &'a T>) {
        heap::extend::<P, T>(self, items.into_iter().copied());
    }
}

impl<'a, P: Printer<K>, K: Ord + Copy, V: Copy> Receive<(&'a K, &'a V), P> for BTreeMap<K, V> {
    #[track_caller]
    fn receive(&mut self, items: impl IntoIterator<Item = (&'a K, &'a V)>) {
        bulk::extend_map::<P, K, V>(self, items.into_iter().map(|(&key, &value)| (key, value)));
    }
}

macro_rules! methods {
    ($module:ident, $printer:ty, $collect:ident, $extend:ident, $from:ident, $from_iter:ident) => {
        pub mod $module {
            use super::*;

            pub trait Collect: Iterator + Sized {
                #[inline]
                #[track_caller]
                fn $collect<B: Gather<Self::Item, $printer>>(self) -> B {
                    // The iterator may have a `collect` of its own.
                    B::gather("collect", self.collect::<Vec<_>>())
                }
            }

            impl<I: Iterator> Collect for I {}

            pub trait Grow<A>: Extend<A> {
                #[inline]
                #[track_caller]
                fn $extend<I: IntoIterator<Item = A>>(&mut self, items: I)
                where
                    Self: Receive<A, $printer>,
                {
                    self.receive(items);
                }
            }

            impl<A, C: Extend<A>> Grow<A> for C {}

            pub trait Make: Sized {
                #[inline]
                #[track_caller]
                fn $from<S>(items: S) -> Self
                where
                    S: Listed,
                    Self: Gather<S::Item, $printer>,
                {
                    Self::gather("from", items)
                }

                #[inline]
                #[track_caller]
                fn $from_iter<I: IntoIterator>(items: I) -> Self
                where
                    Self: Gather<I::Item, $printer>,
                {
                    Self::gather("from_iter", items)
                }
            }

            impl<C> Make for C {}
        }
    };
}

/// What std's own `From` takes for these containers. Any other source has a user's `From`.
pub trait Listed: IntoIterator {}

impl<T> Listed for Vec<T> {}
impl<T, const N: usize> Listed for [T; N] {}

methods!(shown, Shown, cOllect, eXtend, fRom, fRom_iter);
methods!(opaque, Opaque, collecT, extenD, froM, from_iteR);
