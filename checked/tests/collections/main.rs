//! Tests of `ordcheck::collections` and `ordcheck::laws`.

#![cfg(feature = "std")]

#[macro_use]
mod support;

mod api;
mod integrations;
mod laws;
mod oracle;

/// These expect findings or shuffles, so they need checks compiled in.
#[cfg(any(debug_assertions, feature = "expensive-checks"))]
mod with_checks {
    mod budget;
    mod diagnosis;
    mod hostile;
    mod of_std;
    mod shuffle;
}
