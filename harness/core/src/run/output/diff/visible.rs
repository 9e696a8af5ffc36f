//! Makes every byte of a line something that can be seen.

const LONGEST_LINE: usize = 160;
/// How much of a long line is shown before the place where it differs.
const LEAD: usize = 40;

/// `line` as it is shown. A long one is clipped to where it departs from `counterpart`.
///
/// Space is marked only on a changed line. `is_whole` says that nothing was cut from the line's end.
pub(super) fn shown_line(line: &[u8], counterpart: &[u8], changed: bool, is_whole: bool) -> String {
    let [body, other] = [line, counterpart].map(|line| line.strip_suffix(b"\n").unwrap_or(line));
    let same = body.iter().zip(other).take_while(|(a, b)| a == b).count();
    let longest = body.len().max(other.len());
    let boundary = |at: usize| {
        (at..body.len()).take(4).find(|&at| body[at] & 0xc0 != 0x80).unwrap_or(at).min(body.len())
    };
    let start = if longest > LONGEST_LINE && same > LEAD { boundary(same - LEAD) } else { 0 };
    let end = boundary(start + LONGEST_LINE);
    let trailing_space = body.trim_ascii_end().len();

    let mut text = String::from(if start > 0 { "…" } else { "" });
    let mut at = start;
    for chunk in body[start..end].utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                ' ' if changed && at >= trailing_space => text.push('·'),
                '\t' => text.push_str("→   "),
                '\0'..='\x1f' => text.extend(char::from_u32(0x2400 + u32::from(c))),
                ' '..='~' => text.push(c),
                // Rust's own escaping knows which characters print as nothing.
                _ => text.extend(c.escape_debug()),
            }
            at += c.len_utf8();
        }
        text += &chunk.invalid().escape_ascii().to_string();
        at += chunk.invalid().len();
    }
    if end < body.len() {
        text.push('…');
    } else if changed && is_whole && body.len() == line.len() {
        text += " (no newline at the end)";
    }
    text
}

pub(super) fn shown_row(offset: u64, bytes: &[u8]) -> String {
    let digits: Vec<String> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let printable =
        |&byte: &u8| if byte == b' ' || byte.is_ascii_graphic() { char::from(byte) } else { '.' };
    let text: String = bytes.iter().map(printable).collect();
    format!("{offset:08x}  {:47}  |{text}|", digits.join(" "))
}
