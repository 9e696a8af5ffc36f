//! What the facade's `HashMap` and `HashSet` do beyond std's.
//!
//! A table is std's own, with its hasher inside [`Seeded`]. That keeps a fixed hasher's order, puts
//! a steady hash in place of a random one, and moves the order under a seed. So every order is one
//! that std gives for some hasher, and the table is no larger than std's.
//!
//! Tables are selected for shuffling by their type ([`kinds`]). Once the harness knows whose order
//! escapes, it has their loops sorted by turns, to find the one to blame ([`trace`]).

mod addresses;
mod audit;
mod kinds;
mod loops;
mod ordered;
mod origins;
mod random;
mod seeded;
mod steady;
mod table;
mod trace;
mod way;

pub use audit::{check_key, check_pair, check_table};
pub use loops::{in_table_order, order};
pub use ordered::{Order, Ordered};
pub use origins::{keep_origin, make, make_with_hasher, origin};
pub use random::{HasKeys, Keys};
pub use seeded::Seeded;
pub(super) use way::Way;
