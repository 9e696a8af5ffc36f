//! The source lines that led to a check. Stable Rust offers them only as text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::backtrace::Backtrace;
use std::path::Path;

use super::indirect::is_indirect;

#[derive(Debug, PartialEq)]
pub(super) struct Frame {
    pub(super) file: String,
    pub(super) line: u32,
    pub(super) column: u32,
}

impl Frame {
    /// Whether cargo fetched this file for a dependency.
    pub(super) fn is_downloaded(&self) -> bool {
        self.file.contains("/registry/src/") || self.file.contains("/git/checkouts/")
    }

    /// The file as `Location::file` would spell it: relative to the workspace that we run in.
    pub(super) fn spelling(&self) -> String {
        let folder = std::env::current_dir().unwrap_or_default();
        let root = folder.ancestors().find(|root| root.join("Cargo.lock").is_file());
        let relative =
            root.and_then(|root| Path::new(&self.file).strip_prefix(root).ok()?.to_str());
        relative.unwrap_or(&self.file).into()
    }
}

/// The frames outside std, serde and this crate, innermost first; none without debug information.
pub(super) fn callers() -> Vec<Frame> {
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
