//! Chooses the kernel that this processor can run.

use super::kernel::{Portable, Search};

/// The kernel that an index was built for.
#[derive(Clone, Copy)]
pub(in crate::flat) enum Processor {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
}

impl Processor {
    /// The fastest kernel for this processor and this build.
    pub(super) fn detect() -> Self {
        // Without optimization each vector instruction is a call.
        if crate::flat::IS_OPTIMIZED { Self::widest() } else { Self::Portable }
    }

    pub(super) fn widest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    #[inline(always)]
    pub(super) fn run<S: Search>(self, search: S) -> S::Output {
        match self {
            Self::Portable => run_portably(search),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(search),
        }
    }
}

/// Out of line, like the vector kernel, so that each call site stays small.
#[inline(never)]
fn run_portably<S: Search>(search: S) -> S::Output {
    search.run(Portable)
}
