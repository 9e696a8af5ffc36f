//! Recognises tuples of integers, and packs one into a single integer that orders as it does.

#![allow(unsafe_code)]

use core::any::TypeId;
use core::mem::offset_of;

use super::identity::erased_id;

/// Where an integer lies in a tuple. One of no bytes stands for a field that is not there.
#[derive(Clone, Copy)]
struct Field {
    offset: u8,
    bytes: u8,
    is_signed: bool,
}

const MOST_FIELDS: usize = 4;

type Fields = [Field; MOST_FIELDS];

const fn padded(fields: &[Field]) -> Fields {
    let mut all = [Field { offset: 0, bytes: 0, is_signed: false }; MOST_FIELDS];
    all.split_at_mut(fields.len()).0.copy_from_slice(fields);
    all
}

/// Stable Rust can only ask whether `T` is a given type, so the tuples are listed: every pair, every
/// triple of the commonest types, and three or four fields of one type. The optimiser leaves a
/// constant. It is not `inline(always)`, so that it does that work once for each type.
#[inline]
fn fields_of<T: ?Sized>() -> Option<Fields> {
    // The user's crate may be unoptimized where this one is not, so most types leave at once.
    if !matches!(core::any::type_name::<T>().as_bytes(), [b'(', ..]) {
        return None;
    }
    let id = erased_id::<T>();
    macro_rules! tuple {
        ($tuple:ty: $($place:tt $integer:ty),*) => {
            if const { size_of::<$tuple>() <= size_of::<u128>() } && id == TypeId::of::<$tuple>() {
                return Some(const {
                    padded(&[$(Field {
                        offset: offset_of!($tuple, $place) as u8,
                        bytes: size_of::<$integer>() as u8,
                        is_signed: (<$integer>::MIN as i128) < 0,
                    }),*])
                });
            }
        };
    }
    // Chooses a type from each list in turn, in every way.
    macro_rules! product {
        (($a:ty, $b:ty,)) => { tuple!(($a, $b): 0 $a, 1 $b) };
        (($a:ty, $b:ty, $c:ty,)) => { tuple!(($a, $b, $c): 0 $a, 1 $b, 2 $c) };
        ($chosen:tt [] $($lists:tt)*) => {};
        (($($chosen:ty,)*) [$next:ident $($others:ident)*] $($lists:tt)*) => {
            product!(($($chosen,)* $next,) $($lists)*);
            product!(($($chosen,)*) [$($others)*] $($lists)*);
        };
    }
    macro_rules! tuples {
        ([$($any:ident)*], $common:tt) => {
            product!(() [$($any)*] [$($any)*]);
            product!(() $common $common $common);
            $(
                tuple!(($any, $any, $any): 0 $any, 1 $any, 2 $any);
                tuple!(($any, $any, $any, $any): 0 $any, 1 $any, 2 $any, 3 $any);
            )*
        };
    }
    tuples!([u32 usize u64 i32 i64 u8 u16 i8 i16 isize char], [u32 u64 u8 u16]);
    None
}

/// An unoptimized build would go through the list for each key, so only this crate's tests do.
const fn may_be_listed<T: ?Sized>() -> bool {
    (super::IS_OPTIMIZED || cfg!(test)) && !core::mem::needs_drop::<T>()
}

/// Whether [`pack`] knows `T`.
#[inline(always)]
pub(crate) fn is_integer_tuple<T: ?Sized>() -> bool {
    (const { may_be_listed::<T>() }) && fields_of::<T>().is_some()
}

/// The fields side by side, the first one highest, and how many bits they take.
#[inline(always)]
pub(crate) fn pack<T: ?Sized>(tuple: &T) -> Option<(u128, u32)> {
    if const { !may_be_listed::<T>() } {
        return None;
    }
    let [a, b, c, d] = fields_of::<T>()?;
    if cfg!(target_endian = "little")
        && matches!([a.bytes, b.bytes, c.bytes, a.offset, b.offset], [4, 4, 0, 0, 4])
    {
        // The commonest pair takes one load and a rotation, which the compiler does not find.
        // SAFETY: `T` is a pair of 4-byte scalars, the first at offset 0 and the second after it.
        let both = unsafe { core::ptr::from_ref(tuple).cast::<u64>().read_unaligned() };
        let signs = u64::from(a.is_signed) << 63 | u64::from(b.is_signed) << 31;
        return Some((u128::from(both.rotate_left(32) ^ signs), 64));
    }
    let append = |(packed, used): (u128, u32), field: Field| {
        let at = core::ptr::from_ref(tuple).cast::<u8>().wrapping_add(field.offset.into());
        // SAFETY: `T` is the tuple that `field` was taken from, since that has no lifetime for an
        // id to overlook. So an aligned integer or `char` of this size lies there.
        let value: u64 = unsafe {
            match field.bytes {
                0 => return (packed, used),
                1 => at.read().into(),
                2 => at.cast::<u16>().read().into(),
                4 => at.cast::<u32>().read().into(),
                _ => at.cast::<u64>().read(),
            }
        };
        let bits = 8 * u32::from(field.bytes);
        (packed << bits | u128::from(value ^ u64::from(field.is_signed) << (bits - 1)), used + bits)
    };
    Some(append(append(append(append((0, 0), a), b), c), d))
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::rng::Rng;

    fn orders_alike<T: Ord + core::fmt::Debug>(bits: u32, make: impl Fn([i64; 4]) -> T) {
        const VALUES: [i64; 9] =
            [i64::MIN, i32::MIN as i64, -129, -1, 0, 1, 128, 1 << 31, i64::MAX];
        let mut rng = Rng::new(3);
        let mut draw = |_| make([(); 4].map(|()| VALUES[rng.below(VALUES.len())]));
        let mut tuples: Vec<T> = (0..400).map(&mut draw).collect();
        tuples.sort();
        for pair in tuples.windows(2) {
            let [a, b] = [&pair[0], &pair[1]].map(|tuple| pack(tuple).unwrap());
            assert_eq!((a.0.cmp(&b.0), a.1), (pair[0].cmp(&pair[1]), bits), "{pair:?}");
            assert!(u128::BITS - b.0.leading_zeros() <= bits);
        }
    }

    #[test]
    fn packed_tuples_order_as_they_do_whatever_their_layout() {
        orders_alike(64, |[a, b, ..]| (a as u32, b as u32));
        orders_alike(64, |[a, b, ..]| (a as i32, b as u32));
        orders_alike(64, |[a, b, ..]| (a as u32, b as i32));
        orders_alike(72, |[a, b, ..]| (a as i8, b));
        orders_alike(128, |[a, b, ..]| (a as u64, b));
        orders_alike(48, |[a, b, ..]| (char::from(a as u8), b as i16));
        orders_alike(56, |[a, b, c, _]| (a as u8, b as u32, c as u16));
        orders_alike(96, |[a, b, c, _]| (a as i32, b as i32, c as i32));
        orders_alike(64, |[a, b, c, d]| (a as i16, b as i16, c as i16, d as i16));
    }

    #[test]
    fn other_types_are_declined() {
        assert!(is_integer_tuple::<(usize, u8)>());
        assert!(!is_integer_tuple::<(u64, u64, u64)>() && !is_integer_tuple::<(u32, f32)>());
        assert_eq!(pack(&(1_u32, core::cell::Cell::new(2_u32))), None);
        assert_eq!(pack("text"), None);
    }
}
