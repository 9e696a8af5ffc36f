#!/usr/bin/env bash
# Runs the tests of the crates in crates.txt with plain cargo and with `cargo ordcheck test`.
# Fails unless each builds, each test keeps its result, and the targets in crates.jq are met.
#
# Usage: crates.sh [NAME...]
# With SHUFFLE=N, the findings are those of one more run with `--shuffle N`.
# The crates and the logs are kept in $PUBLISHED_DIR. Only clippy's lists are reused.
set -euo pipefail
# shellcheck source=ci/published/common.sh
source "$(dirname "$0")/common.sh"

# both STEP ARGUMENTS...: runs the two sides back to back, so that they meet the same load.
both() {
    local step=$1
    shift
    timed plain "$step" cargo test "$@"
    timed checked "$step" cargo ordcheck test "$@" --json "$results/$step.report.json"
}

# Builds and runs the tests, then rebuilds them after each of two edits.
measure() {
    local root side
    root=$(cargo metadata --no-deps --format-version 1 |
        jq -r '.packages[0].targets[] | select(.kind | index("lib")) | .src_path')
    [[ -f $results/root.rs ]] || cp "$root" "$results/root.rs"
    cp "$results/root.rs" "$root"
    rm -rf target "$results"/*.json
    both clean --no-run
    both tests --no-fail-fast
    if [[ -n ${SHUFFLE:-} ]]; then
        timed checked shuffle cargo ordcheck test --shuffle "$SHUFFLE" --json "$results/tests.report.json"
    fi
    # A new public function has rustc asked again in each test crate; a change of its body does not.
    { cat "$results/root.rs" && echo '#[doc(hidden)] pub fn edited() -> u8 { 1 }'; } >"$root"
    both item --no-run
    { cat "$results/root.rs" && echo '#[doc(hidden)] pub fn edited() -> u8 { 2 }'; } >"$root"
    both body --no-run
    cp "$results/root.rs" "$root"
    for side in plain checked; do
        { grep -E '^test .* \.\.\. ' "$results/$side.tests.log" || true; } |
            sort >"$results/$side.outcomes"
    done
}

# Lists the calls in clippy.toml as FILE:LINE, but for those in build scripts.
list_calls() {
    CLIPPY_CONF_DIR=$here cargo clippy -q --lib --tests --message-format json -- \
        --cap-lints allow --force-warn clippy::disallowed_methods 2>"$results/clippy.log" |
        jq -r 'select(.message.code.code == "clippy::disallowed_methods")
            | select(.target.kind != ["custom-build"])
            | .message.spans[0] | "\(.file_name):\(.line_end)"' | sort -u
}

# Prints one crate's measurements as a JSON object.
try_crate() {
    local name=$1 version=$2 results=$work/results/$1 changed unused
    unpack "$name" "$version"
    mkdir -p "$results"
    cd "$work/$name-$version"
    # A published crate may pin a toolchain that is too old for the command.
    rm -f rust-toolchain rust-toolchain.toml
    # Only benchmarks use these. They would take most of a clean build, and hide our share.
    for unused in criterion iai-callgrind; do
        cargo remove -q --dev "$unused" 2>/dev/null || true
    done
    # A mirror may lack a version that the published lock file names.
    cargo fetch -q || { rm Cargo.lock && cargo fetch -q; }
    measure
    if [[ ! -f $results/calls ]]; then
        list_calls >"$results/calls.new"
        mv "$results/calls.new" "$results/calls"
    fi
    rm -rf target
    changed=$(comm -3 "$results"/{plain,checked}.outcomes | sed -E 's/^\s*test (.*) \.\.\. .*/\1/' | sort -u)
    jq -n -c --arg name "$name $version" --arg root "$PWD/" --arg changed "$changed" \
        --rawfile calls "$results/calls" --rawfile outcomes "$results/plain.outcomes" \
        --slurpfile report "$results/tests.report.json" \
        --slurpfile plain <(cat "$results"/plain.{clean,item,body,tests}.json) \
        --slurpfile checked <(cat "$results"/checked.{clean,item,body,tests}.json) '
        ($calls | split("\n")[:-1]) as $calls
        | [$report[0].instrumented.sites[]? | select(.skipped == null)
            | "\(.path | ltrimstr($root)):\(.written_line)"] as $sites
        | {$name, changed: ($changed | split("\n")), $plain, $checked, tests: ($outcomes | split("\n") | length - 1),
           calls: ($calls | length), missed: ($calls - $sites), findings: ($report[0].findings // [])}'
}

build_runtime test --no-run
summaries=()
while read -r name version _; do
    [[ $name != \#* && ($# == 0 || " $* " == *" $name "*) ]] || continue
    echo "trying $name $version" >&2
    mkdir -p "$work/results"
    (try_crate "$name" "$version") >"$work/results/$name.json" </dev/null
    summaries+=("$work/results/$name.json")
done <"$here/crates.txt"
jq -r -s -f "$here/crates.jq" "${summaries[@]}"
