//! Interned strings.

use crate::Context;
use crate::intern::{Stored, Tagged};

/// An interned string: a dictionary key, a symbol, a file name or the value of a string attribute.
///
/// MLIR's strings are bytes, so a name need not be UTF-8.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Name(Tagged);

impl Name {
    /// Interns `text`.
    pub fn new(ctx: &Context, text: &str) -> Self {
        Self::from_bytes(ctx, text.as_bytes())
    }

    /// Interns `bytes`.
    pub fn from_bytes(ctx: &Context, bytes: &[u8]) -> Self {
        Self::from_index(ctx.names.intern(bytes, || NameData::new(bytes)))
    }

    /// The name for `text`, if it has been interned.
    pub fn find(ctx: &Context, text: &str) -> Option<Self> {
        ctx.names.find(text.as_bytes()).map(Self::from_index)
    }

    /// The text, with U+FFFD in place of any bytes that are not UTF-8.
    #[inline]
    pub fn as_str(self, ctx: &Context) -> &str {
        &ctx.names.get(self.index()).text
    }

    /// The exact bytes.
    #[inline]
    pub fn as_bytes(self, ctx: &Context) -> &[u8] {
        ctx.names.get(self.index()).bytes()
    }

    pub(crate) const fn from_index(index: u32) -> Self {
        Self(Tagged::new(1, index))
    }

    pub(crate) const fn index(self) -> u32 {
        self.0.payload()
    }
}

pub(crate) struct NameData {
    text: Box<str>,
    /// The bytes, when `text` could not hold them.
    raw: Option<Box<[u8]>>,
}

impl NameData {
    fn new(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let raw = (text.as_bytes() != bytes).then(|| bytes.into());
        Self { text: text.into(), raw }
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(self.text.as_bytes())
    }
}

impl Stored for NameData {
    type View<'a> = &'a [u8];

    fn matches(&self, view: &[u8]) -> bool {
        self.bytes() == view
    }
}
