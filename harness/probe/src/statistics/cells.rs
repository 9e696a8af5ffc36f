//! Counts that threads add to without sharing a cache line or a locked instruction.
//!
//! A count is a position. Each thread borrows a table of cells that only it writes, and a count's
//! value is the sum of its position over all tables. Tables are never freed or cleared: a thread
//! that ends, or needs a longer one, hands its table on.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::lock;

type Table = &'static [AtomicU64];

/// 128 bytes after each table keep two threads' cells off one cache line.
const PADDING: usize = 16;

struct Pool {
    all: Vec<Table>,
    spare: Vec<Table>,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { all: Vec::new(), spare: Vec::new() });

struct ReturnsTable;

thread_local! {
    // Kept apart from its destructor, so that reading it needs no check of the thread's state.
    static TABLE: Cell<Table> = const { Cell::new(&[]) };
    static ON_THREAD_END: ReturnsTable = const { ReturnsTable };
}

impl Drop for ReturnsTable {
    fn drop(&mut self) {
        lock(&POOL).give_back(TABLE.replace(&[]));
    }
}

impl Pool {
    fn borrow(&mut self, position: usize) -> Table {
        if let Some(index) = self.spare.iter().position(|table| position < table.len()) {
            return self.spare.swap_remove(index);
        }
        let len = (position + 1).next_power_of_two().max(64);
        let cells: Vec<AtomicU64> = (0..len + PADDING).map(|_| AtomicU64::new(0)).collect();
        let table = &cells.leak()[..len];
        self.all.push(table);
        table
    }

    fn give_back(&mut self, table: Table) {
        if !table.is_empty() {
            self.spare.push(table);
        }
    }
}

/// The caller is the cell's only writer, so a load and a store lose nothing.
#[inline(always)]
fn bump(cell: &AtomicU64, amount: u64) {
    cell.store(cell.load(Relaxed).wrapping_add(amount), Relaxed);
}

/// Adds `amount`, unless this thread's table does not reach `position`.
#[inline(always)]
pub(super) fn try_add(position: usize, amount: u64) -> bool {
    TABLE.with(Cell::get).get(position).map(|cell| bump(cell, amount)).is_some()
}

pub(super) fn add(position: usize, amount: u64) {
    if try_add(position, amount) {
        return;
    }
    let can_keep_a_table = ON_THREAD_END.try_with(|_| ()).is_ok();
    let mut pool = lock(&POOL);
    let table = pool.borrow(position);
    bump(&table[position], amount);
    pool.give_back(if can_keep_a_table { TABLE.replace(table) } else { table });
}

pub(super) fn sum(position: usize) -> u64 {
    let pool = lock(&POOL);
    let cells = pool.all.iter().filter_map(|table| table.get(position));
    cells.fold(0, |sum, cell| sum.wrapping_add(cell.load(Relaxed)))
}
