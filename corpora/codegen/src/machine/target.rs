//! Three targets of two backends, with register classes that `reginfo` infers from LLVM's data.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use ordcheck::prelude::*;
use ordcheck_probe::{Target, TargetRegistry};
use reginfo::{Members, RegisterFile};

use super::opcodes::{self, Opcode};
use super::registers::{Register, RegisterSet};
use crate::Source;

/// Every target. Coverage is recorded under a target's backend, so `arm` and `thumb` share theirs.
pub fn targets() -> TargetRegistry {
    let mut targets = TargetRegistry::new();
    for target in [
        Target::new("arm", "ARM", "ARM, with 14 registers"),
        Target::new("thumb", "ARM", "Thumb, whose instructions mostly reach only 8 of them"),
        Target::new("riscv32", "RISCV", "32-bit RISC-V, with 26 registers"),
    ] {
        targets.register(target).expect("the names differ");
    }
    targets
}

#[derive(Debug)]
struct Backend {
    name: &'static str,
    registers: &'static str,
    rules: &'static str,
    opcodes: &'static [Opcode],
    /// Names of register classes. The class of arguments is an inferred one in both backends.
    allocatable: &'static str,
    clobbered: &'static str,
    arguments: &'static str,
}

static BACKENDS: [Backend; 2] = [
    Backend {
        name: "ARM",
        registers: include_str!("../../../reginfo/inputs/ARM.json"),
        rules: include_str!("../../rules/ARM.rules"),
        opcodes: opcodes::ARM,
        allocatable: "rGPR",
        clobbered: "tcGPR",
        arguments: "GPRnoip_and_tcGPR",
    },
    Backend {
        name: "RISCV",
        registers: include_str!("../../../reginfo/inputs/RISCV.json"),
        rules: include_str!("../../rules/RISCV.rules"),
        opcodes: opcodes::RISCV,
        allocatable: "GPRJALR",
        clobbered: "GPRTC",
        arguments: "GPRC_and_GPRTC",
    },
];

/// All that the back end knows of one target.
#[derive(Debug)]
pub struct Machine {
    pub(crate) target: Target,
    backend: &'static Backend,
    register_names: Vec<String>,
    /// The allocatable members of each class.
    classes: BTreeMap<String, RegisterSet>,
    pub(crate) allocatable: RegisterSet,
    /// What a call may change.
    pub(crate) clobbered: RegisterSet,
    pub(crate) arguments: RegisterSet,
}

impl Machine {
    /// The machine of the target called `name`.
    pub fn new(name: &str) -> Result<Self> {
        let target = targets().lookup(name)?.clone();
        let backend = BACKENDS
            .iter()
            .find(|backend| backend.name == target.backend())
            .context("no such backend")?;
        let file = RegisterFile::parse(backend.name, backend.registers)?;
        let inferred = reginfo::infer(&file, Members::Set)?;

        let allocatable = inferred.iter().find(|class| class.name == backend.allocatable);
        let allocatable = &allocatable.context("no allocatable class")?.members;
        let register = |reg| Some(allocatable.checked().binary_search(reg).ok()? as Register);
        let classes: BTreeMap<_, RegisterSet> = inferred
            .iter()
            .map(|class| (class.name.clone(), class.members.iter().filter_map(register).collect()))
            .collect();
        Ok(Self {
            target,
            backend,
            register_names: allocatable
                .iter()
                .map(|&reg| file.register_name(reg).to_lowercase())
                .collect(),
            allocatable: classes[backend.allocatable],
            clobbered: classes[backend.clobbered],
            arguments: classes[backend.arguments],
            classes,
        })
    }

    /// The backend's own selection rules, named by their path in the repository.
    pub fn rules(&self) -> Source {
        Source::new(
            &format!("corpora/codegen/rules/{}.rules", self.backend.name),
            self.backend.rules,
        )
    }

    pub(crate) fn opcode(&self, name: &str) -> Option<&'static Opcode> {
        self.backend.opcodes.iter().find(|opcode| opcode.name == name)
    }

    pub(crate) fn class(&self, name: &str) -> Option<RegisterSet> {
        self.classes.get(name).copied()
    }

    pub(crate) fn register_name(&self, register: Register) -> &str {
        &self.register_names[usize::from(register)]
    }
}
