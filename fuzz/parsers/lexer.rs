//! The instrumenter's lexer. Tokens are whole and in order, and outline what proc-macro2's do.
#![no_main]

#[path = "../../harness/instrument/src/source/lexer.rs"]
mod lexer;

use lexer::Kind;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The brackets, the full stops, and a `"` for each quoted literal. proc-macro2 keeps no places
/// under `cfg(fuzzing)`.
fn outline(stream: TokenStream) -> String {
    let of_tree = |tree| match tree {
        // A doc comment comes as an attribute.
        TokenTree::Group(group) if group.to_string().starts_with("[doc =") => String::new(),
        TokenTree::Group(group) => match group.delimiter() {
            Delimiter::Parenthesis => format!("({})", outline(group.stream())),
            Delimiter::Bracket => format!("[{}]", outline(group.stream())),
            _ => format!("{{{}}}", outline(group.stream())),
        },
        TokenTree::Literal(literal) if literal.to_string().contains(['"', '\'']) => "\"".into(),
        TokenTree::Literal(number) => number.to_string().matches('.').collect(),
        TokenTree::Punct(mark) if mark.as_char() == '.' => ".".into(),
        _ => String::new(),
    };
    stream.into_iter().map(of_tree).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tokens = lexer::lex(text);
    let (mut end, mut ours) = (0, String::new());
    for (index, token) in tokens.iter().flatten().enumerate() {
        let spelling = &text[token.start..token.end];
        assert!(end <= token.start && !spelling.is_empty(), "{token:?}");
        end = token.end;
        let partner = tokens.as_ref().unwrap()[token.partner];
        assert_eq!((partner.partner, partner.parent), (index, token.parent));
        ours += match token.kind {
            Kind::Literal if spelling.contains(['"', '\'']) => "\"",
            Kind::Open | Kind::Close => spelling,
            _ if spelling == "." => spelling,
            _ => "",
        };
    }

    // Unlike rustc, proc-macro2 knows no shebang line, and takes the last two for literals.
    if !text.trim_start_matches('\u{feff}').starts_with("#!")
        && !["doc", "(/*ERROR*/)", "'''"].iter().any(|word| text.contains(word))
        && let Ok(stream) = text.parse()
    {
        assert_eq!(tokens.map(|_| ours), Some(outline(stream)));
    }
});
