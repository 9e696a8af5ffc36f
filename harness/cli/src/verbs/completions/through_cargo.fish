
# Completes `cargo ordcheck` too.
function __fish_ordcheck_in_cargo
    complete -C (string replace -r '^.*?\sordcheck\s' 'cargo-ordcheck ' -- (commandline -cp))
end
complete -c cargo -n '__fish_seen_subcommand_from ordcheck' -f -a '(__fish_ordcheck_in_cargo)'
