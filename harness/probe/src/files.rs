//! Reads and writes the probe's versioned JSON files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;

const VERSION: u32 = 1;

/// Room for some two million definitions; LLVM's largest backend has under 100,000.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    body: &'a T,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

pub(crate) fn to_json<T: Serialize>(body: &T) -> String {
    let versioned = Versioned { version: VERSION, body };
    serde_json::to_string_pretty(&versioned).expect("every map key is a string") + "\n"
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let bytes = read_bounded(path)?;
    // An editor may have added a byte order mark.
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes);
    // A crash may leave zeros where the rest was to go, and an editor adds a newline.
    let is_content = |byte: &u8| *byte != 0 && !byte.is_ascii_whitespace();
    let bytes = &bytes[..bytes.iter().rposition(is_content).map_or(0, |last| last + 1)];
    let explain = |error: serde_json::Error| {
        if error.is_eof() {
            Error::CutShort { path: path.to_owned() }
        } else {
            Error::malformed(path, error)
        }
    };
    let Header { version } = serde_json::from_slice(bytes).map_err(explain)?;
    if version != VERSION {
        let cause = format!("it has format version {version}, and this release reads {VERSION}");
        return Err(Error::malformed(path, cause));
    }
    serde_json::from_slice(bytes).map_err(explain)
}

pub(crate) fn read_bounded(path: &Path) -> Result<Vec<u8>, Error> {
    let failed = |cause| Error::io(path, cause);
    let file = File::open(path).map_err(failed)?;
    let mut size = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if size <= MAX_BYTES {
        // A pipe has no size to ask for.
        size = file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)? as u64;
    }
    if size > MAX_BYTES {
        return Err(Error::malformed(path, format!("it is over {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

/// Writes `text` to a file that no other thread or process has, even one with the same id.
pub(crate) fn write_new(folder: &Path, prefix: &str, text: &str) -> Result<PathBuf, Error> {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    fs::create_dir_all(folder).map_err(|cause| Error::io(folder, cause))?;
    loop {
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        let path = folder.join(format!("{prefix}{}-{number}.json", std::process::id()));
        match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => return Ok(path),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            Err(cause) => return Err(Error::io(&path, cause)),
        }
    }
}
