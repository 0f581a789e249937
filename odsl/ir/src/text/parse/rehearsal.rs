//! Reads the text that a printer wrote on the side, to see whether it comes back.

use super::dialect::parse_params;
use super::values::spelling;
use super::{OpParser, Parser};
use crate::context::dialect::parametric::Params;
use crate::hook::Cx;
use crate::ir::{Draft, Form, Id, OperandSource};
use crate::text::token::TokenKind;
use crate::{Attr, Context, Ir, Location, Op, Result, Source, Value};

/// What follows the name of an op, a type or an attribute. Each value is named by the bits of its id.
pub(crate) struct Rehearsal {
    pub(crate) text: String,
    /// The aliases that the text uses.
    pub(crate) stand_ins: Vec<(String, Attr)>,
}

impl Rehearsal {
    fn parser<'a>(&'a self, ctx: &'a Context) -> Parser<'a> {
        let mut parser = Parser::unmapped(ctx, Source::new("<text>", &self.text));
        self.stand_ins.iter().for_each(|(name, value)| parser.aliases.stand_in(name, *value));
        parser
    }

    /// Fills in `params`, which are empty.
    pub(crate) fn read_params(&self, ctx: &Context, params: Params) -> Result<Params> {
        let mut parser = self.parser(ctx);
        let read = parse_params(&mut parser, params).and_then(|params| {
            parser.expect(TokenKind::End)?;
            Ok(params)
        });
        read.map_err(|error| error.prefixed(&format!("in `{}`, ", self.text)))
    }

    /// Whether it gives the fields of `op`, and as many successors, regions and empty regions.
    pub(crate) fn reads_as(&self, ir: &Ir<'_>, op: Op, default_dialect: &'static str) -> bool {
        let (ctx, kind) = (ir.context(), op.kind(ir));
        let mut scratch = Ir::new(ctx);
        let mut parser = OpParser::new(self.parser(ctx), &mut scratch);
        parser.default_dialect = default_dialect;
        parser.scopes.enter_region();
        let mut draft = Draft::new(ctx, kind, Location::UNKNOWN, Form::Grouped);
        if parser.parse_custom(&mut Cx::new(ctx), &mut draft).is_err() || !parser.at(TokenKind::End)
        {
            return false;
        }
        for operand in draft.operands.iter_mut().flat_map(|group| &mut group.items) {
            if let OperandSource::Name(name) = operand.0
                && let Ok(index) = spelling(&parser, name)[1..].parse()
            {
                *operand = Value::from_bits(index).into();
            }
        }
        let has_regions = |group: usize| {
            let read = draft.regions[group].items.iter().map(|it| it.is_empty(&scratch));
            let mut own = op.region_group(ir, group).iter().map(|it| it.is_empty(ir));
            draft.bodies.iter().any(|body| body.0 == group)
                || if read.len() == 0 { own.all(|is_empty| is_empty) } else { read.eq(own) }
        };
        (0..draft.regions.len()).all(has_regions)
            && draft.successors.all().count() == op.successors(ir).len()
            && draft.has_fields_of(ir, op)
    }
}
