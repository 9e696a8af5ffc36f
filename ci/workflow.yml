# Ordering checks. This file belongs in .github/workflows/ at the top of the repository.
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
  generators:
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
          cargo install --locked cargo-ordcheck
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

  tests:
    name: The tests, with checks and shuffled ties
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: "."
      - name: Install cargo-ordcheck
        run: |
          cargo install --locked cargo-ordcheck
      - name: Run the tests
        run: cargo ordcheck test --workspace --shuffle 3
