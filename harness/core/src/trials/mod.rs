//! One test for each generator, input and mode.
