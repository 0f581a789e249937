//! Regions, blocks and their labels.

use super::OpParser;
use super::ops::Located;
use super::scope::{Binding, BlockLabel};
use crate::diagnostic::bail;
use crate::ir::{Operand, OperandSource, ValueName};
use crate::support::cx::Cx;
use crate::text::token::{Token, TokenKind};
use crate::wording::counted;
use crate::{Block, BlockPoint, Region, Result, Type, Value, stack};

impl OpParser<'_, '_> {
    /// Parses `{ blocks }`. With `names`, the entry block has those arguments and no label.
    pub(super) fn parse_region(&mut self, names: &[Operand], types: &[Type]) -> Result<Region> {
        self.descend()?;
        self.expect(TokenKind::LBrace)?;
        let region = self.ir.create_region();
        if !names.is_empty() || !self.at(TokenKind::RBrace) {
            self.scopes.enter_region();
            stack::ensure(|| self.parse_blocks(region, names, types))?;
            self.leave_region()?;
        }
        self.expect(TokenKind::RBrace)?;
        self.ascend();
        Ok(region)
    }

    pub(super) fn leave_region(&mut self) -> Result<()> {
        match self.scopes.leave_region() {
            Some((offset, name)) => {
                Err(self.error_at(offset, format!("the block `{name}` is never defined")))
            }
            None => Ok(()),
        }
    }

    fn parse_blocks(&mut self, region: Region, names: &[Operand], types: &[Type]) -> Result<()> {
        let mut block = match self.at(TokenKind::BlockId) {
            true if names.is_empty() => self.parse_label(region)?,
            true => {
                return Err(
                    self.error("this block takes no label: its arguments are named already")
                );
            }
            false => self.create_entry(region, names, types)?,
        };
        // The hook that reads this region keeps its own `Cx` busy meanwhile.
        let mut cx = self.spare_cxs.pop().unwrap_or_else(|| Box::new(Cx::new(self.ir.context())));
        loop {
            match self.peek() {
                TokenKind::RBrace => break,
                TokenKind::BlockId => block = self.parse_label(region)?,
                _ => self.parse_op(&mut cx, block)?,
            }
        }
        self.spare_cxs.push(cx);
        Ok(())
    }

    fn create_entry(&mut self, region: Region, names: &[Operand], types: &[Type]) -> Result<Block> {
        if !names.is_empty() && names.len() != types.len() {
            let names = counted(names.len(), "region argument");
            bail!("has {names}, but {}", counted(types.len(), "type"));
        }
        let block = self.ir.append_block(region);
        for (name, &ty) in names.iter().zip(types) {
            let OperandSource::Name(name) = name.0 else {
                bail!("was given a region argument that is not a name");
            };
            if name.number != 0 {
                return Err(self.error_at(name.end, "the name of an argument takes no number"));
            }
            let argument = self.define_argument(block, name, ty)?;
            if let Some(location) = self.argument_locations.remove(&name.start) {
                self.set_location(Located::Argument(argument), location);
            }
        }
        Ok(block)
    }

    /// Parses `^name(%argument: type):` and appends that block to `region`.
    fn parse_label(&mut self, region: Region) -> Result<Block> {
        let token = self.bump();
        let label = self.label(token);
        let block = label.block;
        if std::mem::replace(&mut label.is_defined, true) {
            let name = self.text(token);
            return Err(self.error_at(token.start, format!("the block `{name}` is defined twice")));
        }
        self.ir.move_block(block, BlockPoint::End(region));
        if self.eat(TokenKind::LParen) && !self.eat(TokenKind::RParen) {
            self.parse_argument(block)?;
            while self.eat_separator() {
                self.parse_argument(block)?;
            }
            self.expect_closer(TokenKind::RParen)?;
        }
        self.expect(TokenKind::Colon)?;
        Ok(block)
    }

    fn parse_argument(&mut self, block: Block) -> Result<()> {
        let name = self.expect(TokenKind::ValueId)?;
        self.expect(TokenKind::Colon)?;
        let ty = self.parse_type()?;
        let argument = self.define_argument(block, name.into(), ty)?;
        if let Some(location) = self.parse_trailing_location()? {
            self.set_location(Located::Argument(argument), location);
        }
        Ok(())
    }

    fn define_argument(&mut self, block: Block, name: ValueName, ty: Type) -> Result<Value> {
        let argument = self.ir.add_argument(block, ty, self.parser.location_at(name.start));
        self.define(name, Binding { first: argument, count: 1 })?;
        Ok(argument)
    }

    /// What `^name` stands for in this region. A new name gets a block that is in no region yet.
    pub(super) fn label(&mut self, token: Token) -> &mut BlockLabel {
        self.scopes.blocks().entry(self.parser.text(token)).or_insert_with(|| BlockLabel {
            block: self.ir.create_block(),
            offset: token.start,
            is_defined: false,
        })
    }
}
