//! Charges every instruction to a line of the project's own source.
//!
//! A scan spends its instructions in std or in the checks, but the line to blame is the one that
//! asked for it. Inlined code is charged through its debug information. The cost of a function
//! that holds none of the project's lines goes up to its callers, in proportion to what their
//! calls cost, until it meets one.

use std::collections::BTreeMap;

use super::profile::Profile;

/// Instructions by line. `line_at` gives the project's line for an address in an object.
pub(super) fn by_line<L: Ord + Clone>(
    profile: &Profile,
    mut line_at: impl FnMut(&str, u64) -> Option<L>,
) -> BTreeMap<L, f64> {
    /// Bounds the passes over recursive calls, each of which leaves a smaller remainder.
    const DEEPEST: usize = 200;

    let count = profile.functions.len();
    let mut lines = BTreeMap::new();
    let mut unclaimed = vec![0.0; count];
    let mut callers: Vec<Vec<(usize, Option<L>, f64)>> = vec![Vec::new(); count];
    for (index, function) in profile.functions.iter().enumerate() {
        for &(address, instructions) in &function.own {
            match line_at(&function.object, address) {
                Some(line) => *lines.entry(line).or_default() += instructions as f64,
                None => unclaimed[index] += instructions as f64,
            }
        }
        for call in function.calls.iter().filter(|call| call.inclusive > 0) {
            let line = line_at(&function.object, call.address);
            if line.is_some() || call.callee != index {
                callers[call.callee].push((index, line, call.inclusive as f64));
            }
        }
    }

    for _ in 0..DEEPEST {
        let passed = std::mem::replace(&mut unclaimed, vec![0.0; count]);
        for (cost, callers) in passed.into_iter().zip(&callers).filter(|(cost, _)| *cost >= 1.0) {
            let all_calls: f64 = callers.iter().map(|(_, _, inclusive)| inclusive).sum();
            for (caller, line, inclusive) in callers {
                let share = cost * inclusive / all_calls;
                match line {
                    Some(line) => *lines.entry(line.clone()).or_default() += share,
                    None => unclaimed[*caller] += share,
                }
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Addresses under 100 are the project's lines.
    fn charged(body: &str) -> Vec<(u64, f64)> {
        let text = format!("positions: instr\nevents: Ir\n{body}\ntotals: 1\n").replace("; ", "\n");
        let profile = Profile::read(text.as_bytes()).unwrap();
        let lines = by_line(&profile, |_, address| (address < 100).then_some(address));
        lines.into_iter().map(|(line, cost)| (line, cost.round())).collect()
    }

    #[test]
    fn a_librarys_cost_is_shared_among_the_lines_that_call_it() {
        let body = "fn=main; 1 5; cfn=scan; calls=1 0; 2 300; cfn=scan; calls=1 0; 3 100; \
                    fn=scan; 500 40; cfn=memcmp; calls=9 0; 501 360; fn=memcmp; 600 360";
        assert_eq!(charged(body), [(1, 5.0), (2, 300.0), (3, 100.0)]);
    }

    #[test]
    fn a_callback_keeps_its_own_cost() {
        let body = "fn=main; cfn=sort; calls=1 0; 1 1000; \
                    fn=sort; 500 100; cfn=compare; calls=9 0; 501 900; fn=compare; 7 900";
        assert_eq!(charged(body), [(1, 100.0), (7, 900.0)]);
    }

    #[test]
    fn recursion_loses_nothing() {
        let body = "fn=main; cfn=a; calls=1 0; 1 100000; \
                    fn=a; 500 50000; cfn=b; calls=1 0; 501 90000; cfn=a; calls=1 0; 502 70000; \
                    fn=b; 600 50000; cfn=a; calls=1 0; 601 80000";
        let [(1, cost)] = charged(body)[..] else { panic!() };
        assert!((99_990.0..=100_000.0).contains(&cost), "{cost}");
    }
}
