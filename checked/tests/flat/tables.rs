//! Static tables are proved at compile time, and the build error says where one is not sorted.

use ordcheck::{Sorted, sorted_table};
use std::{fs, process::Command};

const fn squares<const N: usize>() -> [u64; N] {
    let (mut table, mut number) = ([0; N], 0);
    while number < N {
        table[number] = (number * number) as u64;
        number += 1;
    }
    table
}

#[test]
fn tables_of_every_kind_can_be_searched() {
    const WORDS: &[&str] = &["", "a", "a", "ab", "b", "é"];
    static SQUARES: Sorted<u64> = sorted_table!(u64, squares::<3_000>());
    assert!((0..9_000).all(|number| SQUARES.contains(&(number * number)) == (number < 3_000)));
    assert_eq!(sorted_table!(&str, WORDS).equal_range("a"), 1..3);
    assert_eq!(sorted_table!(char, ['A', 'a', 'é']).rank(&'b'), 2);
    assert_eq!(sorted_table!(i8, [i8::MIN, -1, 0, i8::MAX]).binary_search(&0), Ok(2));
    assert!(sorted_table!(u128, []).is_empty());
}

#[test]
fn the_build_error_names_the_line_and_the_elements() {
    let project = tempfile::tempdir().unwrap();
    let manifest = format!(
        "[package]\nname = 'tables'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n[workspace]\n\
         [dependencies]\nordcheck = {{ path = '{}', default-features = false }}\n",
        env!("CARGO_MANIFEST_DIR")
    );
    let long = "é".repeat(90);
    let source = format!(
        "pub fn f() {{\n\
         ordcheck::sorted_table!(&str, [\"as\", \"const\", \"break\"]);\n\
         ordcheck::sorted_table!(i32, [-5, -7]);\n\
         ordcheck::sorted_table!(char, ['é', 'e']);\n\
         ordcheck::sorted_table!(&str, [\"a{long}z\", \"a{long}\"]);\n}}"
    );
    fs::write(project.path().join("Cargo.toml"), manifest).unwrap();
    fs::write(project.path().join("lib.rs"), source).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["check", "--offline", "--color=never", "--target-dir=target"])
        .current_dir(&project)
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    for expected in [
        "element 2 (\"break\") sorts before element 1 (\"const\")",
        "lib.rs:2:1",
        "element 1 (-7) sorts before element 0 (-5)",
        "element 1 ('e') sorts before element 0 ('é')",
        "éé…\") sorts before element 0 (\"aé",
    ] {
        assert!(errors.contains(expected), "no {expected} in {errors}");
    }
}
