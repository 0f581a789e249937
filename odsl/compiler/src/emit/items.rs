//! Runs of items, which become text for a file or stay tokens for a macro. prettyplease does all the
//! formatting.

use std::path::Path;

use proc_macro2::TokenStream;
use quote::quote;

use super::docs::visible;

/// Text is made as the items come, since tokens take many times its memory.
#[derive(Clone)]
pub(super) enum Items {
    Text(String),
    Tokens(TokenStream),
}

impl Items {
    /// The start of a file, which says which `sources` it came from.
    pub(super) fn file<'a>(sources: impl IntoIterator<Item = &'a Path>) -> Self {
        // Folders are left out, so that the text is the same wherever the command is run.
        let names = sources.into_iter().filter_map(Path::file_name);
        let mut names: Vec<_> = names.map(|it| it.to_string_lossy().replace('\n', " ")).collect();
        names.sort();
        names.dedup();
        let from = if names.is_empty() { "the definitions".to_owned() } else { names.join(", ") };
        Self::Text(format!("// Change {}, and run `odslc gen` again.\n", visible(&from)))
    }

    /// No items, in the same form as these.
    pub(super) fn empty(&self) -> Self {
        match self {
            Self::Text(_) => Self::Text(String::new()),
            Self::Tokens(_) => Self::Tokens(TokenStream::new()),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.is_empty(),
            Self::Tokens(tokens) => tokens.is_empty(),
        }
    }

    /// Adds items, each after a blank line.
    pub(super) fn push(&mut self, items: TokenStream) {
        let Self::Text(text) = self else { return self.push_together(items) };
        let mut alone = parse(items);
        for item in std::mem::take(&mut alone.items) {
            alone.items = vec![item];
            text.extend(["\n", &prettyplease::unparse(&alone)]);
        }
    }

    /// Adds inner attributes, or items that need no blank lines between them.
    pub(super) fn push_together(&mut self, items: TokenStream) {
        match self {
            _ if items.is_empty() => {}
            Self::Text(text) => text.extend(["\n", &prettyplease::unparse(&parse(items))]),
            Self::Tokens(tokens) => tokens.extend(items),
        }
    }

    /// Adds a call of one of the runtime's macros that take items.
    pub(super) fn push_in_macro(&mut self, name: &str, items: TokenStream) {
        match self {
            Self::Text(text) => {
                text.extend(["\nrt::", name, "! {\n"]);
                let inner = prettyplease::unparse(&parse(items));
                text.extend(inner.lines().flat_map(|line| ["    ", line, "\n"]));
                text.push_str("}\n");
            }
            Self::Tokens(tokens) => {
                let name = super::names::ident(name);
                tokens.extend(quote!(rt::#name! { #items }));
            }
        }
    }

    pub(super) fn append(&mut self, more: Self) {
        match (self, more) {
            (Self::Text(text), Self::Text(more)) => text.push_str(&more),
            (Self::Tokens(tokens), Self::Tokens(more)) => tokens.extend(more),
            _ => unreachable!("a module is all text or all tokens"),
        }
    }

    pub(super) fn into_text(self) -> String {
        let Self::Text(text) = self else { unreachable!("a file is made of text") };
        text
    }

    pub(super) fn into_tokens(self) -> TokenStream {
        let Self::Tokens(tokens) = self else { unreachable!("an expansion is made of tokens") };
        tokens
    }
}

fn parse(items: TokenStream) -> syn::File {
    syn::parse2(items).expect("the emitter writes valid Rust")
}

/// A type, on one line.
#[cfg(feature = "doc")]
pub(super) fn spell_type(ty: TokenStream) -> String {
    let alias = prettyplease::unparse(&parse(quote!(type T = #ty;)));
    let alias: String = alias.lines().map(str::trim).collect();
    alias["type T = ".len()..alias.len() - ";".len()].to_owned()
}
