//! Lets expected panics unwind. libFuzzer's own hook aborts at every one.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

type Filter = fn(&PanicHookInfo<'_>) -> bool;

thread_local! {
    static IS_EXPECTED: Cell<Filter> = const { Cell::new(|_| false) };
}

/// Runs `body`, and gives the message of an expected panic. Any other panic ends the fuzzer.
pub fn survive<R>(is_expected: Filter, body: impl FnOnce() -> R) -> Result<R, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let abort = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_EXPECTED.get()(panic) {
                abort(panic);
            }
        }));
    });
    let outer = IS_EXPECTED.replace(is_expected);
    let result = panic::catch_unwind(AssertUnwindSafe(body));
    IS_EXPECTED.set(outer);
    result.map_err(|payload| payload.downcast().map_or_else(|_| String::new(), |text| *text))
}

/// Whether the panic's message starts with `start`.
pub fn says(panic: &PanicHookInfo<'_>, start: &str) -> bool {
    panic.payload_as_str().is_some_and(|message| message.starts_with(start))
}
