#!/usr/bin/env bash
# This project's own performance gate, with the budgets in gate.toml. It needs valgrind.
# On another toolchain or C library, the budgets and the counts of check work still apply.
#
#   ci/gate.sh           compare with ci/gate-baseline.toml
#   ci/gate.sh --save    renew that file
set -euo pipefail
cd "$(dirname "$0")/.."
# Naming a test gives dependencies the features that `cargo test --workspace` has built them with.
cargo build --quiet --locked --workspace --bin cargo-ordcheck --test corpora
exec "${CARGO_TARGET_DIR:-target}/debug/cargo-ordcheck" gate --config ci/gate.toml --locked "$@"
