//! Placeholders in the configuration. Only they are replaced, and each of them can be escaped.
#![no_main]

use ordcheck_harness::fuzzing::expand_template;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let expanded = match expand_template(input) {
        Ok(expanded) => expanded,
        Err(error) if input.contains('\0') => return assert!(error.contains("NUL"), "{error}"),
        Err(error) => {
            let quoted = error.split('`').nth(1);
            return assert!(quoted.is_some_and(|name| input.contains(name)), "{error}");
        }
    };
    let text = expanded.replace('\0', "");
    if input.contains("{{") {
        assert_eq!(text.replace(['{', '}'], ""), input.replace(['{', '}'], ""));
    } else {
        assert_eq!(text, input);
        let pieces = expanded.split('\0').zip(["{", "}"].into_iter().cycle());
        let mut escaped = String::from_iter(pieces.flat_map(<[&str; 2]>::from));
        escaped.pop();
        assert_eq!(expand_template(&escaped).as_deref(), Ok(input));
    }
});
