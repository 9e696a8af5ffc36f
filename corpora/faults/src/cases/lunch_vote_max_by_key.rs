//! Picks the lunch venue with the most votes from a HashMap; two venues tie, and the hash order decides.
//! expect: hash-order

use std::collections::HashMap;

struct Ballot {
    desk: u8,
    venue: &'static str,
}

fn winner(ballots: &[Ballot]) -> Option<(&'static str, u32)> {
    let mut votes = HashMap::new();
    for ballot in ballots {
        *votes.entry(ballot.venue).or_insert(0) += 1;
    }
    votes
        .into_iter() // <- here
        .max_by_key(|(_, n)| *n) // <- here
}

pub fn main() {
    let venues = ["noodles", "canteen", "bakery", "canteen", "noodles", "tacos", "noodles", "canteen"];
    let ballots: Vec<Ballot> = (1..).zip(venues).map(|(desk, venue)| Ballot { desk, venue }).collect();
    let last_desk = ballots.last().map_or(0, |ballot| ballot.desk);
    println!("desks 1 to {last_desk} voted");
    match winner(&ballots) {
        Some((venue, n)) => println!("we go to the {venue} ({n} votes)"),
        None => println!("we stay in"),
    }
}
