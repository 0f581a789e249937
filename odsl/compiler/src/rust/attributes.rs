//! Reading `#[...]`.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Ident, LitStr, Meta, Result, Token};

use super::Target;
use super::writer::Writer;
use crate::diagnostic::closest;

/// An attribute that is ours to read.
pub(crate) struct Helper {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) args: TokenStream,
}

impl Helper {
    /// `odsl::op` and `op` are the same.
    pub(super) fn of(attribute: &Attribute) -> Helper {
        let last = &attribute.path().segments.last().expect("a path has a segment").ident;
        let args = match &attribute.meta {
            Meta::Path(_) => TokenStream::new(),
            Meta::List(list) => list.tokens.clone(),
            Meta::NameValue(pair) => pair.value.to_token_stream(),
        };
        Helper { name: last.unraw().to_string(), span: last.span(), args }
    }

    /// Removes the first attribute that has one of `names`.
    pub(super) fn take(attributes: &mut Vec<Attribute>, names: &[&str]) -> Option<Helper> {
        let index = attributes.iter().position(|it| names.contains(&&*Helper::of(it).name))?;
        Some(Helper::of(&attributes.remove(index)))
    }

    /// Splits the arguments into a leading string, if there is one, and the rest.
    pub(super) fn split_name(&self) -> Result<(Option<LitStr>, TokenStream)> {
        let split = |input: ParseStream<'_>| {
            let name: Option<LitStr> = input.parse()?;
            if name.is_some() && !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
            Ok((name, input.parse()?))
        };
        split.parse2(self.args.clone())
    }
}

/// Writes the doc comments among `attributes`.
pub(super) fn write_docs(out: &mut Writer, attributes: &[Attribute]) -> Result<()> {
    for attribute in attributes.iter().filter(|it| matches!(it.meta, Meta::NameValue(_))) {
        let Helper { name, args, .. } = Helper::of(attribute);
        if name == "doc" {
            let message = "a doc comment on a definition must be written out";
            out.doc(&syn::parse2(args.clone()).map_err(|_| Error::new_spanned(args, message))?);
        }
    }
    Ok(())
}

/// The attributes that are no doc comments, which must all be `known`. The item that they stand on
/// is replaced, so any other would be lost.
pub(super) fn helpers(attributes: &[Attribute], known: &[&str]) -> Result<Vec<Helper>> {
    let is_harmless = |name: &str| matches!(name, "doc" | "allow" | "skip");
    let helpers = attributes.iter().map(Helper::of).filter(|helper| !is_harmless(&helper.name));
    let check = |helper: Helper| {
        if known.contains(&&*helper.name) {
            return Ok(helper);
        }
        let advice = match closest(&helper.name, known.iter().copied()) {
            Some(name) => format!("did you mean `#[{name}]`?"),
            None => format!("choose from `{}`", known.join("`, `")),
        };
        let message = format!("`#[{}]` means nothing here; {advice}", helper.name);
        Err(Error::new(helper.span, message))
    };
    helpers.map(check).collect()
}

/// Writes `#[import(arith, "shapes.odsl", "toy.odsl" as crate::toy)]`.
pub(super) fn write_imports(out: &mut Writer, args: TokenStream) -> Result<()> {
    let parse = |input: ParseStream<'_>| {
        while !input.is_empty() {
            let span = input.span();
            let target = match input.parse::<Option<LitStr>>()? {
                Some(path) => Target::Path(path.value().into()),
                None => Target::Module(Ident::parse_any(input)?.unraw().to_string()),
            };
            let rust_path = input.parse::<Option<Token![as]>>()?.map(|_| rust_path(input));
            out.import(target, span, rust_path.transpose()?);
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(())
    };
    parse.parse2(args)
}

pub(crate) fn rust_path(input: ParseStream<'_>) -> Result<String> {
    Ok(syn::Path::parse_mod_style(input)?.to_token_stream().to_string().replace(' ', ""))
}

/// Cuts `key = value` out of `tokens`, where it stands first or after a comma. The value ends before
/// the next of `keys`.
pub(super) fn take_option(
    tokens: &mut Vec<TokenTree>,
    key: &str,
    keys: &[&str],
) -> Option<Vec<TokenTree>> {
    let is = |token: &TokenTree, text: &str| {
        !matches!(token, TokenTree::Group(_)) && token.to_string() == text
    };
    let starts = |index: usize, key: &str| {
        matches!(&tokens[index..], [name, equals, ..] if is(name, key) && is(equals, "="))
            && (index == 0 || is(&tokens[index - 1], ","))
    };
    let start = (0..tokens.len()).find(|&index| starts(index, key))?;
    let end = (start + 1..tokens.len()).find(|&index| keys.iter().any(|key| starts(index, key)));
    let mut value: Vec<_> = tokens.drain(start..end.unwrap_or(tokens.len())).skip(2).collect();
    value.pop_if(|last| is(last, ","));
    tokens.pop_if(|last| is(last, ","));
    Some(value)
}
