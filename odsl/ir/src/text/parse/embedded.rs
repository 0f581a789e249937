//! Reads types and attributes whose text stands in a file of another format.

use std::mem::swap;

use super::Parser;
use super::attrs::{DistinctIds, parse_attr};
use super::types::parse_type;
use crate::base::intern::FastMap;
use crate::text::token::TokenKind;
use crate::{Attr, Context, Diagnostic, Name, Resource, Result, Source, Type};

/// Keeps what the pieces of text in one file share. Its errors have no location.
#[derive(Default)]
pub(crate) struct EmbeddedParser {
    distinct: DistinctIds,
    /// By dialect and key.
    pub(crate) resources: FastMap<(Name, Name), Resource>,
}

impl EmbeddedParser {
    pub(crate) fn ty(&mut self, ctx: &Context, text: &str) -> Result<Type> {
        self.parse(Parser::unmapped(ctx, Source::new("<text>", text)), parse_type)
    }

    pub(crate) fn attr(&mut self, ctx: &Context, text: &str) -> Result<Attr> {
        self.parse(Parser::unmapped(ctx, Source::new("<text>", text)), parse_attr)
    }

    fn parse<'a, T>(
        &mut self,
        mut parser: Parser<'a>,
        parse: fn(&mut Parser<'a>) -> Result<T>,
    ) -> Result<T> {
        self.trade(&mut parser);
        let parsed = parse(&mut parser).and_then(|it| parser.expect(TokenKind::End).map(|_| it));
        self.trade(&mut parser);
        parsed.map_err(Diagnostic::unlocated)
    }

    fn trade(&mut self, parser: &mut Parser<'_>) {
        swap(&mut self.distinct, &mut parser.shared_distinct);
        swap(&mut self.resources, &mut parser.resources);
    }
}
