//! The kinds of the user's code that checks call.

/// A set of kinds of the user's code. A site stops calling a kind once it has panicked in a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Callbacks(pub(crate) u8);

impl Callbacks {
    pub(crate) const NONE: Self = Self(0);
    /// What the operation itself relies on: `cmp`, a comparator, a key function or a predicate.
    pub(crate) const ORDER: Self = Self(1);
    pub(crate) const PARTIAL_ORD: Self = Self(2);
    pub(crate) const EQ: Self = Self(4);
    pub(crate) const DEBUG: Self = Self(8);

    #[inline(always)]
    pub(crate) fn has(self, kind: Self) -> bool {
        self.0 & kind.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn and(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    #[cfg(feature = "std")]
    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        let all = [
            (Self::ORDER, "order"),
            (Self::PARTIAL_ORD, "PartialOrd"),
            (Self::EQ, "PartialEq"),
            (Self::DEBUG, "Debug"),
        ];
        all.into_iter().filter(move |(kind, _)| self.has(*kind)).map(|(_, name)| name)
    }
}
