#!/usr/bin/env bash
# Checks the published crates on the oldest supported Rust.
#
#   ci/portability.sh [targets] [tests]    both by default
#
# `targets` compiles them for other platforms, and `tests` runs their tests on this one. The
# toolchain comes from conda-forge, so rustup's are left alone.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=ci/tools.sh
source ci/tools.sh

hosted=(x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-unknown-linux-gnu)
library_only=(wasm32-unknown-unknown)

use_oldest_rust() {
    local oldest target toolchain packages is_complete=true
    oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    toolchain="$TOOLS-rust-$oldest"
    packages=("rust=$oldest")
    for target in "${hosted[@]}" "${library_only[@]}"; do
        packages+=("rust-std-$target=$oldest")
        [[ -d $toolchain/lib/rustlib/$target ]] || is_complete=false
    done
    $is_complete || from_conda "$toolchain" "${packages[@]}"
    export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR="$PWD/target/portability"
    export CARGO_INCREMENTAL=0
    rustc --version
}

targets() {
    local target check=(cargo check --keep-going --locked --config 'build.rustflags=["-Dwarnings"]')
    for target in "${hosted[@]}"; do
        echo "==> $target"
        "${check[@]}" --target "$target" --workspace --exclude ordcheck-bench --all-features
    done
    for target in "${library_only[@]}"; do
        echo "==> $target"
        "${check[@]}" --target "$target" -p ordcheck
        "${check[@]}" --target "$target" -p ordcheck --no-default-features --features serde
    done
}

# The command's own tests are slow, so only those run that lean most on what cargo and rustc print.
tests() {
    local chosen='test(/^(instrumented::programs|compare::packages|init)::/)'
    cargo nextest run --locked --no-fail-fast --status-level slow "${PUBLISHED[@]/#/--package=}" \
        --filterset "not binary_id(cargo-ordcheck::it) or $chosen"
}

(($#)) || set -- targets tests
use_oldest_rust
for part; do
    case $part in
        targets) targets ;;
        tests) tests ;;
        *) echo "error: \`$part\` is neither \`targets\` nor \`tests\`" >&2 && exit 2 ;;
    esac
done
echo "==> passed"
