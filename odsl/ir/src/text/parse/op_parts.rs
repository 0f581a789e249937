//! The parts of ops that custom forms are made of.

use bumpalo::collections::Vec as BumpVec;
use smallvec::SmallVec;

use super::attrs::{parse_attr, parse_entries, parse_entries_with};
use super::location::parse_trailing_location;
use super::regions::{label, parse_region, parse_wrapped_op};
use super::scope::Scopes;
use super::values::check_all_defined;
use super::{OpParser, Parser};
use crate::context::dialect::Traits;
use crate::context::dialect::field::Presence;
use crate::context::dialect::parametric::Params;
use crate::hook::Cx;
use crate::ir::{Draft, Operand, OperandSource};
use crate::text::token::{Token, TokenKind};
use crate::{Attr, Block, NamedAttr, Region, Result, Type, Value};

impl OpParser<'_, '_> {
    /// Whether what is `ahead` tokens on can only follow an op: the start of another op or of a
    /// block, a definition, a location, `}` or the end of the text.
    pub fn at_op_end(&self, ahead: i64) -> bool {
        let token = self.ahead(ahead);
        let is_before = |kind| self.after(token).kind == kind;
        match token.kind {
            TokenKind::End | TokenKind::RBrace | TokenKind::MetadataBegin => true,
            TokenKind::ValueId => self.starts_result_names(token),
            TokenKind::BlockId => self.starts_label(token),
            TokenKind::HashId | TokenKind::BangId => is_before(TokenKind::Equal),
            TokenKind::String => self.starts_generic_op(token),
            TokenKind::Word => match self.text(token) {
                "loc" => is_before(TokenKind::LParen),
                word => word.contains('.') || self.find_kind(word).is_some(),
            },
            _ => false,
        }
    }

    /// Like [`Self::at_op_end`], but only at the start of a line.
    pub fn at_op_line(&self, ahead: i64) -> bool {
        let before = &self.parser.text[..self.ahead(ahead).start];
        before.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']) && self.at_op_end(ahead)
    }

    /// Reads one or more operands with commas. A comma that no value follows is left.
    pub fn read_operands<'b>(&mut self, cx: &'b Cx<'_>) -> Result<&'b [Operand]> {
        let mut operands = BumpVec::new_in(cx.bump());
        operands.push(self.read_operand()?);
        while self.at(TokenKind::Comma) && self.nth(1).kind == TokenKind::ValueId {
            self.bump();
            operands.push(self.read_operand()?);
        }
        Ok(operands.into_bump_slice())
    }

    /// Reads `loc(...)`, if it is there, for the block argument that will get the name `argument`.
    pub fn read_location(&mut self, argument: Operand) -> Result<()> {
        if let Some(location) = parse_trailing_location(self)?
            && let OperandSource::Name(name) = argument.0
        {
            self.argument_locations.insert(name.start, location);
        }
        Ok(())
    }

    /// Reads `^name`.
    pub fn read_successor(&mut self) -> Result<Block> {
        let token = self.expect(TokenKind::BlockId)?;
        Ok(label(self, token).block)
    }

    /// Reads a region of the op of `draft`, and adds the block or terminator that goes without
    /// saying. `names` and `types` are those of its entry arguments, if they stood outside it.
    pub fn read_region(
        &mut self,
        draft: &mut Draft,
        names: &[Operand],
        types: &[Type],
    ) -> Result<Region> {
        let region = self.parse_own_region(draft, names, types)?;
        self.complete_region(draft, region).map(|()| region)
    }

    /// Reads a region of the op of `draft`, and adds nothing to it.
    pub fn read_terminated_region(&mut self, draft: &mut Draft) -> Result<Region> {
        self.parse_own_region(draft, &[], &[])
    }

    #[inline]
    fn parse_own_region(
        &mut self,
        draft: &Draft,
        names: &[Operand],
        types: &[Type],
    ) -> Result<Region> {
        let info = draft.kind.registered_info(self.ir.context())?;
        let inner_dialect = info.def.default_dialect.unwrap_or("");
        let outer_dialect = std::mem::replace(&mut self.default_dialect, inner_dialect);
        let region = parse_region(self, names, types)?;
        self.default_dialect = outer_dialect;
        Ok(region)
    }

    /// Reads an op in generic form as a region of the op of `draft`.
    pub fn read_wrapped(&mut self, draft: &mut Draft) -> Result<Region> {
        let region = parse_wrapped_op(self)?;
        self.complete_region(draft, region).map(|()| region)
    }

    /// The result types of the op that was read as `region`.
    pub fn wrapped_types<'c>(&self, cx: &'c Cx<'_>, region: Region) -> &'c [Type] {
        let results = region.ops(self.ir).next().map_or(&[][..], |op| op.results(self.ir));
        cx.bump().alloc_slice_fill_iter(results.iter().map(|result| result.ty(self.ir)))
    }

    /// Adds the block or the terminator that goes without saying.
    #[inline]
    fn complete_region(&mut self, draft: &mut Draft, region: Region) -> Result<()> {
        let info = draft.kind.registered_info(self.ir.context())?;
        if let Some(terminator) = info.def.terminator {
            let operands = self.terminator_operands(draft, region)?;
            self.ir.ensure_terminator(region, terminator, &operands, draft.location)?;
        } else if info.traits.intersects(Traits::SINGLE_BLOCK) && region.is_empty(self.ir) {
            self.ir.append_block(region);
        }
        Ok(())
    }

