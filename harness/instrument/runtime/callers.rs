//! The source lines behind a call. A `Location` is not enough where std or serde made the call.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cell::Cell;
use core::panic::Location;
use std::sync::{Mutex, PoisonError};

use super::mix::mix;
use crate::place::place_id;
use crate::report::backtrace::{self, Frame};
use crate::report::json::{List, Object};
use crate::report::{is_indirect, records};

/// Crates that loop over whatever they are given, or list whichever folder. Like std and serde,
/// they promise no order, so the line to fix is their caller's.
const PASS_ORDER_ON: &str = "itertools rayon toml toml_edit ron bincode postcard rmp-serde ciborium \
    erased-serde quick-xml csv log tracing tracing-core tracing-subscriber anyhow \
    walkdir glob globwalk ignore fs-err fs_extra camino tokio \
    proc-macro2 quote syn cc";

pub(super) fn passes_order_on(file: &str) -> bool {
    let is_listed = |folder: &str| {
        let names = PASS_ORDER_ON.split(' ');
        let mut versions = names.filter_map(|name| folder.strip_prefix(name)?.strip_prefix('-'));
        versions.any(|version| version.starts_with(|c: char| c.is_ascii_digit()))
    };
    is_indirect(file)
        || file.contains("/library/proc_macro/src/")
        || backtrace::is_downloaded(file) && file.split(['/', '\\']).any(is_listed)
}

pub(super) struct Caller {
    /// The innermost line that does not just pass the order on, if any is known.
    place: Option<Frame>,
    /// The lines that led there, innermost first. They are sought only if `place` is not the user's.
    callers: Vec<Frame>,
    /// Names the place, together with the user's line that led there.
    pub(super) id: u64,
}

std::thread_local! {
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
}

/// Runs `body`, unless this thread is already inside one. The program's allocator, which `body`
/// calls, may use a hash table too.
pub(super) fn unless_busy<R>(body: impl FnOnce() -> R) -> Option<R> {
    (!IS_BUSY.replace(true)).then(|| {
        let result = body();
        IS_BUSY.set(false);
        result
    })
}

impl Caller {
    /// The caller at `location`, or without one the caller of this function.
    ///
    /// A dependency's line may be reached from several of the user's. `tells_users_apart` asks for
    /// the one of this call, and not just of the first.
    pub(super) fn of(location: Option<&Location<'_>>, tells_users_apart: bool) -> &'static Self {
        /// Each new stack takes milliseconds to read, and recursion can make any number of them.
        const MOST_STACKS: usize = 8192;
        static KNOWN: Mutex<BTreeMap<u64, &'static Caller>> = Mutex::new(BTreeMap::new());

        let direct = location.filter(|at| !passes_order_on(at.file()));
        let is_users = direct.is_some_and(|at| !backtrace::is_downloaded(at.file()));
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut key = location.map_or(0, |at| core::ptr::from_ref(at).addr() as u64);
        if (direct.is_none() || tells_users_apart && !is_users) && known.len() < MOST_STACKS {
            key = mix(key, backtrace::stack_id());
        }
        known.entry(key).or_insert_with(|| {
            let callers = if is_users { Vec::new() } else { backtrace::callers() };
            let place = match direct {
                Some(at) => Some(Frame::from(at)),
                None => {
                    let own = callers.iter().find(|frame| !passes_order_on(&frame.file));
                    own.or(callers.first()).map(Frame::respelt)
                }
            };
            let users = callers.iter().find(|frame| !backtrace::is_downloaded(&frame.file));
            let id = |frame: &Frame| place_id(&frame.file, frame.line, frame.column);
            let users = users.filter(|_| tells_users_apart || direct.is_none());
            let id = mix(mix(place.as_ref().map_or(0, id), 1), users.map_or(0, id));
            crate::os::leak(Self { place, callers, id })
        })
    }

    pub(super) fn is_in_a_dependency(&self) -> bool {
        self.place.as_ref().is_some_and(|place| backtrace::is_downloaded(&place.file))
    }

    /// Adds the fields `file`, `line`, `column` and `callers`.
    pub(super) fn describe(&self, object: Object) -> Object {
        let with = |object, at: &Frame| records::with_place(object, &at.file, at.line, at.column);
        let object = match &self.place {
            Some(place) => with(object, place),
            None => object,
        };
        object.with("callers", List(self.callers.iter().map(|at| with(Object::new(), at))))
    }
}
