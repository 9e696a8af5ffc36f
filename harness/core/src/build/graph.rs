//! The steps of one build, and how their packages depend on each other.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ordcheck_instrument::generators::{Crate, Effects, Package, Role, Step};

use crate::run::cargo::{Messages, Workspace};

pub(super) struct Graph {
    /// Each step, with what its generators did in the build.
    pub steps: Vec<(Step, Effects)>,
    dependencies: BTreeMap<Package, BTreeSet<Package>>,
    /// The members of the workspace that were built.
    members: Vec<Package>,
}

impl Graph {
    /// Takes from `all` the steps that cargo's `messages` name, and those that failed since it
    /// `started`. The others belong to builds with other flags.
    pub(super) fn new(
        all: Vec<Step>,
        messages: &Messages,
        workspace: &Workspace,
        started: SystemTime,
    ) -> Self {
        let (mut stems, mut script_folders) = (BTreeSet::new(), BTreeSet::new());
        for artifact in &messages.artifacts {
            let files = artifact.filenames.iter().map(|file| file.as_std_path());
            if artifact.target.is_custom_build() {
                // Cargo names a link to the script, in the same folder.
                script_folders.extend(files.filter_map(Path::parent));
            } else {
                stems.extend(files.map(stem_of));
            }
        }
        let is_current = |step: &Step| match &step.role {
            _ if step.status != 0 => step.ended().is_ok_and(|ended| ended >= started),
            Role::Script(script) => messages.scripts.iter().any(|it| it.out_dir == script.out_dir),
            Role::Crate(built) => {
                stems.contains(&built.stem)
                    || built.stem.parent().is_some_and(|folder| script_folders.contains(folder))
            }
        };
        let with_effects = |step: Step| {
            let effects = Effects::read(&step.records());
            (step, effects)
        };
        let steps = all.into_iter().filter(is_current).map(with_effects).collect();
        let mut graph = Graph { steps, dependencies: BTreeMap::new(), members: Vec::new() };

        let owners: BTreeMap<&Path, &Package> =
            graph.crates().map(|(step, built, _)| (&*built.stem, &step.package)).collect();
        let mut dependencies: BTreeMap<Package, BTreeSet<Package>> = BTreeMap::new();
        for (step, built, _) in graph.crates() {
            let used = built.externs.iter().filter_map(|file| owners.get(&*stem_of(file)).copied());
            let others = used.filter(|&package| *package != step.package).cloned();
            dependencies.entry(step.package.clone()).or_default().extend(others);
        }
        let is_member = |package: &&Package| {
            let manifest = package.folder.join("Cargo.toml");
            workspace.metadata.packages.iter().any(|member| member.manifest_path == manifest)
        };
        let members = Vec::from_iter(dependencies.keys().filter(is_member).cloned());
        (graph.dependencies, graph.members) = (dependencies, members);
        graph
    }

    pub(super) fn crates(&self) -> impl Iterator<Item = (&Step, &Crate, &Effects)> {
        self.steps.iter().filter_map(|(step, effects)| match &step.role {
            Role::Crate(built) => Some((step, built, effects)),
            Role::Script(_) => None,
        })
    }

    /// The crates that are build scripts or define macros.
    pub(super) fn generators(&self) -> impl Iterator<Item = &Crate> {
        self.crates().map(|(_, built, _)| built).filter(|it| it.defines_macros || it.is_script)
    }

    /// Whether the path of a file in one of those ends in `file`.
    pub(super) fn is_in_a_generator(&self, file: &str) -> bool {
        self.generators().flat_map(|built| &built.files).any(|own| own.ends_with(file))
    }

    /// The members that define macros, though no crate that depends on them uses any macro.
    pub(super) fn unused_macro_crates(&self, workspace: &Workspace) -> Vec<&Package> {
        let defines_macros = |member: &Package| {
            let mut packages =
                workspace.metadata.packages.iter().filter(|it| it.name == member.name);
            packages.any(|package| package.targets.iter().any(|target| target.is_proc_macro()))
        };
        let is_used = |member: &Package| {
            let mut users =
                self.crates().filter(|(step, built, _)| step.uses > 0 && !built.defines_macros);
            users.any(|(step, ..)| self.path(&[&step.package], member).is_some())
        };
        self.members.iter().filter(|it| defines_macros(it) && !is_used(it)).collect()
    }

    /// The package whose folder holds `file`. One may lie inside another.
    pub(super) fn package_of(&self, file: &Path) -> Option<&Package> {
        let packages = self.dependencies.keys().filter(|it| file.starts_with(&it.folder));
        packages.max_by_key(|package| package.folder.as_os_str().len())
    }

    /// The crate named `name` that defines macros, and that `user` depends on most directly.
    pub(super) fn macro_crate(&self, user: &Package, name: &str) -> Option<(&Step, &Crate)> {
        let named =
            self.crates().filter(|(_, built, _)| built.defines_macros && built.name == name);
        let distance =
            |step: &Step| self.path(&[user], &step.package).map_or(usize::MAX, |it| it.len());
        named.map(|(step, built, _)| (step, built)).min_by_key(|(step, _)| distance(step))
    }

    /// A shortest path from the workspace through each of `stops` in turn, as far as there is one.
    pub(super) fn path_through<'a>(&'a self, stops: &[&'a Package]) -> Vec<&'a Package> {
        let Some((&first, later)) = stops.split_first() else { return Vec::new() };
        let is_used = |member: &&Package| self.dependencies.values().any(|it| it.contains(member));
        // Members that use each other in their tests have none at the top.
        let (used, tops): (Vec<_>, Vec<_>) = self.members.iter().partition(is_used);
        let mut path = self.path(&tops, first).or(self.path(&used, first)).unwrap_or(vec![first]);
        for stop in later {
            let more = self.path(&path[path.len() - 1..], stop);
            path.extend(more.into_iter().flatten().skip(1));
        }
        path
    }

    fn path<'a>(&'a self, starts: &[&'a Package], end: &Package) -> Option<Vec<&'a Package>> {
        let mut seen: BTreeSet<&Package> = starts.iter().copied().collect();
        let mut paths: VecDeque<_> = starts.iter().map(|&start| vec![start]).collect();
        while let Some(path) = paths.pop_front() {
            let last = *path.last()?;
            if last == end {
                return Some(path);
            }
            let next = self.dependencies.get(last).into_iter().flatten();
            paths.extend(next.filter(|&it| seen.insert(it)).map(|it| [&path[..], &[it]].concat()));
        }
        None
    }
}

/// What [`Crate::stem`] is for the crate that has the artifact `file`.
fn stem_of(file: &Path) -> PathBuf {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let has_prefix = file.extension().is_some_and(|extension| extension != "dll");
    file.with_file_name(name.strip_prefix("lib").filter(|_| has_prefix).unwrap_or(&name))
}
