//! `cargo ordcheck coverage`. `profile::package` has the test with a real recorder.

mod kept;
mod named;

use serde_json::json;

/// A record of `backend`, whose definitions stand one to a line in `<backend>.rules`.
fn record(backend: &str, counts: &[(&str, u64)]) -> String {
    let file = format!("{backend}.rules");
    let definition =
        |(&(name, count), line)| json!({"name": name, "file": file, "line": line, "count": count});
    let definitions: Vec<_> = counts.iter().zip(1u32..).map(definition).collect();
    let backends = [json!({"backend": backend, "records": 1, "definitions": definitions})];
    json!({"version": 1, "backends": backends}).to_string()
}
