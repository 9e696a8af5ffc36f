//! Arithmetic on paths.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// `path` with `/` between its parts on every platform.
pub fn slashed(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.replace('\\', "/") } else { text.into_owned() }
}

/// `path` without `.`, and with `..` only at its start. Links are not looked at.
pub fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        match (part, result.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(result.pop()),
            _ => result.push(part),
        }
    }
    result
}

/// `path` with `suffix` added to its last part.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The real, absolute path, in the form that programs expect even on Windows.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    let real = fs::canonicalize(path)?;
    let plain = real.to_str().and_then(|text| text.strip_prefix(r"\\?\"));
    Ok(plain.filter(|text| !text.starts_with("UNC")).map(PathBuf::from).unwrap_or(real))
}

/// As [`canonical`], as far as `path` exists. Two spellings of one file give the same result.
pub fn resolved(path: &Path) -> PathBuf {
    let through = |above: &Path| {
        Some(normalized(&canonical(above).ok()?.join(path.strip_prefix(above).ok()?)))
    };
    path.ancestors().find_map(through).unwrap_or_else(|| path.to_owned())
}

/// The way from the folder `base` to `path`, both absolute and normalized; `.` if they are the same.
pub fn relative_to(base: &Path, path: &Path) -> PathBuf {
    let shared = base.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_owned();
    }
    let up = base.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(path.components().skip(shared)).collect();
    if way.as_os_str().is_empty() { PathBuf::from(".") } else { way }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_are_resolved_but_kept_at_the_start() {
        for (path, expected) in
            [("a/./b/../c", "a/c"), ("../../a", "../../a"), ("a/../../b", "../b"), ("/../a", "/a")]
        {
            assert_eq!(normalized(Path::new(path)), Path::new(expected));
        }
    }

    #[test]
    fn the_way_between_two_paths_goes_up_and_then_down() {
        for (base, path, way) in
            [("/a/b", "/a/b/c", "c"), ("/a/b/c", "/a/d", "../../d"), ("/a", "/a", ".")]
        {
            assert_eq!(relative_to(Path::new(base), Path::new(path)), Path::new(way));
        }
    }
}
