//! A Rust function as an `extern fn`.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Error, FnArg, Pat, Result, ReturnType, Signature, Type};

use super::field::{content_of, last_segment};
use super::writer::Writer;

pub(super) fn write(out: &mut Writer, signature: &Signature) -> Result<()> {
    let result = match &signature.output {
        ReturnType::Type(_, ty) => content_of(ty, "Result"),
        ReturnType::Default => None,
    };
    let (Some(result), false) = (result, signature.inputs.is_empty()) else {
        let message =
            "a hook takes a `&Context` or an `&Ir` first, and returns an `odsl::Result<T>`";
        return Err(Error::new(signature.ident.span(), message));
    };

    out.text("extern fn ", signature.fn_token.span);
    out.tokens(signature.ident.to_token_stream());
    out.glue("(");
    for (index, input) in signature.inputs.iter().enumerate().skip(1) {
        let FnArg::Typed(param) = input else { continue };
        match &*param.pat {
            Pat::Ident(name) => out.tokens(name.ident.to_token_stream()),
            other => out.text(&format!("argument{index}"), other.span()),
        }
        out.glue(": ");
        write_type(out, &param.ty)?;
        out.glue(", ");
    }
    out.glue(")");
    if !matches!(result, Type::Tuple(tuple) if tuple.elems.is_empty()) {
        out.glue(" -> ");
        write_type(out, result)?;
    }
    out.glue(" = ");
    out.tokens(signature.ident.to_token_stream());
    out.glue(";\n");
    Ok(())
}

fn write_type(out: &mut Writer, ty: &Type) -> Result<()> {
    let mut enclose = |open, parts: &[&Type], close| {
        out.text(open, ty.span());
        for (index, part) in parts.iter().enumerate() {
            out.glue(if index == 0 { "" } else { ", " });
            write_type(out, part)?;
        }
        out.glue(close);
        Ok(())
    };
    match (ty, content_of(ty, "Vec"), content_of(ty, "Option"), last_segment(ty)) {
        (Type::Reference(reference), ..) => enclose("", &[&reference.elem], ""),
        (Type::Slice(slice), ..) => enclose("[", &[&slice.elem], "]"),
        (Type::Tuple(tuple), ..) => enclose("(", &tuple.elems.iter().collect::<Vec<_>>(), ")"),
        (_, Some(item), ..) => enclose("[", &[item], "]"),
        (_, _, Some(content), _) => enclose("", &[content], "?"),
        (.., Some(last)) => enclose(language_name(&last.ident.to_string()), &[], ""),
        _ => Err(Error::new_spanned(ty, "a hook cannot take or give this type")),
    }
}

/// An enum or an interface has one name in both languages.
fn language_name(rust: &str) -> &str {
    match rust {
        "i64" => "int",
        "f64" => "float",
        "String" => "str",
        "Type" => "type",
        "Attr" => "attr",
        "AffineMap" => "map",
        "AffineExpr" => "affine",
        "Value" => "value",
        "Op" => "op",
        "Block" => "block",
        "Region" => "region",
        other => other,
    }
}
