//! Checks the scan against liveness found another way: by iterating over instructions to a fixed point.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Unhandled, liveness};
use crate::code::Place;
use crate::machine::Action;
use crate::schedule::{Stage, schedule};
use crate::{Instr, Machine, Matcher, Program, Rules, Source, random_program, select};

static MACHINES: LazyLock<[Machine; 3]> =
    LazyLock::new(|| ["arm", "thumb", "riscv32"].map(|name| Machine::new(name).unwrap()));

/// The values that need a place at each position.
fn live_values(code: &[Instr], machine: &Machine) -> Vec<BTreeSet<Place>> {
    let is_label = |instr: &Instr| matches!(instr.opcode.action, Action::Label);
    let mut live = vec![BTreeSet::new(); 2 * code.len() + 1];
    loop {
        let before = live.clone();
        for (index, instr) in code.iter().enumerate().rev() {
            let mut values = live[2 * index + 2].clone();
            let target = instr.label().and_then(|label| {
                code.iter().position(|other| is_label(other) && other.label() == Some(label))
            });
            if let Some(target) = target.filter(|&target| target != index) {
                values.extend(&live[2 * target]);
            }
            live[2 * index + 1] = values.iter().copied().chain(instr.writes(machine)).collect();
            instr.writes(machine).for_each(|place| _ = values.remove(&place));
            values.extend(instr.reads());
            live[2 * index] = values;
        }
        if live == before {
            return live;
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), cases: 60, failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_two_live_values_share_a_register(seed: u64, statements in 0..100usize, target in 0..3usize) {
        let machine = &MACHINES[target];
        let rules = Rules::parse(&machine.rules(), machine).unwrap();
        let program = Program::parse(&Source::new("random", &random_program(seed, statements))).unwrap();
        let mut code = select::select(&program, machine, &Matcher::generate(&rules, None)).unwrap();
        schedule(&mut code, machine, Stage::BeforeAllocation);
        let handled = Unhandled::default().scan(liveness::intervals(&code, machine), &code, machine);

        // A value has one register throughout or, if spilled, one at each of its occurrences.
        let mut registers = BTreeMap::new();
        for interval in &handled {
            let register = interval.register.get();
            registers.insert((interval.value, interval.slot.map(|_| interval.occurrences[0])), register);
            for position in &interval.occurrences {
                prop_assert!(code[position / 2].allowed.and(machine.allocatable).iter().any(|allowed| allowed == register));
            }
            if let Place::Register(precoloured) = interval.value {
                prop_assert_eq!(register, precoloured);
            }
        }
        for (position, values) in live_values(&code, machine).into_iter().enumerate() {
            let mut holders = BTreeMap::new();
            for value in values {
                if let Some(register) = registers.get(&(value, None)).or(registers.get(&(value, Some(position)))) {
                    prop_assert_eq!(holders.insert(register, value), None, "shares with {:?} at {}", value, position);
                }
            }
        }
    }
}
