//! Prints every element that is `Debug`, also in generic code, which the library alone cannot.

use alloc::string::String;
use core::fmt::Debug;

use crate::{Opaque, Printer, Shown};

impl<T: ?Sized> Printer<T> for Opaque {
    default fn print(_: &T) -> Option<String> {
        None
    }
}

impl<T: Debug + ?Sized> Printer<T> for Opaque {
    fn print(value: &T) -> Option<String> {
        Shown::print(value)
    }
}
