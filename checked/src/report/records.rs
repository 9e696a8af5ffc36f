//! The file of JSON lines that this copy of the library leaves for the harness.
//!
//! `docs/formats.md` describes it.

use alloc::format;
use alloc::string::String;
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::Location;
use std::path::Path;
use std::sync::OnceLock;

use super::backtrace;
use super::json::Object;
use crate::site::{place_id, totals};
use crate::{Element, Finding, Settings};

const FORMAT_VERSION: u64 = 1;

struct Records {
    file: File,
    /// The output of the tests, if the harness wants to see which was running at each fault.
    test_log: Option<File>,
    /// A forked child inherits the file and the counts, but must not end the parent's records.
    process: u32,
}

static RECORDS: OnceLock<Records> = OnceLock::new();

/// Starts the file, if `ORDCHECK_REPORT_DIR` asks for one.
pub(crate) fn open(settings: &Settings) {
    let Some(folder) = std::env::var_os("ORDCHECK_REPORT_DIR").filter(|folder| !folder.is_empty())
    else {
        return;
    };
    let folder = Path::new(&folder);
    let process = std::process::id();
    let test_log = File::options().append(true).open(folder.join("tests.log")).ok();
    match create(folder, process) {
        Ok(file) => drop(RECORDS.set(Records { file, test_log, process })),
        Err(error) => {
            let _ = writeln!(
                io::stderr(),
                "ordcheck: cannot write to ORDCHECK_REPORT_DIR `{}`: {error}",
                folder.display()
            );
            return;
        }
    }
    let program = std::env::current_exe().ok();
    append(
        record("start")
            .number("pid", u64::from(process))
            .text("program", program.as_deref().and_then(Path::to_str))
            .text("mode", settings.mode.name())
            .number("shuffle_seed", settings.shuffle_seed),
    );
    close_at_exit();
}

/// Process ids recur, and a process may hold several copies of the library.
fn create(folder: &Path, process: u32) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let mut copy = 0u64;
    loop {
        let path = folder.join(format!("ordcheck-{process}-{copy}.jsonl"));
        match File::options().append(true).create_new(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            result => return result,
        }
    }
}

pub(crate) fn are_kept() -> bool {
    RECORDS.get().is_some()
}

/// Returns whether the finding was written.
pub(super) fn finding(finding: &Finding) -> bool {
    if let Some(mut log) = RECORDS.get().and_then(|records| records.test_log.as_ref()) {
        let Finding { file, line, column, .. } = finding;
        let _ = log.write_all(format!("\nordcheck: fault at {file}:{line}:{column}\n").as_bytes());
    }
    are_kept() && {
        let record =
            site_record("finding", &finding.file, finding.line, finding.column, finding.operation)
                .text("kind", finding.kind.name())
                .text("severity", finding.severity.name())
                .text("message", &*finding.message)
                .text("help", &*finding.help);
        append(with_witness(record, &finding.witness, &finding.elements, true))
    }
}

pub(crate) fn tie(at: &Location<'_>, operation: &str, witness: &str, elements: &[Element]) {
    let record = site_record("tie", at.file(), at.line(), at.column(), operation);
    // Correct programs have ties too, so only a site outside the workspace is worth a backtrace.
    append(with_witness(record, witness, elements, Path::new(at.file()).is_absolute()));
}

fn record(name: &str) -> Object {
    Object::default().number("version", FORMAT_VERSION).text("record", name)
}

fn with_place(object: Object, file: &str, line: u32, column: u32) -> Object {
    object.text("file", file).number("line", u64::from(line)).number("column", u64::from(column))
}

fn site_record(name: &str, file: &str, line: u32, column: u32, operation: &str) -> Object {
    let record = record(name).text("site", &*format!("{:016x}", place_id(file, line, column)));
    with_place(record, file, line, column).text("operation", operation)
}

fn with_witness(record: Object, witness: &str, elements: &[Element], with_callers: bool) -> Object {
    let element = |element: &Element| {
        Object::default()
            .number("index", element.index.map(|index| index as u64))
            .text("text", element.text.as_deref())
    };
    let callers = with_callers.then(backtrace::callers).unwrap_or_default();
    // nextest names the test even on a thread that the test started.
    let test = std::env::var("NEXTEST_TEST_NAME").ok();
    record
        .text("witness", witness)
        .list("elements", elements.iter().map(element))
        .text("thread", test.as_deref().or(std::thread::current().name()))
        .list(
            "callers",
            callers.iter().map(|at| with_place(Object::default(), &at.file, at.line, at.column)),
        )
}

/// One write to a file in append mode, so that the lines of several threads never mix.
fn append(record: Object) -> bool {
    let line: String = record.finish() + "\n";
    RECORDS.get().is_some_and(|records| (&records.file).write_all(line.as_bytes()).is_ok())
}

#[cfg(any(unix, windows, target_os = "wasi"))]
#[allow(unsafe_code)]
fn close_at_exit() {
    unsafe extern "C" {
        fn atexit(handler: extern "C" fn()) -> core::ffi::c_int;
    }
    // SAFETY: this is the C library's declaration, and `close` is a safe function that needs no
    // thread-local state. If registration fails there is no end record, which readers allow for.
    unsafe { atexit(close) };
}

#[cfg(not(any(unix, windows, target_os = "wasi")))]
fn close_at_exit() {
    let _ = close;
}

extern "C" fn close() {
    if RECORDS.get().is_none_or(|records| records.process != std::process::id()) {
        return;
    }
    let complete = totals().into_iter().all(|((at, operation), sum)| {
        append(
            site_record("site", at.file(), at.line(), at.column(), operation)
                .number("calls", sum.calls)
                .number("total_len", sum.total_len)
                .number("max_len", sum.max_len)
                .number("audits", sum.audits)
                .number("work", sum.work),
        )
    });
    if complete {
        append(record("end"));
    }
}
