//! One test for each generator, input and mode in the repository's `ordcheck.toml`.

fn main() {
    ordcheck_harness::main()
}
