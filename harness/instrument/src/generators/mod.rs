//! Watches the generators of a build: its build scripts, and each rustc that runs macros.
//!
//! With [`Scope::Generators`](crate::Scope::Generators) each [`Step`] of the build leaves a folder
//! with its records and the command that runs it again. A macro logs each [`Use`], and on Linux
//! every generator logs its [`Effects`].

mod control;
mod effects;
mod originals;
pub(crate) mod script;
mod step;
pub(crate) mod tools;
mod uses;
mod watch;

pub use control::Control;
pub(crate) use effects::WRAPPED;
pub use effects::{ARE_EFFECTS_SEEN, Clock, Effects, Line, Rules};
pub use originals::Originals;
pub use step::{Crate, Launch, Package, Role, Script, Step};
pub use uses::{MacroKind, Use};
pub(crate) use watch::Watch;
