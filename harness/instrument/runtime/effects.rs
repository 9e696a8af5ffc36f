//! What a build script or a macro does besides its output: the files and variables that it reads,
//! the sources that it overwrites, and its look at the clock.
//!
//! For `cargo ordcheck build`, generators are linked with `--wrap=NAME`, which sends their calls of
//! the C library's `NAME` to `__wrap_NAME` here. No other program calls these functions.
//! `src/generators/effects.rs` is the other side: it writes the rules, and reads the log.

#![allow(unsafe_code)]

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::{CStr, c_char, c_int, c_uint};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::callers::{Caller, unless_busy};
use crate::os::{self, REPORT_DIR};
use crate::report::json::Object;

const AT_FDCWD: c_int = -100;
const CLOCK_REALTIME: c_int = 0;
/// The bits of `open`'s flags that say whether it reads, writes or does both.
const O_ACCMODE: c_int = 3;

/// Each body gets the C library's own function, under the name `real`.
macro_rules! wrap {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = |$real:ident| $body:expr;)*) => {$(
        const _: () = {
            unsafe extern "C" {
                #[linkage = "extern_weak"]
                #[link_name = concat!("__real_", stringify!($name))]
                static REAL: Option<unsafe extern "C" fn($($type),*) -> $result>;
            }
            #[linkage = "weak"]
            #[unsafe(export_name = concat!("__wrap_", stringify!($name)))]
            unsafe extern "C" fn wrapper($($argument: $type),*) -> $result {
                // SAFETY: the flag that leads a call here also defines `REAL`. The caller has kept
                // that function's contract, so each pointer is what the C library expects.
                unsafe {
                    let $real = || REAL.unwrap_unchecked()($($argument),*);
                    $body
                }
            }
        };
    )*};
}

wrap! {
    fn open64(path: *const c_char, flags: c_int, mode: c_uint) -> c_int = |real| {
        if flags & O_ACCMODE == 0 { reads(path) } else { changes(AT_FDCWD, path) }
        real()
    };
    fn rename(from: *const c_char, to: *const c_char) -> c_int = |real| {
        changes(AT_FDCWD, from);
        changes(AT_FDCWD, to);
        real()
    };
    fn unlink(path: *const c_char) -> c_int = |real| {
        changes(AT_FDCWD, path);
        real()
    };
    fn unlinkat(folder: c_int, path: *const c_char, flags: c_int) -> c_int = |real| {
        changes(folder, path);
        real()
    };
    fn mkdir(path: *const c_char, mode: c_uint) -> c_int = |real| {
        changes(AT_FDCWD, path);
        real()
    };
    fn getenv(name: *const c_char) -> *mut c_char = |real| {
        // An allocator reads its settings before it can serve us.
        let is_wanted = |name: &&str| !name.starts_with("ORDCHECK_") && !name.contains("MALLOC");
        if let Some(name) = CStr::from_ptr(name).to_str().ok().filter(is_wanted) {
            with_rules(|rules| rules.log(Object::new().with("variable", name)));
        }
        real()
    };
    fn waitpid(process: c_int, status: *mut c_int, options: c_int) -> c_int = |real| {
        with_rules(|rules| rules.log(Object::new().with("child", true)));
        real()
    };
    fn clock_gettime(clock: c_int, time: *mut [i64; 2]) -> c_int = |real| {
        let result = real();
        if clock == CLOCK_REALTIME && result == 0 {
            with_rules(|rules| rules.adjust(&mut *time));
        }
        result
    };
}

struct Rules {
    log: PathBuf,
    /// Seconds to add to the time of day. If the clock is stopped, they are the whole time.
    seconds: i64,
    is_stopped: bool,
    /// Where each source file is copied before it is first changed.
    originals: PathBuf,
    /// The target folder, which holds no sources, wherever it lies.
    target: PathBuf,
    sources: Vec<PathBuf>,
}

/// Calls `body` if this process has rules, unless it is our own code that made the call.
fn with_rules(body: impl FnOnce(&Rules)) {
    static RULES: OnceLock<Option<Rules>> = OnceLock::new();
    unless_busy(|| RULES.get_or_init(Rules::read).as_ref().map(body));
}

