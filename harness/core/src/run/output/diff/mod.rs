//! A short diff of two outputs of any size.

mod lines;
mod outputs;
#[cfg(test)]
mod tests;
mod visible;
mod window;

pub(crate) use outputs::diff;
