//! Which pairs each plan tries.

use alloc::vec::Vec;

use crate::check::Pairs;

fn tried(pairs: Pairs, len: usize) -> Vec<(usize, usize)> {
    let mut all = Vec::new();
    let outcome = pairs.find(len, |a, b| {
        assert!(a < b && b < len && all.len() < len * len);
        all.push((a, b));
        false
    });
    assert_eq!(outcome, None);
    all
}

fn at_distances(distances: &[usize], len: usize) -> Vec<(usize, usize)> {
    distances.iter().flat_map(|&distance| (distance..len).map(move |b| (b - distance, b))).collect()
}

#[test]
fn near_pairs_come_first() {
    assert_eq!(tried(Pairs::Neighbours, 9), at_distances(&[1], 9));
    assert_eq!(tried(Pairs::All, 5), at_distances(&[1, 2, 3, 4], 5));
    for len in [0, 1] {
        assert_eq!(tried(Pairs::Doubling(0), len), []);
    }
}

#[test]
fn each_element_also_gets_one_partner_from_further_back() {
    for (plan, distances) in
        [(Pairs::Linear as fn(u64) -> Pairs, &[1, 2][..]), (Pairs::Doubling, &[1, 2, 4, 8])]
    {
        let regular = at_distances(distances, 10);
        let mut partners = Vec::new();
        for seed in 0..40 {
            let all = tried(plan(seed), 10);
            let random = all.strip_prefix(&regular[..]).unwrap();
            assert!(random.iter().map(|pair| pair.1).eq(3..10));
            partners.extend_from_slice(random);
        }
        partners.sort_by_key(|&(a, b)| (b - a, a));
        partners.dedup();
        assert_eq!(partners, at_distances(&[3, 4, 5, 6, 7, 8, 9], 10));
    }
}

#[test]
fn the_search_stops_at_the_wanted_pair() {
    let plan = Pairs::Linear(1);
    for pair in tried(plan, 9) {
        assert_eq!(plan.find(9, |a, b| (a, b) == pair), Some(pair));
    }
}

#[test]
fn every_pair_is_tried_up_to_the_documented_sizes() {
    assert!(matches!(
        [(64, false), (65, false), (5_000, true), (5_001, true)]
            .map(|(len, full)| Pairs::for_sort(len, full, 7)),
        [Pairs::All, Pairs::Linear(7), Pairs::All, Pairs::Doubling(7)]
    ));
    assert!(matches!([64, 65].map(Pairs::for_diagnosis), [Pairs::All, Pairs::Doubling(_)]));
}
