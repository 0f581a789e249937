//! Interned strings.

use std::borrow::Cow;

use crate::Context;
use crate::base::byte_text;
use crate::base::intern::{Stored, Tagged};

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

    /// The text that hooks work on. No two names have the same.
    #[inline]
    pub(crate) fn as_hook_text(self, ctx: &Context) -> &str {
        let data = ctx.names.get(self.index());
        data.raw.as_ref().map_or(&data.text, |raw| &raw.hook_text)
    }

    /// Undoes [`Name::as_hook_text`].
    pub(crate) fn from_hook_text(ctx: &Context, text: &str) -> Self {
        Self::from_bytes(ctx, &byte_text::decode(text))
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
    raw: Option<Box<Raw>>,
}

/// What `text` is not, in a name with unusual bytes.
struct Raw {
    bytes: Box<[u8]>,
    hook_text: Box<str>,
}

impl NameData {
    fn new(bytes: &[u8]) -> Self {
        match byte_text::encode(bytes) {
            Cow::Borrowed(text) => Self { text: text.into(), raw: None },
            Cow::Owned(hook_text) => Self {
                text: String::from_utf8_lossy(bytes).into(),
                raw: Some(Box::new(Raw { bytes: bytes.into(), hook_text: hook_text.into() })),
            },
        }
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        self.raw.as_ref().map_or(self.text.as_bytes(), |raw| &raw.bytes)
    }
}

impl Stored for NameData {
    type View<'a> = &'a [u8];

    fn matches(&self, view: &[u8]) -> bool {
        self.bytes() == view
    }
}
