//! Decides whether performance has regressed.
