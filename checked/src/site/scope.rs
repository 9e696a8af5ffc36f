//! Settings for one scope of one thread.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::mem::ManuallyDrop;

use super::process::Process;
use super::rules::{Clock, Rules};
use super::thread;
use crate::finding::Finding;
use crate::settings::{CHECKS_COMPILED_IN, Settings};

impl Settings {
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
        if CHECKS_COMPILED_IN { thread::current().settings() } else { Self::new() }
    }

    /// Runs `body` under these settings. The outer settings return afterwards, even if `body` panics.
    ///
    /// Under `cached`, a call site's allowance belongs to the process, and a scope adds only a small
    /// one of its own. A test that must see every fault in large inputs asks for `Mode::Full`.
    ///
    /// ```
    /// use ordcheck::{Mode, Settings, prelude::*};
    ///
    /// let place = Settings::new().mode(Mode::Full).scope(|| [1, 5].checked().binary_search(&5));
    /// assert_eq!(place, Ok(1));
    /// ```
    pub fn scope<R>(&self, body: impl FnOnce() -> R) -> R {
        if !CHECKS_COMPILED_IN {
            return body();
        }
        let thread = thread::current();
        let _rules = Followed(thread.follow(thread.rules_for(self)));
        let _settings = Replaced::new(&thread.scoped, self.clone());
        thread.raise_own_allowance();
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
        if !CHECKS_COMPILED_IN {
            return (body(), Vec::new());
        }
        let thread = thread::current();
        let _findings = Replaced::new(&thread.captured, Vec::new());
        let result = self.scope(body);
        let captured = thread.captured.borrow_mut().take().unwrap_or_default();
        if captured.is_empty() {
            return (result, Vec::new());
        }
        (result, captured.into_iter().map(|(_, finding)| finding).collect())
    }
}

/// Puts a former value of the thread's back when dropped.
struct Replaced<'a, T> {
    place: &'a RefCell<ManuallyDrop<Option<T>>>,
    former: Option<T>,
}

impl<'a, T> Replaced<'a, T> {
    fn new(place: &'a RefCell<ManuallyDrop<Option<T>>>, value: T) -> Self {
        Self { place, former: place.borrow_mut().replace(value) }
    }
}

impl<T> Drop for Replaced<'_, T> {
    fn drop(&mut self) {
        core::mem::swap(&mut **self.place.borrow_mut(), &mut self.former);
    }
}

/// Goes back to these rules when dropped.
struct Followed(Rules);

impl Drop for Followed {
    fn drop(&mut self) {
        thread::current().follow(self.0);
    }
}

/// Runs `body` with call sites and allowances that nothing else has used, for this project's own
/// tests and benchmarks. It leaks them.
pub fn as_new_process<R>(uses_clock: bool, body: impl FnOnce() -> R) -> R {
    struct Other(Option<&'static Process>, u64, Rules);
    impl Other {
        fn swap(&mut self) {
            let thread = thread::current();
            thread.clear_slots();
            let rules = thread.follow(self.2);
            let own_allowance = thread.own_allowance();
            thread.set_own_allowance(self.1);
            (self.0, self.1, self.2) = (thread.stand_in.replace(self.0), own_allowance, rules);
        }
    }
    impl Drop for Other {
        fn drop(&mut self) {
            self.swap();
        }
    }

    let rules = thread::current().rules();
    let clock = if uses_clock { Clock::ForAll } else { Clock::Unused };
    let rules = Rules { clock, keeps_counts: rules.keeps_counts || cfg!(test), ..rules };
    let mut outer = Other(Some(Box::leak(Box::new(Process::new()))), 0, rules);
    outer.swap();
    body()
}
