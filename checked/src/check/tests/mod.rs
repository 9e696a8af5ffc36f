//! The checks on their own, over orders that are given as functions of numbers.

mod container;
mod help;
mod laws;
mod pairs;
mod search;
mod support;
mod traits;
mod witness;
