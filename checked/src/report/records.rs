//! The file of JSON lines that this copy of the library leaves for the harness.
//!
//! The harness's `run::records` describes it. The file is opened anew for each write: a program may close a
//! descriptor that it does not own, and then get the same number for a file of its own.

use alloc::format;
use core::panic::Location;
use core::sync::atomic::AtomicPtr;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::backtrace;
use super::folder::ReportFolder;
use super::json::{Hex, List, Object};
use crate::check::Callbacks;
use crate::finding::{Element, Finding};
use crate::os::{self, SystemVec};
use crate::place::place_id;
use crate::settings::Settings;

const FORMAT_VERSION: u64 = 1;

struct Records {
    folder: ReportFolder,
    file: SystemVec<u8>,
    /// A forked child inherits the file and the counts, but must not end the parent's records.
    process: u32,
}

/// Null, or leaked.
static RECORDS: AtomicPtr<Records> = AtomicPtr::new(core::ptr::null_mut());

#[allow(unsafe_code)]
fn records() -> Option<&'static Records> {
    // SAFETY: `start` alone stores a pointer, to a value that is never changed or freed.
    unsafe { RECORDS.load(Acquire).as_ref() }
}

#[inline]
pub(crate) fn are_kept() -> bool {
    !RECORDS.load(Relaxed).is_null()
}

/// Starts the file. Returns true on one thread at most, which must arrange for [`end`].
///
/// No thread waits for another: each that comes too early makes a file, and all but one remove theirs.
pub(crate) fn start(folder: ReportFolder, settings: &Settings) -> bool {
    let process = std::process::id();
    let file = match create(&folder, process) {
        Ok(file) => file,
        Err(error) => {
            folder.report_lost_record(&error);
            return false;
        }
    };
    let records: &Records = os::leak(Records { folder, file, process });
    let program = os::program();
    let start = record("start")
        .with("pid", process)
        .with("program", program.as_deref().and_then(|path| str::from_utf8(path).ok()))
        .with("mode", settings.mode.name())
        .with("shuffle_seed", settings.shuffle_seed);
    records.append(&start.into_line());
    let (unset, ours) = (core::ptr::null_mut(), core::ptr::from_ref(records).cast_mut());
    let is_first = RECORDS.compare_exchange(unset, ours, AcqRel, Acquire).is_ok();
    if !is_first {
        let _ = fs::remove_file(os::as_path(&records.file));
    }
    is_first
}

/// Process ids recur, and a process may hold several copies of the library.
fn create(folder: &ReportFolder, process: u32) -> io::Result<SystemVec<u8>> {
    if !folder.path().is_dir() {
        fs::create_dir_all(folder.path())?;
    }
    let mut copy = 0u64;
    loop {
        let file = folder.file(&format_args!("ordcheck-{process}-{copy}.jsonl"));
        match File::create_new(os::as_path(&file)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            result => return result.map(|_| file),
        }
    }
}

impl Records {
    /// Returns whether the lines were written.
    fn append(&self, lines: &[u8]) -> bool {
        append(&self.file, lines).inspect_err(|error| self.folder.report_lost_record(error)).is_ok()
    }
}

/// One write in append mode, so that the lines of several threads never mix.
fn append(file: &[u8], lines: &[u8]) -> io::Result<()> {
    File::options().append(true).open(os::as_path(file))?.write_all(lines)
}

/// Returns whether the finding was written. One that `is_repeated` replaces the earlier witness.
pub(super) fn finding(finding: &Finding, is_repeated: bool) -> bool {
    let Some(records) = records() else { return false };
    let Finding { file, line, column, .. } = finding;
    // The harness creates this file if it wants to see which test was running at each fault.
    let mark = format!("\nordcheck: fault at {file}:{line}:{column}\n");
    if let Err(error) = append(&records.folder.file(&"tests.log"), mark.as_bytes())
        && error.kind() != io::ErrorKind::NotFound
    {
        records.folder.report_lost_record(&error);
    }
    let record = site_record("finding", file, *line, *column, finding.operation)
        .with("kind", finding.kind.name())
        .with("severity", finding.severity.name())
        .with("message", &*finding.message)
        .with("help", &*finding.help)
        .with("law", finding.broken.map(|(law, _)| law.0))
        .with("type", finding.broken.map(|(_, name)| name))
        .with("repeated", is_repeated);
    records.append(&with_witness(record, &finding.witness, &finding.elements, true).into_line())
}

pub(crate) fn tie(at: &Location<'_>, operation: &str, witness: &str, elements: &[Element]) {
    let Some(records) = records() else { return };
    let record = site_record("tie", at.file(), at.line(), at.column(), operation);
    // Correct programs have ties too, so only a site outside the workspace is worth a backtrace.
    let with_callers = Path::new(at.file()).is_absolute();
    records.append(&with_witness(record, witness, elements, with_callers).into_line());
}

/// What a call site has cost, over all threads.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) calls: u64,
    pub(crate) total_len: u64,
    pub(crate) max_len: u64,
    pub(crate) audits: u64,
    pub(crate) work: u64,
    /// Whether some call got less than a whole audit, for want of allowance.
    pub(crate) is_sampled: bool,
    /// The user's code that the checks stopped calling, since it panicked.
    pub(crate) dropped: Callbacks,
}

/// Call sites with their operations.
pub(crate) type AllTotals =
    alloc::collections::BTreeMap<(&'static Location<'static>, &'static str), Totals>;

/// Writes the counts and the last record.
pub(crate) fn end(totals: impl FnOnce() -> AllTotals) {
    let Some(records) = records().filter(|records| records.process == std::process::id()) else {
        return;
    };
    let mut lines = SystemVec::default();
    for ((at, operation), sum) in totals() {
        let record = site_record("site", at.file(), at.line(), at.column(), operation)
            .with("calls", sum.calls)
            .with("total_len", sum.total_len)
            .with("max_len", sum.max_len)
            .with("audits", sum.audits)
            .with("work", sum.work)
            .with("sampled", sum.is_sampled)
            .with("dropped_checks", List(sum.dropped.names()));
        lines.extend(&record.into_line());
    }
    lines.extend(&record("end").into_line());
    records.append(&lines);
}

/// Writes a record of the command's runtime.
#[cfg(ordcheck_runtime)]
pub(crate) fn write(record: Object) {
    if let Some(records) = records() {
        records.append(&record.into_line());
    }
}

pub(crate) fn record(name: &str) -> Object {
    Object::new().with("version", FORMAT_VERSION).with("record", name)
}

pub(crate) fn with_place(object: Object, file: &str, line: u32, column: u32) -> Object {
    object.with("file", file).with("line", line).with("column", column)
}

fn site_record(name: &str, file: &str, line: u32, column: u32, operation: &str) -> Object {
    let record = record(name).with("site", Hex(place_id(file, line, column)));
    with_place(record, file, line, column).with("operation", operation)
}

fn with_witness(record: Object, witness: &str, elements: &[Element], with_callers: bool) -> Object {
    let element = |element: &Element| {
        Object::new().with("index", element.index).with("text", element.text.as_deref())
    };
    let callers = with_callers.then(backtrace::callers).unwrap_or_default();
    let callers = callers.iter().map(|at| with_place(Object::new(), &at.file, at.line, at.column));
    // nextest names the test even on a thread that the test started.
    let test = std::env::var("NEXTEST_TEST_NAME").ok();
    record
        .with("witness", witness)
        .with("elements", List(elements.iter().map(element)))
        .with("thread", test.as_deref().or(std::thread::current().name()))
        .with("callers", List(callers))
}
