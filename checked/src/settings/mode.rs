//! How much is checked, and what an error does.

/// Whether this build has checks: the `expensive-checks` feature or debug assertions are on.
/// If not, every wrapper is the std call and nothing else.
///
/// ```
/// if !ordcheck::CHECKS_COMPILED_IN {
///     assert_eq!(ordcheck::mode(), ordcheck::Mode::Off);
/// }
/// ```
pub const CHECKS_COMPILED_IN: bool = cfg!(any(feature = "expensive-checks", debug_assertions));

/// How much is checked. `ORDCHECK_MODE` sets it for a process.
///
/// ```
/// assert_eq!(ordcheck::Mode::default().name(), "cached");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// No checks.
    Off,
    /// Whole audits while a call site has allowance left, and samples from then on.
    #[default]
    Cached,
    /// Every call checks its whole precondition.
    Full,
}

impl Mode {
    /// The value of `ORDCHECK_MODE` that selects this mode.
    ///
    /// ```
    /// assert_eq!(ordcheck::Mode::Full.name(), "full");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Cached => "cached",
            Self::Full => "full",
        }
    }
}

/// What an error finding does. `ORDCHECK_ON_FAULT` sets it for a process. Warnings never panic.
///
/// ```
/// assert_eq!(ordcheck::OnFault::default(), ordcheck::OnFault::Panic);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OnFault {
    /// Panic at the caller's line.
    #[default]
    Panic,
    /// Report each site once on stderr, and go on as std would.
    Log,
}
