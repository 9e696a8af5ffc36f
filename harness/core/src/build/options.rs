//! What the user asked for.

use std::ffi::OsString;

/// The first four seeds move a hash order in four different ways.
const USUAL_SEEDS: u32 = 4;

#[derive(Debug)]
pub struct Options {
    /// The words for cargo.
    pub cargo_arguments: Vec<OsString>,
    /// How many seeds to run.
    pub shuffle: Option<u32>,
    /// The first seed. Without `shuffle`, it is the only one.
    pub seed: Option<u64>,
}

impl Options {
    pub(super) fn seeds(&self) -> Vec<u64> {
        let count = self.shuffle.unwrap_or(if self.seed.is_some() { 1 } else { USUAL_SEEDS });
        (0..count).map(|step| self.seed.unwrap_or(1).wrapping_add(step.into())).collect()
    }

    /// The values of cargo's long `flag`, and the words that are left without it.
    pub(super) fn split_off(&self, flag: &str) -> (Vec<String>, Vec<OsString>) {
        let (mut values, mut rest) = (Vec::new(), Vec::new());
        let mut words = self.cargo_arguments.iter().peekable();
        while let Some(word) = words.next() {
            let attached = word.to_str().and_then(|it| it.strip_prefix(flag)?.strip_prefix('='));
            let separate = words.next_if(|_| word == flag).map(|it| it.to_string_lossy());
            match attached.or(separate.as_deref()) {
                Some(value) => values.push(value.to_owned()),
                None => rest.push(word.clone()),
            }
        }
        (values, rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_is_found_in_both_spellings_and_one_without_a_value_is_left_to_cargo() {
        let words = "--target a --target-dir b -r --target-dir=c --target-dir".split(' ');
        let cargo_arguments = words.map(OsString::from).collect();
        let (values, rest) =
            Options { cargo_arguments, shuffle: None, seed: None }.split_off("--target-dir");
        assert_eq!(values, ["b", "c"]);
        assert_eq!(rest, ["--target", "a", "-r", "--target-dir"]);
    }
}
