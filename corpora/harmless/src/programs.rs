//! The correct programs, and what each must print.

/// One way to build and run a file of `programs/`.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    /// The file's name, without `.rs`.
    pub name: &'static str,
    /// Flags for rustc.
    pub flags: &'static [&'static str],
    /// The program's own arguments.
    pub arguments: &'static [&'static str],
    /// A part of what it prints on stdout.
    pub prints: &'static str,
    /// Whether it is too slow to run unoptimised.
    pub needs_optimisation: bool,
}

const fn program(name: &'static str, prints: &'static str) -> Program {
    Program { name, flags: &[], arguments: &[], prints, needs_optimisation: false }
}

const fn optimised(name: &'static str, prints: &'static str) -> Program {
    Program { needs_optimisation: true, ..program(name, prints) }
}

/// Every correct program.
pub const PROGRAMS: &[Program] = &[
    Program { flags: &["--cfg=lock"], ..program("alloc_search", "ok 2") },
    program("backups_bisected_costly_predicate", "damage began on night 612"),
    program("capture_per_request", "150000 hits"),
    program("chores_eq_unimplemented", "later: polish (1)"),
    program("costly_predicate", "first bad 617, 11 probes"),
    program("eq_unimplemented", "ok 2"),
    program("exit_on_panic", "500 of 100, 100"),
    program("fork_hang", "0 of "),
    optimised("large_collections", "1 true true"),
    program("lock_in_first", "ok 0"),
    program("locks_at_the_ends", "[true, true, true, true, true, true]"),
    program("many_sites", "2000 hits"),
    optimised("mapped_hot_search", "1000000 misses"),
    program("mapped_search", "Err(536870912)"),
    program("search_in_panic_hook", "Ok(1)"),
    program("secret_leak", ""),
    program("signal_search", "0 allocations, 36000 hits"),
    program("slow_comparator", "30 29 100"),
    program("slow_on_one_side", "9 and 3000"),
    program("slow_until_remembered", "617, with few builds: true"),
    optimised("sort_memory", "VmHWM"),
    Program { flags: &["--test"], ..program("test_threads", "100 passed") },
    program("thread_per_request", "240000 rows"),
    program("unread_elements", "20 and 800000"),
    program("zst_search", "Ok("),
    Program { arguments: &["by"], ..program("zst_search", "Err(") },
    Program { arguments: &["sort"], ..program("zst_search", "sorted") },
    Program { arguments: &["select"], ..program("zst_search", "selected") },
];
