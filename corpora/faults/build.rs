//! Finds the programs in `src/cases/`, derives the plain-std form of each, and lists both.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

/// Undoes the port to the library. Every line keeps its number.
fn plain_form(source: &str) -> String {
    source
        .replace("use ordcheck::prelude::*;", "")
        .replace("use ordcheck::", "use std::")
        .replace(".checked_mut()", "")
        .replace(".checked()", "")
        .replace("pub fn main", "fn main")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/cases");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let cases = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("src/cases");
    let mut paths = Vec::new();
    for entry in fs::read_dir(cases)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
    paths.sort();

    let (mut catalogue, mut modules, mut names) = (String::new(), String::new(), String::new());
    for path in paths {
        let name = path.file_stem().and_then(|stem| stem.to_str());
        let name = name.ok_or_else(|| format!("{} is not named in UTF-8", path.display()))?;
        let source = fs::read_to_string(&path)?;
        let plain_source = plain_form(&source);
        let plain_path = out.join(format!("{name}.rs"));
        fs::write(&plain_path, plain_source.replace("fn main", "pub fn main"))?;

        writeln!(
            catalogue,
            "Case {{ name: {name:?}, source: {source:?}, plain_source: {plain_source:?} }},"
        )?;
        writeln!(modules, "#[path = {plain_path:?}] pub mod {name};")?;
        writeln!(names, "{name}")?;
    }
    fs::write(out.join("catalogue.in"), format!("&[{catalogue}]"))?;
    let callback =
        format!("macro_rules! with_names {{ ($then:ident) => {{ $then! {{ {names} }} }} }}");
    fs::write(out.join("programs.in"), format!("mod plain {{ {modules} }} {callback}"))?;
    Ok(())
}
