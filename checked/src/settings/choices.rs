//! The settings, as a value.

use alloc::sync::Arc;
use core::panic::Location;

use super::mode::{Mode, OnFault};
use super::selection::Selection;

/// Everything that the `ORDCHECK_*` variables choose, for a test to set in code.
///
/// Settings apply to the calling thread for one [`scope`](Self::scope); threads that it starts use
/// the process's. Where checks are not compiled in, they change nothing.
///
/// Making settings and entering a scope are cheap enough to do for each request of a service.
///
/// ```
/// use ordcheck::{Mode, Settings, prelude::*};
///
/// let settings = Settings::new().mode(Mode::Full).shuffle_seed(7);
/// let found = settings.scope(|| [1, 2, 2, 3].checked().binary_search(&2));
/// assert!(matches!(found, Ok(1 | 2)));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "settings do nothing until `scope` or `capture` is called"]
pub struct Settings {
    pub(crate) mode: Mode,
    pub(crate) on_fault: OnFault,
    pub(crate) shuffle_seed: Option<u64>,
    pub(super) sites: Sites,
    /// `None` leaves it to the process.
    pub(crate) shows_values: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Sites {
    #[default]
    All,
    /// An `Arc` would come from the global allocator, which may be what made the first checked call.
    OfProcess(&'static Selection),
    OfScope(Arc<Selection>),
}

impl Settings {
    /// The defaults, whatever the environment says: `cached`, `panic` and no shuffling. Only
    /// `ORDCHECK_VALUES` still holds, so that a scope never prints what the process hides.
    ///
    /// ```
    /// ordcheck::Settings::new().scope(|| assert_ne!(ordcheck::mode(), ordcheck::Mode::Full));
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what `ORDCHECK_MODE` sets.
    ///
    /// ```
    /// use ordcheck::{Mode, Settings};
    ///
    /// assert_eq!(Settings::new().mode(Mode::Off).scope(ordcheck::mode), Mode::Off);
    /// ```
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Sets what `ORDCHECK_ON_FAULT` sets.
    ///
    /// ```
    /// use ordcheck::{OnFault, Settings, prelude::*};
    ///
    /// let logging = Settings::new().on_fault(OnFault::Log);
    /// assert_eq!(logging.scope(|| [2, 1].checked().binary_search(&3)), Err(2));
    /// ```
    pub fn on_fault(self, on_fault: OnFault) -> Self {
        Self { on_fault, ..self }
    }

    /// Sets what `ORDCHECK_SHUFFLE_SEED` sets; `None` turns shuffling off.
    ///
    /// ```
    /// use ordcheck::{Settings, prelude::*};
    ///
    /// let unshuffled = Settings::current().shuffle_seed(None);
    /// assert_eq!(unshuffled.scope(|| [1, 1].checked().binary_search(&1)), [1, 1].binary_search(&1));
    /// ```
    pub fn shuffle_seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { shuffle_seed: seed.into(), ..self }
    }

    /// Sets what `ORDCHECK_SITES` sets: the call sites that a seed shuffles.
    ///
    /// # Panics
    /// If `sites` does not follow that variable's grammar.
    ///
    /// ```
    /// use ordcheck::{Settings, prelude::*};
    ///
    /// let elsewhere = Settings::new().shuffle_seed(1).sites("src/scheduler.rs:41");
    /// assert_eq!(elsewhere.scope(|| [1, 1].checked().binary_search(&1)), [1, 1].binary_search(&1));
    /// ```
    #[track_caller]
    pub fn sites(self, sites: &str) -> Self {
        match Selection::parse(sites) {
            Ok(sites) => Self { sites: Sites::OfScope(Arc::new(sites)), ..self },
            Err(cause) => panic!("ordcheck: {cause}"),
        }
    }

    /// Sets what `ORDCHECK_VALUES` sets: whether reports print elements.
    ///
    /// ```
    /// use ordcheck::{Settings, prelude::*};
    ///
    /// let hiding = Settings::new().show_values(false);
    /// for finding in hiding.capture(|| ["secret", "key"].checked().binary_search(&"a")).1 {
    ///     assert!(!finding.to_string().contains("secret"));
    /// }
    /// ```
    pub fn show_values(self, shows_values: bool) -> Self {
        Self { shows_values: Some(shows_values), ..self }
    }

    /// Whether a seed reorders the ties at `location`.
    pub(crate) fn selects(&self, location: &Location<'_>) -> bool {
        match &self.sites {
            Sites::All => true,
            Sites::OfProcess(sites) => sites.contains(location),
            Sites::OfScope(sites) => sites.contains(location),
        }
    }

    #[cfg(ordcheck_runtime)]
    pub(crate) fn selects_id(&self, id: u64) -> bool {
        !matches!(self.sites, Sites::OfProcess(sites) if !sites.contains_id(id))
    }
}
