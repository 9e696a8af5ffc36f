#!/usr/bin/env bash
# Builds each crate in builds.txt as a dependency, with plain cargo and with `cargo ordcheck build`.
# Fails unless each builds and has the findings that are listed, and the targets in builds.jq are met.
#
# Usage: builds.sh [NAME...]
# The logs are kept in $PUBLISHED_DIR. It needs a C compiler too.
set -euo pipefail
# shellcheck source=ci/published/common.sh
source "$(dirname "$0")/common.sh"

# The checksums of what plain cargo has built. Libraries hold all that a program would get.
checksums() {
    find target/debug/deps -name '*.rlib' -exec cksum {} + | sort
}

# Whether plain cargo builds something else if it runs the generators of these packages again.
varies() {
    local before package
    before=$(checksums)
    for _ in 1 2 3; do
        for package in "$@"; do
            cargo clean -q -p "$package"
        done
        cargo build -q 2>/dev/null
        [[ $(checksums) == "$before" ]] || return 0
    done
    return 1
}

# Prints one crate's measurements as a JSON object.
try_crate() {
    local name=$1 version=$2 features=$3 kinds=$4 results=$work/builds/$1 changed varies=false
    rm -rf "$results"
    cargo new -q --lib --vcs none --edition 2021 --name user "$results"
    cd "$results"
    cargo add -q "$name@=$version" --features "${features#-}"
    cargo fetch -q
    timed plain clean cargo build
    timed checked clean cargo ordcheck build --json report.json
    timed checked again cargo ordcheck build
    mapfile -t changed < <(jq -r '.build.generators[]? | select(.changed) | "\(.package)@\(.version)"' report.json)
    if ((${#changed[@]} > 0)) && varies "${changed[@]}"; then
        varies=true
    fi
    rm -rf target
    jq -n -c --arg name "$name $version" --arg kinds "${kinds#-}" --argjson varies "$varies" \
        --slurpfile report report.json --slurpfile runs <(cat plain.clean.json checked.{clean,again}.json) \
        '{$name, $kinds, $varies, $runs} + ($report[0] | {findings, notes, generators: .build.generators})'
}

build_runtime build
summaries=()
while read -r name version features kinds _; do
    [[ $name != \#* && ($# == 0 || " $* " == *" $name "*) ]] || continue
    echo "trying $name $version" >&2
    mkdir -p "$work/builds"
    (try_crate "$name" "$version" "$features" "$kinds") >"$work/builds/$name.json" </dev/null
    summaries+=("$work/builds/$name.json")
done <"$here/builds.txt"
jq -r -s -f "$here/builds.jq" "${summaries[@]}"
