//! The library's records. A file may be cut short anywhere, and two files add up.
#![no_main]

use ordcheck_fuzz::text::{assert_names_a_line, file, folder, with_crlf};
use ordcheck_harness::fuzzing::read_records;
use serde_json::Value;

fn read(text: &[u8]) -> Result<Value, String> {
    file("ordcheck-1.jsonl", text);
    read_records(folder()).map_err(|error| format!("{error:#}"))
}

libfuzzer_sys::fuzz_target!(|input| {
    let once = match read(input) {
        Ok(records) => records,
        Err(error) => return assert_names_a_line(&error, "ordcheck-1.jsonl`: line ", input),
    };

    let second = file("ordcheck-2.jsonl", with_crlf(input).as_deref().unwrap_or(input));
    let twice = read(input).expect("line ends change nothing");
    std::fs::remove_file(second).unwrap();
    assert_eq!((&twice["findings"], &twice["ties"]), (&once["findings"], &once["ties"]));
    let doubled = once["calls"].as_u64().map(|calls| calls.saturating_mul(2));
    assert_eq!(twice["calls"].as_u64(), doubled);

    let cut = read(&input[..input.len() * 3 / 4]).expect("a file that is cut short is read");
    let [cut, whole] = [&cut, &once].map(|records| records["findings"].as_array().unwrap());
    assert!(whole.starts_with(cut), "a cut changed the findings before it");
});
