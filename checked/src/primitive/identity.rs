//! Type identity without a `'static` bound.

#![allow(unsafe_code)]

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use core::any::TypeId;
use core::cmp::Reverse;
use core::marker::PhantomData;

use super::with_scalar_types;

trait Identified {
    fn id(&self) -> TypeId
    where
        Self: 'static;
}

impl<T: ?Sized> Identified for PhantomData<T> {
    #[inline(always)]
    fn id(&self) -> TypeId
    where
        Self: 'static,
    {
        TypeId::of::<T>()
    }
}

/// The id of `T` with every lifetime taken as `'static`.
#[inline(always)]
pub(super) fn erased_id<T: ?Sized>() -> TypeId {
    let marker: &dyn Identified = &PhantomData::<T>;
    // SAFETY: only the lifetime bound changes. The marker holds no data that could dangle, and
    // `id` reads none; lifetimes are erased before its code is generated.
    let marker: &(dyn Identified + 'static) = unsafe { core::mem::transmute(marker) };
    marker.id()
}

/// Whether `T` is `U`, lifetimes aside.
#[inline(always)]
pub(crate) fn is<T: ?Sized, U: ?Sized + 'static>() -> bool {
    erased_id::<T>() == TypeId::of::<U>()
}

/// Whether `T` and `U` are one type, lifetimes aside.
#[inline(always)]
pub(crate) fn is_same<T: ?Sized, U: ?Sized>() -> bool {
    erased_id::<T>() == erased_id::<U>()
}

/// A type that [`is`] identifies exactly.
///
/// # Safety
/// The type must hold no lifetime.
pub(crate) unsafe trait LifetimeFree: 'static {}

macro_rules! lifetime_free {
    ($($name:ty),*) => {$(
        // SAFETY: the type is written out in the list below, where no lifetime appears.
        unsafe impl LifetimeFree for $name {}
    )*};
}
lifetime_free!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
lifetime_free!(char, bool, f32, f64, str, String, Box<str>, Rc<str>);
#[cfg(target_has_atomic = "ptr")]
lifetime_free!(alloc::sync::Arc<str>);
// SAFETY: `Reverse` adds no lifetime to a type that has none.
unsafe impl<T: LifetimeFree> LifetimeFree for Reverse<T> {}
// SAFETY: a slice adds no lifetime to a type that has none.
unsafe impl<T: LifetimeFree> LifetimeFree for [T] {}

/// `value` as a `U`, if it is one.
#[inline(always)]
pub(crate) fn cast<T: ?Sized, U: ?Sized + LifetimeFree>(value: &T) -> Option<&U> {
    if !is::<T, U>() {
        return None;
    }
    // SAFETY: `U` has no lifetimes, so equal ids make `&T` and `&U` the same type.
    Some(unsafe { core::mem::transmute_copy::<&T, &U>(&value) })
}

/// `values` as a slice of `U`, if it is one.
#[inline(always)]
pub(crate) fn cast_slice<T, U: LifetimeFree>(values: &[T]) -> Option<&[U]> {
    cast::<[T], [U]>(values)
}

/// The text of `value`, if it is one of std's string types.
#[inline(always)]
pub(crate) fn as_str<'a, T: ?Sized>(value: &'a T) -> Option<&'a str> {
    macro_rules! owned {
        ($($name:ty),*) => {$(
            if let Some(text) = cast::<T, $name>(value) {
                return Some(text);
            }
        )*};
    }
    macro_rules! borrowed {
        ($($erased:ty => $name:ty),*) => {$(
            if is::<T, $erased>() {
                // SAFETY: `T` is this type with some lifetime that outlives `'a`, since `&'a T`
                // exists. The type is covariant, so that lifetime may shrink to `'a`.
                return Some(unsafe { core::mem::transmute_copy::<&T, &'a $name>(&value) });
            }
        )*};
    }
    owned!(String, str, Box<str>, Rc<str>);
    #[cfg(target_has_atomic = "ptr")]
    owned!(alloc::sync::Arc<str>);
    borrowed!(&str => &'a str, &String => &'a String, Cow<'static, str> => Cow<'a, str>);
    None
}

/// Whether `T` is an integer or `char`.
#[inline(always)]
pub(crate) fn is_scalar<T>() -> bool {
    macro_rules! any_of {
        ($($name:ty),*) => { $(is::<T, $name>())||* };
    }
    with_scalar_types!(any_of)
}

/// Whether `T` is an integer, `char`, `bool` or string: lawful, immutable, and with ties that
/// nobody can tell apart.
#[inline(always)]
pub(crate) fn is_primitive<T: ?Sized>() -> bool {
    let id = erased_id::<T>();
    macro_rules! any_of {
        ($($name:ty),*) => { $(id == TypeId::of::<$name>())||* };
    }
    macro_rules! any_reversed {
        ($($name:ty),*) => { any_of!($(Reverse<$name>),*) };
    }
    #[cfg(target_has_atomic = "ptr")]
    let is_shared_text = || any_of!(alloc::sync::Arc<str>);
    #[cfg(not(target_has_atomic = "ptr"))]
    let is_shared_text = || false;
    with_scalar_types!(any_of)
        || any_of!(String, str, &str, &String, Box<str>, Rc<str>, Cow<'static, str>, bool)
        || with_scalar_types!(any_reversed)
        || is_shared_text()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn casts_succeed_for_the_same_type_alone() {
        assert_eq!(cast::<u32, u32>(&7), Some(&7));
        assert_eq!(cast::<u32, i32>(&7), None);
        assert_eq!(cast::<[u8], str>(b"ab"), None);
        assert_eq!(cast_slice::<u8, u8>(&[1, 2]), Some(&[1, 2][..]));
    }

    #[test]
    fn strings_are_seen_through_short_borrows() {
        let text = String::from("abc");
        assert_eq!(as_str(&text.as_str()), Some("abc"));
        assert_eq!(as_str(&&text), Some("abc"));
        assert_eq!(as_str(&Cow::Borrowed(text.as_str())), Some("abc"));
        assert_eq!(as_str(&7), None);
    }

    #[test]
    fn a_newtype_is_no_primitive() {
        assert!(is_primitive::<&str>() && is_primitive::<Reverse<u8>>());
        assert!(is_primitive::<alloc::sync::Arc<str>>());
        assert!(!is_primitive::<core::cell::Cell<u32>>());
        assert!(is_scalar::<char>() && !is_scalar::<Reverse<u8>>() && !is_scalar::<&str>());
    }
}
