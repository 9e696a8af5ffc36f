//! The generated matcher: for each operator, the rules to try, in order.

use std::cmp::Reverse;
use std::fmt;
use std::sync::OnceLock;

use anyhow::{Result, bail};
use ordcheck::prelude::*;
use ordcheck_probe::{Counter, CoverageRecorder, Usage};

use super::parse::{Rule, Rules};
use super::pattern::Capture;
use crate::Phase;
use crate::program::{Expr, Operator};

static RULES_TRIED: Counter = Counter::new("select", "rules_tried", "Rules tried");

/// Finds the first rule of the file that matches an expression. `Display` prints its table.
#[derive(Debug)]
pub struct Matcher<'a> {
    rules: &'a Rules,
    /// Positions in `rules`, in the row that `row` gives.
    table: Vec<Vec<usize>>,
    /// Made at the first match, so that a matcher which is only printed leaves no record.
    coverage: OnceLock<CoverageRecorder>,
}

fn row(root: Option<Operator>) -> usize {
    root.map_or(0, |operator| operator as usize + 1)
}

fn root_name(root: Option<Operator>) -> &'static str {
    root.map_or("constant", Operator::name)
}

impl<'a> Matcher<'a> {
    /// Given a profile of `rules`, it tries hot rules first wherever that cannot change the result.
    pub fn generate(rules: &'a Rules, profile: Option<&Usage>) -> Self {
        let _timer = Phase::Generate.start();
        let mut table = vec![Vec::new(); Operator::ALL.len() + 1];
        for (id, rule) in rules.list.iter().enumerate().filter(|(_, rule)| rule.for_this_target) {
            table[row(rule.pattern.root())].push(id);
        }
        if let Some(profile) = profile {
            table.iter_mut().for_each(|row| put_hot_first(row, &rules.list, profile.counts()));
        }
        Self { rules, table, coverage: OnceLock::new() }
    }

    /// The rule for `expr`, which is not a variable, and what the leaves of its pattern matched.
    pub(crate) fn find<'e>(&self, expr: &'e Expr) -> Result<(&'a Rule, Vec<Capture<'e>>)> {
        let root = if let Expr::Apply(operator, _) = expr { Some(*operator) } else { None };
        let mut captures = Vec::new();
        for &id in &self.table[row(root)] {
            RULES_TRIED.increment();
            captures.clear();
            if self.rules.list[id].pattern.matches(expr, &mut captures) {
                self.coverage.get_or_init(|| self.rules.definitions.recorder()).hit(id);
                return Ok((&self.rules.list[id], captures));
            }
        }
        bail!("{}: no rule for this target matches `{}`", self.rules.file, shape(expr))
    }
}

/// `expr` as patterns see it, with `_` for each variable.
fn shape(expr: &Expr) -> String {
    match expr {
        Expr::Constant(value) => value.to_string(),
        Expr::Variable(_) => "_".to_owned(),
        Expr::Apply(operator, operands) => {
            let operands: Vec<_> = operands.iter().map(shape).collect();
            format!("({} {})", operator.name(), operands.join(" "))
        }
    }
}

/// Moves each rule of `row` as far up as its count deserves, but never past one that it overlaps.
fn put_hot_first(row: &mut Vec<usize>, rules: &[Rule], counts: &[u64]) {
    fn place(id: usize, waiting: &mut Vec<usize>, placed: &mut Vec<usize>, rules: &[Rule]) {
        waiting.retain(|&other| other != id);
        let precedes =
            |&&other: &&usize| other < id && rules[other].pattern.overlaps(&rules[id].pattern);
        while let Some(&earlier) = waiting.iter().find(precedes) {
            place(earlier, waiting, placed, rules);
        }
        placed.push(id);
    }

    let mut waiting = row.clone();
    waiting.checked_mut().sort_by_key(|&id| Reverse(counts[id]));
    let mut placed = Vec::new();
    while let Some(&hottest) = waiting.first() {
        place(hottest, &mut waiting, &mut placed, rules);
    }
    // A hot rule drags the cold ones that it overlaps along, which can cost more than it saves.
    let tries = |row: &[usize]| {
        (1..).zip(row).map(|(tries, &id)| tries * u128::from(counts[id])).sum::<u128>()
    };
    if tries(&placed) < tries(row) {
        *row = placed;
    }
}

impl fmt::Display for Matcher<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for root in [None].into_iter().chain(Operator::ALL.map(|(operator, _)| Some(operator))) {
            let names: Vec<_> =
                self.table[row(root)].iter().map(|&id| self.rules.definitions[id].name()).collect();
            writeln!(f, "{}: {}", root_name(root), names.join(" "))?;
        }
        Ok(())
    }
}
