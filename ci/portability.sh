#!/usr/bin/env bash
# Runs the published crates' unit tests on the oldest supported Rust, and checks that they compile
# for other targets. The toolchain comes from conda-forge, so rustup's are left alone.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=ci/tools.sh
source ci/tools.sh

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
hosted=(aarch64-unknown-linux-gnu x86_64-apple-darwin x86_64-pc-windows-msvc)
library_only=(wasm32-unknown-unknown)
toolchain="$TOOLS-rust-$oldest"
packages=("rust=$oldest")
for target in "${hosted[@]}" "${library_only[@]}"; do
    packages+=("rust-std-$target=$oldest")
done
[[ -x $toolchain/bin/cargo ]] || from_conda "$toolchain" "${packages[@]}"
export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR="$PWD/target/portability" RUSTFLAGS='-D warnings'
rustc --version

published=(-p ordcheck -p ordcheck-probe -p ordcheck-instrument -p ordcheck-harness -p cargo-ordcheck)
for target in "${hosted[@]}"; do
    cargo check --locked --workspace --exclude ordcheck-bench --all-features --target "$target"
done
for target in "${library_only[@]}"; do
    cargo check --locked -p ordcheck --target "$target"
    cargo check --locked -p ordcheck --no-default-features --features serde --target "$target"
done
cargo test --locked "${published[@]}" --lib --bins
cargo test --locked "${published[@]}" --test it -- checks:: agreement:: instrumented::programs
