//! The error of the constructors that take sorted input.

use core::fmt;

/// The input of a from-sorted constructor was out of order, or repeated a key where keys are unique.
///
/// ```
/// let error = ordcheck::Sorted::new(&[10, 30, 20]).unwrap_err();
/// assert_eq!(error.index(), 2);
/// assert_eq!(error.to_string(), "element 2 sorts before element 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnsortedError {
    pub(super) index: usize,
    pub(super) duplicate: bool,
}

impl UnsortedError {
    /// The index of the first element that may not follow the one before it. Never 0.
    ///
    /// ```
    /// let error = ordcheck::SortedSet::<u8>::from_sorted(vec![2, 1]).unwrap_err();
    /// assert_eq!(error.index(), 1);
    /// ```
    pub const fn index(&self) -> usize {
        self.index
    }

    /// Whether that element ties with the one before it, rather than sorting before it.
    ///
    /// ```
    /// let error = ordcheck::SortedSet::<u8>::from_sorted(vec![1, 1]).unwrap_err();
    /// assert!(error.is_duplicate());
    /// ```
    pub const fn is_duplicate(&self) -> bool {
        self.duplicate
    }
}

impl fmt::Display for UnsortedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = if self.duplicate { "repeats" } else { "sorts before" };
        write!(f, "element {} {relation} element {}", self.index, self.index - 1)
    }
}

impl core::error::Error for UnsortedError {}
