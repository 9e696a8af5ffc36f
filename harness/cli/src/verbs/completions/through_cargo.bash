
complete -r ordcheck
complete -F _ordcheck -o bashdefault -o default cargo-ordcheck

# Completes `cargo ordcheck` too, and leaves the rest of cargo to the function that had it.
if ! complete -p cargo &>/dev/null && declare -F _completion_loader >/dev/null; then
    _completion_loader cargo
fi
if [[ $(complete -p cargo 2>/dev/null) =~ -F\ ([^ ]+) && ${BASH_REMATCH[1]} != _ordcheck_in_cargo ]]; then
    _ordcheck_rest_of_cargo=${BASH_REMATCH[1]}
fi
_ordcheck_in_cargo() {
    if [[ ${COMP_WORDS[1]} == ordcheck && $COMP_CWORD -gt 1 ]]; then
        local COMP_CWORD=$((COMP_CWORD - 1)) COMP_WORDS=(cargo-ordcheck "${COMP_WORDS[@]:2}")
        compopt -o bashdefault -o default 2>/dev/null
        _ordcheck cargo-ordcheck "$2" "$3"
    elif [[ -n ${_ordcheck_rest_of_cargo-} ]]; then
        "$_ordcheck_rest_of_cargo" "$@"
    else
        compopt -o bashdefault -o default 2>/dev/null
    fi
}
complete -F _ordcheck_in_cargo cargo
