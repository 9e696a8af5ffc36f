//! Keeps a panic in a call that only the checks make from the program.

#[cfg(feature = "std")]
use core::cell::Cell;

/// Whether a panic can be caught.
pub(crate) const CAN_CATCH: bool = cfg!(all(feature = "std", panic = "unwind"));

/// As [`CAN_CATCH`], for this call: a panic inside a panic hook ends the process.
#[inline]
pub(crate) fn can_catch_now() -> bool {
    #[cfg(feature = "std")]
    return CAN_CATCH && !std::thread::panicking();
    #[cfg(not(feature = "std"))]
    false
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
#[derive(Clone, Copy, PartialEq)]
enum State {
    InProgram,
    InCheck,
    /// In a check, whose panic was kept from the program's hook.
    Silenced,
}

#[cfg(feature = "std")]
std::thread_local! {
    static STATE: Cell<State> = const { Cell::new(State::InProgram) };
}

/// As [`catch`]. After [`silence_caught_panics`], the program's panic hook does not see the panic.
#[inline]
pub(crate) fn catch_quietly(body: impl FnOnce()) -> Result<(), Caught> {
    #[cfg(feature = "std")]
    let outer = STATE.replace(State::InCheck);
    let result = catch(body);
    #[cfg(feature = "std")]
    let was_shown = STATE.replace(outer) != State::Silenced;
    #[cfg(not(feature = "std"))]
    let was_shown = true;
    result.ok_or(Caught { was_shown })
}

/// Wraps the program's panic hook, once. That hook would print a panic that is none of the
/// program's business, and may end the process. This takes a lock, so a search must not call it.
pub(crate) fn silence_caught_panics() {
    #[cfg(feature = "std")]
    {
        use alloc::boxed::Box;
        use std::panic::{self, PanicHookInfo};

        use crate::set_once::SetOnce;

        type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;
        static PROGRAMS_HOOK: SetOnce<Hook> = SetOnce::new();

        if can_catch_now() && PROGRAMS_HOOK.set_with(panic::take_hook) {
            // The closure captures nothing, so its box needs no memory.
            panic::set_hook(Box::new(|panic| match (STATE.get(), PROGRAMS_HOOK.get()) {
                (State::InProgram, Some(hook)) => hook(panic),
                _ => STATE.set(State::Silenced),
            }));
        }
    }
}
