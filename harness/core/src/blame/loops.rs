//! Names the loops through which the order of a type of hash table escapes.
//!
//! A loop is to blame if sorting it is needed for the result that sorting every loop gives. So a
//! finding's fix has been tried. Shuffling single loops would instead blame one half of a harmless
//! pair, such as `keys()` and `values()`.
//!
//! These runs are not repeated. The proof that follows shows that the program repeats itself.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::diagnosis::{Diagnosis, Stop};
use super::hash_findings;
use super::minimal::minimal_set;
use super::proof::Claim;
use crate::report::{Kind, Related};
use crate::run::records::{Loop, Table};
use crate::run::{Run, Setting, SortedLoops};

/// The loops on one line over the tables that one place made. They are sorted together.
type Line = Vec<Loop>;

/// Replaces the claim's findings for types of table by one for each loop that is to blame.
pub(super) fn name_them(diagnosis: &mut Diagnosis<'_>, claim: &mut Claim) -> Result<(), Stop> {
    let sides = [Arc::clone(&claim.with), Arc::clone(&claim.without)];
    let seen = sides.iter().rev().flat_map(|run| &run.records.unpromised);
    let tables: BTreeMap<&String, &Table> =
        seen.filter_map(|(id, seen)| Some((id, seen.table.as_ref()?))).collect();
    let is_blamed = |id: &String| claim.sites.contains(id);
    let wanted = tables.iter().filter(|(id, table)| is_blamed(id) || table.looped);
    let (own, others) = wanted.map(|(&id, _)| id.clone()).partition(is_blamed);

    diagnosis.say("sorting loops, to find the one whose order escapes");
    let (traced, seen) = (Vec::new(), Vec::new());
    let mut search = Search { diagnosis, sides: &sides, own, traced, seen, all_sorted: None };
    let mut blamed = search.among_all(others)?;
    if !blamed.is_empty() {
        search.add_those_sorted_by_chance(&mut blamed)?;
    } else {
        blamed = search.that_cannot_be_sorted();
        // If several loops remain, none is proved alone, so the finding names the table's type.
        if blamed.len() > 1 {
            let places = blamed.drain(..).filter_map(|traced| traced.caller.place);
            let related = places.map(|place| Related { place, message: "a suspect is".to_owned() });
            if let Some(finding) = claim.findings.iter_mut().find(|it| it.kind == Kind::HashOrder) {
                finding.related.extend(related);
            }
        }
        // Keys that break the laws of hashing are found or lost by chance, with no loop at all.
        if sides
            .iter()
            .flat_map(|run| run.faults())
            .any(|it| diagnosis.shared.reporter.is_error(&it))
        {
            claim.findings.retain(|finding| finding.kind != Kind::HashOrder);
            return Ok(());
        }
    }
    if !blamed.is_empty() {
        let what = claim.what_changed(diagnosis);
        let partners = claim.findings.iter().filter_map(|finding| finding.place());
        let together_with = Vec::from_iter(partners);
        claim.findings.retain(|finding| finding.kind != Kind::HashOrder);
        for traced in blamed {
            let table = tables.get(&traced.table).copied().cloned().unwrap_or_default();
            let mut finding = hash_findings::of_loop(&traced, &table, &what, &claim.with);
            finding.together_with.clone_from(&together_with);
            claim.findings.push(finding);
        }
    }
    Ok(())
}

struct Search<'a, 'b> {
    diagnosis: &'a mut Diagnosis<'b>,
    /// A run with the blamed types shuffled, and one without.
    sides: &'a [Arc<Run>; 2],
    /// The ids of the blamed types.
    own: Vec<String>,
    /// The ids of the types whose loops can be sorted now, and the loops that runs have shown.
    traced: Vec<String>,
    seen: Vec<Loop>,
    /// The run with all those sorted, if others can be judged by it.
    all_sorted: Option<Arc<Run>>,
}

impl Search<'_, '_> {
    /// The loops of `others` are sorted at first too. A blamed table may only fill another table,
    /// whose order then depends on the order of filling, and it is the second loop that needs a fix.
    fn among_all(&mut self, others: Vec<String>) -> Result<Vec<Loop>, Stop> {
        if !others.is_empty() {
            self.traced = [self.own.clone(), others].concat();
            let sorted = self.run(&self.sides[0].setting, &[])?;
            if self.is_telling(&sorted) {
                self.all_sorted = Some(Arc::clone(&sorted));
                let (own, others) = self.lines();
                for side in self.sides {
                    let run = self.run(&side.setting, &own)?;
                    if !self.diagnosis.agrees(&run, &sorted) {
                        return self.needing_a_sort(&side.setting, &own, &sorted);
                    }
                }
                return self.needing_a_sort(&self.unlike(&sorted).setting, &others, &sorted);
            }
        }

        (self.traced, self.seen) = (self.own.clone(), Vec::new());
        let sorted = self.run(&self.sides[0].setting, &[])?;
        self.all_sorted = self.is_telling(&sorted).then(|| Arc::clone(&sorted));
        let (own, _) = self.lines();
        match self.sides.iter().find(|side| self.diagnosis.subject.succeeds(side)) {
            Some(passing) if !self.is_telling(&sorted) => self.needing_their_order(passing, &own),
            _ => self.needing_a_sort(&self.unlike(&sorted).setting, &own, &sorted),
        }
    }

