//! Prints the conflicts of a Yacc grammar, since lrtable is only a library.

use cfgrammar::yacc::{YaccGrammar, YaccKind, YaccOriginalActionKind};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a grammar")?)?;
    let kind = YaccKind::Original(YaccOriginalActionKind::NoAction);
    let grammar = YaccGrammar::new(kind, &text).map_err(|errors| format!("{errors:?}"))?;
    let (_, table) = lrtable::from_yacc(&grammar, lrtable::Minimiser::Pager)?;
    if let Some(conflicts) = table.conflicts() {
        print!("{}{}", conflicts.pp_sr(&grammar), conflicts.pp_rr(&grammar));
    }
    Ok(())
}
