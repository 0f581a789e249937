//! What an import cannot translate.

use std::fmt;

/// A kind of thing that is marked in the output, to be written by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Gap {
    /// `hasVerifier`, `hasRegionVerifier` or `genVerifyDecl`.
    Verifier,
    /// A predicate that is no known idiom. What holds it accepts more than it did.
    Predicate,
    /// A parser and a printer in C++.
    Parser,
    /// A format with a `custom<>` directive that is not known.
    Directive,
    /// A format that the checker refuses, or that needs something that was not translated.
    Format,
    /// A default value that is no known idiom.
    Default,
    /// A type, an attribute or an op that is left undefined.
    Definition,
    /// A trait or an interface whose behaviour is in C++.
    Trait,
    /// Builders, folders, methods and the like.
    Helpers,
    /// An example that fails its check.
    Example,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Verifier => "verifiers in C++",
            Self::Predicate => "unknown predicates",
            Self::Parser => "hand-written parsers",
            Self::Directive => "formats with unknown `custom<>` directives",
            Self::Format => "formats that odsl cannot use",
            Self::Default => "unknown default values",
            Self::Definition => "definitions left out",
            Self::Trait => "traits and interfaces without their behaviour",
            Self::Helpers => "definitions with builders, folders or methods in C++",
            Self::Example => "examples marked as unchecked",
        })
    }
}
