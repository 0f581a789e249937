//! What starts with `!` or `#`: aliases, and the types and attributes of dialects.

use smallvec::SmallVec;

use super::Parser;
use crate::dialect::parametric::{Params, Sort};
use crate::support::cx::Cx;
use crate::text::token::TokenKind;
use crate::{Attr, AttrKind, Opaque, Result, Type, TypeKind};

enum Named {
    Alias(Attr),
    Registered(Params),
    Opaque(Opaque),
}

impl Parser<'_> {
    /// Parses a type that starts with `!`.
    pub(super) fn parse_named_type(&mut self) -> Result<Type> {
        let start = self.token.start;
        match self.parse_named(Sort::Type)? {
            Named::Alias(attr) => {
                Ok(attr.as_type(self.ctx).expect("an alias with '!' is defined as a type"))
            }
            Named::Registered(params) => self.locate(start, params.into_type(self.ctx)),
            Named::Opaque(opaque) => Ok(Type::intern(self.ctx, TypeKind::Opaque(opaque))),
        }
    }

    /// Parses an attribute that starts with `#`.
    pub(super) fn parse_named_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let start = self.token.start;
        match self.parse_named(Sort::Attr)? {
            Named::Alias(attr) => Ok(attr),
            Named::Registered(mut params) => {
                if let Some(slot) = params.type_slot(self.ctx)
                    && let Some(ty) = self.nested(|parser| parser.parse_type_suffix(known))?
                {
                    *slot = Some(Attr::from_type(self.ctx, ty));
                }
                self.locate(start, params.into_attr(self.ctx))
            }
            Named::Opaque(opaque) => {
                let ty = self.parse_type_suffix(known)?.unwrap_or(Type::NONE);
                Ok(Attr::intern(self.ctx, AttrKind::Opaque { opaque, ty }))
            }
        }
    }

    /// Parses the registered type `name` without its `!dialect.mnemonic`, or any type with one.
    pub(crate) fn parse_stripped_type(&mut self, name: &str) -> Result<Type> {
        if self.at(TokenKind::BangId) {
            return self.parse_named_type();
        }
        let start = self.token.start;
        let ty = Params::for_type(self.ctx, name)
            .and_then(|params| self.parse_params(params)?.into_type(self.ctx));
        self.locate(start, ty)
    }

    /// Parses the registered attribute `name` without its `#dialect.mnemonic`, or any attribute with
    /// one.
    pub(crate) fn parse_stripped_attr(&mut self, name: &str) -> Result<Attr> {
        if self.at(TokenKind::HashId) {
            return self.parse_named_attr(None);
        }
        let start = self.token.start;
        let attr = Params::for_attr(self.ctx, name)
            .and_then(|params| self.parse_params(params)?.into_attr(self.ctx));
        self.locate(start, attr)
    }

    pub(super) fn parse_params(&mut self, mut params: Params) -> Result<Params> {
        if let Some(hook) = params.def(self.ctx).parse {
            let parsed = self.nested(|parser| hook(&Cx::new(parser.ctx), parser, &mut params));
            self.locate(self.previous_end, parsed)?;
        }
        Ok(params)
    }

    fn parse_named(&mut self, sort: Sort) -> Result<Named> {
        let token = self.bump();
        let name = &self.text(token)[1..];
        let has_body = self.at(TokenKind::Less) && self.token.start == token.end;
        if let Some((dialect, _)) = name.split_once('.') {
            if let Some(params) = Params::find(self.ctx, sort, name) {
                return self.parse_params(params).map(Named::Registered);
            }
            let end = if has_body { self.body_end()? } else { token.end };
            let body = token.start + dialect.len() + 2..end;
            return self.parse_opaque(sort, token, dialect, body, end).map(Named::Opaque);
        }
        if !has_body {
            return self.use_alias(token).map(Named::Alias);
        }
        // The form `!dialect<mnemonic ...>`.
        let mut full_name = SmallVec::<[u8; 64]>::new();
        for part in [name, ".", self.text(self.nth(1))] {
            full_name.extend_from_slice(part.as_bytes());
        }
        if let Some(params) =
            str::from_utf8(&full_name).ok().and_then(|name| Params::find(self.ctx, sort, name))
        {
            return self.angled(|parser| {
                parser.bump();
                parser.parse_params(params).map(Named::Registered)
            });
        }
        let end = self.body_end()?;
        self.parse_opaque(sort, token, name, token.end + 1..end - 1, end).map(Named::Opaque)
    }
}
