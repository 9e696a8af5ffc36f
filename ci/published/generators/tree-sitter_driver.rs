//! Prints the parser for a `grammar.json`, since tree-sitter-generate is only a library.

use tree_sitter_generate::{OptLevel, generate_parser_for_grammar};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grammar = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a grammar")?)?;
    let (_, parser) =
        generate_parser_for_grammar(&grammar, Some((0, 0, 0)), OptLevel::default(), &mut vec![])?;
    print!("{parser}");
    Ok(())
}
