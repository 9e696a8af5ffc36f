//! LLVM's timing and statistics tables, the probe's JSON and saved profiles. Whatever is read can be
//! saved and read again.
#![no_main]

use ordcheck_fuzz::text::{assert_names_a_line, file, folder, with_bom_and_crlf};
use ordcheck_harness::fuzzing::resave_profile;
use serde_json::Value;

fn resave(text: &[u8]) -> Result<(Vec<u8>, Vec<String>), String> {
    let saved = folder().join("saved.json");
    let notes =
        resave_profile(&file("input", text), &saved).map_err(|error| format!("{error:#}"))?;
    Ok((std::fs::read(saved).unwrap(), notes))
}

/// serde_json may read a float's last bit wrong.
fn is_close(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| is_close(a, b))
        }
        _ => match (a.as_f64(), b.as_f64()) {
            (Some(a), Some(b)) => (a - b).abs() <= a.abs() * 1e-12 + f64::MIN_POSITIVE,
            _ => a == b,
        },
    }
}

libfuzzer_sys::fuzz_target!(|input| {
    let (saved, notes) = match resave(input) {
        Ok(read) => read,
        Err(error) => return assert!(error.contains("input` as a profile"), "{error}"),
    };
    for note in notes.iter().filter(|note| !note.contains("more lines")) {
        assert_names_a_line(note, "line ", input);
    }

    let (again, _) = resave(&saved).expect("a saved profile is read");
    let json = |text: &[u8]| serde_json::from_slice::<Value>(text).unwrap();
    assert!(is_close(&json(&saved), &json(&again)), "saving changed the profile");

    if let Some(text) = str::from_utf8(input).ok().and_then(with_bom_and_crlf) {
        assert!(resave(text.as_bytes()) == Ok((saved, notes)), "line ends changed the profile");
    }
});
