//! The search, over a closure that runs the target.
//!
//! The invariant of each halving: the chosen sites with a short prefix of the others pass, and with
//! a longer prefix they fail. When the two prefixes differ by one site, that site turned a pass into
//! a failure, which a site whose ties never reach the output cannot do. It joins the chosen ones.
//! If those do not yet fail by themselves, the prefix before it holds a partner, found the same way.

use std::collections::HashMap;
use std::time::Instant;

use anyhow::{Error, Result};

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Search<S> {
    /// Groups of sites that fail together, and pass if any one member is left out. Each was
    /// confirmed by a second run. Most have one member.
    pub culprits: Vec<Vec<S>>,
    /// Why the search stopped.
    pub conclusion: Conclusion<S>,
    /// How often the target ran.
    pub runs: usize,
}

/// Why a search stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion<S> {
    /// All the other sites together pass.
    Complete,
    /// The deadline came. These sites are still suspected.
    OutOfTime(Vec<S>),
    /// The same selection gave two answers, or the target fails with no site selected.
    Flaky,
}

/// Finds the sites that make the target fail, in about log2(n) + 2 runs for each.
///
/// `fails` runs the target with just the given sites shuffled. The caller has seen it pass with
/// none. `likely` are sites to try alone first, such as those blamed on another input.
pub(crate) fn bisect<S: Clone + PartialEq>(
    sites: &[S],
    likely: &[S],
    deadline: Option<Instant>,
    mut fails: impl FnMut(&[S]) -> Result<bool>,
) -> Result<Search<S>> {
    let pick =
        |indexes: &[usize]| indexes.iter().map(|&index| sites[index].clone()).collect::<Vec<_>>();
    let mut searcher = Searcher {
        target: &mut |indexes| fails(&pick(indexes)),
        answers: HashMap::from([(Vec::new(), false)]),
        deadline,
        runs: 0,
        culprits: Vec::new(),
        suspects: (0..sites.len()).collect(),
    };
    let likely = (0..sites.len()).filter(|&index| likely.contains(&sites[index]));
    let conclusion = match searcher.find_all(likely, sites.len()) {
        Ok(()) => Conclusion::Complete,
        Err(Stop::OutOfTime) => Conclusion::OutOfTime(pick(&searcher.suspects)),
        Err(Stop::Flaky) => Conclusion::Flaky,
        Err(Stop::Failed(error)) => return Err(error),
    };
    let culprits = searcher.culprits.iter().map(|group| pick(group)).collect();
    Ok(Search { culprits, conclusion, runs: searcher.runs })
}

enum Stop {
    OutOfTime,
    Flaky,
    Failed(Error),
}

struct Searcher<'a> {
    target: &'a mut dyn FnMut(&[usize]) -> Result<bool>,
    answers: HashMap<Vec<usize>, bool>,
    deadline: Option<Instant>,
    runs: usize,
    culprits: Vec<Vec<usize>>,
    suspects: Vec<usize>,
}

impl Searcher<'_> {
    fn find_all(&mut self, likely: impl Iterator<Item = usize>, count: usize) -> Result<(), Stop> {
        let mut rest: Vec<usize> = (0..count).collect();
        for site in likely {
            if self.fails(&[site])? {
                self.convict(vec![site], &mut rest)?;
            }
        }
        while self.fails(&rest)? {
            let group = self.find_group(&rest)?;
            self.convict(group, &mut rest)?;
        }
        Ok(())
    }

    /// A smallest failing group among `sites`, which fail together.
    fn find_group(&mut self, mut sites: &[usize]) -> Result<Vec<usize>, Stop> {
        let mut chosen = Vec::new();
        while !self.fails(&chosen)? {
            let (mut passing, mut failing) = (0, sites.len());
            while failing - passing > 1 {
                self.suspects = [&sites[passing..failing], &chosen].concat();
                let middle = passing.midpoint(failing);
                if self.fails(&[&sites[..middle], &chosen].concat())? {
                    failing = middle;
                } else {
                    passing = middle;
                }
            }
            chosen.insert(0, sites[passing]);
            self.suspects.clone_from(&chosen);
            sites = &sites[..passing];
        }
        self.prune(chosen)
    }

    /// One site can undo another's change, so an early choice may have become needless.
    fn prune(&mut self, group: Vec<usize>) -> Result<Vec<usize>, Stop> {
        for index in 0..group.len() {
            let smaller = [&group[..index], &group[index + 1..]].concat();
            if self.fails(&smaller)? {
                return self.prune(smaller);
            }
        }
        Ok(group)
    }

    /// Confirms that `group` fails again, and that the target still passes without it.
    fn convict(&mut self, group: Vec<usize>, rest: &mut Vec<usize>) -> Result<(), Stop> {
        self.suspects.clone_from(&group);
        if !self.run(&group)? || self.run(&[])? {
            return Err(Stop::Flaky);
        }
        rest.retain(|site| !group.contains(site));
        self.suspects.clone_from(rest);
        self.culprits.push(group);
        Ok(())
    }

    /// `sites` must ascend, so that a selection has one key.
    fn fails(&mut self, sites: &[usize]) -> Result<bool, Stop> {
        if let Some(&answer) = self.answers.get(sites) {
            return Ok(answer);
        }
        let answer = self.run(sites)?;
        self.answers.insert(sites.to_vec(), answer);
        Ok(answer)
    }

    fn run(&mut self, sites: &[usize]) -> Result<bool, Stop> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::OutOfTime);
        }
        self.runs += 1;
        (self.target)(sites).map_err(Stop::Failed)
    }
}
