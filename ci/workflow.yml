# Ordering checks. Only new findings fail: to record today's as known, run a job's
# `cargo ordcheck test`, `build` or `compare` with `--accept`, and commit ordcheck-known.toml.
name: ordcheck

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always

defaults:
  run:
    working-directory: "."

jobs:
  tests:
    name: The tests, with checks and shuffled orders
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: "."
      - name: Install cargo-ordcheck
        run: |
          cargo install --locked --git "${REPOSITORY:?set this to the address of ordcheck}" cargo-ordcheck
      - name: Run the tests
        run: cargo ordcheck test --workspace --shuffle 3

  build:
    name: The build scripts and macros
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: "."
      - name: Install cargo-ordcheck
        run: |
          cargo install --locked --git "${REPOSITORY:?set this to the address of ordcheck}" cargo-ordcheck
      - name: Check the build
        run: cargo ordcheck build --workspace

  matrix:
    name: Each generator, input and mode
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: "."
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-nextest
      - name: Install cargo-ordcheck
        run: |
          cargo install --locked --git "${REPOSITORY:?set this to the address of ordcheck}" cargo-ordcheck
      - name: Run the matrix
        id: matrix
        run: cargo nextest run --workspace --test ordcheck --no-fail-fast
      - name: Annotate the lines at fault
        if: failure() && steps.matrix.outcome == 'failure'
        run: cargo ordcheck compare --html "$RUNNER_TEMP/ordcheck/report.html" --junit "$RUNNER_TEMP/ordcheck/junit.xml"
      - name: Keep the report
        if: failure() && steps.matrix.outcome == 'failure'
        uses: actions/upload-artifact@v4
        with:
          name: ordcheck-report
          path: ${{ runner.temp }}/ordcheck

  gate:
    name: The generators' cost, against the base branch
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: "."
      - name: Install Valgrind
        run: sudo apt-get update && sudo apt-get install --yes valgrind
      - name: Install cargo-ordcheck
        run: |
          cargo install --locked --git "${REPOSITORY:?set this to the address of ordcheck}" cargo-ordcheck
      - name: Compare with the base branch
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          configuration=$(git ls-tree --name-only "$BASE" ordcheck.toml)
          if [ -n "$configuration" ]; then
            cargo ordcheck gate --against "$BASE"
          else
            echo "::notice::The base branch has no ordcheck.toml, so there is nothing to compare with."
          fi
