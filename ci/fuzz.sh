#!/usr/bin/env bash
# Usage: ci/fuzz.sh [SECONDS] [TARGET...]
#
# Runs each fuzzer, or those named, for SECONDS (60; 0 only builds them). See fuzz/README.md.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=ci/tools.sh
source ci/tools.sh

WORK=target/fuzz

# The folder of a target's source is also its cargo feature.
group_of() {
    local source
    for source in fuzz/{parsers,containers}/"$1.rs"; do
        [[ -f $source ]] && basename "$(dirname "$source")" && return
    done
    echo "error: there is no fuzzer \`$1\`; expected one of: ${all[*]}" >&2
    return 2
}

# Usage: cargo_fuzz VERB TARGET ARGUMENT...
cargo_fuzz() {
    local group
    group=$(group_of "$2")
    local common=("$1" --features "$group" --target-dir "$WORK/$group")
    if [[ $group == containers ]]; then
        # Without debug assertions the indexes use their vector instructions.
        cargo +nightly fuzz "${common[@]}" --sanitizer address --release "${@:2}"
    else
        cargo fuzz "${common[@]}" --sanitizer none "${@:2}"
    fi
}

seeds_of() {
    local formats=harness/core/tests/fixtures/formats probe=harness/probe/tests/fixtures/formats
    case $1 in
    config) echo $formats/ordcheck-*.toml ordcheck.toml ci/gate.toml ci/published/generators/*.toml ;;
    coverage) echo $probe/*.json ;;
    digest) echo $formats/*.sha256 ;;
    lexer) echo harness/instrument/src/source/lexer.rs ;;
    profile) echo harness/core/tests/fixtures/llvm/*.txt $formats/profile-*.json $probe/probe-*.json ;;
    program) echo corpora/codegen/programs/*.prog ;;
    records) echo $formats/records-*.jsonl ;;
    rules) echo corpora/codegen/rules/*.rules ;;
    esac
    compgen -G "fuzz/seeds/$1*" || true
}

install_fuzzer() {
    if ! has c++; then
        echo "error: libFuzzer needs a C++ compiler" >&2
        return 2
    fi
    has cargo-fuzz || cargo install --locked --root "$TOOLS" cargo-fuzz
    if [[ $(group_of "$1") == containers ]] && ! rustup toolchain list | grep '^nightly-[a-z]' >/dev/null; then
        rustup toolchain install --profile minimal nightly
    fi
}

# Prints one row of the table, or the cause and input of a failure.
fuzz() {
    local corpus=$WORK/corpus/$1 log=$WORK/$1.log seeds lengths=(-max_len=2048)
    # With no seeds to go by, libFuzzer would keep to one or two operations for minutes.
    [[ $(group_of "$1") == parsers ]] || lengths=(-max_len=128 -len_control=0)
    mkdir -p "$corpus"
    read -rd '' -a seeds < <(seeds_of "$1") || true
    ((${#seeds[@]} == 0)) || cp "${seeds[@]}" "$corpus"
    if ! cargo_fuzz run "$1" "$corpus" -- -max_total_time="$seconds" "${lengths[@]}" -timeout=30 \
        -entropic_scale_per_exec_time=1 -artifact_prefix="$WORK/$1-" >"$log" 2>&1; then
        grep -aE -A 12 'panicked at|ERROR: ' "$log" >&2 || tail "$log" >&2
        grep -a 'Test unit written' "$log" >&2
        echo "error: \`$1\` failed; the whole log is $log" >&2
        return 1
    fi
    awk -v target="$1" '$2 == "DONE" { edges = $4 }
        $1 == "Done" { printf "%-12s %10d runs %6d s %7d edges\n", target, $2, $5, edges }' "$log"
}

all=()
for source in fuzz/{parsers,containers}/*.rs; do
    all+=("$(basename "$source" .rs)")
done
seconds=60
if [[ ${1-} =~ ^[0-9]+$ ]]; then
    seconds=$((10#$1))
    shift
fi
(($#)) || set -- "${all[@]}"
for target; do
    group_of "$target" >/dev/null
done

# So that both workspaces have the same versions, and share what they build.
cp Cargo.lock fuzz/

status=0
for target; do
    install_fuzzer "$target"
    cargo_fuzz build "$target"
    ((seconds == 0)) || fuzz "$target" || status=1
done
exit $status
