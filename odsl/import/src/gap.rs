//! What an import cannot translate, and cannot leave open under a name either.

use serde_json::Value;

/// A kind of thing that is marked in the output, for an overlay to make up with `extend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Gap {
    /// `hasVerifier` and its kin.
    Verifier,
    /// `inferReturnTypes`.
    Inference,
    /// A predicate that cannot be read. What holds it accepts more than it did.
    Predicate,
    /// An alternative that is not checked, and so makes its whole constraint accept anything.
    Hole,
    /// A parser and a printer in C++.
    Parser,
    /// The same, where the syntax that is usual for such an op stands in for them.
    UsualSyntax,
    /// A format that the checker refuses, or that needs something that was not translated.
    Format,
    /// A default value that is no known idiom.
    Default,
    /// A type, an attribute or an op that is left undefined.
    Definition,
    /// A trait with template arguments, or an effect, in C++.
    Trait,
    /// A rewrite pattern that is left out.
    Rewrite,
}

impl Gap {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Verifier => "a verifier in C++",
            Self::Inference => "inference in C++",
            Self::Predicate => "a predicate that is not checked",
            Self::Hole => "a constraint that admits everything",
            Self::Parser => "a parser in C++",
            Self::UsualSyntax => "the usual syntax, in place of a parser in C++",
            Self::Format => "a format that odsl cannot use",
            Self::Default => "an unknown default value",
            Self::Definition => "no definition",
            Self::Trait => "a trait or an effect in C++",
            Self::Rewrite => "a rewrite pattern that is left out",
        }
    }

    /// Whether an overlay has seen to it, given the export of a definition without and with that.
    pub(crate) fn is_made_up(self, plain: &Value, overlaid: &Value) -> bool {
        let has_changed = |key: &str| plain[key] != overlaid[key];
        match self {
            Self::Verifier | Self::Trait => has_changed("rules") || has_changed("effects"),
            Self::Predicate => has_changed("rules") || has_changed("fields"),
            Self::Inference => {
                let mut fields = overlaid["fields"].as_array().into_iter().flatten();
                has_changed("fields")
                    || fields.all(|it| it["kind"] != "result" || it["is_inferred"] == true)
            }
            Self::Default => has_changed("fields"),
            Self::Parser | Self::UsualSyntax | Self::Format => has_changed("syntax"),
            Self::Definition => !overlaid.is_null(),
            Self::Hole | Self::Rewrite => false,
        }
    }
}
