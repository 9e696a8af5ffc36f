//! Properties that the readers of text files share, and files for them to read.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// This process's own folder. It stays behind, with the last input.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> =
        LazyLock::new(|| tempfile::tempdir().expect("a temporary folder").keep());
    &FOLDER
}

/// Writes a file in [`folder`].
pub fn file(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder().join(name);
    // Some file systems flush a file that is truncated and written again.
    _ = std::fs::remove_file(&path);
    std::fs::write(&path, contents).expect("a writable folder");
    path
}

/// `text` with CRLF line ends, unless it has a CR already.
pub fn with_crlf(text: &[u8]) -> Option<Vec<u8>> {
    let lines = Vec::from_iter(text.split(|&byte| byte == b'\n'));
    (!text.contains(&b'\r')).then(|| lines.join(&b"\r\n"[..]))
}

/// `text` as Notepad may save it, unless it has a CR or a byte order mark already.
pub fn with_bom_and_crlf(text: &str) -> Option<String> {
    (!text.contains(['\r', '\u{feff}'])).then(|| format!("\u{feff}{}", text.replace('\n', "\r\n")))
}

/// Asserts that in `message`, `lead` is followed by the number of a line of `text`.
#[track_caller]
pub fn assert_names_a_line(message: &str, lead: &str, text: &[u8]) {
    let after = message.split_once(lead).map_or("", |(_, after)| after);
    let digits = after.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let lines = text.split(|byte| b"\r\n".contains(byte)).count();
    let is_named = digits.parse().is_ok_and(|line: usize| (1..=lines).contains(&line));
    assert!(is_named, "none of the {lines} lines follows `{lead}` in: {message}");
}
