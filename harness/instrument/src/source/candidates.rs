//! Finds the calls that have the name of a checked method. Only rustc knows which are std's.

use std::ops::Range;

use super::edits::Edit;
use super::file::{Role, SourceFile};
use super::lexer::Kind;
use super::plain::is_on_plain_values;
use crate::catalogue::{self, Method};

#[derive(Debug)]
pub(crate) enum Form {
    Call {
        /// The offset of the closing parenthesis.
        close: usize,
        /// Whether one more argument can follow without a comma.
        ends_open: bool,
    },
    /// A path to one of std's methods that is not called on the spot, such as `<[u8]>::sort`.
    Value,
}

/// A macro that has a candidate among its arguments.
#[derive(Debug)]
pub(crate) struct EnclosingCall {
    pub(crate) name: String,
    /// Whether a whole function within the arguments holds the candidate.
    pub(crate) in_function: bool,
    /// For an `assert!` without a message, the edit that gives it the one it would have had.
    pub(crate) keep_message: Option<Edit>,
}

#[derive(Debug)]
pub(crate) struct Candidate {
    pub(crate) method: &'static Method,
    pub(crate) name: Range<usize>,
    pub(crate) form: Form,
    /// Whether it would be a function of `core::cmp`, and not a method.
    pub(crate) is_function: bool,
    /// For a call such as `Ord::max(a, b)`, the edit that names the runtime's trait.
    pub(crate) rename_trait: Option<Edit>,
    pub(crate) enclosing_calls: Vec<EnclosingCall>,
    /// The macros in whose bodies it is written.
    pub(crate) defining_macros: Vec<String>,
    pub(crate) is_exported: bool,
    pub(crate) in_attribute: bool,
}

/// The file's candidates, in order.
pub(crate) fn candidates(file: &SourceFile) -> Vec<Candidate> {
    let follows_receiver = |index| match file.before(index, 1) {
        "." => file.before(index, 2) != ".",
        ":" => file.before(index, 2) == ":",
        _ => false,
    };
    // The facade has checked forms of `std::cmp`'s functions, but cannot replace `core`.
    let is_in_core = |at: usize| {
        let group = file.ancestors(at).next().filter(|_| file.before(at, 1) != ":");
        file.before(group.unwrap_or(at), 3) == "core"
    };
    let uses_core = file.words().any(|(at, word)| word == "cmp" && is_in_core(at));
    let named = file.words().filter(|&(index, word)| match is_function(file, index) {
        true => uses_core && (word.starts_with("min") || word.starts_with("max")),
        false => follows_receiver(index),
    });
    named
        .filter_map(|(index, word)| {
            candidate(file, index, catalogue::method(word.trim_start_matches("r#"))?)
        })
        .collect()
}

/// Whether the name stands alone or follows `cmp::`.
fn is_function(file: &SourceFile, name: usize) -> bool {
    match [file.before(name, 2), file.before(name, 1)] {
        [":", ":"] => file.before(name, 3) == "cmp",
        [_, before] => !matches!(before, "." | "fn" | "$"),
    }
}

fn candidate(file: &SourceFile, index: usize, method: &'static Method) -> Option<Candidate> {
    if method.is_idle_if_plain && is_on_plain_values(file, index) {
        return None;
    }
    let token = file.tokens[index];
    let mut candidate = Candidate {
        method,
        name: token.end - method.name.len()..token.end,
        form: form(file, index)?,
        is_function: is_function(file, index),
        rename_trait: rename_trait(file, index),
        enclosing_calls: Vec::new(),
        defining_macros: Vec::new(),
        is_exported: false,
        in_attribute: false,
    };
    let mut in_function = false;
    for group in file.ancestors(index) {
        match file.role(group) {
            Role::Matcher => return None,
            Role::Attribute => candidate.in_attribute = true,
            Role::MacroCall(name) => candidate.enclosing_calls.push(EnclosingCall {
                name: name.to_owned(),
                in_function,
                keep_message: keep_message(file, name, group),
            }),
            Role::MacroDefinition(name) => {
                candidate.defining_macros.push(name.to_owned());
                candidate.is_exported |= is_exported(file, group);
            }
            Role::Module => {}
            Role::Other => in_function = in_function || is_function_body(file, group),
        }
    }
    Some(candidate)
}