    /// Tries the other loops over the blamed types under a few more seeds. One over two entries has
    /// the sorted order half of the time, and a type that is blamed is not shuffled again.
    fn add_those_sorted_by_chance(&mut self, blamed: &mut Vec<Loop>) -> Result<(), Stop> {
        const MORE_SEEDS: u64 = 4;

        let Some(sorted) = self.all_sorted.clone() else { return Ok(()) };
        for step in 1..=MORE_SEEDS {
            let (mut rest, _) = self.lines();
            rest.retain(|line| !line.iter().any(|it| blamed.contains(it)));
            if rest.is_empty() {
                break;
            }
            let seed = sorted.setting.seed.map(|seed| seed.wrapping_add(step));
            let setting = Setting { seed, ..sorted.setting.clone() };
            let run = self.run(&setting, &rest)?;
            if !self.diagnosis.agrees(&run, &sorted) {
                // The seed may have moved something that is no loop.
                let again = self.run(&setting, &[])?;
                if self.diagnosis.agrees(&again, &sorted) {
                    blamed.extend(self.needing_a_sort(&setting, &rest, &again)?);
                }
            }
        }
        Ok(())
    }

    /// Whether a run that agrees with `run` must have had the same orders where they matter. A
    /// failure has many causes, and breaking a harmless pair of loops is one of them.
    fn is_telling(&self, run: &Run) -> bool {
        let subject = &self.diagnosis.subject;
        let never_succeeds = !self.sides.iter().any(|side| subject.succeeds(side));
        !run.was_cut_short() && (subject.succeeds(run) || never_succeeds)
    }

    /// The sides differ from each other, so one of them differs from `run`.
    fn unlike(&self, run: &Run) -> Arc<Run> {
        Arc::clone(&self.sides[usize::from(self.diagnosis.agrees(&self.sides[0], run))])
    }

    /// The fewest of `lines` that must be sorted, with all other loops, for the result of `sorted`.
    fn needing_a_sort(
        &mut self,
        base: &Setting,
        lines: &[Line],
        sorted: &Run,
    ) -> Result<Vec<Loop>, Stop> {
        self.fewest(lines, |search, chosen| {
            let unsorted = Vec::from_iter(lines.iter().filter(|it| !chosen.contains(it)).cloned());
            if unsorted.is_empty() && sorted.setting.sites == base.sites {
                return Ok(true);
            }
            let run = search.run(base, &unsorted)?;
            Ok(search.diagnosis.agrees(&run, sorted))
        })
    }

    /// For a result that is right in one order only: the fewest of `lines` that must keep it.
    fn needing_their_order(&mut self, passing: &Run, lines: &[Line]) -> Result<Vec<Loop>, Stop> {
        let all_sorted = self.run(&passing.setting, &[])?;
        if self.diagnosis.agrees(&all_sorted, passing) {
            return Ok(Vec::new());
        }
        self.fewest(lines, |search, chosen| {
            let run = search.run(&passing.setting, chosen)?;
            Ok(search.diagnosis.agrees(&run, passing))
        })
    }

    fn fewest(
        &mut self,
        lines: &[Line],
        mut holds: impl FnMut(&mut Self, &[Line]) -> Result<bool, Stop>,
    ) -> Result<Vec<Loop>, Stop> {
        let mut chosen = minimal_set(lines, |lines| holds(self, lines))?.unwrap_or_default();
        // Two loops over one table may cancel out, as in `keys().zip(values())`. Sorting only one
        // changes the result, so they can be dropped only as a pair.
        let same_tables =
            |a: &Line, b: &Line| (&a[0].table, &a[0].made) == (&b[0].table, &b[0].made);
        let mut pairs = Vec::new();
        for (index, a) in chosen.iter().enumerate() {
            let partners = chosen[index + 1..].iter().filter(|b| same_tables(a, b));
            pairs.extend(partners.map(|b| [a.clone(), b.clone()]));
        }
        for pair in pairs {
            let rest = Vec::from_iter(chosen.iter().filter(|line| !pair.contains(line)).cloned());
            if rest.len() + 2 == chosen.len() && !rest.is_empty() && holds(self, &rest)? {
                chosen = rest;
            }
        }
        Ok(chosen.into_iter().map(|mut line| line.swap_remove(0)).collect())
    }

    /// A run with `base`, and every traced loop sorted but those of `unsorted`.
    fn run(&mut self, base: &Setting, unsorted: &[Line]) -> Result<Arc<Run>, Stop> {
        let except = unsorted.iter().flatten().map(|traced| traced.id.clone()).collect();
        let sorted = SortedLoops { tables: self.traced.clone(), except };
        let run = self.diagnosis.run(&Setting { sorted, ..base.clone() })?;
        let known: BTreeSet<String> = self.seen.iter().map(|traced| traced.id.clone()).collect();
        self.seen.extend(run.records.loops.values().filter(|it| !known.contains(&it.id)).cloned());
        Ok(run)
    }

    /// The lines that can be sorted: those over the blamed types, and the others. Lines over the
    /// same tables are neighbours, so that halving seldom parts a pair.
    fn lines(&self) -> (Vec<Line>, Vec<Line>) {
        let mut lines: BTreeMap<_, Line> = BTreeMap::new();
        for traced in self.seen.iter().filter(|traced| traced.can_be_sorted) {
            let made = traced.made.as_ref().map(|made| &made.place);
            let line = traced.caller.place.as_ref().map(|place| (&place.file, place.line));
            let key = (&traced.table, made, line, &traced.caller.callers);
            lines.entry(key).or_default().push(traced.clone());
        }
        lines.into_values().partition(|line| self.own.contains(&line[0].table))
    }

    /// What is left when no sorting helps: `extract_if`, or else the dropping of the tables.
    fn that_cannot_be_sorted(&self) -> Vec<Loop> {
        let left = self.seen.iter().filter(|it| !it.can_be_sorted && self.own.contains(&it.table));
        let (drops, calls): (Vec<_>, Vec<_>) = left.cloned().partition(|it| it.operation == "drop");
        if calls.is_empty() { drops } else { calls }
    }
}
