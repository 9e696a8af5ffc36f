//! Keeps support tickets in a BTreeSet by deadline, but escalation changes a deadline through a Cell while the ticket is in the set.
//! expect: mutated-key

use std::cell::Cell;
use ordcheck::collections::BTreeSet;
use std::rc::Rc;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    deadline: Cell<u32>,
    id: u32,
}

pub fn main() {
    let tickets: Vec<Rc<Ticket>> = [(48, 1), (24, 2), (72, 3), (12, 4), (96, 5)]
        .into_iter()
        .map(|(hours, id)| Rc::new(Ticket { deadline: Cell::new(hours), id }))
        .collect();
    let mut queue = BTreeSet::new();
    for ticket in &tickets {
        queue.insert(Rc::clone(ticket));
    }

    let escalated = &tickets[2];
    escalated.deadline.set(1);
    let still_open = queue.contains(escalated); // <- here
    println!("ticket {} still open: {still_open}", escalated.id);

    while let Some(ticket) = queue.pop_first() { // <- here
        println!("ticket {} due in {}h", ticket.id, ticket.deadline.get());
    }
}