fn form(file: &SourceFile, name: usize) -> Option<Form> {
    let arguments = after_turbofish(file, name + 1)?;
    if file.at(arguments) == "(" {
        let close = file.tokens[arguments].partner;
        return Some(Form::Call {
            close: file.tokens[close].start,
            ends_open: matches!(file.before(close, 1), "(" | ","),
        });
    }
    let owner = (file.before(name, 4), file.before(name, 3));
    let is_std = file.before(name, 1) == ":" && matches!(owner, ("]", ">") | (_, "VecDeque"));
    is_std.then_some(Form::Value)
}

/// The new name is padded to the width of the whole path.
fn rename_trait(file: &SourceFile, name: usize) -> Option<Edit> {
    let last = name.checked_sub(if file.before(name, 3) == ">" { 4 } else { 3 })?;
    let alias = catalogue::trait_alias(file.at(last)).filter(|_| file.before(name, 1) == ":")?;
    let mut first = last;
    while [file.before(first, 2), file.before(first, 1)] == [":", ":"] {
        let has_parent = file.is(first.wrapping_sub(3), Kind::Word)
            && file.tokens[first - 3].end == file.tokens[first - 2].start;
        first -= if has_parent { 3 } else { 2 };
    }
    first -= usize::from(file.before(first, 1) == "$");
    let bytes = file.tokens[first].start..file.tokens[last].end;
    let width = bytes.len();
    let is_on_one_line = !file.text[bytes.clone()].contains('\n');
    is_on_one_line.then(|| Edit::replace(bytes, format!("{alias:width$}")))
}

fn after_turbofish(file: &SourceFile, start: usize) -> Option<usize> {
    if [file.at(start), file.at(start + 1), file.at(start + 2)] != [":", ":", "<"] {
        return Some(start);
    }
    let mut depth = 0;
    let last = file.siblings_from(start + 2).find(|&index| {
        match file.at(index) {
            "<" => depth += 1,
            ">" if file.before(index, 1) != "-" => depth -= 1,
            _ => {}
        }
        depth == 0
    })?;
    Some(last + 1)
}

fn is_function_body(file: &SourceFile, group: usize) -> bool {
    let mut header =
        file.siblings_before(group).take_while(|&at| !matches!(file.at(at), ";" | "{"));
    file.at(group) == "{" && header.any(|at| file.at(at) == "fn" && file.body_of(at) == Some(group))
}

fn is_exported(file: &SourceFile, rules: usize) -> bool {
    let mut item = rules - 3;
    while file.before(item, 1) == "]" {
        let attribute = file.tokens[item - 1].partner;
        let mut words = file.words_in(file.inside(attribute));
        if words.any(|(_, word)| word == "macro_export") {
            return true;
        }
        item = attribute.saturating_sub(1);
    }
    false
}

/// A bare `assert!` panics with its condition's text, which must not show the new name.
fn keep_message(file: &SourceFile, name: &str, group: usize) -> Option<Edit> {
    if !matches!(name, "assert" | "debug_assert") {
        return None;
    }
    let mut condition = file.inside(group);
    let has_trailing_comma = file.before(condition.end, 1) == ",";
    condition.end -= usize::from(has_trailing_comma);
    let mut top_level = file.siblings_from(condition.start);
    if top_level.any(|index| index < condition.end && file.at(index) == ",") {
        return None;
    }
    let mut text = String::new();
    for index in condition {
        if !text.is_empty() && file.tokens[index - 1].end < file.tokens[index].start {
            text.push(' ');
        }
        text.push_str(file.at(index));
    }
    let comma = if has_trailing_comma { "" } else { "," };
    // rustc folds a literal argument into the format, so the panic's payload stays a `&str`.
    let message = format!("{comma} \"assertion failed: {{}}\", stringify!({text})");
    (!text.contains('\n')).then(|| Edit::insert(file.bytes_inside(group).end, message))
}
