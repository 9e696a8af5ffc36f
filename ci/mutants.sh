#!/usr/bin/env bash
# Runs cargo-mutants on the parts in ci/mutants, and fails if a mutant survives.
#
# Usage: mutants.sh [PART [CARGO-MUTANTS ARGUMENTS...]]
# The logs are kept in target/mutants/PART. Each part's file gives the reason for its exclusions.
# Only unit tests run, so verdicts are tested against simulated programs. All parts take hours on two
# cores: add `--shard 0/8` for a sample, or `--in-diff FILE` for a change.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=ci/tools.sh
source ci/tools.sh
has cargo-mutants || cargo install --locked --root "$TOOLS" cargo-mutants

# Usage: mutate PART ARGUMENT...
mutate() {
    local package=ordcheck-harness status=0
    [[ $1 != library ]] || package=ordcheck
    mkdir -p "target/mutants/$1"
    CARGO_PROFILE_DEV_DEBUG=0 cargo mutants --config "ci/mutants/$1.toml" --package "$package" \
        --output "target/mutants/$1" "${@:2}" || status=$?
    # Status 3 means time-outs: a mutant that hangs the tests has been noticed.
    ((status == 0)) || { ((status == 3)) && [[ ! -s target/mutants/$1/mutants.out/missed.txt ]]; }
}

if (($#)); then
    mutate "$@"
else
    for configuration in ci/mutants/*.toml; do
        mutate "$(basename "$configuration" .toml)"
    done
fi
