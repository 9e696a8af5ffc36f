//! One test for each generator, input and mode in `ordcheck.toml`.

fn main() {
    ordcheck_harness::main()
}
