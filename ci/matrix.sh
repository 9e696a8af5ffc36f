#!/usr/bin/env bash
# This project's own nextest matrix.
#
#   ci/matrix.sh [PATTERN]    runs the cells whose names match the regular expression
#
# Each cell leaves its JUnit file in target/matrix/. A failure stops no other cell.
set -euo pipefail
cd "$(dirname "$0")/.."

pattern=${1:-.}
target=${CARGO_TARGET_DIR:-target}
# Nextest's own folder does not follow CARGO_TARGET_DIR.
junit=target/nextest/ci/junit.xml
summary=()
status=0

unset "${!ORDCHECK_@}"
mkdir -p "$target/matrix"

# cell NAME SETTING NEXTEST_ARGUMENTS...
cell() {
    local name=$1 setting=$2 started=$SECONDS verdict=ok
    shift 2
    [[ $name =~ $pattern ]] || return 0
    echo "=== $name" >&2
    rm -f "$junit" "$target/matrix/$name.xml"
    env ${setting:+"$setting"} cargo nextest run --locked --profile ci "$@" || verdict=FAILED status=1
    [[ ! -f $junit ]] || mv "$junit" "$target/matrix/$name.xml"
    summary+=("$(printf '%-28s %-7s %4ds' "$name" "$verdict" $((SECONDS - started)))")
}

# The library's tests. `-p` keeps other members from switching the feature on. Compiling is most of
# the cost, so release cells optimise only the checks, and lightly; the corpora are optimised in full.
for profile in dev release; do
    for feature in default expensive-checks; do
        build=(-p ordcheck --cargo-profile "$profile" --features "$feature")
        build+=(--config profile.release.opt-level=0)
        [[ $feature == default ]] || build+=(--config profile.release.package.ordcheck.opt-level=1)
        if [[ $profile/$feature == release/default ]]; then
            # The one build without checks, which `cargo test` never sees: every test binary.
            cell "$profile-$feature-plain" "" "${build[@]}" --tests
            continue
        fi
        # The containers' test binaries set each mode themselves, and are left to `cargo test`.
        for mode in off cached full; do
            cell "$profile-$feature-$mode" "ORDCHECK_MODE=$mode" "${build[@]}" --test it
        done
        cell "$profile-$feature-shuffle" ORDCHECK_SHUFFLE_SEED=1 "${build[@]}" --test it
    done
done

# The generators of ordcheck.toml, in release builds without the feature and with it.
# With `--workspace`, dependencies have the features that `cargo test` has built them with.
cell corpora "" --workspace --test corpora

if ((${#summary[@]} == 0)); then
    echo "error: no cell matches \`$pattern\`" >&2
    exit 2
fi
printf '%s\n' "${summary[@]}"
exit "$status"
