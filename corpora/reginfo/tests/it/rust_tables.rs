//! The Rust tables compile, and answer questions about x86 rightly.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{input, reginfo, succeed};

const PROGRAM: &str = r#"
mod x86 { include!("x86.rs"); }
#[allow(dead_code)] mod empty { include!("empty.rs"); }

fn main() {
    use x86::*;
    let number = |name| class_named(name).unwrap();
    let class = |name| &CLASSES[number(name) as usize];
    let position = |names: &[&str], name| names.iter().position(|&n| n == name).unwrap() as u16;
    let high_byte = position(&SUB_REG_INDICES, "sub_8bit_hi");

    println!("{BACKEND} {} {}", CLASSES.len(), CLASSES.iter().filter(|class| class.inferred).count());
    let gr32 = class("GR32");
    println!("{} {} {}", gr32.reg_size, gr32.spill_size, gr32.spill_align);
    println!("{} {}", gr32.contains(position(&REGISTERS, "EAX")), gr32.contains(position(&REGISTERS, "RAX")));
    println!("{} {}", gr32.has_sub_class(number("GR32_NOSP")), class("GR32_NOSP").has_sub_class(number("GR32")));
    println!("{}", CLASSES[gr32.with_sub_reg(high_byte).unwrap() as usize].name);
    println!("{:?}", class("GR8").with_sub_reg(high_byte));
    let supers = class("GR8_ABCD_H").super_classes_at(high_byte);
    println!("{} {}", supers.contains(&number("GR16_ABCD")), supers.contains(&number("GR16")));
    println!("{:?} {:?}", gr32.super_classes_at(high_byte), class_named("GR33"));
    println!("{} {}", empty::BACKEND, empty::CLASSES.len());
}
"#;

const ANSWERS: &str = "\
X86 123 46
32 32 32
true false
true false
GR32_ABCD
None
true false
[] None
a\"; */ \\ b 0
";

#[test]
fn tables_compile_without_warnings_and_answer_queries() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    let generate =
        |input: &Path, name| fs::write(at(name), succeed(reginfo().arg(input)).0).unwrap();
    let empty =
        r#"{"backend": "a\"; */ \\ b", "registers": [], "sub_reg_indices": [], "classes": []}"#;
    fs::write(at("empty.json"), empty).unwrap();
    generate(&at("empty.json"), "empty.rs");
    generate(&input("X86"), "x86.rs");
    fs::write(at("main.rs"), PROGRAM).unwrap();

    let program = at("query").with_extension(std::env::consts::EXE_EXTENSION);
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    succeed(
        Command::new(rustc)
            .args(["--edition=2021", "-Dwarnings", "-o"])
            .arg(&program)
            .arg(at("main.rs")),
    );
    assert_eq!(succeed(&mut Command::new(program)).0, ANSWERS);
}
