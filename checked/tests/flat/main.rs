//! Tests of the flat containers, through the public interface.

mod algebra;
#[cfg(any(feature = "expensive-checks", debug_assertions))]
mod faults;
mod indexes;
#[cfg(all(feature = "serde", feature = "proptest", feature = "quickcheck"))]
mod integrations;
mod memory;
mod oracle;
mod robustness;
mod support;
mod tables;
mod types;
