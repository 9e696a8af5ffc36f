//! Leaves out lines of a text, and then words.

use crate::blame::minimal_set;

/// Makes `text` as small as it can be while `holds`, which is true of it now. If `holds` fails,
/// `text` is the smallest so far.
pub(super) fn shrink<E>(
    text: &mut Vec<u8>,
    mut holds: impl FnMut(&[u8]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut attempt = |text: &mut Vec<u8>, smaller: Vec<u8>| {
        let is_shown = holds(&smaller)?;
        if is_shown && smaller.len() < text.len() {
            *text = smaller;
        }
        Ok(is_shown)
    };
    if attempt(text, Vec::new())? {
        return Ok(());
    }
    let whole = text.clone();
    minimal_set(&lines(&whole), |lines| attempt(text, lines.concat()))?;

    let few = text.clone();
    let lines = lines(&few);
    let words =
        lines.iter().enumerate().flat_map(|(index, line)| words(line).map(move |it| (index, it)));
    minimal_set(&Vec::from_iter(words), |words| attempt(text, joined(&lines, words)))?;
    Ok(())
}

/// Each with its ending.
pub(super) fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

/// Each word of `line` with the spaces after it.
fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.trim_ascii().chunk_by(|a, b| !a.is_ascii_whitespace() || b.is_ascii_whitespace())
}

/// The text of some `words`, each with the index of its line. A line keeps its indentation and its
/// ending, and goes with its last word. One that was blank stays.
fn joined(lines: &[&[u8]], words: &[(usize, &[u8])]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut by_line = words.chunk_by(|a, b| a.0 == b.0).peekable();
    for (index, line) in lines.iter().enumerate() {
        if let Some(words) = by_line.next_if(|words| words[0].0 == index) {
            text.extend(&line[..line.len() - line.trim_ascii_start().len()]);
            text.extend(words.iter().flat_map(|(_, word)| *word));
            text.truncate(text.trim_ascii_end().len());
            text.extend(&line[line.trim_ascii_end().len()..]);
        } else if line.trim_ascii().is_empty() {
            text.extend(*line);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// What is left of `text`, and the number of tries, of which at most `most` are made.
    fn shrunk(text: &str, most: usize, holds: impl Fn(&str) -> bool) -> (String, usize) {
        let (mut text, mut tries) = (text.as_bytes().to_vec(), 0);
        let _ = shrink(&mut text, |text| {
            tries += 1;
            if tries > most { Err(()) } else { Ok(holds(str::from_utf8(text).unwrap())) }
        });
        (String::from_utf8(text).unwrap(), tries)
    }

    #[test]
    fn words_go_but_indentation_endings_and_needed_blank_lines_stay() {
        let text = "head\r\n  é one\ttwo three \r\n\r\nnoise\r\nlast word";
        let holds =
            |text: &str| text.contains("two") && text.contains("\n\r\n") && text.contains("last");
        assert_eq!(shrunk(text, 100, holds).0, "  two \r\n\r\nlast");
        assert_eq!(shrunk(text, 100, |_| true), (String::new(), 1));
    }

    #[test]
    fn a_search_that_is_stopped_leaves_the_smallest_text_that_held() {
        let text = "x\n".to_owned() + &"a\n".repeat(63);
        assert_eq!(shrunk(&text, 3, |text| text.contains('x')).0.lines().count(), 16);
    }

    proptest! {
        #![proptest_config(crate::seeded(16))]

        #[test]
        fn three_lines_of_2000_are_found_wherever_they_lie(needed in prop::collection::btree_set(0..2000, 3)) {
            let line = |number| format!("rule <{number}> beats the next one\n");
            let holds = |text: &str| needed.iter().all(|&number| text.contains(&line(number)));
            let (text, tries) = shrunk(&String::from_iter((0..2000).map(line)), 300, holds);
            prop_assert_eq!(text, String::from_iter(needed.iter().copied().map(line)));
            prop_assert!(tries <= 120, "{}", tries);
        }
    }
}
