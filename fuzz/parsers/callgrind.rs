//! Callgrind's output. Charging it to lines makes no instruction up.
#![no_main]

use ordcheck_fuzz::text::{assert_names_a_line, with_crlf};
use ordcheck_harness::fuzzing::read_callgrind;

libfuzzer_sys::fuzz_target!(|input| {
    match read_callgrind(input).map_err(|error| format!("{error:#}")) {
        Ok(read @ (_, own, charged)) => {
            assert!((0.0..=own * (1.0 + 1e-9)).contains(&charged), "{charged} of {own} charged");
            let commented = [b"# fn=1\n\n", with_crlf(input).as_deref().unwrap_or(input)].concat();
            assert_eq!(read_callgrind(&commented).ok(), Some(read));
        }
        Err(error) if error.contains("no total") => {}
        Err(error) => assert_names_a_line(&error, "line ", input),
    }
});
