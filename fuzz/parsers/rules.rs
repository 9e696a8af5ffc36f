//! codegen's rules. Whatever they say, the code reads only registers that are set, and a profile
//! does not change it.
#![no_main]

use std::sync::LazyLock;

use codegen::{Machine, Matcher, Program, Rules, Source, Unhandled};
use ordcheck::{Mode, Settings};
use ordcheck_fuzz::text::assert_names_a_line;

const THUMB_AND_RISCV: [(&str, &str); 2] = [
    ("thumb", include_str!("../../corpora/codegen/rules/ARM.rules")),
    ("riscv32", include_str!("../../corpora/codegen/rules/RISCV.rules")),
];

/// It has no loop, which a wrong rule could make endless.
const PROGRAM: &str = "params a b c d
    x = (add (mul a b) (sub c (shl d 2)))
    store (add x 4) (xor (or a 300) (and b (shr c 1)))
    print (lt (load (add a b)) x)
    print (add (add a b) (add c d))";

static MACHINES: LazyLock<[Machine; 2]> =
    LazyLock::new(|| THUMB_AND_RISCV.map(|(name, _)| Machine::new(name).unwrap()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (machine, (_, built_in)) in MACHINES.iter().zip(THUMB_AND_RISCV) {
        if let Err(error) = Rules::parse(&Source::new("r", text), machine) {
            assert_names_a_line(&error.to_string(), "r:", text.as_bytes());
            continue;
        }
        // The built-in rules follow, under other names, so that every expression is covered.
        let renamed = built_in.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let all = renamed.fold(text.to_owned(), |all, line| all + "\nß_" + line);
        if let Ok(rules) = Rules::parse(&Source::new("r", &all), machine) {
            Settings::new().mode(Mode::Off).scope(|| compile(&rules, machine));
        }
    }
});

fn compile(rules: &Rules, machine: &Machine) {
    let program = Program::parse(&Source::new("p", PROGRAM)).unwrap();
    let recorder = rules.definitions.recorder();
    for rule in 0..rules.definitions.len() {
        (0..rule % 5).for_each(|_| recorder.hit(rule));
    }
    let [plain, profiled] = [None, Some(&recorder.usage())].map(|profile| {
        let matcher = Matcher::generate(rules, profile);
        let code = codegen::compile(&program, machine, &matcher, Unhandled::default()).unwrap();
        codegen::execute(&code, machine, &[3, -7, 12, 0]).unwrap();
        Vec::from_iter(code.iter().map(|instr| instr.display(machine).to_string()))
    });
    assert_eq!(plain, profiled);
}
