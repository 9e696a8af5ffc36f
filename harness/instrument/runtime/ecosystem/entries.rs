//! indexmap's entries, which hold a hash beside the key and the value.

use alloc::format;
use alloc::string::String;
use core::cmp::Ordering;

use super::Name;
use super::sorts::stability;
use crate::check::{Answers, Audit};
use crate::print::sealed::Sealed;
use crate::runtime::plain::MaybePlain;
use crate::slice::{Rule, sort_with};
use crate::{Checked, Opaque, Printer};

pub trait Entry {
    type Key;
    type Value;

    fn parts(&self) -> (&Self::Key, &Self::Value);
}

/// Prints an entry as a map or a set would, and any other element as usual.
pub enum AsEntry {}

impl Sealed for AsEntry {}

impl<T> Printer<T> for AsEntry {
    default fn print(value: &T) -> Option<String> {
        Opaque::print(value)
    }
}

impl<T: Entry> Printer<T> for AsEntry {
    fn print(entry: &T) -> Option<String> {
        let (key, value) = entry.parts();
        let key = Opaque::print(key)?;
        Some(match Opaque::print(value).filter(|value| value != "()") {
            Some(value) => format!("{key}: {value}"),
            None => key,
        })
    }
}

#[inline(always)]
pub fn search<T>(entries: &[T]) -> &Checked<[T], AsEntry> {
    Checked::from_ref(entries)
}

#[inline]
#[track_caller]
pub fn sort_entries<const STABLE: bool, T: Entry<Key: Ord>>(name: Name<STABLE>, entries: &mut [T]) {
    struct ByEntryKey;
    impl<T: Entry<Key: Ord>> Rule<T> for ByEntryKey {
        const HAS_TRAITS: bool = true;

        fn compare(&mut self, a: &T, b: &T) -> Ordering {
            a.parts().0.cmp(b.parts().0)
        }

        fn answers(&mut self, a: &T, b: &T, audit: &Audit) -> Option<Answers> {
            Some(Answers::of(a.parts().0, b.parts().0, audit))
        }

        fn is_proved() -> bool {
            T::Key::IS_PLAIN
        }
    }

    sort_with(name.0, stability(STABLE), entries, ByEntryKey, &AsEntry::print, |entries, rule| {
        let compare = |a: &T, b: &T| rule.compare(a, b);
        if STABLE { entries.sort_by(compare) } else { entries.sort_unstable_by(compare) }
    });
}