    /// Like [`Self::read_region`], but no outer name can be seen inside, so `names` may be such.
    pub fn read_shadowing_region(
        &mut self,
        draft: &mut Draft,
        names: &[Operand],
        types: &[Type],
    ) -> Result<Region> {
        let outer = std::mem::replace(&mut self.scopes, Scopes::new(0));
        let region = self.read_region(draft, names, types)?;
        check_all_defined(self)?;
        self.scopes = outer;
        Ok(region)
    }

    /// The operands of the terminator that `region` gets, if it lacks one.
    fn terminator_operands(&self, draft: &mut Draft, region: Region) -> Result<Vec<Value>> {
        let Some(hook) = self.syntaxes[draft.kind.index()].terminator_operands else {
            return Ok(Vec::new());
        };
        let cx = Cx::with_ir(self.ir);
        let block = region.blocks(self.ir).next_back();
        let ops: Vec<_> = block.into_iter().flat_map(|block| block.ops(self.ir)).collect();
        if ops.last().is_some_and(|last| last.is(self.ir, Traits::TERMINATOR)) {
            return Ok(Vec::new());
        }
        Ok(hook(&cx, draft, &ops)?.to_vec())
    }

    /// Reads `{name = value}`, if it is there.
    #[inline]
    pub fn read_attr_dict(&mut self, draft: &mut Draft) -> Result<()> {
        if self.at(TokenKind::LBrace) { self.parse_attrs(draft) } else { Ok(()) }
    }

    /// Reads `attributes {name = value}`, if it is there.
    pub fn read_attr_dict_with_keyword(&mut self, draft: &mut Draft) -> Result<()> {
        if self.eat_keyword("attributes") { self.parse_attrs(draft) } else { Ok(()) }
    }

    /// Like [`Self::read_attr_dict`], but the value of an enum may be a bare keyword.
    pub fn read_attr_dict_with_bare_enums(&mut self, draft: &mut Draft) -> Result<()> {
        if !self.at(TokenKind::LBrace) {
            return Ok(());
        }
        let (ctx, kind) = (self.context(), draft.kind);
        // MLIR drops a quoted case, so it takes one only where a default can stand in.

        let read_value = |parser: &mut Parser<'_>, name| {
            let Some((slot, wrapper, def)) = kind.slot_enum(ctx, name) else {
                return parse_attr(parser);
            };
            if parser.at(TokenKind::String) {
                if kind.def(ctx).is_some_and(|it| it.attrs[slot].presence == Presence::Required) {
                    return Err(parser.mismatch("a case without quotes"));
                }
            } else if !parser.at(TokenKind::Word) {
                return parse_attr(parser);
            }
            let case = Attr::int(ctx, def.ty, parser.read_case_token(def)?);
            Params::for_attr(ctx, wrapper)?.filled(&[Some(case)])?.into_attr(ctx)
        };
        let mut entries = SmallVec::<[NamedAttr; 8]>::new();
        parse_entries_with(self, read_value, |_, entry, _| {
            entries.push(entry);
            Ok(())
        })?;

        draft.add_entries(ctx, &entries)
    }

    /// Reads `<{name = value}>`, if it is there.
    #[inline]
    pub fn read_prop_dict(&mut self, draft: &mut Draft) -> Result<()> {
        if !self.eat(TokenKind::Less) {
            return Ok(());
        }
        if self.at(TokenKind::LBrace) && draft.kind.is_registered() {
            draft.add_inherent(self.context(), &self.parse_entry_list()?)?;
        } else {
            draft.add_properties(self.context(), parse_attr(self)?)?;
        }
        self.expect_closer(TokenKind::Greater)
    }

    /// Whether a region that was just read has no block.
    pub fn is_empty_region(&self, region: Region) -> bool {
        region.is_empty(self.ir)
    }

    fn parse_attrs(&mut self, draft: &mut Draft) -> Result<()> {
        draft.add_entries(self.context(), &self.parse_entry_list()?)
    }

    /// A dictionary that is not interned, since most of it goes to slots.
    fn parse_entry_list(&mut self) -> Result<SmallVec<[NamedAttr; 8]>> {
        let mut entries = SmallVec::new();
        parse_entries(self, |_, entry, _| {
            entries.push(entry);
            Ok(())
        })?;
        Ok(entries)
    }

    /// Whether `%a, %b:2 =` starts at `token`.
    fn starts_result_names(&self, mut token: Token) -> bool {
        while token.kind == TokenKind::ValueId {
            token = self.after(token);
            if token.kind == TokenKind::Colon && self.after(token).kind == TokenKind::Int {
                token = self.after(self.after(token));
            }
            if token.kind != TokenKind::Comma {
                return token.kind == TokenKind::Equal;
            }
            token = self.after(token);
        }
        false
    }

    /// Whether `"name"(` starts at `token`, and no `%a, %b :` follows, which no generic op has.
    fn starts_generic_op(&self, token: Token) -> bool {
        let mut token = self.after(token);
        if token.kind != TokenKind::LParen {
            return false;
        }
        loop {
            token = self.after(token);
            if !matches!(token.kind, TokenKind::ValueId | TokenKind::HashId | TokenKind::Comma) {
                return token.kind != TokenKind::Colon;
            }
        }
    }

    /// Whether `^name:` or `^name(...):` starts at `token`.
    fn starts_label(&self, mut token: Token) -> bool {
        let mut depth = 0_usize;
        loop {
            token = self.after(token);
            match token.kind {
                TokenKind::LParen => depth += 1,
                TokenKind::End | TokenKind::Invalid => return false,
                kind if depth == 0 => return kind == TokenKind::Colon,
                TokenKind::RParen => depth -= 1,
                _ => {}
            }
        }
    }
}
