//! Guesses from a workspace's text, with no build, whether it can reach a check.

use std::fs;

use cargo_metadata::Metadata;
use walkdir::WalkDir;

/// Each call that can be checked has one of these in its name or in its type's.
const SIGNS: [&str; 7] =
    [".sort", "::sort", "binary_search", "partition_point", "select_nth", "BTree", "BinaryHeap"];

/// Whether a library or binary of the workspace mentions a sort, a search or an ordered container.
pub(super) fn is_mentioned(metadata: &Metadata) -> bool {
    metadata.workspace_packages().into_iter().any(|package| {
        let programs = package.targets.iter().filter(|target| {
            !(target.is_test()
                || target.is_bench()
                || target.is_example()
                || target.is_custom_build())
        });
        let mut folders: Vec<_> = programs.filter_map(|target| target.src_path.parent()).collect();
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        let entries = folders.into_iter().flat_map(|folder| {
            WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_name() != "target")
        });
        let mut sources = entries
            .flatten()
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "rs"))
            .filter_map(|entry| fs::read_to_string(entry.path()).ok());
        package.dependencies.iter().any(|used| used.name == "ordcheck")
            || sources.any(|text| SIGNS.iter().any(|sign| text.contains(sign)))
    })
}
