#!/usr/bin/env bash
# Runs `cargo ordcheck compare` on published code generators that know nothing of ordcheck.
# Fails unless each gives exactly the expected errors.
#
# Usage: generators.sh [tree-sitter|ucd-generate|cbindgen|lalrpop|isle|lrtable]...
# ucd-generate needs the Unicode Character Database in $UCD_DIR (Debian: unicode-data).
set -euo pipefail
# shellcheck source=ci/published/common.sh
source "$(dirname "$0")/common.sh"

# cbindgen's package asks for nightly, which only its tests need.
RUSTUP_TOOLCHAIN=$(rustc --print sysroot)
export RUSTUP_TOOLCHAIN

# compare NAME FOLDER EXPECTED: EXPECTED is a pattern for the errors, each as KIND FILE:LINE.
compare() {
    local status=0 errors
    cp "$here/generators/$1.toml" "$work/$2/ordcheck.toml"
    (cd "$work/$2" && cargo ordcheck compare --json report.json) || status=$?
    ((status <= 1)) || return "$status"
    errors=$(jq -r '[.findings[] | select(.severity == "error") | "\(.kind) \(.file):\(.line)"]
        | unique | join(", ")' "$work/$2/report.json")
    [[ $errors =~ ^$3$ ]] || { echo "$1: unexpected result: ${errors:-no error}" >&2 && return 1; }
    echo "$1: as expected: ${errors:-no error}"
}

# driver NAME ARGUMENTS...: makes the program NAME-driver, with `cargo add ARGUMENTS`, for a library.
driver() {
    local folder=$work/$1-driver
    if [[ ! -d $folder ]]; then
        cargo new -q --vcs none "$folder"
        (cd "$folder" && cargo add -q "${@:2}")
    fi
    cp "$here/generators/$1"_* "$folder"
    mv "$folder/$1_driver.rs" "$folder/src/main.rs"
}

try() {
    case $1 in
    lalrpop)
        unpack lalrpop 0.23.2
        compare lalrpop lalrpop-0.23.2 ''
        ;;
    cbindgen)
        unpack cbindgen 0.29.4
        compare cbindgen cbindgen-0.29.4 ''
        ;;
    ucd-generate)
        unpack ucd-generate 0.3.1
        ln -sfn "${UCD_DIR:-/usr/share/unicode}" "$work/ucd-generate-0.3.1/ucd"
        compare ucd-generate ucd-generate-0.3.1 ''
        ;;
    tree-sitter)
        unpack tree-sitter-generate 0.27.1
        unpack tree-sitter-json 0.24.8
        driver tree-sitter --no-default-features --path ../tree-sitter-generate-0.27.1
        cp "${GRAMMAR:-$work/tree-sitter-json-0.24.8/src/grammar.json}" "$work/tree-sitter-driver/grammar.json"
        compare tree-sitter tree-sitter-driver \
            'tie-dependence [^,]*src/build_tables/minimize_parse_table.rs:799'
        ;;
    isle)
        driver isle cranelift-isle@=0.135.12
        compare isle isle-driver 'hash-order [^,]*src/overlap.rs:60(, hash-order [^,]*src/overlap.rs:[0-9]+)*'
        ;;
    lrtable)
        driver lrtable lrtable@=0.15.0 cfgrammar@=0.15.0
        compare lrtable lrtable-driver 'hash-order [^,]*src/lib/statetable.rs:280'
        ;;
    *) echo "unknown generator: $1" >&2 && return 2 ;;
    esac
}

(($#)) || set -- tree-sitter ucd-generate cbindgen lalrpop isle lrtable
for name; do
    try "$name"
done
