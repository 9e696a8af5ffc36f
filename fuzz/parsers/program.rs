//! codegen's programs. What is accepted compiles for each target, to code that does the same.
#![no_main]

use std::sync::LazyLock;

use codegen::{Machine, Matcher, Program, Rules, Source, Unhandled};
use ordcheck::{Mode, Settings};
use ordcheck_fuzz::text::{assert_names_a_line, with_bom_and_crlf};

const MOST_ROUNDS: u64 = 500;

static TARGETS: LazyLock<[(Machine, Rules); 3]> = LazyLock::new(|| {
    ["arm", "thumb", "riscv32"].map(|name| {
        let machine = Machine::new(name).unwrap();
        let rules = Rules::parse(&machine.rules(), &machine).unwrap();
        (machine, rules)
    })
});

/// No fewer than the rounds of any loop in `text`.
fn rounds(text: &str) -> u64 {
    let counts = text.split("repeat").skip(1).filter_map(|rest| {
        rest.split(|c: char| !c.is_ascii_digit()).find(|word| !word.is_empty())?.parse().ok()
    });
    counts.fold(1, |product: u64, count: u64| product.saturating_mul(count.max(1)))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let parse = |text| Program::parse(&Source::new("p", text)).map_err(|error| error.to_string());
    let parsed = parse(text);
    let saved = with_bom_and_crlf(text);
    if let Some(saved) = &saved {
        assert_eq!(format!("{:?}", parse(saved)), format!("{parsed:?}"));
    }
    let program = match parsed {
        Ok(program) => program,
        Err(error) => return assert_names_a_line(&error, "p:", text.as_bytes()),
    };

    let (machine, rules) = &TARGETS[text.len() % 3];
    let matcher = Matcher::generate(rules, None);
    // A site's allowance would make a run depend on the inputs before it.
    let code = Settings::new()
        .mode(Mode::Off)
        .scope(|| codegen::compile(&program, machine, &matcher, Unhandled::default()))
        .expect("the built-in rules cover every expression");
    if rounds(text) <= MOST_ROUNDS {
        let mut by_count = (0..=4).map(|count| &[3, -7, i32::MAX, 0][..count]);
        let (arguments, outcome) = by_count
            .find_map(|arguments| Some((arguments, codegen::evaluate(&program, arguments).ok()?)))
            .expect("a program has up to four parameters");
        assert_eq!(codegen::execute(&code, machine, arguments).unwrap(), outcome);
    }
});
