//! What `Ord`, `PartialOrd` and `PartialEq` say of one pair.

use core::cmp::Ordering::{self, Equal, Less};

use super::audit::Audit;
use super::callbacks::Callbacks;
use crate::finding::Severity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Answers {
    pub(super) cmp: Ordering,
    pub(super) partial_cmp: Option<Ordering>,
    /// Sorts and heaps use the operators, which can be overridden on their own.
    pub(super) lt: bool,
    pub(super) le: bool,
    pub(super) eq: bool,
}

/// What the order is used for, which decides whether disagreeing with `Eq` does harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    /// A set or map, which keeps one of each tie.
    Unique,
    /// A search, which takes a tie for a match.
    Search,
    /// A sort, selection or heap.
    Arrange,
}

impl Answers {
    /// The comparisons that [`of`](Self::of) makes.
    pub(crate) const WORK: usize = 5;

    /// A trait that `audit` may not call is taken to agree with `Ord`.
    #[inline]
    pub(crate) fn of<T: Ord + ?Sized>(a: &T, b: &T, audit: &Audit) -> Self {
        let cmp = Ord::cmp(a, b);
        let ask_partial_ord = || (T::partial_cmp(a, b), T::lt(a, b), T::le(a, b));
        let (partial_cmp, lt, le) = match audit.ask(Callbacks::PARTIAL_ORD, ask_partial_ord) {
            Some(answers) => answers,
            None => {
                audit.spared_type.set(Some(core::any::type_name::<T>()));
                (Some(cmp), cmp.is_lt(), cmp.is_le())
            }
        };
        let eq = match audit.ask(Callbacks::EQ, || T::eq(a, b)) {
            Some(eq) => eq,
            None => cmp.is_eq(),
        };
        Self { cmp, partial_cmp, lt, le, eq }
    }

    #[inline]
    pub(crate) fn agree(self) -> bool {
        self.orders_agree() && self.eq == (self.cmp == Equal)
    }

    #[inline]
    pub(super) fn orders_agree(self) -> bool {
        self.partial_cmp == Some(self.cmp)
            && self.lt == (self.cmp == Less)
            && self.le == self.cmp.is_le()
    }

    /// How much a disagreement matters. `None` if there is none that `audit` would report.
    #[inline]
    pub(crate) fn severity(self, usage: Usage, audit: &Audit) -> Option<Severity> {
        match (self.orders_agree(), self.cmp, usage) {
            _ if self.agree() => None,
            (true, _, Usage::Arrange) | (true, Equal, Usage::Search) => {
                audit.wants_warnings.then_some(Severity::Warning)
            }
            _ => Some(Severity::Error),
        }
    }
}
