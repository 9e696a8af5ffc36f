#!/usr/bin/env bash
# This project's own performance gate, with the budgets in gate.toml. It needs valgrind.
#
#   ci/gate.sh           compare with ci/gate-baseline.toml
#   ci/gate.sh --save    renew that file
set -euo pipefail
cd "$(dirname "$0")/.."
exec cargo run --quiet --locked --package cargo-ordcheck -- gate --config ci/gate.toml --locked "$@"
