//! Tells the library which sites to shuffle.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use crate::support::write_atomically;

/// The value of `ORDCHECK_SITES` for `terms`, such as site ids; `none` if there are none.
///
/// Terms that do not fit in a variable go to a file in `folder`.
pub(crate) fn sites_variable(terms: &[impl AsRef<str>], folder: &Path) -> Result<OsString> {
    // Windows allows 32,767 characters, and Linux 128 KiB.
    const LONGEST: usize = 30_000;
    let terms: Vec<&str> = terms.iter().map(AsRef::as_ref).collect();
    let listed = terms.join(",");
    if terms.is_empty() {
        Ok("none".into())
    } else if listed.len() <= LONGEST && !terms.iter().any(|term| term.contains(',')) {
        Ok(listed.into())
    } else {
        let path = folder.join("sites.txt");
        write_atomically(&path, terms.join("\n").as_bytes())?;
        let mut value = OsString::from("@");
        value.push(path);
        Ok(value)
    }
}
