//! The chains of the project's own lines that led to each instruction, for a flame graph.
//!
//! Callgrind knows who called a function, but not who called the caller. So a function's cost is
//! divided among the ways to reach it in proportion to what the calls on each way cost.

use std::collections::BTreeMap;

use super::profile::Profile;

/// Chains that hold less of the run than this are added to the line above them.
const NARROWEST: f64 = 0.002;

/// A line, under the lines that led to it.
struct Node<L> {
    parent: usize,
    children: BTreeMap<L, usize>,
    own: f64,
}

/// A parent comes before its children. The first node stands for the run.
struct Tree<L>(Vec<Node<L>>);

impl<L: Ord + Clone> Tree<L> {
    fn below(&mut self, start: usize, chain: &[L]) -> usize {
        chain.iter().fold(start, |parent, line| {
            let next = self.0.len();
            let node = *self.0[parent].children.entry(line.clone()).or_insert(next);
            if node == next {
                self.0.push(Node { parent, children: BTreeMap::new(), own: 0.0 });
            }
            node
        })
    }
}

/// Each line's depth and own instructions, followed by those of the lines that it leads to.
/// `chain_at` gives the project's lines at an address in an object, the outermost first.
pub(super) fn stacks<'a, L: Ord + Clone + 'a>(
    profile: &Profile,
    chain_at: impl Fn(&str, u64) -> &'a [L],
) -> Vec<(u32, L, u64)> {
    let narrowest = profile.total as f64 * NARROWEST;
    let mut tree = Tree(vec![Node { parent: 0, children: BTreeMap::new(), own: 0.0 }]);
    // For each function, the nodes from which it is called, and what those calls cost.
    let mut reached = vec![BTreeMap::<usize, f64>::new(); profile.functions.len()];
    for index in callers_first(profile) {
        let function = &profile.functions[index];
        let (mut own, mut calls) = (BTreeMap::<_, f64>::new(), BTreeMap::<_, f64>::new());
        for &(address, count) in &function.own {
            *own.entry(chain_at(&function.object, address)).or_default() += count as f64;
        }
        for call in function.calls.iter().filter(|call| call.inclusive > 0) {
            let chain = chain_at(&function.object, call.address);
            *calls.entry((chain, call.callee)).or_default() += call.inclusive as f64;
        }
        // A call that comes back to this function finds its cost already divided.
        for (node, share) in shares(std::mem::take(&mut reached[index]), narrowest / 100.0) {
            for (chain, count) in &own {
                let below = tree.below(node, chain);
                tree.0[below].own += count * share;
            }
            for (&(chain, callee), inclusive) in &calls {
                *reached[callee].entry(tree.below(node, chain)).or_default() += inclusive * share;
            }
        }
    }

    let mut whole: Vec<f64> = tree.0.iter().map(|node| node.own).collect();
    for index in (1..whole.len()).rev() {
        whole[tree.0[index].parent] += whole[index];
    }
    let wide =
        |parent: usize| tree.0[parent].children.iter().filter(|it| whole[*it.1] >= narrowest);
    let (mut waiting, mut listed) = (Vec::from_iter(wide(0).map(|child| (0, child))), Vec::new());
    while let Some((depth, (line, &node))) = waiting.pop() {
        let shown_below: f64 = wide(node).map(|(_, &child)| whole[child]).sum();
        listed.push((depth, line.clone(), (whole[node] - shown_below).round() as u64));
        waiting.extend(wide(node).map(|child| (depth + 1, child)));
    }
    listed
}

/// The share of each way to reach a function. Ways that cost less than `least` are dropped, which
/// bounds the work.
fn shares(mut ways: BTreeMap<usize, f64>, least: f64) -> Vec<(usize, f64)> {
    let Some(most) = ways.values().copied().reduce(f64::max) else { return vec![(0, 1.0)] };
    if most < least {
        return ways
            .into_iter()
            .filter(|way| way.1 == most)
            .take(1)
            .map(|way| (way.0, 1.0))
            .collect();
    }
    ways.retain(|_, cost| *cost >= least);
    let sum: f64 = ways.values().sum();
    ways.into_iter().map(|(node, cost)| (node, cost / sum)).collect()
}

/// The functions, each after its callers unless they call one another.
fn callers_first(profile: &Profile) -> Vec<usize> {
    let functions = &profile.functions;
    let mut is_called = vec![false; functions.len()];
    functions.iter().flat_map(|it| &it.calls).for_each(|call| is_called[call.callee] = true);
    let mut starts: Vec<usize> = (0..functions.len()).collect();
    starts.sort_by_key(|&index| is_called[index]);

    let (mut is_seen, mut order) = (vec![false; functions.len()], Vec::new());
    let mut is_new = |index: usize| !std::mem::replace(&mut is_seen[index], true);
    for start in starts {
        let mut path =
            Vec::from_iter(is_new(start).then(|| (start, functions[start].calls.iter())));
        while let Some((function, calls)) = path.last_mut() {
            match calls.find(|call| is_new(call.callee)) {
                Some(call) => path.push((call.callee, functions[call.callee].calls.iter())),
                None => {
                    order.push(*function);
                    path.pop();
                }
            }
        }
    }
    order.reverse();
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Addresses under 8 are the project's lines, and 7 is inlined into 6.
    fn stacks_of(body: &str, total: u64) -> Vec<(u32, u64, u64)> {
        static LINES: [u64; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
        let text = format!("positions: instr\nevents: Ir\n{body}\ntotals: {total}\n");
        let profile = Profile::read(text.replace("; ", "\n").as_bytes()).unwrap();
        stacks(&profile, |_, address| match address as usize {
            7 => &LINES[6..],
            line => LINES.get(line..=line).unwrap_or_default(),
        })
    }

    #[test]
    fn a_function_is_divided_among_its_callers_and_std_has_no_frame() {
        let body = "fn=helper; 7 300; cfn=std; calls=1 0; 3 100; fn=std; 500 100; \
                    fn=main; cfn=helper; calls=1 0; 1 100; cfn=helper; calls=1 0; 2 300";
        let under =
            |line, part: u64| [(0, line, 0), (1, 6, 0), (2, 7, 75 * part), (1, 3, 25 * part)];
        assert_eq!(stacks_of(body, 400), [under(2, 3), under(1, 1)].concat());
    }

    #[test]
    fn recursion_and_narrow_chains_lose_nothing() {
        let body = "fn=main; cfn=a; calls=1 0; 1 10000; fn=a; 2 4999; 5 1; cfn=b; calls=1 0; 3 9000; \
                    fn=b; 4 5000; cfn=a; calls=1 0; 4 8000";
        assert_eq!(stacks_of(body, 10_000), [(0, 1, 1), (1, 3, 0), (2, 4, 5000), (1, 2, 4999)]);
    }
}
