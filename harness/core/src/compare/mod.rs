//! Compares each mode's output with the others and with the goldens.
