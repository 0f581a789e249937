//! A Rust enum as an enum or a set of flags.

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Error, Fields, ItemEnum, LitStr, Result};

use super::attributes::{Helper, helpers, take_option, write_docs};
use super::writer::Writer;

pub(super) const MARKS: &[&str] = &["enumeration", "flags"];

pub(super) fn write(out: &mut Writer, mark: Helper, item: &ItemEnum) -> Result<()> {
    helpers(&item.attrs, MARKS)?;
    let mut storage: Vec<_> = mark.args.into_iter().collect();
    let separator = take_option(&mut storage, "sep", &[]);

    write_docs(out, &item.attrs)?;
    out.text(if mark.name == "flags" { "flags" } else { "enum" }, mark.span);
    out.glue(" ");
    out.tokens(item.ident.to_token_stream());
    if !storage.is_empty() {
        out.glue(": ");
        out.tokens(storage);
    }
    if let Some(separator) = separator {
        out.glue(" sep ");
        out.tokens(separator);
    }
    out.glue(" {\n");

    let mut keywords: Vec<(&Ident, String)> = Vec::new();
    for variant in &item.variants {
        if !matches!(variant.fields, Fields::Unit) {
            return Err(Error::new_spanned(&variant.fields, "a case has no fields"));
        }
        let keyword = match helpers(&variant.attrs, &["keyword"])?.pop() {
            Some(helper) => syn::parse2::<LitStr>(helper.args)?.value(),
            None => variant.ident.unraw().to_string().to_snake_case(),
        };
        write_docs(out, &variant.attrs)?;
        out.string(&keyword, variant.ident.span());
        out.glue(" as ");
        out.tokens(variant.ident.to_token_stream());
        if let Some((_, value)) = &variant.discriminant {
            out.glue(" = ");
            for token in value.to_token_stream() {
                let is_case = |case: &&Ident| matches!(&token, TokenTree::Ident(it) if it == *case);
                match keywords.iter().find(|(case, _)| is_case(case)) {
                    Some((_, keyword)) => out.text(&format!(" r#{keyword} "), token.span()),
                    None => out.tokens([token]),
                }
            }
        }
        out.glue(",\n");
        keywords.push((&variant.ident, keyword));
    }
    out.glue("}\n");
    Ok(())
}
