//! [`SortedMap`], with its entries and iterators.

mod entry;
mod iter;
mod map;
mod traits;
mod update;

pub use entry::{Entry, OccupiedEntry, VacantEntry};
pub use iter::{IntoIter, Iter, IterMut};
pub use map::SortedMap;
