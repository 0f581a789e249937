//! What a dialect leaves open, and nothing supplies.

use super::DefinitionKind;
use crate::source::Span;

#[derive(Debug)]
pub(crate) struct Open {
    pub(crate) kind: OpenKind,
    pub(crate) name: String,
    pub(crate) span: Span,
    /// The parameters and the result that its first use asks for, as source.
    pub(crate) signature: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpenKind {
    Function,
    Fragment,
    Trait,
    Interface,
    Type,
    Attribute,
}

impl OpenKind {
    pub(crate) fn of(kind: DefinitionKind) -> Self {
        if kind == DefinitionKind::Type { Self::Type } else { Self::Attribute }
    }

    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Function => "fn",
            Self::Fragment => "syntax",
            Self::Trait => "trait",
            Self::Interface => "interface",
            Self::Type => "type",
            Self::Attribute => "attribute",
        }
    }
}
