//! Types and attributes that nothing defines. Their text is kept, but for what it mentions.

use super::Printer;
use super::alias::Aliased;
use crate::dialect::parametric::Sort;
use crate::text::mentions::{MentionKind, mentions};
use crate::{Attr, AttrKind, Location, Opaque, TypeKind};

impl<'a> Printer<'a> {
    pub(super) fn opaque(&mut self, sort: Sort, opaque: Opaque) {
        let dialect = opaque.dialect.as_str(self.ctx);
        self.qualified(sort, dialect, |printer| printer.opaque_body(opaque));
    }

    fn opaque_body(&mut self, opaque: Opaque) {
        let (ctx, body) = (self.ctx, opaque.body.as_str(self.ctx));
        let mut written = 0;
        let is_searched = opaque.has_mentions() || self.is_collecting();
        for mention in mentions(body, 0..if is_searched { body.len() } else { 0 }) {
            let spelling = mention.spelling(body);
            let Some(target) = opaque.mentioned.get(ctx, spelling) else {
                self.reserve_alias(spelling);
                continue;
            };
            self.write(&body[written..mention.token.start]);
            written = mention.token.end;
            match (mention.kind, target.kind(ctx)) {
                (MentionKind::Resource, AttrKind::DenseResource { resource, .. }) => {
                    self.resource_key(resource)
                }
                (MentionKind::Distinct, AttrKind::Distinct { id, .. }) => self.distinct_number(id),
                (MentionKind::LocationAlias, _)
                    if let Some(location) = Location::from_attr(ctx, target) =>
                {
                    self.inner_location(location)
                }
                // Written out, it would take the place of a whole list of results.
                (_, AttrKind::Type(ty))
                    if matches!(ty.kind(ctx), TypeKind::Function { .. })
                        && body[..mention.token.start].trim_end().ends_with("->") =>
                {
                    self.write("(");
                    self.mentioned_alias(spelling, target);
                    self.write(")");
                }
                _ => self.mentioned_alias(spelling, target),
            }
        }
        self.write(&body[written..]);
    }

    /// It stays an alias where there are any: aliases that mention each other can be far too long
    /// to write out.
    fn mentioned_alias(&mut self, spelling: &'a str, target: Attr) {
        let (sigil, name) = spelling.split_at(1);
        let stem = Some(name.trim_end_matches(|c: char| c.is_ascii_digit()));
        let stem = stem.filter(|it| !it.is_empty()).unwrap_or("alias");
        match target.as_type(self.ctx).filter(|_| sigil == "!") {
            Some(ty) if ty.kind(self.ctx).alias(self.ctx).is_some() => self.ty(ty),
            Some(ty) => self.alias_or(Aliased::MentionedType(ty, stem), |it| it.ty(ty)),
            None if target.kind(self.ctx).alias(self.ctx).is_some() => self.attr(target),
            None => self.alias_or(Aliased::MentionedAttr(target, stem), |it| it.attr(target)),
        }
    }
}
