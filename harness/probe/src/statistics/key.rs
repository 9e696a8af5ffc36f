//! The enums that index a counter family.

/// What indexes a [`CounterFamily`](crate::CounterFamily): an enum declared with
/// [`counter_keys!`](crate::counter_keys), or a tuple of two to four of them.
///
/// Only that macro implements this trait.
pub trait CounterKey: Copy {
    #[doc(hidden)]
    const COUNT: usize;

    #[doc(hidden)]
    fn index(self) -> usize;

    #[doc(hidden)]
    fn push_labels(index: usize, labels: &mut Vec<Label>);
}

/// A variant's identifier and its description.
pub type Label = (&'static str, &'static str);

/// Declares enums that can index a [`CounterFamily`](crate::CounterFamily), which has an example.
///
/// A variant is described by the text after `=>`, or else by its own name. Each enum derives
/// `Clone`, `Copy`, `Debug`, `Hash` and the comparison traits, and lists its variants in `ALL`.
#[macro_export]
macro_rules! counter_keys {
    ($(
        $(#[$meta:meta])* $vis:vis enum $name:ident {
            $($(#[$variant_meta:meta])* $variant:ident $(=> $text:literal)?),+ $(,)?
        }
    )+) => {$(
        $crate::__plain_enum! {
            $(#[$meta])* $vis enum $name { $($(#[$variant_meta])* $variant $(=> $text)?),+ }
        }

        impl $name {
            /// Every variant, in the order declared.
            $vis const ALL: [Self; [$($name::$variant),+].len()] = [$(Self::$variant),+];
        }

        impl $crate::CounterKey for $name {
            const COUNT: usize = Self::ALL.len();

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }

            fn push_labels(index: usize, labels: &mut ::std::vec::Vec<$crate::__private::Label>) {
                let all = [$((::core::stringify!($variant), $crate::__text!($variant $($text)?))),+];
                labels.push(all[index]);
            }
        }
    )+};
}

impl CounterKey for () {
    const COUNT: usize = 1;

    #[inline(always)]
    fn index(self) -> usize {
        0
    }

    fn push_labels(_index: usize, _labels: &mut Vec<Label>) {}
}

macro_rules! tuple_key {
    ($($key:ident $field:tt),+) => {
        impl<$($key: CounterKey),+> CounterKey for ($($key,)+) {
            const COUNT: usize = 1 $(* $key::COUNT)+;

            #[inline(always)]
            fn index(self) -> usize {
                let mut index = 0;
                $(index = index * $key::COUNT + self.$field.index();)+
                index
            }

            fn push_labels(index: usize, labels: &mut Vec<Label>) {
                let mut stride = Self::COUNT;
                $(
                    stride /= $key::COUNT;
                    $key::push_labels(index / stride % $key::COUNT, labels);
                )+
            }
        }
    };
}

tuple_key!(A 0, B 1);
tuple_key!(A 0, B 1, C 2);
tuple_key!(A 0, B 1, C 2, D 3);
