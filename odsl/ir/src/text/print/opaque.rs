//! Types and attributes that nothing defines. Their text is kept, but for what it mentions.

use super::Printer;
use super::alias::{Aliased, alias_or, reserve_alias};
use super::attrs::{distinct_number, print_attr};
use super::dialect::print_qualified;
use super::location::print_inner_location;
use super::resources::print_resource_key;
use super::types::print_type;
use crate::context::dialect::parametric::Sort;
use crate::text::mentions::{MentionKind, mentions};
use crate::{Attr, AttrKind, Location, Opaque, TypeKind};

pub(super) fn print_opaque(printer: &mut Printer<'_>, sort: Sort, opaque: Opaque) {
    let dialect = opaque.dialect.as_str(printer.ctx);
    print_qualified(printer, sort, dialect, |printer| print_opaque_body(printer, opaque));
}

fn print_opaque_body(printer: &mut Printer<'_>, opaque: Opaque) {
    let (ctx, body) = (printer.ctx, opaque.body.as_str(printer.ctx));
    let mut written = 0;
    let is_searched = opaque.has_mentions() || printer.is_collecting();
    for mention in mentions(body, 0..if is_searched { body.len() } else { 0 }) {
        let spelling = mention.spelling(body);
        let Some(target) = opaque.mentioned.get(ctx, spelling) else {
            reserve_alias(printer, spelling);
            continue;
        };
        printer.write(&body[written..mention.token.start]);
        written = mention.token.end;
        match (mention.kind, target.kind(ctx)) {
            (MentionKind::Resource, AttrKind::DenseResource { resource, .. }) => {
                print_resource_key(printer, "builtin", resource)
            }
            (MentionKind::Distinct, AttrKind::Distinct { id, .. }) => distinct_number(printer, id),
            (MentionKind::LocationAlias, _)
                if let Some(location) = Location::from_attr(ctx, target) =>
            {
                print_inner_location(printer, location)
            }
            // Written out, it would take the place of a whole list of results.
            (_, AttrKind::Type(ty))
                if matches!(ty.kind(ctx), TypeKind::Function { .. })
                    && body[..mention.token.start].trim_end().ends_with("->") =>
            {
                printer.write("(");
                mentioned_alias(printer, spelling, target);
                printer.write(")");
            }
            _ => mentioned_alias(printer, spelling, target),
        }
    }
    printer.write(&body[written..]);
}

/// It stays an alias where there are any: aliases that mention each other can be far too long
/// to write out.
fn mentioned_alias<'a>(printer: &mut Printer<'a>, spelling: &'a str, target: Attr) {
    let (sigil, name) = spelling.split_at(1);
    let stem = Some(name.trim_end_matches(|c: char| c.is_ascii_digit()));
    let stem = stem.filter(|it| !it.is_empty()).unwrap_or("alias");
    match target.as_type(printer.ctx).filter(|_| sigil == "!") {
        Some(ty) if ty.kind(printer.ctx).alias(printer.ctx).is_some() => print_type(printer, ty),
        Some(ty) => alias_or(printer, Aliased::MentionedType(ty, stem), |it| print_type(it, ty)),
        None if target.kind(printer.ctx).alias(printer.ctx).is_some() => {
            print_attr(printer, target)
        }
        None => {
            alias_or(printer, Aliased::MentionedAttr(target, stem), |it| print_attr(it, target))
        }
    }
}
