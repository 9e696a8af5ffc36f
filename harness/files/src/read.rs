//! Reads text files as people save them, up to a size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

/// The text of a file in UTF-8, or in the UTF-16 that Windows PowerShell writes, without its byte
/// order mark. `most_bytes` is a whole number of MiB. The errors do not name the file.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    match read_units(path, most_bytes)? {
        Units::Utf16(units) => String::from_utf16(&units).context("save the file as UTF-8"),
        Units::Utf8(bytes) => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            anyhow!("line {line} is not UTF-8: save the file as UTF-8")
        }),
    }
}

/// As [`read_text`], for a log: what is not text becomes U+FFFD.
pub fn read_text_lossy(path: &Path, most_bytes: u64) -> Result<String> {
    Ok(match read_units(path, most_bytes)? {
        Units::Utf16(units) => String::from_utf16_lossy(&units),
        Units::Utf8(bytes) => String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    })
}

enum Units {
    Utf8(Vec<u8>),
    Utf16(Vec<u16>),
}

fn read_units(path: &Path, most_bytes: u64) -> Result<Units> {
    let file = File::open(path)?;
    let too_large = || format!("it is larger than {} MiB", most_bytes >> 20);
    ensure!(file.metadata()?.len() <= most_bytes, too_large());
    // A pipe tells no size.
    let mut bytes = Vec::new();
    ensure!(file.take(most_bytes + 1).read_to_end(&mut bytes)? as u64 <= most_bytes, too_large());
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        Units::Utf16(rest.as_chunks().0.iter().copied().map(unit).collect())
    };
    Ok(match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => Units::Utf8(rest.to_vec()),
        _ => Units::Utf8(bytes),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8], how: fn(&Path, u64) -> Result<String>) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        how(file.path(), 1 << 20).unwrap_or_else(|error| error.to_string())
    }

    #[test]
    fn each_encoding_gives_the_same_text() {
        for bytes in
            [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9"]
        {
            assert_eq!([read(bytes, read_text), read(bytes, read_text_lossy)], ["é"; 2]);
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_line_except_in_a_log() {
        assert!(read(b"a\n\xe9", read_text).starts_with("line 2 is not UTF-8"));
        assert_eq!(read(b"a\n\xe9", read_text_lossy), "a\n\u{fffd}");
    }

    #[test]
    fn one_byte_too_many_is_refused() {
        assert_eq!(read(&vec![b'a'; 1 << 20], read_text).len(), 1 << 20);
        assert_eq!(read(&vec![b'a'; (1 << 20) + 1], read_text), "it is larger than 1 MiB");
    }
}
