//! What every layer uses: interning, keys, diagnostics and their wording.

pub(crate) mod byte_text;
pub(crate) mod diagnostic;
pub(crate) mod intern;
pub(crate) mod key;
pub(crate) mod stack;
pub(crate) mod unicode;
pub(crate) mod wording;

pub(crate) use self::diagnostic::bail;
