//! The user's code that checks call, and how a panic in it is kept from the program.

/// Whether a panic can be caught.
pub(crate) const CAN_CATCH: bool = cfg!(all(feature = "std", panic = "unwind"));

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

/// Runs `body`, and returns `None` if it panics. Optimised, it costs nothing until then.
#[inline(always)]
#[allow(clippy::manual_ok_err, reason = "unoptimised, `ok` is one more call in every search")]
pub(crate) fn catch<R>(body: impl FnOnce() -> R) -> Option<R> {
    #[cfg(feature = "std")]
    return match std::panic::catch_unwind(core::panic::AssertUnwindSafe(body)) {
        Ok(result) => Some(result),
        Err(_) => None,
    };
    #[cfg(not(feature = "std"))]
    Some(body())
}

/// A panic that [`catch_quietly`] has caught.
pub(crate) struct Caught {
    /// Whether the program's panic hook has seen it.
    pub(crate) was_shown: bool,
}

#[cfg(feature = "std")]
pub(crate) use with_std::{catch_quietly, silence_caught_panics};

#[cfg(not(feature = "std"))]
pub(crate) fn catch_quietly(body: impl FnOnce()) -> Result<(), Caught> {
    body();
    Ok(())
}

#[cfg(not(feature = "std"))]
pub(crate) fn silence_caught_panics() {}

#[cfg(feature = "std")]
mod with_std {
    use alloc::boxed::Box;
    use core::cell::Cell;
    use std::panic::{self, PanicHookInfo};

    use super::{CAN_CATCH, Caught, catch};
    use crate::set_once::SetOnce;

    #[derive(Clone, Copy, PartialEq)]
    enum State {
        InProgram,
        InCheck,
        Silenced,
    }

    std::thread_local! {
        static STATE: Cell<State> = const { Cell::new(State::InProgram) };
    }

    /// As [`catch`]. After [`silence_caught_panics`], the program's panic hook does not see the panic.
    #[inline]
    pub(crate) fn catch_quietly(body: impl FnOnce()) -> Result<(), Caught> {
        let outer = STATE.replace(State::InCheck);
        let result = catch(body);
        let was_shown = STATE.replace(outer) != State::Silenced;
        result.ok_or(Caught { was_shown })
    }

    /// Wraps the program's panic hook, once. That hook would print a panic that is none of the
    /// program's business, and may end the process. This takes a lock, so a search must not call it.
    pub(crate) fn silence_caught_panics() {
        type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;
        static PROGRAMS_HOOK: SetOnce<Hook> = SetOnce::new();

        if CAN_CATCH && !std::thread::panicking() && PROGRAMS_HOOK.set_with(panic::take_hook) {
            // The closure captures nothing, so its box needs no memory.
            panic::set_hook(Box::new(|panic| match (STATE.get(), PROGRAMS_HOOK.get()) {
                (State::InProgram, Some(hook)) => hook(panic),
                _ => STATE.set(State::Silenced),
            }));
        }
    }
}
