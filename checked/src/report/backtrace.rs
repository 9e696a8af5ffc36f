//! The source lines that led to a check. Stable Rust offers them only as text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::backtrace::Backtrace;
use std::path::Path;

use super::indirect::is_indirect;

#[derive(Debug, PartialEq)]
pub(crate) struct Frame {
    pub(crate) file: String,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

/// Whether cargo fetched this file for a dependency.
pub(crate) fn is_downloaded(file: &str) -> bool {
    file.contains("/registry/src/") || file.contains("/git/checkouts/")
}

/// A hash of the calls that led here. It costs far less than reading their lines.
#[cfg(all(unix, not(target_arch = "arm"), not(miri)))]
#[allow(unsafe_code)]
pub(crate) fn stack_id() -> u64 {
    use core::ffi::{c_int, c_void};

    const MOST_FRAMES: u64 = 64;
    type Visit = extern "C" fn(*mut c_void, &mut [u64; 2]) -> c_int;
    unsafe extern "C" {
        fn _Unwind_Backtrace(visit: Visit, state: &mut [u64; 2]) -> c_int;
        fn _Unwind_GetIP(frame: *mut c_void) -> usize;
    }
    extern "C" fn visit(frame: *mut c_void, [hash, depth]: &mut [u64; 2]) -> c_int {
        // SAFETY: the unwinder gave this frame.
        *hash = crate::rng::hash([*hash, unsafe { _Unwind_GetIP(frame) } as u64]);
        *depth += 1;
        // Any result but zero ends the walk.
        c_int::from(*depth == MOST_FRAMES)
    }
    let mut state = [0; 2];
    // SAFETY: these are the declarations of the unwinder that std links, and `state` outlives the call.
    unsafe { _Unwind_Backtrace(visit, &mut state) };
    state[0]
}

/// Where that unwinder is missing, no two stacks are known to be the same.
#[cfg(not(all(unix, not(target_arch = "arm"), not(miri))))]
pub(crate) fn stack_id() -> u64 {
    static NEXT: core::sync::atomic::AtomicUsize = core::sync::atomic::AtomicUsize::new(0);
    NEXT.fetch_add(1, core::sync::atomic::Ordering::Relaxed) as u64
}

impl From<&core::panic::Location<'_>> for Frame {
    fn from(at: &core::panic::Location<'_>) -> Self {
        Self { file: at.file().into(), line: at.line(), column: at.column() }
    }
}

impl Frame {
    /// With the file as `Location::file` would spell it: relative to the workspace that we run in.
    pub(crate) fn respelt(&self) -> Self {
        let folder = std::env::current_dir().unwrap_or_default();
        let root = folder.ancestors().find(|root| root.join("Cargo.lock").is_file());
        let relative =
            root.and_then(|root| Path::new(&self.file).strip_prefix(root).ok()?.to_str());
        Self { file: relative.unwrap_or(&self.file).into(), ..*self }
    }
}

/// The frames outside std, serde and this crate, innermost first; none without debug information.
pub(crate) fn callers() -> Vec<Frame> {
    // The alternate form keeps paths whole; the usual one makes them relative to the working folder.
    parse(&format!("{:#}", Backtrace::force_capture()))
}

fn parse(backtrace: &str) -> Vec<Frame> {
    const MAX_FRAMES: usize = 64;
    let frames = || backtrace.lines().filter_map(parse_frame);
    // This file's own frame shows how the backtrace spells our source folder.
    let own_folder =
        frames().find_map(|frame| frame.file.strip_suffix("report/backtrace.rs").map(String::from));
    let is_ours =
        |frame: &Frame| own_folder.as_ref().is_some_and(|folder| frame.file.starts_with(folder));
    frames().filter(|frame| !is_ours(frame) && !is_indirect(&frame.file)).take(MAX_FRAMES).collect()
}

/// Reads `at FILE:LINE[:COLUMN]`.
fn parse_frame(text: &str) -> Option<Frame> {
    let (rest, last) = text.trim_start().strip_prefix("at ")?.rsplit_once(':')?;
    let last = last.parse().ok()?;
    let (file, line, column) = match rest.rsplit_once(':').map(|(file, line)| (file, line.parse()))
    {
        Some((file, Ok(line))) => (file, line, last),
        _ => (rest, last, 1),
    };
    let file = file.replace('\\', "/");
    (file.ends_with(".rs") && line > 0).then_some(Frame { file, line, column })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_users_frames_are_kept() {
        let backtrace = "   0: callers
             at /deps/ordcheck/src/report/backtrace.rs:26:12
   1: from_iter
             at /deps/ordcheck/src/flat/set.rs:9:1
   2: collect
             at /rustc/5980/library/core/src/iter/traits/iterator.rs:2081:9
   3: visit
             at /deps/serde_json-1.0.1/src/de.rs:3:3
   4: load
             at C:\\my app\\main.rs:12
   5: main
             at ./src/main.rs:4:20
   6: __libc_start_call_main
             at ./csu/../sysdeps/nptl/libc_start_call_main.h:58:16";
        let frame = |file: &str, line, column| Frame { file: file.into(), line, column };
        assert_eq!(
            parse(backtrace),
            [frame("C:/my app/main.rs", 12, 1), frame("./src/main.rs", 4, 20)]
        );
    }

    #[test]
    fn a_damaged_frame_is_dropped_or_still_names_a_source_line() {
        let mut rng = crate::rng::Rng::new(1);
        for _ in 0..200 {
            let mut text = Vec::from_iter("  at ./src/main.rs:4:20".chars());
            for _ in 0..3 {
                let place = rng.below(text.len());
                text[place] = [':', '0', '9', 'é', ' ', '\\', '\n'][rng.below(7)];
            }
            for frame in parse(&String::from_iter(text)) {
                assert!(frame.line > 0 && frame.file.ends_with(".rs"), "{frame:?}");
            }
        }
    }
}
