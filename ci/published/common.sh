# shellcheck shell=bash
# Shared by the scripts that run ordcheck on published crates. They need jq and the network.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# Outside the repository, whose workspace and cargo configuration would otherwise apply.
work=${PUBLISHED_DIR:-${TMPDIR:-/tmp}/ordcheck-published}
mkdir -p "$work"

# The executable under test: $CARGO_ORDCHECK, or a release build of this checkout.
if [[ -z ${CARGO_ORDCHECK:-} ]]; then
    CARGO_ORDCHECK=$(cargo build --release --manifest-path "$here/../../Cargo.toml" \
        -p cargo-ordcheck --message-format json-render-diagnostics | jq -r '.executable // empty')
fi

# It is called through cargo, as users call it, since that is part of its cost.
mkdir -p "$work/bin"
ln -sf "$CARGO_ORDCHECK" "$work/bin/cargo-ordcheck"
# Cargo looks in its own folder first, unless the path says otherwise.
export PATH="$work/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"

# unpack NAME VERSION: copies a published crate to $work/NAME-VERSION, unless it is there.
unpack() {
    local copies
    [[ ! -d $work/$1-$2 ]] || return 0
    # Unlike a dependency on it, this also unpacks a package that has no library.
    (cd "$work" && cargo info -q "$1@$2" >/dev/null)
    copies=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$1-$2")
    cp -R "${copies[0]}" "$work/$1-$2"
}

# timed SIDE STEP COMMAND...: keeps the command's output, exit status and CPU seconds in $results.
timed() {
    local file=${results:?}/$1.$2 status=0 TIMEFORMAT='%3U %3S'
    shift 2
    { time "$@" >"$file.log" 2>&1 </dev/null || status=$?; } 2>"$file.time"
    awk -v status="$status" '{ print "{\"cpu\":" $1 + $2 ",\"status\":" status "}" }' \
        "$file.time" >"$file.json"
}

# build_runtime VERB...: that happens once for each toolchain, and belongs to no crate's cost.
build_runtime() {
    rm -rf "$work/first"
    cargo new -q --lib --vcs none "$work/first"
    (cd "$work/first" && cargo ordcheck "$@" -q) >/dev/null 2>&1 || true
}
