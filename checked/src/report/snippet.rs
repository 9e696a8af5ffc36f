//! Shows the caller's source line in a report, where the source is at hand.

use alloc::string::String;
use std::io::{BufRead, BufReader};

use crate::finding::Finding;

pub(super) fn render(finding: &Finding) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = finding.render(&mut text, source_line(finding).as_deref());
    text
}

/// The compiler's paths are relative to the workspace, while tests run in a package below it.
/// A line that does not name the operation is from another file, or has since been edited.
fn source_line(finding: &Finding) -> Option<String> {
    const MAX_WIDTH: usize = 240;
    let method = finding.operation.rsplit("::").next()?;
    let folder = std::env::current_dir().ok()?;
    folder.ancestors().find_map(|root| {
        let file = std::fs::File::open(root.join(&finding.file)).ok()?;
        let line = BufReader::new(file).lines().nth(finding.line.checked_sub(1)? as usize)?.ok()?;
        (line.len() <= MAX_WIDTH && line.contains(method)).then_some(line)
    })
}
