//! A module as a dialect.

use syn::ext::IdentExt;
use syn::{Error, Ident, Item, ItemMod, Result};

use super::attributes::{Helper, write_docs, write_imports};
use super::writer::Writer;
use super::{Translation, definition, enumeration, hook};

/// Translates the definitions in `module` and takes them out of it, even if some are wrong. What
/// is left is ordinary Rust.
pub(crate) fn translate(mark: &Helper, module: &mut ItemMod) -> Result<Translation> {
    let mut out = Writer::default();
    let mut errors = Vec::new();
    let name = header(&mut out, mark, module).unwrap_or_else(|error| {
        errors.push(error);
        String::new()
    });
    while let Some(import) = Helper::take(&mut module.attrs, &["import"]) {
        errors.extend(write_imports(&mut out, import.args).err());
    }

    let Some((_, items)) = &mut module.content else {
        return Err(Error::new(module.ident.span(), "a `#[dialect]` needs its items in braces"));
    };
    items.retain_mut(|item| {
        let (outcome, stays) = match item {
            Item::Struct(item) => match Helper::take(&mut item.attrs, definition::MARKS) {
                Some(mark) => (definition::write(&mut out, &name, &mark, item), false),
                None => return true,
            },
            Item::Enum(item) => match Helper::take(&mut item.attrs, enumeration::MARKS) {
                Some(mark) => (enumeration::write(&mut out, mark, item), false),
                None => return true,
            },
            Item::Fn(item) => match Helper::take(&mut item.attrs, &["hook"]) {
                Some(_) => (hook::write(&mut out, &item.sig), true),
                None => return true,
            },
            Item::Macro(item) if item.mac.path.is_ident("items") => {
                out.tokens(item.mac.tokens.clone());
                out.glue("\n");
                (Ok(()), false)
            }
            _ => return true,
        };
        errors.extend(outcome.err());
        stays
    });

    let combine = |mut all: Error, next| {
        all.combine(next);
        all
    };
    errors.into_iter().reduce(combine).map_or_else(|| Ok(out.finish(false)), Err)
}

/// Writes the header that `#[dialect("name", partial)]` stands for, and gives the name.
fn header(out: &mut Writer, mark: &Helper, module: &ItemMod) -> Result<String> {
    let (name, rest) = mark.split_name()?;
    let kind = match syn::parse2::<Option<Ident>>(rest.clone()) {
        Ok(None) => "dialect",
        Ok(Some(word)) if word == "partial" => "partial dialect",
        _ => return Err(Error::new_spanned(rest, "expected a quoted name, `partial`, or both")),
    };
    let (name, span) = match name {
        Some(name) => (name.value(), name.span()),
        None => (module.ident.unraw().to_string(), module.ident.span()),
    };
    write_docs(out, &module.attrs)?;
    definition::write_header(out, kind, &name, span)?;
    Ok(name)
}
