# shellcheck shell=bash
# Sourced by the other scripts: installs the programs that they and the ignored tests need.

TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/ordcheck-ci"
export PATH="$PATH:$TOOLS/bin"
# shellcheck disable=SC2034 # for the scripts that source this one
PUBLISHED=(ordcheck ordcheck-probe ordcheck-files ordcheck-instrument ordcheck-harness cargo-ordcheck)

has() {
    command -v "$1" >/dev/null
}

# Usage: from_conda FOLDER PACKAGE...
from_conda() {
    if ! has micromamba; then
        echo "error: install micromamba, or else by hand: ${*:2}" >&2
        return 2
    fi
    # Not `--quiet`, which hides why it failed.
    micromamba create --yes --prefix "$1" --channel conda-forge "${@:2}" >/dev/null
}

install_tools() {
    local missing=() program sudo=()
    for program in chromium fish g++ git make shellcheck strace valgrind; do
        has "$program" || missing+=("$program")
    done
    if ((${#missing[@]})); then
        ((EUID == 0)) || sudo=(sudo)
        "${sudo[@]}" apt-get update -qq
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
    fi
    has actionlint || from_conda "$TOOLS" actionlint
    has cargo-nextest || cargo install --locked cargo-nextest
    if has rustup; then
        for program in clippy rustfmt rust-docs; do
            rustup component list --installed | grep "^$program" >/dev/null || rustup component add "$program"
        done
    fi
}
