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

ordcheck() {
    "$CARGO_ORDCHECK" ordcheck "$@"
}

# unpack NAME VERSION: copies a published crate to $work/NAME-VERSION, unless it is there.
unpack() {
    local name=$1 version=$2 scratch manifest
    [[ ! -d $work/$name-$version ]] || return 0
    scratch=$(mktemp -d)
    cargo init -q --lib --vcs none --name fetcher "$scratch"
    echo "$name = \"=$version\"" >>"$scratch/Cargo.toml"
    manifest=$(cargo metadata -q --format-version 1 --manifest-path "$scratch/Cargo.toml" |
        jq -r --arg name "$name" --arg version "$version" \
            '.packages[] | select(.name == $name and .version == $version) | .manifest_path')
    [[ -f $manifest ]] || { echo "cannot fetch $name $version" >&2 && return 1; }
    cp -R "$(dirname "$manifest")" "$work/$name-$version"
    rm -r "$scratch"
}
