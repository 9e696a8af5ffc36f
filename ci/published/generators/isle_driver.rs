//! Prints the code for an ISLE file, or its errors, since cranelift-isle is only a library.

fn main() {
    let files = std::env::args().skip(1);
    match cranelift_isle::compile::from_files(files, &Default::default()) {
        Ok(code) => print!("{code}"),
        Err(errors) => print!("{errors:?}\n{:#?}", errors.errors),
    }
}
