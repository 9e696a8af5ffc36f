//! Embeds the source of the facades, and of the runtime: the library with `runtime/` as one more module.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Each Rust file under `folder`, with its name relative to that.
fn sources(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if let (Ok(name), true) = (path.strip_prefix(folder), path.is_file()) {
            found.push((name.to_string_lossy().replace('\\', "/"), path));
        }
    }
    Ok(found)
}

fn main() -> io::Result<()> {
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let package = variable("CARGO_MANIFEST_DIR");
    let library = sources(&Path::new(ordcheck::SOURCE_DIR).join("src"))?;
    let layer = sources(&package.join("runtime"))?;
    let facades = sources(&package.join("facade"))?;

    let mut hasher = DefaultHasher::new();
    let mut code = String::from("const SOURCES: &[(&str, &str)] = &[\n");
    for (folder, files) in [("", library), ("runtime/", layer), ("facade/", facades)] {
        for (name, path) in files {
            (&name, fs::read(&path)?).hash(&mut hasher);
            let _ = writeln!(code, "(\"{folder}{name}\", include_str!({path:?})),");
        }
    }
    let _ = writeln!(code, "];\nconst SOURCES_HASH: u64 = {};", hasher.finish());
    fs::write(variable("OUT_DIR").join("runtime_sources.rs"), code)?;

    for (_, path) in sources(&package.join("src"))? {
        fs::read(path)?.hash(&mut hasher);
    }
    println!("cargo::rustc-env=INSTRUMENTER_HASH={}", hasher.finish());
    Ok(())
}
