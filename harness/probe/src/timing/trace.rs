//! Chrome's trace event format, which Perfetto opens.

use std::cmp::Reverse;

use serde_json::json;

use super::switch;
use super::threads::{self, Track};
use crate::{records, statistics};

pub(super) fn write_record() {
    if switch::is_tracing() {
        records::write(records::TRACE_PREFIX, chrome_trace);
    }
}

/// The spans kept under [`Timing::Trace`](crate::Timing::Trace), as a Chrome trace.
///
/// Each thread has a track, and each counter its final value. Phases that are still running end
/// now. A thread keeps its first million spans, and its track's name says how many more there were.
pub fn chrome_trace() -> String {
    let pid = std::process::id();
    let micros = |nanos: u64| nanos as f64 / 1e3;
    let mut text = String::from("{\"traceEvents\":[\n");
    let mut emit = |event: serde_json::Value| text += &format!("{event},\n");

    let mut last_end = 0;
    for Track { id, mut name, mut spans, spans_left_out } in threads::tracks_so_far() {
        if spans_left_out > 0 {
            name += &format!(" ({spans_left_out} later spans left out)");
        }
        emit(
            json!({"ph": "M", "name": "thread_name", "pid": pid, "tid": id, "args": {"name": name}}),
        );
        // Viewers want a parent before its children, and a parent stopped after them.
        spans.reverse();
        spans.sort_by_key(|span| (span.start, Reverse(span.end)));
        for span in spans {
            last_end = last_end.max(span.end);
            let (ts, dur) = (micros(span.start), micros(span.end - span.start));
            emit(
                json!({"ph": "X", "name": span.name, "pid": pid, "tid": id, "ts": ts, "dur": dur}),
            );
        }
    }
    for statistic in statistics::counted_so_far() {
        let (name, args) = (statistic.key(), json!({"value": statistic.value}));
        emit(
            json!({"ph": "C", "name": name, "pid": pid, "tid": 0, "ts": micros(last_end), "args": args}),
        );
    }

    let program = std::env::current_exe().unwrap_or_default();
    let args = json!({"name": program.file_stem().unwrap_or_default().to_string_lossy()});
    let process = json!({"ph": "M", "name": "process_name", "pid": pid, "tid": 0, "args": args});
    text + &format!("{process}\n]}}\n")
}
