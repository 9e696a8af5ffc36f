//! `ORDCHECK_SITES`. A list selects the same in any order and from a file, and `-all` outranks it.
#![no_main]

use ordcheck::Settings;
use ordcheck::prelude::*;
use ordcheck_fuzz::panics::{says, survive};
use ordcheck_fuzz::text::{assert_names_a_line, file};

/// Whether the list selects the search below.
fn selects(list: &str) -> Result<bool, String> {
    let settings = survive(|panic| says(panic, "ordcheck: "), || Settings::new().sites(list))?;
    let found = settings.shuffle_seed(1).scope(|| [1, 1].checked().binary_search(&1));
    Ok(found != [1, 1].binary_search(&1))
}

libfuzzer_sys::fuzz_target!(init: assert_eq!(selects("sites.rs"), Ok(true)), |input: &str| {
    // No input names a file to read, or has a term that a file could not hold.
    if input.contains(['@', '\n', '\u{feff}']) || input.replace(',', "").trim().is_empty() {
        return;
    }
    let terms = Vec::from_iter(input.split(',').map(str::trim));
    let lines = terms.join("\r\n");
    let from_file = selects(&format!("@{}", file("sites.txt", &lines).display()));
    match selects(input) {
        Ok(is_selected) => {
            assert_eq!(from_file, Ok(is_selected));
            assert_eq!(selects(&Vec::from_iter(input.rsplit(',')).join(",")), Ok(is_selected));
            assert_eq!(selects(&format!("-all,{input}")), Ok(false));
        }
        Err(error) => {
            let is_quoted = |term: &str| error.contains(term.strip_prefix('-').unwrap_or(term));
            assert!(terms.into_iter().any(is_quoted), "{error}");
            assert_names_a_line(&from_file.unwrap_err(), "sites.txt:", lines.as_bytes());
        }
    }
});
