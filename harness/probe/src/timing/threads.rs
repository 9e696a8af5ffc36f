//! Gives each thread a log, and gathers them all.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Instant;

use super::log::{Cost, Log, Span};
use super::switch;
use crate::{Snapshot, lock, os};

/// One thread's row in a trace.
#[derive(Clone)]
pub(super) struct Track {
    pub(super) id: u64,
    pub(super) name: String,
    pub(super) spans: Vec<Span>,
    pub(super) spans_left_out: u64,
}

#[derive(Clone)]
struct Thread {
    id: u64,
    name: String,
    /// Contended only while a snapshot is taken.
    log: Arc<Mutex<Log>>,
}

#[derive(Default)]
struct Threads {
    started: u64,
    live: BTreeMap<u64, Thread>,
    /// Threads that have ended are folded in here, so that memory does not grow with their number.
    ended: Snapshot,
    ended_tracks: Vec<Track>,
}

static THREADS: LazyLock<Mutex<Threads>> = LazyLock::new(Mutex::default);
static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

struct Registration(Thread);

thread_local! {
    static THIS_THREAD: Registration = Registration::new();
    // Lets a snapshot know its own thread without registering it, which is too late at exit.
    static THIS_ID: Cell<Option<u64>> = const { Cell::new(None) };
}

impl Registration {
    fn new() -> Self {
        let mut threads = lock(&THREADS);
        threads.started += 1;
        let id = threads.started;
        THIS_ID.set(Some(id));
        let name = std::thread::current().name().map_or_else(|| format!("thread {id}"), Into::into);
        let thread = Thread { id, name, log: Arc::new(Mutex::new(Log::new())) };
        threads.live.insert(id, thread.clone());
        Self(thread)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let mut threads = lock(&THREADS);
        threads.live.remove(&self.0.id);
        let mut log = std::mem::replace(&mut *lock(&self.0.log), Log::new());
        log.stop_all(read_clocks());
        threads.ended.merge(log.to_snapshot());
        threads.ended_tracks.extend(self.0.track(log));
    }
}

impl Thread {
    fn track(&self, log: Log) -> Option<Track> {
        (!log.spans.is_empty()).then(|| Track {
            id: self.id,
            name: self.name.clone(),
            spans: log.spans,
            spans_left_out: log.spans_left_out,
        })
    }

    /// A copy of the log as if its running phases had just stopped.
    fn log_so_far(&self) -> Log {
        let mut log = lock(&self.log).clone();
        let now = if THIS_ID.get() == Some(self.id) {
            read_clocks()
        } else {
            // Only a thread itself can read its CPU time and its check work.
            Cost { wall: wall_clock(), ..log.last_reading }
        };
        log.stop_all(now);
        log
    }
}

fn wall_clock() -> u64 {
    EPOCH.elapsed().as_nanos() as u64
}

fn read_clocks() -> Cost {
    let os::CpuTime { user, system } = os::thread_cpu_time();
    Cost { wall: wall_clock(), user, system, check_work: ordcheck::check_work() }
}

/// `None` while the thread is being torn down.
pub(super) fn start(index: usize, name: &'static str) -> Option<NonZeroU64> {
    let start = |this: &Registration| {
        lock(&this.0.log).start(index, name, switch::is_tracing(), read_clocks())
    };
    THIS_THREAD.try_with(start).ok()
}

#[cold]
pub(super) fn stop(serial: NonZeroU64) {
    // If the thread's log is gone, its phases were stopped then.
    let _ = THIS_THREAD.try_with(|this| lock(&this.0.log).stop(serial, read_clocks()));
}

/// The phases of all threads, with no statistics.
pub(super) fn measured_so_far() -> Snapshot {
    let threads = lock(&THREADS);
    let mut all = threads.ended.clone();
    for thread in threads.live.values() {
        all.merge(thread.log_so_far().to_snapshot());
    }
    all
}

pub(super) fn tracks_so_far() -> Vec<Track> {
    let threads = lock(&THREADS);
    let live = threads.live.values().filter_map(|thread| thread.track(thread.log_so_far()));
    let mut tracks: Vec<Track> = threads.ended_tracks.iter().cloned().chain(live).collect();
    tracks.sort_by_key(|track| track.id);
    tracks
}
