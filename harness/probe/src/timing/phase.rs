//! Declaring phases, and the guard that times one.

use std::marker::PhantomData;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Once, OnceLock};

use super::{switch, threads, trace};
use crate::{records, snapshot};

/// Declares phases as an enum with the methods `start`, `time` and `name`.
///
/// A phase's name in reports is the text after `=>`, or else the variant's own. The enum derives
/// `Clone`, `Copy`, `Debug`, `Hash` and the comparison traits. A program may have many such
/// enums; all their phases nest on one stack for each thread.
///
/// ```
/// ordcheck_probe::phases! {
///     /// The stages of the back end.
///     pub enum Phase {
///         Select => "Select instructions",
///         Schedule,
///     }
/// }
///
/// let _timer = Phase::Select.start();
/// let cycles = Phase::Schedule.time(|| 6 * 7);
/// assert_eq!((cycles, Phase::Schedule.name()), (42, "Schedule"));
/// ```
///
/// | Situation | What is measured |
/// |---|---|
/// | A phase starts inside another | The outer one's exclusive time pauses, so the rows add up to the total. |
/// | Recursion, direct or mutual | Inner calls fold into the outermost one, so no time counts twice. |
/// | Several threads | A worker's phase is a root of the tree. Times add up over threads, so wall time can exceed the process's. |
/// | A snapshot, or `process::exit`, inside a phase | The phase counts up to that moment. On another thread, only its wall time does. |
/// | Checks run inside a phase | Their comparisons are charged to it, as `check_work`. |
///
/// CPU times are the thread's own. Linux and Windows split them into user and system time.
#[macro_export]
macro_rules! phases {
    ($(
        $(#[$meta:meta])* $vis:vis enum $name:ident {
            $($(#[$variant_meta:meta])* $variant:ident $(=> $text:literal)?),+ $(,)?
        }
    )+) => {$(
        $crate::__plain_enum! {
            $(#[$meta])* $vis enum $name { $($(#[$variant_meta])* $variant $(=> $text)?),+ }
        }

        #[allow(dead_code)]
        impl $name {
            #[inline(always)]
            fn __info(self) -> &'static $crate::__private::PhaseInfo {
                static PHASES: [$crate::__private::PhaseInfo; [$($name::$variant),+].len()] =
                    [$($crate::__private::PhaseInfo::new($crate::__text!($variant $($text)?))),+];
                &PHASES[self as usize]
            }

            /// Times this phase until the guard is dropped.
            #[inline(always)]
            #[track_caller]
            $vis fn start(self) -> $crate::Timer {
                self.__info().start()
            }

            /// Times `work` as this phase.
            #[inline(always)]
            #[track_caller]
            $vis fn time<R>(self, work: impl ::core::ops::FnOnce() -> R) -> R {
                let _timer = self.start();
                work()
            }

            /// The phase's name in reports.
            $vis fn name(self) -> &'static str {
                self.__info().name()
            }
        }
    )+};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __plain_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident $(=> $text:literal)?),+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$meta])*
        $vis enum $name {
            $($(#[doc = $text] #[doc = ""])? $(#[$variant_meta])* $variant),+
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __text {
    ($variant:ident) => {
        ::core::stringify!($variant)
    };
    ($variant:ident $text:literal) => {
        $text
    };
}

/// One variant of a [`phases!`] enum.
#[derive(Debug)]
pub struct PhaseInfo {
    name: &'static str,
    index: OnceLock<usize>,
}

impl PhaseInfo {
    /// A phase that has not run.
    pub const fn new(name: &'static str) -> Self {
        Self { name, index: OnceLock::new() }
    }

    /// The phase's name in reports.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Starts a timer, if timers are on.
    #[inline(always)]
    #[track_caller]
    pub fn start(&self) -> Timer {
        let serial = if switch::is_known_off() { None } else { self.start_if_on() };
        Timer { serial, stays_on_its_thread: PhantomData }
    }

    #[cold]
    #[track_caller]
    fn start_if_on(&self) -> Option<NonZeroU64> {
        static REGISTERED: Once = Once::new();
        if !switch::is_on() {
            return None;
        }
        REGISTERED.call_once(|| {
            snapshot::add_source(threads::measured_so_far);
            records::at_exit(trace::write_record);
        });
        threads::start(self.index(), self.name)
    }

    /// A small number, distinct among the phases of all enums.
    fn index(&self) -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        *self.index.get_or_init(|| NEXT.fetch_add(1, Relaxed))
    }
}

/// Times a phase until it is dropped, by a panic too.
///
/// A timer belongs to its thread. If it is dropped before timers that were started inside it,
/// those carry on in the enclosing phase, so `timer = Phase::Next.start()` moves to the next phase.
#[derive(Debug)]
#[must_use = "the phase ends when the timer is dropped; bind it, as in `let _timer = ...`"]
pub struct Timer {
    serial: Option<NonZeroU64>,
    stays_on_its_thread: PhantomData<*const ()>,
}

impl Drop for Timer {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(serial) = self.serial {
            threads::stop(serial);
        }
    }
}
