//! A field of a struct as a field of a definition: its Rust type starts the pattern, and the
//! arguments of its attribute go on with it.

use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Error, Field, GenericArgument, PathArguments, PathSegment, Result, Type};

use super::attributes::{Helper, helpers, take_option, write_docs};
use super::writer::Writer;

const OP_FIELDS: &[&str] = &["operand", "result", "attr", "region", "successor"];
const OPTIONS: &[&str] = &["default", "sized"];

/// Types that only say what reading the field gives, and leave the pattern to the attribute.
const HANDLES: &[&str] = &["Value", "Attr", "Region", "Block"];

pub(super) fn write(out: &mut Writer, field: &Field, is_of_op: bool) -> Result<()> {
    let name = field.ident.as_ref().expect("the caller refused fields without names");
    let mut marks =
        helpers(&field.attrs, if is_of_op { OP_FIELDS } else { &["param"] })?.into_iter();
    let mark = match (marks.next(), marks.next()) {
        (_, Some(second)) => return Err(Error::new(second.span, "a field has only one kind")),
        (Some(mark), _) => mark,
        (None, _) if is_of_op => {
            let message = format!("mark this field as one of `#[{}]`", OP_FIELDS.join("]`, `#["));
            return Err(Error::new(name.span(), message));
        }
        (None, _) => Helper { name: "param".into(), span: name.span(), args: Default::default() },
    };
    let mut pattern: Vec<_> = mark.args.into_iter().collect();
    let sized = take_option(&mut pattern, "sized", OPTIONS);
    let default = take_option(&mut pattern, "default", OPTIONS);

    write_docs(out, &field.attrs)?;
    out.text(&mark.name, mark.span);
    out.glue(" ");
    out.tokens(name.to_token_stream());
    let content = content_of(&field.ty, "Option");
    if content.is_some() {
        out.glue("?");
    }
    let ty = content.unwrap_or(&field.ty);
    let anything = match &*mark.name {
        "operand" | "result" => "Any",
        "attr" | "param" => "attr",
        _ => "_",
    };
    if anything != "_" || !is_handle(ty) || !pattern.is_empty() {
        out.glue(": ");
        write_pattern(out, ty, pattern, anything)?;
    }
    for (introduction, tokens) in [(" sized ", sized), (" = ", default)] {
        if let Some(tokens) = tokens {
            out.glue(introduction);
            out.tokens(tokens);
        }
    }
    out.glue(";\n");
    Ok(())
}

/// Writes `ty` and then `rest`, inside any lists.
fn write_pattern(out: &mut Writer, ty: &Type, rest: Vec<TokenTree>, anything: &str) -> Result<()> {
    if let Some(item) = content_of(ty, "Vec") {
        out.text("[", ty.span());
        write_pattern(out, item, rest, anything)?;
        out.glue("]");
        return Ok(());
    }
    let goes_on = |first: &TokenTree| matches!(&*first.to_string(), "in" | "where" | "|" | "&");
    match rest.first() {
        Some(first) if !goes_on(first) && !is_handle(ty) => {
            let message = "the field's type starts its pattern, so this must go on with `in`, \
                `where`, `|` or `&`; to give the whole pattern here, make the type `_`";
            return Err(Error::new(first.span(), message));
        }
        Some(first) if !goes_on(first) => {}
        _ if is_handle(ty) => out.text(anything, ty.span()),
        _ => write_type(out, ty)?,
    }
    if rest.first().is_some_and(goes_on) {
        out.glue(" ");
    }
    out.tokens(rest);
    Ok(())
}

/// Writes `a::B<4, f32>` as `a.B(4, f32)`.
fn write_type(out: &mut Writer, ty: &Type) -> Result<()> {
    match ty {
        Type::Infer(_) => out.text("_", ty.span()),
        Type::Group(group) => write_type(out, &group.elem)?,
        Type::Path(path) if path.qself.is_none() => {
            for (index, segment) in path.path.segments.iter().enumerate() {
                out.glue(if index == 0 { "" } else { "." });
                write_segment(out, segment)?;
            }
        }
        _ => {
            let message = "this type names no constraint; give the pattern in the field's \
                attribute, as in `#[operand(vector<4 x f32>)] x: Value`";
            return Err(Error::new_spanned(ty, message));
        }
    }
    Ok(())
}

fn write_segment(out: &mut Writer, segment: &PathSegment) -> Result<()> {
    let name = segment.ident.to_string();
    let name = match &*name {
        "String" => "str",
        "Type" | "r#type" => "type",
        name => name,
    };
    out.text(name, segment.ident.span());
    let arguments = match &segment.arguments {
        PathArguments::None => return Ok(()),
        PathArguments::AngleBracketed(arguments) => &arguments.args,
        other => return Err(Error::new_spanned(other, "write these arguments in `<` and `>`")),
    };
    let keeps_angles = matches!(name, "array" | "dense" | "complex" | "type");
    out.glue(if keeps_angles { "<" } else { "(" });
    for (index, argument) in arguments.iter().enumerate() {
        out.glue(if index == 0 { "" } else { ", " });
        match argument {
            GenericArgument::Type(ty) => write_type(out, ty)?,
            other => out.tokens(other.to_token_stream()),
        }
    }
    out.glue(if keeps_angles { ">" } else { ")" });
    Ok(())
}

fn is_handle(ty: &Type) -> bool {
    matches!(ty, Type::Infer(_))
        || last_segment(ty).is_some_and(|last| HANDLES.iter().any(|name| last.ident == name))
}

pub(super) fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Path(path) => path.path.segments.last(),
        Type::Group(group) => last_segment(&group.elem),
        _ => None,
    }
}

/// The `T` of `wrapper<T>`.
pub(super) fn content_of<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let segment = last_segment(ty).filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    match arguments.args.first()? {
        GenericArgument::Type(content) => Some(content),
        _ => None,
    }
}
