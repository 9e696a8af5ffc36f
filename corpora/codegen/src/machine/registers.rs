//! Sets of registers.

/// A position among a target's allocatable registers, of which there are at most 64.
pub(crate) type Register = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RegisterSet(u64);

impl RegisterSet {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u64::MAX);

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Ascending.
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Register> {
        std::iter::from_fn(move || {
            let lowest = self.0.trailing_zeros() as Register;
            self.0 &= self.0.checked_sub(1)?;
            Some(lowest)
        })
    }
}

impl FromIterator<Register> for RegisterSet {
    fn from_iter<I: IntoIterator<Item = Register>>(registers: I) -> Self {
        Self(registers.into_iter().fold(0, |bits, register| bits | 1 << register))
    }
}
