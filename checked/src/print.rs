//! Prints the elements of a witness without asking callers for `Debug`.

use alloc::string::String;
use core::fmt::{self, Debug, Write};

/// How a report shows elements of type `T`: [`Shown`] or [`Opaque`]. The trait is sealed.
///
/// Method resolution picks the printer, so callers never name it. Printing happens only for a
/// report, and costs nothing otherwise.
///
/// ```
/// use ordcheck::{Checked, Printer, prelude::*};
///
/// fn has<T: Ord, P: Printer<T>>(table: &Checked<[T], P>, wanted: &T) -> bool {
///     table.binary_search(wanted).is_ok()
/// }
/// assert!(has([1, 2].checked(), &2));
/// ```
pub trait Printer<T: ?Sized>: sealed::Sealed {
    #[doc(hidden)]
    fn print(value: &T) -> Option<String>;
}

pub(crate) mod sealed {
    pub trait Sealed {}
}

impl sealed::Sealed for Shown {}
impl sealed::Sealed for Opaque {}

/// The [`Printer`] for elements that implement `Debug`. Text past 200 bytes is cut.
///
/// ```
/// use ordcheck::{Checked, Shown, prelude::*};
///
/// let _: &Checked<[u8], Shown> = [1u8, 2].checked();
/// ```
#[derive(Debug)]
pub enum Shown {}

/// The [`Printer`] for any element: it prints numbers, characters and strings, and for other types
/// a report gives positions and the type's name.
///
/// ```
/// use ordcheck::{Checked, Opaque, prelude::*};
///
/// let _: &Checked<[u8], Opaque> = [1u8, 2].checked();
/// ```
#[derive(Debug)]
pub enum Opaque {}

impl<T: Debug + ?Sized> Printer<T> for Shown {
    fn print(value: &T) -> Option<String> {
        Some(clipped(&value))
    }
}

// The command's runtime has an impl that prints more.
#[cfg(not(ordcheck_runtime))]
impl<T: ?Sized> Printer<T> for Opaque {
    fn print(value: &T) -> Option<String> {
        use core::cmp::Reverse;

        use crate::primitive::{as_str, cast, with_scalar_types};

        macro_rules! print_any_of {
            ($($name:ty),*) => {$(
                if let Some(value) = cast::<T, $name>(value) {
                    return Some(clipped(value));
                }
                if let Some(value) = cast::<T, Reverse<$name>>(value) {
                    return Some(clipped(value));
                }
            )*};
        }
        with_scalar_types!(print_any_of);
        print_any_of!(bool, f32, f64);
        as_str(value).map(|text| clipped(&text))
    }
}

/// An element's text together with that of the key it was ordered by, as far as either is known.
pub(crate) fn with_key(element: Option<String>, key: Option<String>) -> Option<String> {
    match (element, key) {
        (Some(element), Some(key)) if element != key => {
            Some(alloc::format!("{element} (key {key})"))
        }
        (None, Some(key)) => Some(alloc::format!("key {key}")),
        (element, _) => element,
    }
}

/// Stopping the formatter also ends the `Debug` output of a cyclic structure.
fn clipped(value: &dyn Debug) -> String {
    const MAX_BYTES: usize = 200;
    struct Clip(String);
    impl Write for Clip {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for character in text.chars() {
                if self.0.len() >= MAX_BYTES {
                    return Err(fmt::Error);
                }
                if character.is_control() {
                    self.0.extend(character.escape_debug());
                } else {
                    self.0.push(character);
                }
            }
            Ok(())
        }
    }
    let mut clip = Clip(String::new());
    if write!(clip, "{value:?}").is_err() {
        clip.0.push('…');
    }
    clip.0
}
