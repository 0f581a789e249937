//! The passes that definitions declare. Their rules and clauses are methods of extensions.

use crate::base::key::Key;

/// What a `pass` says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PassDef {
    /// Its module, a dot, and its flag.
    pub name: &'static str,
    /// What `--help` says of it.
    pub summary: &'static str,
    /// In the order of their declaration.
    pub options: &'static [OptionDef],
    /// The ops that hold the constants which its rules make.
    pub constants: &'static [&'static str],
    /// It comes with odsl, and so gives way to any other pass with its flag.
    pub is_shipped: bool,
}

/// An option of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OptionDef {
    /// As a command line spells it.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: OptionKind,
    /// Likewise spelt. Without one, the option must be given.
    pub default: Option<&'static str>,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum OptionKind {
    Bool,
    Int,
    Float,
    Str,
    /// The keywords of an enum, each with its number.
    Cases(&'static [(&'static str, i64)]),
}

/// What a method of an extension does for a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Duty {
    /// Walks the decision tree of an op.
    Rewrite,
    /// Gives the type that another is converted to, if it matches.
    Convert,
    /// Fails if the options make no sense.
    Require,
    /// Tells whether an op must go.
    Illegal,
    /// Tells that an op is left alone.
    Legal,
    /// Tells whether it is.
    LegalIf,
    /// Tells whether an op stays, with converted types.
    Retype,
}

impl Duty {
    /// The name of the method, for the pass with this full name.
    pub fn method(self, pass: &str) -> &'static Key {
        let word = match self {
            Self::Rewrite => "rewrite",
            Self::Convert => "convert",
            Self::Require => "require",
            Self::Illegal => "illegal",
            Self::Legal => "legal",
            Self::LegalIf => "maybe legal",
            Self::Retype => "retype",
        };
        Key::intern(&format!("{word} in {pass}"))
    }
}

impl PassDef {
    /// What a command line calls it.
    pub fn flag(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(_, flag)| flag)
    }

    /// The dialect or the library that declares it.
    pub(crate) fn module(&self) -> &'static str {
        self.name.split_once('.').map_or("", |(module, _)| module)
    }
}
