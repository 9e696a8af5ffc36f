//! What `--time-phases`, `--stats` and `cargo ordcheck profile` report.

use ordcheck_probe::{Counter, CounterFamily};

ordcheck_probe::phases! {
    pub(crate) enum Phase {
        Parse => "Parse the input",
        Shapes => "Shapes of registers",
        Infer => "Infer classes",
        HavingASubRegister => "Rule 1: having a sub-register",
        Intersection => "Rule 2: intersection",
        SubRegisterInAClass => "Rule 3: sub-register in a class",
        Tables => "Tables in final order",
        Emit => "Emit the output",
    }
}

ordcheck_probe::counter_keys! {
    pub(crate) enum Origin {
        Declared => "declared",
        HavingASubRegister => "added by rule 1",
        Intersection => "added by rule 2",
        SubRegisterInAClass => "added by rule 3",
    }
}

pub(crate) static CLASSES: CounterFamily<Origin> =
    CounterFamily::new("reginfo", "classes", "Classes");
pub(crate) static MEMBERSHIP_TESTS: Counter =
    Counter::new("reginfo", "membership_tests", "Membership tests");
pub(crate) static MEMBERS_FOUND: Counter =
    Counter::new("reginfo", "members_found", "Membership tests that succeed");
