#!/usr/bin/env bash
# Installs cargo-ordcheck as a stranger would, from the packages and from a git URL, removes the
# source, and uses it in a fresh crate. It tests the last commit, not the working tree.
set -euo pipefail
checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
crates=(ordcheck ordcheck-probe ordcheck-instrument ordcheck-harness cargo-ordcheck)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Shared between the installs, which would otherwise each build every dependency.
build="$checkout/target/install"

# Usage: expect STATUS COMMAND...
expect() {
    local status=0
    "${@:2}" || status=$?
    if ((status != $1)); then
        echo "error: \`${*:2}\` exited with status $status, not $1" >&2
        exit 1
    fi
}

# Usage: new_crate NAME TABLE
new_crate() {
    cargo new --quiet --vcs none "$scratch/$1"
    cd "$scratch/$1"
    echo "fn main() { println!(\"{:?}\", $2.binary_search(&3)); }
#[test]
fn runs() { main() }" >src/main.rs
}

# Usage: use_installed ROOT
use_installed() (
    export PATH="$scratch/$1/bin:$PATH" XDG_CACHE_HOME="$scratch/cache"
    new_crate "$1-user" '[1, 2, 3]'
    expect 0 cargo ordcheck init
    expect 0 cargo ordcheck bless
    expect 0 cargo ordcheck compare
    expect 0 cargo ordcheck gate --save
    expect 0 cargo ordcheck gate
    expect 0 cargo ordcheck test
    sed -i.old 's/\[1, 2, 3\]/[2, 1, 3]/' src/main.rs
    expect 1 cargo ordcheck compare
    expect 1 cargo ordcheck test --bins --json report.json
    grep -q '"unsorted"' report.json
)

git clone --quiet "$checkout" "$scratch/repository"
cd "$scratch/repository"

echo "==> from the packages"
cargo package --locked --target-dir "$build" "${crates[@]/#/--package=}"
version=$(cargo pkgid -p ordcheck | sed 's/.*[#@]//')
mkdir "$scratch/unpacked"
patches=()
for crate in "${crates[@]}"; do
    tar -xzf "$build/package/$crate-$version.crate" -C "$scratch/unpacked"
    for file in README.md LICENSE-MIT LICENSE-APACHE; do
        expect 0 test -s "$scratch/unpacked/$crate-$version/$file"
    done
    [[ $crate == cargo-ordcheck ]] || patches+=("--config=patch.crates-io.$crate.path='$scratch/unpacked/$crate-$version'")
done
(cd "$scratch" && cargo install --debug --target-dir "$build" --root packaged "${patches[@]}" --path "unpacked/cargo-ordcheck-$version")
rm -rf "$scratch/unpacked"
use_installed packaged

echo "==> the library as a git dependency"
new_crate library-user 'ordcheck::CheckedExt::checked(&[2, 1, 3][..])'
cargo add --quiet ordcheck --git "file://$scratch/repository"
expect 101 cargo run --quiet 2>stderr.txt
grep -q 'error\[unsorted\]' stderr.txt

echo "==> from a git URL"
cd "$scratch"
cargo install --debug --locked --target-dir "$build" --root cloned --git "file://$scratch/repository" cargo-ordcheck
rm -rf "$scratch/repository"
use_installed cloned
echo "==> passed"
