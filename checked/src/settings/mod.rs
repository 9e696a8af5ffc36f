//! What the checks do: chosen by the environment, or by a test for one scope.

#[cfg(feature = "std")]
mod choices;
#[cfg(feature = "std")]
mod environment;
mod mode;
#[cfg(feature = "std")]
mod selection;

#[cfg(feature = "std")]
pub use choices::Settings;
#[cfg(feature = "std")]
pub(crate) use environment::Environment;
pub use mode::{CHECKS_COMPILED_IN, Mode, OnFault};
