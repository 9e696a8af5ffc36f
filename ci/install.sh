#!/usr/bin/env bash
# Takes ordcheck as a stranger would. It tests the last commit, not the working tree.
#
#   ci/install.sh [packages] [git] [shipped-tests]    all three by default
#
# `packages` and `git` install the command from there, remove the source, and use the command in
# fresh crates. `shipped-tests` runs the packages' own tests away from the repository.
# It needs Rust 1.90, the first to package crates that depend on unpublished ones.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=ci/tools.sh
source ci/tools.sh

# Kept between parts and runs, which would otherwise each build every dependency.
build="$PWD/target/install"
export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
unset CARGO_TARGET_DIR

scratch=$(mktemp -d)
# Cargo names its copies of a repository after it, so this name tells ours from any other.
repository="$scratch/ordcheck-${scratch##*.}"
remove_repository() {
    rm -rf "$repository" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"${repository##*/}"-*
}
trap 'remove_repository; rm -rf "$scratch"' EXIT

checkout=$PWD
commit=$(git rev-parse HEAD)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
patches=()
for crate in "${PUBLISHED[@]}"; do
    patches+=("--config=patch.crates-io.$crate.path='$scratch/unpacked/$crate-$version'")
done

# Usage: expect STATUS COMMAND...
expect() {
    local status=0
    echo "\$ ${*:2}" >&2
    "${@:2}" || status=$?
    if ((status != $1)); then
        echo "error: \`${*:2}\` exited with status $status, not $1" >&2
        exit 1
    fi
}

clone() {
    [[ ! -d $repository ]] || return 0
    git clone --quiet --no-checkout "$checkout" "$repository"
    git -C "$repository" checkout --quiet -B main "$commit"
}

unpack() {
    local crate file
    if [[ ! -d $scratch/target ]]; then
        clone
        # In a target folder that it has used before, cargo verifies against that time's packages.
        mkdir -p "$build/debug" "$scratch/target"
        ln -s "$build/debug" "$scratch/target/debug"
        (cd "$repository" && cargo package --locked --target-dir "$scratch/target" "${PUBLISHED[@]/#/--package=}")
    fi
    remove_repository
    mkdir -p "$scratch/unpacked"
    for crate in "${PUBLISHED[@]}"; do
        tar -xzmf "$scratch/target/package/$crate-$version.crate" -C "$scratch/unpacked"
        for file in README.md:ordcheck LICENSE-MIT:Permission LICENSE-APACHE:Apache; do
            expect 0 grep -q "${file#*:}" "$scratch/unpacked/$crate-$version/${file%:*}"
        done
    done
}

# Usage: new_crate --bin|--lib
new_crate() {
    cd "$(mktemp -d "$scratch/user.XXXXXX")"
    cargo init --quiet --vcs none --name hello "$1"
}

# Usage: search_in TABLE
search_in() {
    echo "fn main() { println!(\"{:?}\", $1.binary_search(&3)); }
#[test]
fn runs() { main() }" >src/main.rs
}

# Usage: use_installed ROOT
use_installed() (
    export PATH="$1/bin:$PATH" XDG_CACHE_HOME="$1/cache"
    for kind in --lib --bin; do
        new_crate "$kind"
        expect 0 cargo ordcheck init
        # A dependency on a source that is gone would break every build.
        expect 1 grep ordcheck-harness Cargo.toml
        # The workflow must not ask a registry that lacks the command.
        expect 0 grep -q 'cargo install --locked --git' .github/workflows/ordcheck.yml
        expect 0 cargo ordcheck build
        expect 0 cargo ordcheck compare
        expect 0 cargo ordcheck gate --save
        expect 0 cargo ordcheck gate
        expect 0 cargo ordcheck test
        expect 0 cargo test
    done
    search_in '[1, 2, 3]'
    expect 0 cargo ordcheck compare
    search_in '[2, 1, 3]'
    expect 1 cargo ordcheck compare
    expect 1 cargo ordcheck test --bins --json report.json
    expect 0 grep -q '"unsorted"' report.json
    expect 0 cargo ordcheck test --bins --accept
    printf '// This moves the known finding.\n%s\n' "$(<src/main.rs)" >moved.rs
    mv moved.rs src/main.rs
    expect 0 cargo ordcheck compare --sarif report.sarif
    expect 0 grep -q '"suppressions"' report.sarif
)

from_packages() {
    unpack
    cd "$scratch/unpacked/cargo-ordcheck-$version"
    # Points the package's lock file at the other packages, and moves no other version.
    cargo metadata --quiet --format-version 1 "${patches[@]}" >/dev/null
    cargo install --debug --locked --target-dir "$build" --root "$scratch/packaged" "${patches[@]}" --path .
    cd "$scratch"
    rm -rf unpacked
    use_installed "$scratch/packaged"
}

from_git() {
    clone
    new_crate --bin
    search_in 'ordcheck::CheckedExt::checked(&[2, 1, 3][..])'
    expect 0 cargo add --quiet ordcheck --git "file://$repository"
    expect 101 cargo run --quiet 2>stderr.txt
    expect 0 grep -F 'error[unsorted]' stderr.txt

    cargo install --debug --locked --target-dir "$build" --root "$scratch/cloned" --git "file://$repository" cargo-ordcheck
    new_crate --bin
    expect 0 "$scratch/cloned/bin/cargo-ordcheck" init
    # Only this machine has the repository, so it becomes a dependency only when it is named.
    expect 1 grep ordcheck-harness Cargo.toml
    expect 0 grep -q -- "--rev $commit cargo-ordcheck" .github/workflows/ordcheck.yml
    new_crate --bin
    expect 0 "$scratch/cloned/bin/cargo-ordcheck" init --git "file://$repository" --rev "$commit"
    expect 0 grep "^ordcheck-harness = .*$commit" Cargo.toml
    remove_repository
    use_installed "$scratch/cloned"
}

shipped_tests() {
    unpack
    cd "$scratch/unpacked"
    # One workspace, so that the dependencies are built once.
    printf '[workspace]\nresolver = "3"\nmembers = ["*-%s"]\n' "$version" >Cargo.toml
    cp "cargo-ordcheck-$version/Cargo.lock" .
    # Some tests expect a backtrace to name a line.
    CARGO_PROFILE_DEV_DEBUG=line-tables-only cargo test --config 'profile.dev.package."*".debug=false' \
        --quiet --no-fail-fast --target-dir "$build" "${patches[@]}" --workspace --tests
    cd "$scratch"
    rm -rf unpacked
}

(($#)) || set -- packages git shipped-tests
for part; do
    echo "==> [${SECONDS}s] $part"
    case $part in
        packages) from_packages ;;
        git) from_git ;;
        shipped-tests) shipped_tests ;;
        *) echo "error: \`$part\` is not \`packages\`, \`git\` or \`shipped-tests\`" >&2 && exit 2 ;;
    esac
done
echo "==> [${SECONDS}s] passed"
