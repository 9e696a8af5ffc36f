//! Breaks a macro's output into lines. rustc wraps it by width, so one change would move every line.

use super::lexer::{Kind, lex};

/// `code` with a line for each statement, item, arm and element of a long list.
pub(crate) fn laid_out(code: &str) -> String {
    /// A list in brackets with more tokens than this has each element on a line.
    const SHORT_LIST: usize = 24;

    let Some(tokens) = lex(code) else { return format!("{code}\n") };
    let text = |index: usize| tokens.get(index).map_or("", |token| &code[token.start..token.end]);
    let is_broken = |open: usize| match text(open) {
        "{" => tokens[open].partner > open + 1,
        "[" => tokens[open].partner > open + SHORT_LIST && text(open.wrapping_sub(1)) != "#",
        _ => false,
    };
    let (mut lines, mut depth, mut done) = (String::new(), 0, 0);
    let mut is_line_due = false;
    for (index, token) in tokens.iter().enumerate() {
        let closes = token.kind == Kind::Close && is_broken(token.partner);
        depth -= usize::from(closes);
        // The lexer skips comments, and a doc comment is part of the output.
        let gap = &code[done..token.start];
        let comments = gap.trim().lines().map(str::trim);
        for line in comments.chain((is_line_due || closes || !gap.trim().is_empty()).then_some(""))
        {
            lines += &format!("\n{}{line}", "    ".repeat(depth));
        }
        if !gap.is_empty() && !lines.ends_with([' ', '\n']) {
            lines.push(' ');
        }
        lines += text(index);
        done = token.end;

        let opens = token.kind == Kind::Open && is_broken(index);
        depth += usize::from(opens);
        let is_in_a_block = token.parent.is_none_or(is_broken);
        is_line_due = opens
            || match text(index) {
                ";" => is_in_a_block,
                "," => token.parent.is_some_and(is_broken),
                "}" => !matches!(text(index + 1), "," | ";" | ")" | "." | "=" | "else"),
                "]" => is_in_a_block && text(token.partner.wrapping_sub(1)) == "#",
                _ => false,
            };
    }
    format!("{}{}\n", lines.trim_start(), code[done..].trim_end())
}

#[cfg(test)]
mod tests {
    use super::laid_out;

    #[test]
    fn lines_follow_the_code_and_literals_and_comments_are_kept() {
        let code = "#[inline] /// One.\nfn f(a : [u8; 2],\nb : u8) { g(\"a;\n{\"); match b { 0 => {}, _ => 1 } }\nstruct S;";
        let expected = "#[inline]\n/// One.\nfn f(a : [u8; 2], b : u8) {\n    g(\"a;\n{\");\n    \
            match b {\n        0 => {},\n        _ => 1\n    }\n}\nstruct S;\n";
        assert_eq!(laid_out(code), expected);
    }
}