impl Rules {
    fn read() -> Option<Self> {
        let folder = PathBuf::from(os::variable(REPORT_DIR)?);
        let text = fs::read_to_string(folder.join("rules.txt")).ok()?;
        let mut fields = text.split('\0');
        Some(Self {
            log: folder.join("effects.log"),
            seconds: fields.next()?.parse().ok()?,
            is_stopped: fields.next()?.parse().ok()?,
            originals: fields.next()?.into(),
            target: fields.next()?.into(),
            sources: fields.map(PathBuf::from).collect(),
        })
    }

    fn log(&self, effect: Object) {
        let file = File::options().append(true).create(true).open(&self.log);
        // A full disk also loses the records, and that fails the run.
        let _ = file.and_then(|mut file| file.write_all(&effect.into_line()));
    }

    fn adjust(&self, time: &mut [i64; 2]) {
        static SAID: core::sync::atomic::AtomicU32 = core::sync::atomic::AtomicU32::new(0);
        const MOST_SAID: u32 = 16;

        *time = if self.is_stopped { [self.seconds, 0] } else { [time[0] + self.seconds, time[1]] };
        if SAID.fetch_add(1, core::sync::atomic::Ordering::Relaxed) < MOST_SAID {
            // A backtrace is slow, and only the runs with a stopped clock are asked for one.
            let lines = self.is_stopped.then(|| Caller::of(None, true).describe(Object::new()));
            self.log(Object::new().with("clock", lines.unwrap_or_else(Object::new)));
        }
    }

    /// Keeps the file as it is now, or a folder in its place if there is none. Each is made in one
    /// step that fails if the name is taken, so the earliest of several generators wins.
    fn keep_original(&self, path: &Path, name: &str) -> io::Result<()> {
        let id = crate::rng::hash(name.bytes().map(u64::from));
        let kept = self.originals.join(format!("{id:016x}"));
        if kept.exists() {
            return Ok(());
        }
        fs::create_dir_all(&self.originals)?;
        match fs::symlink_metadata(path) {
            Ok(found) if found.is_file() => {
                let copy = kept.with_extension(format!("{}", std::process::id()));
                fs::copy(path, &copy)?;
                File::open(&copy)?.set_modified(found.modified()?)?;
                fs::hard_link(&copy, &kept)?;
            }
            Ok(_) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => fs::create_dir(&kept)?,
            Err(error) => return Err(error),
        }
        fs::write(kept.with_extension("path"), name)
    }
}

/// The real path of `path`, which need not exist yet, from the open `folder`.
///
/// # Safety
///
/// `path` is a C string.
unsafe fn real_path(folder: c_int, path: *const c_char) -> Option<String> {
    // SAFETY: the caller promises it.
    let path = os::as_path(unsafe { CStr::from_ptr(path) }.to_bytes());
    let base = if folder == AT_FDCWD { ".".into() } else { format!("/proc/self/fd/{folder}") };
    let path = Path::new(&base).join(path);
    let in_parent = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(&path).ok().or_else(in_parent)?.into_os_string().into_string().ok()
}

/// # Safety
///
/// `path` is a C string.
unsafe fn reads(path: *const c_char) {
    with_rules(|rules| {
        // SAFETY: the caller promises it.
        let Some(path) = (unsafe { real_path(AT_FDCWD, path) }) else { return };
        let mut folders = rules.sources.iter().chain([&rules.target]);
        if folders.any(|folder| Path::new(&path).starts_with(folder)) {
            rules.log(Object::new().with("read", &*path));
        }
    });
}

/// # Safety
///
/// `path` is a C string.
unsafe fn changes(folder: c_int, path: *const c_char) {
    with_rules(|rules| {
        // SAFETY: the caller promises it.
        let Some(name) = (unsafe { real_path(folder, path) }) else { return };
        let path = Path::new(&name);
        let is_source = rules.sources.iter().any(|folder| path.starts_with(folder));
        if is_source && !path.starts_with(&rules.target) && !path.is_dir() {
            // Without its original, the file stays as plain cargo would leave it.
            let _ = rules.keep_original(path, &name);
            rules.log(Object::new().with("changed", &*name));
        }
    });
}
