//! `ordcheck.toml`. Each error can be shown at its line, and how the file was saved changes nothing.
#![no_main]

use ordcheck_fuzz::text::{assert_names_a_line, file, with_bom_and_crlf};
use ordcheck_harness::fuzzing::load_config;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let loaded = load_config(&file("ordcheck.toml", input));
    if let Err(error) = &loaded {
        assert_names_a_line(error, "ordcheck.toml:", input.as_bytes());
    } else if let Some(text) = with_bom_and_crlf(input) {
        let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(load_config(&file("ordcheck.toml", utf16)), loaded);
    }
});
