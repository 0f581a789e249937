//! Short pieces of Rust, kept as text so that they serve both `format!` and `quote!`.

use std::borrow::Cow;
use std::fmt::{self, Display};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, TokenStreamExt};

/// A name, a type or an expression, spaced as it is to be printed.
#[derive(Clone, Debug, Default)]
pub(super) struct Snippet(Cow<'static, str>);

/// Like `format!`. A user's text goes in with `{:?}`, which spells a string literal.
macro_rules! snippet {
    ($($format:tt)*) => { $crate::emit::snippet::Snippet::format(format_args!($($format)*)) };
}
pub(super) use snippet;

impl Snippet {
    /// `format!` would start too small for most, and grow several times.
    pub(super) fn format(parts: fmt::Arguments<'_>) -> Self {
        let mut text = String::with_capacity(64);
        fmt::write(&mut text, parts).expect("writing to a string succeeds");
        text.into()
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&'static str> for Snippet {
    fn from(text: &'static str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Snippet {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl Display for Snippet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl ToTokens for Snippet {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        // Most are one word, which needs no lexer.
        if !self.0.is_empty() && self.0.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            tokens.append(Ident::new(&self.0, Span::call_site()));
        } else {
            tokens.extend(lex(&self.0));
        }
    }
}

pub(super) fn lex(rust: &str) -> TokenStream {
    rust.parse().expect("the emitter writes valid Rust")
}

/// Items with commas between them, and the text around them. It is displayed on one line.
pub(super) struct List {
    pub(super) open: Snippet,
    pub(super) items: Vec<Snippet>,
    pub(super) close: Snippet,
}

impl List {
    pub(super) fn new(
        open: impl Into<Snippet>,
        items: impl IntoIterator<Item = Snippet>,
        close: impl Into<Snippet>,
    ) -> Self {
        Self { open: open.into(), items: items.into_iter().collect(), close: close.into() }
    }

    /// Its length on one line.
    pub(super) fn width(&self) -> usize {
        let items: usize = self.items.iter().map(|item| item.0.len() + ", ".len()).sum();
        self.open.0.len() + items.saturating_sub(", ".len()) + self.close.0.len()
    }
}

impl From<Snippet> for List {
    fn from(whole: Snippet) -> Self {
        Self::new(whole, [], "")
    }
}

impl Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.open.fmt(f)?;
        for (position, item) in self.items.iter().enumerate() {
            f.write_str(if position == 0 { "" } else { ", " })?;
            item.fmt(f)?;
        }
        self.close.fmt(f)
    }
}
