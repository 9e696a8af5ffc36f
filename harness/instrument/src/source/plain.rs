//! Tells from tokens alone that a `min` or `max` has nothing to check, so that rustc need not be asked.

use super::file::{Role, SourceFile};
use super::lexer::Kind;

const NUMBERS: [&str; 16] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64", "char", "bool",
];

/// Whether the file could write an order by hand, or use one that a dependent crate writes.
pub(crate) fn may_define_an_order(file: &SourceFile) -> bool {
    let is_derived = |at| file.ancestors(at).any(|group| file.role(group) == Role::Attribute);
    file.words()
        .any(|(at, word)| matches!(word, "Ord" | "PartialOrd" | "PartialEq") && !is_derived(at))
}

/// Whether the call whose name is at `name` is on numbers or on a literal's type.
pub(super) fn is_on_plain_values(file: &SourceFile, name: usize) -> bool {
    if file.before(name, 1) == ":" && NUMBERS.contains(&file.before(name, 3)) {
        return true;
    }
    if !matches!(file.at(name), "min" | "max" | "clamp") || file.at(name + 1) != "(" {
        return false;
    }
    let arguments = file.inside(name + 1);
    let mut start = arguments.start;
    let commas = file.siblings_from(start).filter(|&at| file.at(at) == ",");
    let has_plain_argument = commas.chain([arguments.end]).any(|end| {
        let first = std::mem::replace(&mut start, end + 1);
        first < end && is_plain(file, first, end)
    });
    has_plain_argument
        || !arguments.is_empty() && file.before(name, 1) == "." && ends_plain(file, name - 1)
}

/// Whether the expression from `start` up to `end` is plain.
fn is_plain(file: &SourceFile, start: usize, end: usize) -> bool {
    let mut tokens = file.siblings_from(start).take_while(|&at| at < end);
    // With another operator, the last operand does not give the type.
    let has_no_operator = tokens.all(|at| {
        !file.is(at, Kind::Punctuation)
            || matches!(file.at(at), "." | ":")
            || at == start && file.at(at) == "-"
    });
    let is_cast = file.before(end, 2) == "as" && NUMBERS.contains(&file.before(end, 1));
    has_no_operator && (is_cast || ends_plain(file, end))
}

/// Whether the operand that ends before `end` is plain.
fn ends_plain(file: &SourceFile, end: usize) -> bool {
    let Some(last) = end.checked_sub(1) else { return false };
    let is_field = |at| file.before(at, 1) == ".";
    match file.tokens[last].kind {
        // In `0.5` a number comes before the point, and in `a.0.5` a field does.
        Kind::Literal if is_field(last) => file.is(last - 2, Kind::Literal) && !is_field(last - 2),
        Kind::Literal => true,
        Kind::Word => {
            matches!(file.at(last), "MIN" | "MAX") && NUMBERS.contains(&file.before(last, 3))
        }
        Kind::Close if file.at(last) == ")" => {
            let open = file.tokens[last].partner;
            match file.before(open, 1) {
                "len" | "count" => is_field(open - 1) && open + 1 == last,
                "min" | "max" | "clamp" => is_field(open - 1) && is_on_plain_values(file, open - 1),
                "=" | "(" | "," | "{" | ";" => is_plain(file, open + 1, last),
                _ => false,
            }
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::super::candidates;
    use super::*;

    #[test]
    fn only_calls_whose_type_shows_are_left_out() {
        let count = |call: &str| candidates(&SourceFile::new(format!("let x = {call};"))).len();
        let plain = "a.max(1) | a.min(-0.5) | 1.max(a) | v.len().min(a) | a.min(v.len()) | \
            a.clamp(0, b) | a.max(b as u8) | (a as u8).max(b) | a.min(u8::MAX) | f64::max(a, b) | \
            a.max(0).min(b) | cmp::max(a, b) | core::cmp::max(a, 1)";
        plain.split(" | ").for_each(|call| assert_eq!(count(call), 0, "{call}"));
        let unknown = "a.max(b) | a.0.max(b.0.1) | a.max(b * 2) | a.max(Key(1)) | Key(1).max(a) | \
            v.iter().max() | Ord::max(a, b) | a.max(b + c as u8) | a.max(Key::MAX) | \
            a.max((1, b)) | (1, a).max(b) | f::<u8>(1).max(a) | \
            core::cmp::max(a, b) | { use core::{cmp::min}; min(a, b) }";
        unknown.split(" | ").for_each(|call| assert_eq!(count(call), 1, "{call}"));
    }

    #[test]
    fn a_derive_defines_no_order_that_could_be_wrong() {
        let may = |text: &str| may_define_an_order(&SourceFile::new(text.into()));
        assert!(!may("#[derive(PartialEq, Eq, PartialOrd, Ord)] struct A; // Ord"));
        assert!(may("impl PartialOrd for A {}") && may("fn f<T: Ord>() {}"));
    }
}
