//! Runs a build script for cargo, as the control that later runs are compared with.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};

use super::control::Control;
use super::effects::Effects;
use super::step::{Role, Script, Step};
use super::tools::Tools;
use crate::plan::Plan;

/// The real script that the launcher at `artifact` stands for. Cargo runs it under another name.
fn program(artifact: &Path) -> PathBuf {
    artifact.with_file_name(format!("build-script{}", env::consts::EXE_SUFFIX))
}

/// Puts the launcher in the place of the script that rustc has just written to `artifact`.
pub(crate) fn install(artifact: &Path, home: &Path) -> Result<()> {
    fs::rename(artifact, program(artifact))?;
    fs::copy(Tools::in_folder(home).launcher, artifact)?;
    // On some systems a copy has the date of its original.
    Ok(File::options().write(true).open(artifact)?.set_modified(std::time::SystemTime::now())?)
}

/// Runs the script that `launcher` stands for, and returns its exit status.
pub(crate) fn run(launcher: &Path, plan: &Plan, home: &Path) -> Result<i32> {
    let (control, program) = (Control::load(home)?, program(launcher));
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").context("cargo has not set `OUT_DIR`")?);
    let links = env::var("CARGO_MANIFEST_LINKS").ok();
    let script = Script { program: program.clone(), out_dir: out_dir.clone(), links };
    let mut step = Step::start(home, &out_dir, Role::Script(script))?;
    // Each later run starts with an empty folder, as a clean build does.
    anyhow::ensure!(out_dir.starts_with(home.parent().unwrap_or(home)), "`OUT_DIR` is not ours");
    ordcheck_files::remove_tree(&out_dir)?;
    fs::create_dir_all(&out_dir)?;

    let mut launch = control.launch(vec![program.display().to_string()])?;
    // What the script compiles is its output, and gets no checks.
    let tools = [("RUSTC_WRAPPER", plan.user_wrapper.as_ref()), ("RUSTDOC", Some(&plan.rustdoc))];
    let mut command = Command::new(&program);
    for (name, tool) in tools {
        launch.variables.insert(name.to_owned(), tool.map(|it| it.display().to_string()));
        match tool {
            Some(tool) => command.env(name, tool),
            None => command.env_remove(name),
        };
    }
    control.watch(&step, &mut command)?;
    let started = Instant::now();
    let status = command.stdout(File::create(step.stdout())?).status();
    let status = status.with_context(|| format!("cannot run `{}`", program.display()))?;
    (step.launch, step.time) = (Some(launch), started.elapsed());
    step.status = status.code().unwrap_or_else(|| {
        eprintln!("the build script was ended by {status}");
        1
    });

    let effects = Effects::read(&step.records());
    control.originals().close(&step.records())?;
    step.save()?;
    let mut stdout = io::stdout().lock();
    io::copy(&mut File::open(step.stdout())?, &mut stdout)?;
    if !effects.changed.is_empty() {
        // What it wrote among the sources will be taken back, so the next build needs it again.
        writeln!(stdout, "\ncargo:rerun-if-changed={}", step.folder.join("never").display())?;
    }
    Ok(step.status)
}
