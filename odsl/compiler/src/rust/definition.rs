//! A struct as an op, a type or an attribute.

use heck::ToSnakeCase;
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::{Error, Fields, ItemStruct, Result};

use super::attributes::{Helper, helpers, rust_path, write_docs, write_imports};
use super::writer::Writer;
use super::{Translation, field};

/// The attributes that make a struct a definition.
pub(super) const MARKS: &[&str] = &["op", "ty", "attribute"];

/// What may follow a mark. From `require` on, `#[name(x)]` is the member `name x;`.
#[rustfmt::skip]
const HELPERS: &[&str] = &[
    "import", "items", "members", "verify", "require", "syntax", "var", "infer", "effect", "name",
    "terminator", "generic", "hide", "alias", "available",
];

/// Translates an `#[op]` that stands in no `#[dialect]`.
pub(crate) fn lone_op(mark: &Helper, item: &ItemStruct) -> Result<Translation> {
    let (name, _) = mark.split_name()?;
    let full_name = name.as_ref().map(|name| name.value()).unwrap_or_default();
    let span = name.map_or(mark.span, |name| name.span());
    let Some((dialect, _)) = full_name.split_once('.') else {
        let message =
            "outside a `#[dialect]`, an op needs its full name: `#[op(\"dialect.name\")]`";
        return Err(Error::new(span, message));
    };
    let mut out = Writer::default();
    write_header(&mut out, "dialect", dialect, span)?;
    write(&mut out, dialect, mark, item)?;
    Ok(out.finish(true))
}

pub(super) fn write_header(out: &mut Writer, kind: &str, name: &str, span: Span) -> Result<()> {
    if !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return Err(Error::new(span, "the name of a dialect is made of letters, digits and `_`"));
    }
    out.text(&format!("{kind} {name};"), span);
    out.glue("\n");
    Ok(())
}

/// Writes the definition that `mark`, which is no longer among its attributes, makes of `item`.
pub(super) fn write(
    out: &mut Writer,
    dialect: &str,
    mark: &Helper,
    item: &ItemStruct,
) -> Result<()> {
    if item.generics.lt_token.is_some() {
        let message = "a definition takes no generics; share a body with a `class`";
        return Err(Error::new_spanned(&item.generics, message));
    }
    if let Fields::Unnamed(fields) = &item.fields {
        return Err(Error::new_spanned(fields, "the fields of a definition need names"));
    }
    let (keyword, suffix, sigil) = match &*mark.name {
        "op" => ("op", "Op", ""),
        "ty" => ("type", "Type", "!"),
        _ => ("attribute", "Attr", "#"),
    };
    let rust_name = item.ident.unraw().to_string();
    let (given_name, parents) = mark.split_name()?;
    let (name, name_span) = match given_name {
        Some(name) => (name.value(), name.span()),
        None => {
            let stem = rust_name.strip_suffix(suffix).filter(|stem| !stem.is_empty());
            (stem.unwrap_or(&rust_name).to_snake_case(), item.ident.span())
        }
    };
    let name = name.strip_prefix(&format!("{dialect}.")).unwrap_or(&name);
    let helpers = helpers(&item.attrs, HELPERS)?;
    let verifier = |index: usize| format!("verify_{rust_name}_{index}");

    for (index, helper) in helpers.iter().enumerate() {
        match &*helper.name {
            "import" => write_imports(out, helper.args.clone())?,
            "items" => out.tokens(helper.args.clone()),
            "verify" => {
                let path = rust_path.parse2(helper.args.clone())?;
                let signature = format!("{}(it: {sigil}{dialect}.{name})", verifier(index));
                out.text(&format!("extern fn {signature} = {path};"), helper.span);
            }
            _ => continue,
        }
        out.glue("\n");
    }

    write_docs(out, &item.attrs)?;
    out.text(keyword, mark.span);
    out.glue(" ");
    out.string(name, name_span);
    out.glue(" as ");
    out.text(&rust_name, item.ident.span());
    if !parents.is_empty() {
        out.glue(": ");
        out.tokens(parents);
    }
    out.glue(" {\n");
    for field in &item.fields {
        field::write(out, field, keyword == "op")?;
    }
    for (index, helper) in helpers.iter().enumerate() {
        match &*helper.name {
            "import" | "items" => continue,
            "members" => out.tokens(helper.args.clone()),
            "verify" => out.text(&format!("{}(self);", verifier(index)), helper.span),
            member => {
                out.text(member, helper.span);
                out.glue(" ");
                out.tokens(helper.args.clone());
                out.glue(";");
            }
        }
        out.glue("\n");
    }
    out.glue("}\n");
    Ok(())
}
