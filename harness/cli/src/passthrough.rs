//! Lets our flags and cargo's be mixed in any order, for the verbs that stand in for cargo's own.
//!
//! clap stops looking for known flags at the first unknown one. So ours are moved to the front,
//! and all the rest goes, in its own order, behind a `--` that clap removes.

use std::ffi::{OsStr, OsString};

use clap::{Arg, Command};

/// Reorders the words that follow a verb with a trailing argument list. Other verbs are untouched.
///
/// `command` must have been built, so that each verb knows the global flags.
pub(crate) fn separate(command: &Command, arguments: Vec<OsString>) -> Vec<OsString> {
    let Some((position, verb)) = find_verb(command, &arguments) else {
        return arguments;
    };
    if !verb.get_positionals().any(Arg::is_trailing_var_arg_set) {
        return arguments;
    }
    let mut words = arguments.into_iter().peekable();
    let mut ours: Vec<OsString> = words.by_ref().take(position + 1).collect();
    let mut theirs = Vec::new();
    while let Some(word) = words.next_if(|word| word != "--") {
        match own_flag(verb, &word) {
            Some(_) if is_cargo_setting(&word, words.peek()) => theirs.push(word),
            Some(Flag { takes_next_word }) => {
                ours.push(word);
                ours.extend(words.next_if(|next| takes_next_word && next != "--"));
            }
            None => theirs.push(word),
        }
    }
    ours.into_iter().chain(["--".into()]).chain(theirs).chain(words).collect()
}

fn find_verb<'a>(command: &'a Command, arguments: &[OsString]) -> Option<(usize, &'a Command)> {
    let mut position = 1;
    while let Some(flag) = own_flag(command, arguments.get(position)?) {
        position += 1 + usize::from(flag.takes_next_word);
    }
    Some((position, command.find_subcommand(&arguments[position])?))
}

struct Flag {
    takes_next_word: bool,
}

fn own_flag(command: &Command, word: &OsStr) -> Option<Flag> {
    let word = word.to_string_lossy();
    if let Some(long) = word.strip_prefix("--") {
        let (name, value) = long.split_once('=').map_or((long, None), |(n, v)| (n, Some(v)));
        let flag = command.get_arguments().find(|flag| flag.get_long() == Some(name))?;
        return Some(Flag { takes_next_word: value.is_none() && flag.get_action().takes_values() });
    }
    // A cluster such as `-vv` is ours only if all of it is.
    let letters = word.strip_prefix('-').filter(|letters| !letters.is_empty())?;
    let is_switch = |letter| {
        let mut flags = command.get_arguments();
        flags.any(|flag| flag.get_short() == Some(letter) && !flag.get_action().takes_values())
    };
    letters.chars().all(is_switch).then_some(Flag { takes_next_word: false })
}

/// Cargo has a `--config` too, and only the value tells whose is meant.
fn is_cargo_setting(word: &OsStr, next: Option<&OsString>) -> bool {
    let word = word.to_string_lossy();
    let value = match word.strip_prefix("--config") {
        Some("") => next.map(|next| next.to_string_lossy()),
        Some(rest) => rest.strip_prefix('=').map(Into::into),
        None => None,
    };
    value.is_some_and(|value| ordcheck_harness::run::is_for_cargo(&value))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use crate::command_line::CommandLine;

    fn separated(line: &str) -> String {
        let mut command = CommandLine::command();
        command.build();
        let words = super::separate(&command, line.split(' ').map(Into::into).collect());
        words.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn our_flags_are_found_among_cargos() {
        assert_eq!(
            separated("x --color never test --lib --json a -p b -vv --html=c name"),
            "x --color never test --json a -vv --html=c -- --lib -p b name",
        );
    }

    #[test]
    fn words_after_the_users_separator_are_never_ours() {
        assert_eq!(separated("x run -q -- --json a -q"), "x run -q -- -- --json a -q");
    }

    #[test]
    fn a_config_setting_is_cargos_and_a_config_file_is_ours() {
        assert_eq!(
            separated("x test --config a.b=1 --config o.toml --config=c=2"),
            "x test --config o.toml -- --config a.b=1 --config=c=2",
        );
    }

    #[test]
    fn other_verbs_are_untouched() {
        assert_eq!(separated("x compare test --json a"), "x compare test --json a");
    }
}
