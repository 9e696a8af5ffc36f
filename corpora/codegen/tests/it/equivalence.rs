//! Compiled code does what the program does.

use codegen::{
    Matcher, Program, Rules, Source, Unhandled, compile, evaluate, execute, random_program,
};
use proptest::prelude::*;

use crate::{MACHINES, TARGETS, codegen, printed, seeded};

#[test]
fn the_sample_programs_give_known_answers_on_every_target() {
    for target in TARGETS {
        for (program, answer) in [
            ("fibonacci.prog 0 1", "0 1 1 2 3 5 8 13 21 34"),
            // The CRC-32 of "abcd" is 0xed82cd11.
            ("crc32.prog 1684234849", "-310194927"),
            ("matrix.prog 1", "244856464"),
            ("sort.prog 3 -7 12 0", "-7 0 3 12"),
        ] {
            let run = printed(&mut codegen(&format!("--target {target} run programs/{program}")));
            assert_eq!(run.output.trim().replace('\n', " "), answer, "{program} on {target}");
        }
    }
}

#[test]
fn thumb_keeps_narrow_instructions_in_the_low_registers() {
    let high = ["r8", "r9", "r10", "r11", "r12", "lr"];
    let uses_high = |target, opcode: &str| {
        let code =
            printed(&mut codegen(&format!("--target {target} compile programs/random.prog")))
                .output;
        let lines = code.lines().filter(|line| line.trim().starts_with(opcode));
        lines.flat_map(|line| line.split([' ', ','])).any(|word| high.contains(&word))
    };
    assert!(uses_high("arm", "mul ") && uses_high("thumb", "add "));
    assert!(!uses_high("thumb", "mul "));
}

#[test]
fn a_wrong_rule_is_noticed() {
    let machine = &MACHINES[0];
    let rules =
        Rules::parse(&Source::new("rules", "backwards (sub a b) => sub b a"), machine).unwrap();
    let program = Program::parse(&Source::new("program", "params a b\nprint (sub a b)")).unwrap();
    let code =
        compile(&program, machine, &Matcher::generate(&rules, None), Unhandled::default()).unwrap();
    assert_eq!(evaluate(&program, &[5, 3]).unwrap().printed, [2]);
    assert_eq!(execute(&code, machine, &[5, 3]).unwrap().printed, [-2]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_programs_agree_before_and_after(seed: u64, statements in 0..120usize, target in 0..3usize, arguments: [i32; 4]) {
        let machine = &MACHINES[target];
        let rules = Rules::parse(&machine.rules(), machine).unwrap();
        let matcher = Matcher::generate(&rules, None);
        let program = Program::parse(&Source::new("random", &random_program(seed, statements))).unwrap();
        let [code, flat] = [Unhandled::BTree, Unhandled::Flat].map(|set| compile(&program, machine, &matcher, set).unwrap());
        prop_assert_eq!(execute(&code, machine, &arguments).unwrap(), evaluate(&program, &arguments).unwrap());

        let [code, flat] = [code, flat].map(|code| code.iter().map(|instr| instr.display(machine).to_string()).collect::<String>());
        prop_assert!(!code.contains("Variable") && !code.contains("Temporary"), "{code}");
        prop_assert_eq!(code, flat);
    }
}
