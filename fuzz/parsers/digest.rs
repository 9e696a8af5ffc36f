//! The file that stands for a large golden. What is accepted says the same as what `bless` writes.
#![no_main]

use ordcheck_harness::fuzzing::rewrite_digest;

/// The words of a digest file, less the ways to spell one number.
fn words(text: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(text).to_lowercase();
    let words = text.trim_start_matches('\u{feff}').split_whitespace();
    words.map(|word| word.trim_start_matches(['+', '0']).to_owned()).collect()
}

libfuzzer_sys::fuzz_target!(|input| {
    let Some(read) = rewrite_digest(input) else { return };
    assert_eq!(words(input)[0], "ordcheck-digest", "a generator's own file was taken for ours");
    if let Ok(written) = read {
        assert_eq!(words(written.as_bytes()), words(input));
        assert_eq!(rewrite_digest(written.as_bytes()), Some(Ok(written)));
    }
});
