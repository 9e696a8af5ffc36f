//! Settings for one scope of one thread.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::environment::process_settings;
use super::selection::Selection;
use super::{CHECKS_COMPILED_IN, Mode, OnFault};
use crate::Finding;
use crate::site::FreshSites;

/// Everything that the `ORDCHECK_*` variables choose, for a test to set in code.
///
/// Settings apply to the calling thread for one [`scope`](Self::scope); threads that it starts use
/// the process's. Where checks are not compiled in, they change nothing.
///
/// Making settings costs O(1). Entering a scope resets the thread's table of call sites, so it
/// belongs around a test, not inside a hot loop.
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
    pub(crate) sites: Option<Arc<Selection>>,
}

std::thread_local! {
    static SCOPED: RefCell<Option<Settings>> = const { RefCell::new(None) };
    static CAPTURED: RefCell<Option<Vec<Finding>>> = const { RefCell::new(None) };
}

impl Settings {
    /// The defaults, whatever the environment says: `cached`, `panic` and no shuffling.
    ///
    /// ```
    /// ordcheck::Settings::new().scope(|| assert_ne!(ordcheck::mode(), ordcheck::Mode::Full));
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// The settings in force on this thread: those of the innermost scope, or the environment's.
    ///
    /// # Panics
    /// If checks are compiled in and an `ORDCHECK_*` variable has a bad value.
    ///
    /// ```
    /// let before = ordcheck::mode();
    /// ordcheck::Settings::current().scope(|| assert_eq!(ordcheck::mode(), before));
    /// ```
    pub fn current() -> Self {
        if !CHECKS_COMPILED_IN {
            return Self::new();
        }
        let scoped = SCOPED.try_with(|scoped| scoped.borrow().clone()).ok().flatten();
        scoped.unwrap_or_else(|| {
            process_settings().clone().unwrap_or_else(|error| panic!("ordcheck: {error}"))
        })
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
            Ok(sites) => Self { sites: Some(Arc::new(sites)), ..self },
            Err(cause) => panic!("ordcheck: {cause}"),
        }
    }

    /// Runs `body` under these settings. Every call site starts it with a fresh audit allowance,
    /// and the outer settings return afterwards, even if `body` panics.
    ///
    /// ```
    /// use ordcheck::{Mode, Settings, prelude::*};
    ///
    /// let place = Settings::new().mode(Mode::Full).scope(|| [1, 5].checked().binary_search(&5));
    /// assert_eq!(place, Ok(1));
    /// ```
    pub fn scope<R>(&self, body: impl FnOnce() -> R) -> R {
        let _settings = Replaced::new(&SCOPED, Some(self.clone()));
        let _sites = FreshSites::enter();
        body()
    }

    /// As [`scope`](Self::scope), but returns the findings, one for each site and kind, instead of
    /// panicking, printing or recording them. A panic of std's own sort still propagates.
    ///
    /// ```
    /// use ordcheck::{FaultKind, Settings, prelude::*};
    ///
    /// let (_, findings) = Settings::new().capture(|| [3, 1].checked().binary_search(&1));
    /// if ordcheck::CHECKS_COMPILED_IN {
    ///     assert_eq!(findings[0].kind, FaultKind::Unsorted);
    /// }
    /// ```
    pub fn capture<R>(&self, body: impl FnOnce() -> R) -> (R, Vec<Finding>) {
        let _findings = Replaced::new(&CAPTURED, Some(Vec::new()));
        let result = self.scope(body);
        (result, CAPTURED.take().unwrap_or_default())
    }
}

pub(crate) fn is_capturing() -> bool {
    CAPTURED.try_with(|captured| captured.borrow().is_some()).unwrap_or(false)
}

pub(crate) fn capture_finding(finding: Finding) {
    CAPTURED.with_borrow_mut(|captured| {
        let captured = captured.get_or_insert_default();
        if captured.iter().all(|earlier| earlier.identity() != finding.identity()) {
            captured.push(finding);
        }
    });
}

type Slot<T> = std::thread::LocalKey<RefCell<Option<T>>>;

/// Puts a thread-local's former value back when dropped.
struct Replaced<T: 'static> {
    slot: &'static Slot<T>,
    former: Option<T>,
}

impl<T> Replaced<T> {
    fn new(slot: &'static Slot<T>, value: Option<T>) -> Self {
        Self { slot, former: slot.replace(value) }
    }
}

impl<T> Drop for Replaced<T> {
    fn drop(&mut self) {
        self.slot.set(self.former.take());
    }
}
