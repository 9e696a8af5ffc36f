//! Counts instructions with valgrind's callgrind tool.

mod charge;
mod debug_info;
mod dumps;
mod profile;
mod run;
mod stacks;

pub(crate) use run::{Instructions, count_instructions, valgrind_version};

/// The total, the sum of the functions' own counts, and what `charge` gives to even addresses.
#[cfg(feature = "_fuzz")]
pub fn read_callgrind(input: &[u8]) -> anyhow::Result<(u64, f64, f64)> {
    let profile = profile::Profile::default().and(input)?;
    let own = profile.functions.iter().flat_map(|function| &function.own);
    let lines = charge::by_line(&profile, |_, address| (address % 2 == 0).then_some(address));
    Ok((profile.total, own.map(|&(_, count)| count as f64).sum(), lines.values().sum()))
}
