#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::project::Project;

pub(crate) fn edits_ask_rustc_only_what_may_have_changed() {
    let project = Project::new("rebuilds.txt");
    fs::set_permissions(project.path("wrapper.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    // Returns how often the user's wrapper ran rustc on the workspace.
    let rebuild = |expected: &str| {
        project.write("calls", "");
        let run = project.checked("run").expect_success();
        assert_eq!(run.results(), [expected]);
        project.assert_marked_sites(&run);
        run.assert_each_checked_site_was_reached(&project);
        assert!(run.sites.sites.iter().all(|site| site.file.starts_with("remapped/")));
        project.read("calls").lines().count()
    };
    rebuild("= [1, 2, 3] flag wrapper");
    assert_eq!(rebuild("= [1, 2, 3] flag wrapper"), 0, "fresh units keep their sites");

    project.edit("bag/src/lib.rs", "vec![3, 1, 2]", "vec![3, 1, 4]");
    project.edit("src/main.rs", "fn main", "// Moves every line.\nfn main");
    assert_eq!(rebuild("= [1, 3, 4] flag wrapper"), 2, "one run for each crate");

    project.edit("src/main.rs", "#[cfg(all", "pub fn helper() {}\n#[cfg(all");
    assert_eq!(rebuild("= [1, 3, 4] flag wrapper"), 1, "no site can reach the new function");

    project.write("src/more.rs", "pub fn run() {\n    [2, 1].sort(); // checked\n}\n");
    project.edit("src/main.rs", "fn main() {", "mod more;\nfn main() {\n    more::run();");
    rebuild("= [1, 3, 4] flag wrapper");

    // The call is untouched, but now means the dependency's own method.
    project.edit("bag/src/lib.rs", "impl Bag {", "impl Bag {\n    pub fn sort(&mut self) {}");
    project.edit("src/main.rs", "bag.sort(); // checked", "bag.sort();");
    rebuild("= [3, 1, 4] flag wrapper");
}
