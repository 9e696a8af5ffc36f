//! Writes the scan's result into the code.

use super::interval::is_write;
use super::scan::Handled;
use crate::Phase;
use crate::code::{Instr, Operand, Place};
use crate::machine::shared;

pub(super) fn rewrite(mut code: Vec<Instr>, handled: Handled) -> Vec<Instr> {
    let _timer = Phase::Rewrite.start();
    // In order of position, because `handled` is.
    let mut spill_code = Vec::new();
    for interval in handled {
        let register = Place::Register(interval.register.get());
        for &position in &interval.occurrences {
            let instr = &mut code[position / 2];
            if is_write(position) {
                instr.result = instr.result.map(|_| register);
            } else {
                let reads = instr
                    .operands
                    .iter_mut()
                    .filter(|operand| **operand == Operand::Place(interval.value));
                reads.for_each(|operand| *operand = Operand::Place(register));
            }
            spill_code.extend(interval.slot.map(Place::Slot).map(|slot| {
                match is_write(position) {
                    true => (
                        position,
                        Instr::new(&shared::SPILL, Some(slot), &[Operand::Place(register)]),
                    ),
                    false => (
                        position,
                        Instr::new(&shared::RELOAD, Some(register), &[Operand::Place(slot)]),
                    ),
                }
            }));
        }
    }

    let mut rewritten = Vec::with_capacity(code.len() + spill_code.len());
    let mut spill_code = spill_code.into_iter().peekable();
    let mut at =
        |wanted| spill_code.next_if(|&(position, _)| position == wanted).map(|(_, instr)| instr);
    for (index, instr) in code.into_iter().enumerate() {
        rewritten.extend(std::iter::from_fn(|| at(2 * index)));
        let moves_nothing =
            std::ptr::eq(instr.opcode, &shared::MOVE) && instr.reads().eq(instr.result);
        rewritten.extend((!moves_nothing).then_some(instr));
        rewritten.extend(at(2 * index + 1));
    }
    rewritten
}
