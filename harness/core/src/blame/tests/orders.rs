//! A second kind of order, which stands for the order of a hash table.

use crate::run::Selection;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::simulation::{Process, Simulated};
use crate::blame::diagnosis::{Diagnosis, Stop};
use crate::blame::minimal::minimal_set;
use crate::blame::orders::Order;
use crate::blame::proof::Claim;
use crate::report::{Kind, Mode};

const KIND: Kind = Kind::MutatedKey;
const TABLES: Order = Order {
    kind: KIND,
    finding: |seen, what| seen.finding(format!("{what} depends on this table")),
    is_random_in_plain: |_| true,
    follow_up: Some(name_the_loop),
};

/// Finds the loop that gives the unshuffled result when it is sorted. Here, selecting the site
/// `loop N` sorts the loop on that line.
fn name_the_loop(diagnosis: &mut Diagnosis<'_>, claim: &mut Claim) -> Result<(), Stop> {
    let (lines, wanted): (Vec<u32>, _) = ((2000..3000).collect(), claim.without.clone());
    let found = minimal_set(&lines, |lines| {
        let mut sites = claim.sites.clone();
        sites.extend(lines.iter().map(|line| format!("loop {line}")));
        let run = diagnosis.run(&claim.with.setting.only(&sites))?;
        let is_wanted = diagnosis.agrees(&run, &wanted);
        if is_wanted {
            claim.without = run;
        }
        Ok::<_, Stop>(is_wanted)
    })?;
    claim.findings[0].line = found.map(|lines| lines[0]);
    Ok(())
}

/// Makes a thousand tables. The order of one escapes through one loop, and is random in `plain`.
fn leak(process: &mut Process<'_>, plain_order: bool) {
    let shuffled: Vec<bool> = (0..1000).map(|line| process.reach(KIND, line)).collect();
    let is_sorted =
        matches!(&process.setting.sites, Selection::Only(it) if it.contains(&"loop 2345".into()));
    let is_plain = process.setting.mode == Mode::Plain;
    process.print(if is_plain { plain_order } else { shuffled[617] && !is_sorted });
}

#[test]
fn an_order_explains_a_random_plain_build_and_its_follow_up_names_the_line_within_fifty_runs() {
    for plain_order in [false, true] {
        let mut target = Simulated::new(|process| leak(process, plain_order));
        target.orders = &[TABLES];
        let target = target.compare();
        assert_eq!(target.found(), [format!("{KIND} 2345")]);
        assert!(target.runs <= 50, "{} runs", target.runs);
    }
}

#[test]
fn a_tie_does_not_explain_a_random_plain_build() {
    let mut coin = ChaCha8Rng::seed_from_u64(1);
    let target = Simulated::new(|process| {
        let is_shuffled = process.tie(4);
        let noise = if process.setting.mode == Mode::Plain { coin.random() } else { 0_u64 };
        process.print(format!("{is_shuffled} {noise}"));
    });
    assert_eq!(target.compare().found(), ["nondeterministic", "tie-dependence 4"]);
}

#[test]
fn what_differs_between_two_seeds_with_no_site_shuffled_is_no_tie_s() {
    let target = Simulated::new(|process| {
        process.tie(4);
        process.print(process.setting.seed == Some(2));
    });
    assert_eq!(target.shuffle().found(), ["side-effect"]);
}
