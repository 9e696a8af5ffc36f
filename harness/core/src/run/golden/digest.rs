//! The one-line file that stands for a large golden.

use crate::run::output::{Blob, Digest};

pub(crate) const SUFFIX: &str = ".sha256";
const MAGIC: &str = "ordcheck-digest";
/// No such file is longer.
pub(crate) const LONGEST: u64 = 256;

pub(crate) fn format(blob: &Blob) -> String {
    format!("{MAGIC} 1 {} {}\n", blob.digest, blob.size)
}

/// `None` if `text` is not such a file: a generator may write checksums of its own.
pub(crate) fn parse(text: &[u8]) -> Option<Result<Blob, &'static str>> {
    let text = String::from_utf8_lossy(text);
    let words: Vec<&str> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
    let blob = |digits: &str, size: &str| {
        let nibbles: Vec<u32> = digits.chars().map(|c| c.to_digit(16)).collect::<Option<_>>()?;
        let nibbles: [u32; 64] = nibbles.try_into().ok()?;
        let bytes =
            std::array::from_fn(|index| (nibbles[2 * index] * 16 + nibbles[2 * index + 1]) as u8);
        Some(Blob::from_digest(Digest(bytes), size.parse().ok()?))
    };
    match words[..] {
        [MAGIC, "1", digits, size] => Some(blob(digits, size).ok_or("it is damaged")),
        [MAGIC, "1", ..] | [MAGIC] => Some(Err("it is cut short or damaged")),
        [MAGIC, ..] => Some(Err("it is from a later version of ordcheck")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FIXTURE: &str = include_str!("../../../tests/fixtures/formats/golden-v1.sha256");

    fn hello() -> Blob {
        Blob::from_bytes(b"hello\n".to_vec())
    }

    #[test]
    fn the_first_version_is_written_and_read_however_it_was_saved() {
        assert_eq!(format(&hello()), FIXTURE);
        for text in [FIXTURE.to_owned(), format!("\u{feff}{}\r\n", FIXTURE.trim())] {
            assert_eq!(parse(text.as_bytes()), Some(Ok(hello())));
        }
        assert_eq!(parse(b"5891b5b5  hello.txt\n"), None);
    }

    #[test]
    fn a_digest_that_cannot_be_read_says_why() {
        for (text, why) in [
            (&FIXTURE[..40], "it is cut short or damaged"),
            (&FIXTURE.replace(" 6", " six"), "it is damaged"),
            ("ordcheck-digest 2 more", "it is from a later version of ordcheck"),
        ] {
            assert_eq!(parse(text.as_bytes()), Some(Err(why)));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_damaged_digest_never_matches(at in 18..82usize, byte: u8) {
            let mut damaged = FIXTURE.as_bytes().to_vec();
            prop_assume!(!damaged[at].eq_ignore_ascii_case(&byte));
            damaged[at] = byte;
            prop_assert_ne!(parse(&damaged), Some(Ok(hello())));
        }
    }
}
