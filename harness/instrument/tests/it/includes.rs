#![cfg(unix)]

use crate::project::Project;

pub(crate) fn every_way_to_include_a_file_is_checked_or_counted() {
    let project = Project::new("includes.txt");
    let plain = project.plain("run");
    // Rust 1.95 was the first to take `--remap-path-scope`.
    if plain.output.contains("remap-path-scope") && !plain.succeeded {
        project.write(".cargo/config.toml", "build.rustflags = [\"-Dwarnings\"]");
    }
    let run = project.checked("run").expect_success();
    project.assert_marked_sites(&run);
    run.assert_each_checked_site_was_reached(&project);
    assert_eq!(run.results(), ["= src/main.rs", "= read at run time"]);
    assert!(!run.output.contains("warning"), "{}", run.output);
    let generated = run.sites.sites.iter().filter(|site| site.file.contains("/out/"));
    assert_eq!(generated.filter(|site| site.skipped.is_none()).count(), 2);

    let again = project.checked("run").expect_success();
    assert!(!again.output.contains("Compiling"), "{}", again.output);
}
