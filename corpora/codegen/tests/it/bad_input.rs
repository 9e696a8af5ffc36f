//! A bad program or rule is refused with its file, its place and the cause.

use anyhow::Result;
use codegen::{Matcher, Program, Rules, Source, Unhandled, compile};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{MACHINES, codegen, seeded};

const PROGRAM: &str = include_str!("../../programs/sort.prog");
const RULES: &str = include_str!("../../rules/ARM.rules");

fn assemble(program: &str, rules: &str) -> Result<Vec<String>> {
    let thumb = &MACHINES[1];
    let rules = Rules::parse(&Source::new("r", rules), thumb)?;
    let program = Program::parse(&Source::new("p", program))?;
    let code = compile(&program, thumb, &Matcher::generate(&rules, None), Unhandled::default())?;
    Ok(code.iter().map(|instr| instr.display(thumb).to_string()).collect())
}

#[test]
fn mistakes_in_programs_are_named_at_their_place() {
    for (program, message) in [
        ("print x", "p:1:7: `x` is not set here"),
        ("if 1\n x = 2\nend\nprint x", "p:4:7: `x` is not set here"),
        ("x = (div 1 2)", "p:1:6: expected an operator, found `div`"),
        ("x = (add 1)", "p:1:11: expected a name, a 32-bit integer or `(`, found `)`"),
        ("x = (add 1 2", "p:1:13: expected `)`, found the end of the line"),
        ("x = 2147483648", "p:1:5: expected a name, a 32-bit integer or `(`, found `2147483648`"),
        ("# title\n\nprint 1 2", "p:3:9: expected the end of the line, found `2`"),
        ("repeat 0\nend", "p:1:8: expected a count above 0, found `0`"),
        ("repeat 2\nprint 1", "p:1:8: this block has no `end`"),
        ("end", "p:1:1: expected `NAME =`, `print`, `store`, `if` or `repeat`, found `end`"),
        ("params a a", "p:1:10: expected a new name, found `a`"),
        ("params a b c d e", "p:1:16: the limit is 4 parameters"),
        (
            &format!("print {}", "(load ".repeat(9999)),
            "p:1:392: this is nested past the limit of 64",
        ),
        (&"if 1\n".repeat(9999), "p:65:4: this is nested past the limit of 64"),
    ] {
        assert_eq!(assemble(program, RULES).unwrap_err().to_string(), message);
    }
}

#[test]
fn mistakes_in_rules_are_named_at_their_place() {
    for (rules, message) in [
        ("x for riscv32 0 => mov 0", "r:1:7: expected a target of ARM, found `riscv32`"),
        ("x in GPRC 0 => mov 0", "r:1:6: expected a register class, found `GPRC`"),
        (
            "x in tcGPR 0 => mov 0",
            "r:1:6: a class needs 3 allocatable registers that are not arguments",
        ),
        ("x a => mov a", "r:1:3: expected an operator or a constant, found `a`"),
        ("x n:9..1 => mov n", "r:1:3: expected `NAME:LOW..HIGH`, found `n:9..1`"),
        ("x (add a a) => add a a", "r:1:10: expected a new name, an integer or `(`, found `a`"),
        ("x (add a b) => addi a b", "r:1:16: expected an opcode, found `addi`"),
        (
            "x (add a b) => add a c",
            "r:1:22: expected a name from the pattern, or an integer, found `c`",
        ),
        (
            "x (store a b) => add a b",
            "r:1:18: a `store` pattern and a store instruction go only with each other",
        ),
        ("x 0 => mov 0", "r: no rule for this target matches `1`"),
    ] {
        assert_eq!(assemble("print 1", rules).unwrap_err().to_string(), message);
    }
    let uncovered = assemble("params a\nprint (mul a (or a 7))", "x 0 => mov 0").unwrap_err();
    assert_eq!(uncovered.to_string(), "r: no rule for this target matches `(mul _ (or _ 7))`");
    let twice = assemble("", "x 0 => mov 0\nx 1 => mov 1").unwrap_err().to_string();
    assert!(twice.contains("r:1") && twice.contains("r:2"), "{twice}");
}

#[test]
fn files_past_the_limits_are_refused() {
    let rules = |count| String::from_iter((0..count).map(|n| format!("r{n} {n} => mov {n}\n")));
    assert!(assemble("print 1", &rules(4096)).is_ok());
    let error = assemble("print 1", &rules(4097)).unwrap_err();
    assert_eq!(error.to_string(), "r:4097:1: the limit is 4096 rules");

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(65 << 20).unwrap();
    let error = Source::read(huge.path()).unwrap_err().to_string();
    assert!(error.ends_with("the file is over the limit of 64 MiB"), "{error}");
}

#[test]
fn byte_order_marks_and_line_endings_change_nothing() {
    for ending in ["\r\n", "\r"] {
        let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', ending));
        assert_eq!(
            assemble(&saved(PROGRAM), &saved(RULES)).unwrap(),
            assemble(PROGRAM, RULES).unwrap()
        );
    }
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = codegen("random 1").stdout(writer).output().unwrap();
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn damaged_files_compile_or_are_refused_by_name(in_rules: bool, at: Index, cut in 0..4usize, insert in "[a-z0-9():.é#\n -]{0,2}") {
        let damage = |text: &str| {
            let (before, after) = text.split_at(at.index(text.len()));
            format!("{before}{insert}{}", after.get(cut..).unwrap_or(""))
        };
        let result = if in_rules { assemble(PROGRAM, &damage(RULES)) } else { assemble(&damage(PROGRAM), RULES) };
        if let Err(error) = result {
            prop_assert!(error.to_string().contains(if in_rules { "r:" } else { "p:" }), "{error}");
        }
    }
}
