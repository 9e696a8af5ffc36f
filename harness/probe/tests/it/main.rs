//! The probe, through its public interface.

mod child;
mod coverage;
mod formats;
mod records;
mod statistics;
mod targets;
mod timers;

fn fixture(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}
